"""All that a rewind takes back: characters, encounters and open prompts."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, TypeVar

from tirada_domain.board.board import Board, Token
from tirada_domain.board.sight import Sight
from tirada_domain.dice.roll import Modifier
from tirada_domain.phrases import Label, Who, phrase
from tirada_domain.records import Deriving, Record, Stored, derived, without
from tirada_domain.state.counters import AddedCounter
from tirada_domain.state.effects import ANY_ROLL, ActiveEffect
from tirada_domain.state.plans import Plan
from tirada_domain.state.seats import EVERYONE, Audience, Viewer
from tirada_domain.state.sheets import Fight, Sheet, Stance
from tirada_domain.ui.terms import Term

T = TypeVar("T")
SheetT = TypeVar("SheetT", bound=Sheet)
StanceT = TypeVar("StanceT", bound=Stance)

_NO_PART_OF_A_LINEUP = frozenset(
    {"sheet", "stance", "effects", "counts", "fight", "round", "turn_began"}
)
"""Fields of a character or an encounter."""
_ACTOR = attrgetter("actor")


class Side(Term, words="side"):
    HEROES = "heroes"
    FOES = "foes"
    RIVALS = "rivals"
    BYSTANDERS = "bystanders"


class Ruling(Record):
    """A named modifier that the GM has put on a character's next roll, or on all of them."""

    id: str
    name: str
    amount: str
    lasting: bool


class Profile(Record, omit_defaults=True):
    """What a character is like, under any rules. The descriptions are Markdown."""

    portrait: str = ""
    """The hash of a picture."""
    description: str = ""
    private_description: str = ""
    """For their player and the GM."""
    notes_shown: bool = False
    """Whether whoever may read a PC's sheet may read its notes too."""


class Character(Record, Deriving, omit_defaults=True, dict=True):
    id: str
    name: str
    ruleset: str
    sheet: Stored[Sheet]
    side: Side
    pc: bool
    encounter: str | None = None
    token: Token | None = None
    aboard: str | None = None
    """The vessel that they crew. They then have no token of their own."""
    stance: Stored[Stance] | None = None
    hidden: bool = False
    shown: bool = False
    """Whether everyone may read their sheet."""
    rulings: tuple[Ruling, ...] = ()
    other_sheets: dict[str, Stored[Sheet]] = {}
    """By ruleset: what they go back to on entering an encounter under other rules."""
    plan: Plan | None = None
    next_difficulty: int | None = None
    """What the GM has set for their next roll against one. Only a change of ruleset drops it."""
    effects: tuple[ActiveEffect, ...] = ()
    added_counters: tuple[AddedCounter, ...] = ()
    counts: dict[str, int] = {}
    """By id: the value of each counter of their sheet's that has ever changed."""
    profile: Profile = Profile()
    shelved: bool = False
    """The GM keeps them to make copies of. They are always hidden, and in no encounter."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def gm_modifiers(self) -> list[Modifier]:
        """For a roll of no particular kind."""
        return self.modifiers()

    def modifiers(self, *kinds: str, against: "Character | None" = None) -> list[Modifier]:
        """The GM's and their effects', for a roll of those kinds. It uses up what serves once."""
        found = [
            Modifier(phrase("ruling.label", name=ruling.name), ruling.amount, ruling=ruling.id)
            for ruling in self.rulings
        ]
        if self.effects:
            touching = self.effects_on(ANY_ROLL, *kinds, against=against)
            found += (each.modifier for each in touching if each.effect.amount)
        return found

    def effects_on(self, *kinds: str, against: "Character | None" = None) -> list[ActiveEffect]:
        """Those that touch any of the kinds. One that has several sources counts once."""
        targets = None, against.id if against else None
        touching = (it for it in self.effects if it.effect.touches(kinds) and it.against in targets)
        return list({each.effect.id: each for each in touching}.values())

    def effect(self, effect_id: str) -> ActiveEffect | None:
        return next((each for each in self.effects if each.effect.id == effect_id), None)

    def is_foe_of(self, other: "Character") -> bool:
        """Bystanders are nobody's foes."""
        return self.side != other.side and Side.BYSTANDERS not in (self.side, other.side)

    def steps_to(self, other: "Character") -> int | None:
        """Between their tokens, where 1 is adjacent. None unless both are on a board."""
        return self.token.steps_to(other.token) if self.token and other.token else None

    def is_within(self, steps: int, other: "Character") -> bool:
        """Walls aside. Off the board, everyone is within reach."""
        return (self.steps_to(other) or 0) <= steps

    def sheet_as(self, kind: type[SheetT]) -> SheetT:
        if not isinstance(self.sheet, kind):
            raise TypeError(f"{self.id} has a {self.sheet.kind()} sheet, not {kind.kind()}")
        return self.sheet

    def stance_as(self, kind: type[StanceT]) -> StanceT:
        return self.stance if isinstance(self.stance, kind) else kind()


class Encounter(Record, omit_defaults=True):
    id: str
    name: Label
    ruleset: str
    hidden: bool = False
    board: Board | None = None
    fight: Stored[Fight] | None = None
    round: int = 0
    turn_began: int = 0
    """In milliseconds since 1970, like every time."""
    members: Audience = EVERYONE
    """Those who know of it, once it is no longer `hidden`."""
    finished: bool = False
    sight: Sight | None = None
    """Given if the fog on its board lifts by itself."""

    def is_known_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (not self.hidden and self.members.includes(viewer))


class Prompt(Record):
    """A resolution that is waiting for an answer."""

    id: str
    ruleset: str
    encounter: str | None
    resolution: int
    """The seq of the command that began it."""
    actor: str | None
    """Whose action it is. They can begin no other until it ends."""
    character: str | None
    """Who is asked. With nobody, the GM is."""
    aside: bool
    """Play goes on without it."""
    place: int
    """A character answers their prompts one at a time, lowest place first."""
    opened: int
    remainder: bytes
    """The question and the steps after it, which only the runner reads."""


class World(Record, Deriving, dict=True):
    characters: dict[str, Character] = {}
    encounters: dict[str, Encounter] = {}
    prompts: dict[str, Prompt] = {}

    def with_character(self, character_id: str, **changes: object) -> "World":
        old = self.characters[character_id]
        new = old.but(**changes)
        world = World({**self.characters, character_id: new}, self.encounters, self.prompts)
        is_alike = type(new.sheet) is type(old.sheet) and (old.effects or not new.effects)
        stays = is_alike and _NO_PART_OF_A_LINEUP.issuperset(changes)
        return self._lined_up(world) if stays else world

    def with_encounter(self, encounter_id: str, **changes: object) -> "World":
        changed = self.encounters[encounter_id].but(**changes)
        world = World(self.characters, {**self.encounters, encounter_id: changed}, self.prompts)
        return self._lined_up(world) if _NO_PART_OF_A_LINEUP.issuperset(changes) else world

    def with_prompts(self, prompts: dict[str, Prompt]) -> "World":
        return self._lined_up(World(self.characters, self.encounters, prompts))

    @cached_property
    def lineup(self) -> "Lineup":
        return Lineup(World(self.characters, self.encounters))  # a copy, or it would be a cycle

    def _lined_up(self, world: "World") -> "World":
        world.__dict__["lineup"] = self.lineup
        return world

    def replaced_since(self, earlier: "World") -> Iterator[str]:
        """The ids of the characters who are new, or aren't the very records that they were."""
        old, new = earlier.characters, self.characters
        before = old.values() if self.lineup is earlier.lineup else map(old.get, new)
        return compress(new, map(is_not, new.values(), before))

    def without_character(self, character_id: str) -> "World":
        return self.but(characters=without(self.characters, character_id))

    def in_play(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.shelved]

    def shelf(self) -> list[Character]:
        return [each for each in self.characters.values() if each.shelved]

    def cast(self, encounter_id: str) -> list[Character]:
        return list(map(self.characters.__getitem__, self.lineup.cast(encounter_id)))

    def glance(self, character_id: str, at: Callable[[Any, Character], T], scene: Any) -> T:
        """For `Scene.glance`. A world that is being watched takes a note."""
        return at(scene, self.characters[character_id])

    def crew(self, vessel_id: str) -> list[Character]:
        return [each for each in self.characters.values() if each.aboard == vessel_id]

    def is_backstage(self, encounter_id: str | None) -> bool:
        """Whether the GM is preparing that encounter unseen."""
        encounter = self.encounters.get(encounter_id or "")
        return encounter is not None and encounter.hidden

    def members(self, encounter_id: str | None) -> Audience:
        encounter = self.encounters.get(encounter_id or "")
        return encounter.members if encounter else EVERYONE

    def shuts_out(self, seat: str | None, encounter_id: str | None) -> bool:
        """Whether that player doesn't know of that encounter, so the GM plays for them there."""
        if (encounter := self.encounters.get(encounter_id or "")) is None:
            return False
        return encounter.hidden or not (encounter.members.public or seat in encounter.members.seats)

    def conceals(self, character: Character) -> bool:
        """Whether they are out of sight of their encounter's players, other than their own."""
        encounter = self.encounters[character.encounter] if character.encounter else None
        if character.hidden or (encounter and encounter.hidden):
            return True
        if character.aboard:
            return self.conceals(self.characters[character.aboard])
        if encounter is None or encounter.board is None or character.token is None:
            return False
        fog, sight = encounter.board.fog, encounter.sight
        if sight is None:
            return bool(fog) and fog.issuperset(character.token.squares())
        if character.pc:
            return False
        for square in character.token.squares():
            if sight.covers(square) and square not in fog:
                return False
        return True

    def is_busy(self, character_id: str) -> bool:
        return character_id in map(_ACTOR, self.prompts.values())

    def answerable(self) -> list[Prompt]:
        """The GM's prompts, and each character's first. What is asked aside comes last."""
        if len(self.prompts) <= 1:
            return list(self.prompts.values())
        firsts: dict[str, Prompt] = {}
        for prompt in sorted(self.prompts.values(), key=lambda it: (it.aside, it.place)):
            firsts.setdefault(prompt.character or prompt.id, prompt)
        return list(firsts.values())


class Lineup(Record, Deriving, dict=True):
    """Who is where, by id. Most events move and hide nobody, and their worlds share one."""

    first_world: World

    @cached_property
    def has_crews(self) -> bool:
        return any(each.aboard for each in self.first_world.characters.values())

    @cached_property
    def may_have_effects(self) -> bool:
        """Anyone's first effect makes a new lineup, but the end of their last doesn't."""
        return any(each.effects for each in self.first_world.characters.values())

    @cached_property
    def planners(self) -> list[str]:
        """Those who have queued a turn."""
        return [each.id for each in self.first_world.characters.values() if each.plan]

    @derived
    def cast(self, encounter_id: str) -> tuple[str, ...]:
        everyone = self.first_world.characters.values()
        return tuple([each.id for each in everyone if each.encounter == encounter_id])

    @derived
    def sides(self, encounter_id: str) -> dict[Side, tuple[str, ...]]:
        """Vessels aside."""
        members = defaultdict(list)
        for each in self._characters(encounter_id):
            if not each.sheet.vessel:
                members[each.side].append(each.id)
        return {side: tuple(ids) for side, ids in members.items()}

    @derived
    def concealed(self, encounter_id: str) -> frozenset[str]:
        world, cast = self.first_world, self._characters(encounter_id)
        encounter = world.encounters.get(encounter_id)
        board = encounter.board if encounter else None
        if encounter and not (encounter.hidden or encounter.sight or (board and board.fog)):
            cast = [each for each in cast if each.hidden or each.aboard]
        return frozenset([each.id for each in cast if world.conceals(each)])

    @derived
    def around(self, encounter_id: str, token: Token) -> tuple[str, ...]:
        """Those who are on it or next to it, walls aside, and those who have no token."""
        (x, y), size = token.square, token.size
        return tuple(
            [
                each.id
                for each in self._characters(encounter_id)
                if not (it := each.token)
                or (-it.size <= it.square.x - x <= size and -it.size <= it.square.y - y <= size)
            ]
        )

    def _characters(self, encounter_id: str) -> list[Character]:
        return list(map(self.first_world.characters.__getitem__, self.cast(encounter_id)))
