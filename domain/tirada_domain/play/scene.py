"""What a rule may look at."""

from collections.abc import Callable, Collection
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from tirada_domain.board.board import Board, Token
from tirada_domain.dice.score import Outcome
from tirada_domain.log.table import Past
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.records import Exact, Record, derived
from tirada_domain.state.counters import Counter
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.plans import Plan
from tirada_domain.state.seats import ALL_SEEING, EVERYONE, Audience, Role, Viewer
from tirada_domain.state.sheets import Fight, Options
from tirada_domain.state.world import Character, Encounter, Prompt, Side, World

if TYPE_CHECKING:
    from tirada_domain.play.rulebook import Rulebook
    from tirada_domain.play.ruleset import Ruleset

T = TypeVar("T")
FightT = TypeVar("FightT", bound=Fight)
OptionsT = TypeVar("OptionsT", bound=Options)


class Gone(LookupError):
    """The GM has taken away something that a step needs. The runner drops that step."""


class Tally(Record, array_like=True):
    """Where a roll stands, with the rolls that were added to it."""

    exact_total: Exact
    outcome: Outcome
    additions: int = 0

    @property
    def total(self) -> int:
        return int(self.exact_total)


_NO_TALLIES: dict[str, Tally] = {}


class Focus(Record, omit_defaults=True):
    """The corner of the table that a scene is about."""

    ruleset: str
    encounter: str | None = None
    out_of_character: bool = False


class Backdrop(Record):
    """What stays the same through a command."""

    rulebook: "Rulebook"
    past: Past
    seq: int
    """Of the newest entry in the log."""


class Scene:
    """One encounter (or with none, one ruleset's characters), as one viewer stands before it.

    Everything is readable here. What goes into an offer or a prompt must come from `seen`,
    `known_board` and `may_read`.
    """

    __slots__ = ("backdrop", "focus", "ledger", "tallies", "viewer", "world")

    def __init__(
        self,
        backdrop: Backdrop,
        world: World,
        ledger: Ledger,
        viewer: Viewer,
        focus: Focus,
        tallies: dict[str, Tally] | None = None,
    ) -> None:
        self.backdrop = backdrop
        self.world = world
        self.ledger = ledger
        self.viewer = viewer
        self.focus = focus
        self.tallies = tallies or _NO_TALLIES

    def on(self, focus: Focus, tallies: dict[str, Tally] | None = None) -> "Scene":
        return Scene(self.backdrop, self.world, self.ledger, self.viewer, focus, tallies)

    def through(self, viewer: Viewer) -> "Scene":
        return Scene(self.backdrop, self.world, self.ledger, viewer, self.focus, self.tallies)

    def imagining(self, character: Character) -> "Scene":
        """With someone as they might be."""
        world = self.world.but(characters={**self.world.characters, character.id: character})
        return Scene(self.backdrop, world, self.ledger, self.viewer, self.focus, self.tallies)

    def as_played_by(self, character_id: str | None) -> "Scene":
        """As that character's player knows it, whoever may be answering for them."""
        seat = self.ledger.controllers.get(character_id or "")
        return self.through(self.ledger.viewer(seat) if seat else ALL_SEEING)

    @property
    def derived(self) -> dict[object, Any]:
        """Shared by the scenes with this viewer and focus, until the world or ledger changes."""
        known, name = self.world.derived, (self.viewer, self.focus)
        if (kept := known.get(name)) is None or kept[0] is not self.ledger:
            kept = known[name] = self.ledger, {}
        return kept[1]

    @property
    def ruleset(self) -> "Ruleset":
        return self.backdrop.rulebook.rulesets[self.focus.ruleset]

    def options(self, kind: type[OptionsT]) -> OptionsT:
        chosen = self.ledger.options.get(self.focus.ruleset)
        return chosen if isinstance(chosen, kind) else kind()

    # The encounter

    def _encounter(self) -> Encounter:
        try:
            return self.world.encounters[self.focus.encounter or ""]
        except KeyError:
            raise Gone(self.focus.encounter) from None

    @property
    def encounter(self) -> Encounter:
        return self._encounter()

    @property
    def fighting(self) -> bool:
        return self.focus.encounter is not None and self._encounter().fight is not None

    def fight(self, kind: type[FightT]) -> FightT:
        encounter = self.world.encounters.get(self.focus.encounter or "")
        if encounter is None or not isinstance(encounter.fight, kind):
            raise Gone(self.focus.encounter)
        return encounter.fight

    @property
    def board(self) -> Board | None:
        return self._encounter().board if self.focus.encounter else None

    @property
    def known_board(self) -> Board | None:
        board = self._encounter().board if self.focus.encounter else None
        return board if board is None or self.viewer.is_gm else board.as_players_know_it()

    @property
    def pending(self) -> list[Prompt]:
        """The prompts that hold up this encounter."""
        return [
            prompt
            for prompt in self.world.prompts.values()
            if prompt.encounter == self.focus.encounter and not prompt.aside
        ]

    def is_busy(self, character: Character) -> bool:
        """Whether an action of theirs is still being resolved."""
        return self.world.is_busy(character.id)

    def plan_of(self, character: Character) -> Plan | None:
        plan = character.plan
        return plan if plan and plan.seat == self.seat_of(character) else None

    def tally(self, roll_id: str) -> Tally:
        """Any roll of the resolution in hand."""
        return self.tallies[roll_id]

    # Its characters

    @property
    def cast(self) -> list[Character]:
        if self.focus.encounter:
            return self.world.cast(self.focus.encounter)
        everyone = self.world.in_play()
        return [each for each in everyone if each.ruleset == self.focus.ruleset]

    @property
    def seen(self) -> list[Character]:
        if self.viewer.is_gm:
            return self.cast
        return list(map(self.world.characters.__getitem__, self.ids_seen()))

    def ids_seen(self) -> tuple[str, ...]:
        """Of those who are `seen`, for a rule that needn't look them all up."""
        if (encounter := self.focus.encounter) is None:
            return tuple(each.id for each in self.cast if self.sees(each))
        lineup = self.world.lineup
        if self.viewer.is_gm or not lineup.concealed(encounter):
            return lineup.cast(encounter)
        return _unconcealed(self)

    def sides(self) -> dict[Side, tuple[str, ...]]:
        """The ids of the whole cast by side, vessels aside."""
        return self.world.lineup.sides(self._encounter().id)

    def ids_seen_around(self, token: Token) -> list[str]:
        """Of those who are on it or next to it, walls aside, and those who have no token."""
        near = self.world.lineup.around(self._encounter().id, token)
        return list(filter(self.ids_seen().__contains__, near))

    @property
    def played(self) -> list[Character]:
        """Those that the viewer controls, anywhere at the table."""
        return list(map(self.world.characters.__getitem__, self.ids_played()))

    def ids_played(self) -> Collection[str]:
        characters = self.world.characters
        if self.viewer.is_gm:
            return characters.keys()
        seat, controllers = self.viewer.seat, self.ledger.controllers.items()
        return [each for each, by in controllers if by == seat and each in characters]

    def has(self, character_id: str) -> bool:
        character = self.world.characters.get(character_id)
        return character is not None and self.focus.encounter in (None, character.encounter)

    def character(self, character_id: str) -> Character:
        character = self.world.characters.get(character_id)
        here = self.focus.encounter
        if character is None or (here is not None and character.encounter != here):
            raise Gone(character_id)
        return character

    def glance(self, character_id: str, at: Callable[["Scene", Character], T]) -> T:
        """What `at(scene, character)` says of one of the cast. It must use no other scene.

        A menu or an overview that only glances at them is kept for as long as that stays the same.
        """
        if character_id not in self.world.characters:
            raise Gone(character_id)
        return self.world.glance(character_id, at, self)

    def counters(self, character: Character) -> dict[str, Counter]:
        """By id, as they now stand: their sheet's, and then those that were added."""
        ruleset = self.backdrop.rulebook.rulesets[character.ruleset]
        options = self.ledger.options.get(ruleset.id) or ruleset.options()
        counters = {}
        for each in character.sheet.counters(options):
            value = min(character.counts.get(each.id, each.value), each.ceiling)
            counters[each.id] = each.but(value=value)
        for added in character.added_counters:
            counters[added.id] = added
        return counters

    def with_vessel(self, character: Character) -> list[Character]:
        """Them, and whatever they are aboard, whose effects and counters bear on its crew."""
        vessel = self.world.characters.get(character.aboard) if character.aboard else None
        return [character, vessel] if vessel else [character]

    def barred_from(self, character: Character, action_id: str) -> Phrase | None:
        """Why an effect forbids them that action, or a counter can't pay for it."""
        if not (character.effects or character.added_counters or character.aboard):
            return None
        for owner in self.with_vessel(character):
            for active in owner.effects:
                if action_id in active.effect.forbids:
                    return phrase("effect.forbids", who=character.who, effect=active.effect.name)
            for counter in owner.added_counters:
                if action_id in counter.spent_by and counter.value < counter.cost:
                    return counter.shortfall(owner.who, counter.cost)
        return None

    def is_walled_off(self, one: Character, other: Character) -> bool:
        """By walls that the viewer knows of. Off the board, nobody is."""
        board, here, there = self.known_board, one.token, other.token
        return bool(board and here and there and board.is_walled_off(here, there))

    def meets_unseen_wall(self, actor: Character, target: Character) -> bool:
        """Whether a wall lies between them that the actor's player doesn't know of."""
        seemed_clear = not self.as_played_by(actor.id).is_walled_off(actor, target)
        return seemed_clear and self.is_walled_off(actor, target)

    # Who may know what

    def controls(self, character: Character) -> bool:
        if self.viewer.is_gm:
            return True
        return self.viewer.role is Role.PLAYER and self.viewer.seat == self.seat_of(character)

    def seat_of(self, character: Character) -> str | None:
        return self.ledger.controllers.get(character.id)

    def sees(self, character: Character) -> bool:
        is_plain = self.viewer.is_gm or self._is_in_plain_sight(character)
        return is_plain or self.shares_secrets_of(character)

    def shares_secrets_of(self, character: Character) -> bool:
        """Whether the viewer is their player, one of their crew's, or the GM."""
        if character.sheet.vessel or character.id in self.ledger.controllers:
            return self._own_players(character).includes(self.viewer)
        return self.viewer.is_gm

    def may_read(self, character: Character) -> bool:
        """Whether the viewer may know their figures."""
        if self.viewer.is_gm:
            return True
        if character.shown and self._is_in_plain_sight(character):
            return True
        return self.shares_secrets_of(character)

    def is_shut_out(self, encounter_id: str | None) -> bool:
        """Whether that encounter is one that the viewer doesn't know of."""
        return not self.viewer.is_gm and self.world.shuts_out(self.viewer.seat, encounter_id)

    def player_of(self, character_id: str | None) -> str | None:
        """Their seat, unless the GM has to play them because it doesn't know where they are."""
        seat = self.ledger.controllers.get(character_id or "")
        character = self.world.characters.get(character_id) if seat and character_id else None
        return seat if character and not self.world.shuts_out(seat, character.encounter) else None

    def onlookers(self, character: Character) -> Audience:
        """Here and in `insiders`, "everyone" is everyone who knows of their encounter."""
        return self._own_players(character) if self.world.conceals(character) else EVERYONE

    def insiders(self, character: Character) -> Audience:
        if character.shown and not self.world.conceals(character):
            return EVERYONE
        return self._own_players(character)

    def _is_in_plain_sight(self, character: Character) -> bool:
        world = self.world
        is_hidden = world.conceals(character)
        return not is_hidden and world.members(character.encounter).includes(self.viewer)

    def _own_players(self, character: Character) -> Audience:
        boarded = character.sheet.vessel and not self.world.is_backstage(character.encounter)
        crew = self.world.crew(character.id) if boarded else ()
        return Audience.of(self.seat_of(character), *(self.player_of(each.id) for each in crew))


@derived
def _unconcealed(scene: Scene) -> tuple[str, ...]:
    encounter, lineup = scene.encounter, scene.world.lineup
    cast, is_member = lineup.cast(encounter.id), encounter.members.includes(scene.viewer)
    unseen = set(lineup.concealed(encounter.id) if is_member else cast)
    for own in scene.played:
        for each in scene.with_vessel(own):
            if each.id in unseen and scene.shares_secrets_of(each):
                unseen.remove(each.id)
    return tuple(filterfalse(unseen.__contains__, cast))
