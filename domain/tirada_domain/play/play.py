"""What a rule may do: roll, and emit events."""

from collections import deque
from collections.abc import Callable, Sequence

from tirada_domain.dice.cup import Cup
from tirada_domain.dice.notation import parse
from tirada_domain.dice.roll import Modifier, Origin, Roll
from tirada_domain.dice.score import Score
from tirada_domain.dice.scoring import PLAIN, Scoring
from tirada_domain.log.events import Event, LedgerEvent, Told
from tirada_domain.log.threads import OUT_OF_CHARACTER, UNPLACED, Placement
from tirada_domain.phrases import Phrase, Who
from tirada_domain.play.effect_events import EffectEnded
from tirada_domain.play.rolls import NextDifficultySet, Rolled, RollMade, RulingDropped
from tirada_domain.play.scene import Backdrop, Focus, Scene, Tally
from tirada_domain.play.steps import Postponed, Step
from tirada_domain.records import exact
from tirada_domain.state.effects import ANY_ROLL, Ends
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import ALL_SEEING, EVERYONE, GM_ALONE, Audience, Viewer
from tirada_domain.state.world import Character, World

MOST_UNATTENDED_ACTIONS = 100
"""After one command, so that a fight with nobody at the controls still comes to rest."""
MOST_WORKLOAD = 130
"""In one entry, as `SlowStep.workload` counts it."""
MOST_BULK = 320
"""In one entry, which may finish the step in hand. An event is 1, and a large roll more.

A plain initiative for 100 fits, since rolls in a later entry are unattended and so prove less.
"""
_DICE_A_UNIT = 50
_MODIFIERS_A_UNIT = 5
_MOST_UNTRIED_ROLLS = 4
"""The triggers that they set off come all together, when the step ends."""
_OUT_OF_CHARACTER = Placement(OUT_OF_CHARACTER)


class Play(Scene):
    """The scene of a command that is being carried out. Each event changes it at once.

    A `Character` is a value, so look them up again after an event that changes them.
    """

    def __init__(
        self,
        backdrop: Backdrop,
        world: World,
        ledger: Ledger,
        sender: Viewer,
        cup: Cup,
        salt: Callable[[str], bytes],
        time: int,
    ) -> None:
        super().__init__(backdrop, world, ledger, ALL_SEEING, Focus(ledger.ruleset))
        self.tallies = {}
        self.sender = sender
        self.time = time
        self.seq = backdrop.seq + 1
        self.resolution = self.seq
        """The seq of the command that began the resolution in hand."""
        self.events: list[Told] = []
        self.placements: list[Placement] = []
        self.asides: deque[tuple[Focus, dict[str, Tally], Sequence[Step]]] = deque()
        self.seed_audiences: dict[Origin, Audience] = {}
        """For the sealed seed and the inner one: those who may see all that it has rolled."""
        self.public_rolls: set[str] = set()
        """Earlier rolls that everyone may see. One that takes the place of any is as public."""
        self.acted_unasked: set[str | None] = set()
        """The characters whose standing orders or queued turns have been followed."""
        self.actions_left = MOST_UNATTENDED_ACTIONS
        self.workload = 0
        self.bulk = 0
        self.earlier_bulk = 0
        """Of the entries that this one continues."""
        self.halfway_since: int | None = None
        self.may_pause = True
        self.postponed: list[Postponed] = []
        self.goes_on_in: str | None = None
        """The scope whose unfinished play this entry continues."""
        self.rolls_made: list[RollMade] = []
        """Those that the table's triggers have yet to be tried on."""
        self.cup = cup
        self.salt = salt
        """Unguessable bytes, which differ for each purpose and each entry."""
        self._ids: dict[str, int] = {}

    @property
    def sender_name(self) -> str:
        return self.ledger.seats[self.sender.seat].name if self.sender.seat else ""

    @property
    def sealed_audience(self) -> Audience:
        return self.seed_audiences.get(Origin.SEALED, EVERYONE)

    @property
    def has_had_enough(self) -> bool:
        return (self.workload >= MOST_WORKLOAD or self.bulk >= MOST_BULK) and self.may_pause

    @property
    def is_full(self) -> bool:
        """No more steps go into this entry, unless they can't be stored."""
        return self.bulk >= MOST_BULK and self.may_pause

    @property
    def wants_a_pause(self) -> bool:
        """A step that loops over many characters should now return a step for the rest of them."""
        return self.bulk >= MOST_BULK or len(self.rolls_made) >= _MOST_UNTRIED_ROLLS

    def new_id(self, prefix: str) -> str:
        """An id that is never used again, even after a rewind."""
        self._ids[prefix] = number = self._ids.get(prefix, 0) + 1
        return f"{prefix}{self.seq}.{number}"

    def turn_to(self, thread: str) -> None:
        """What is emitted next goes to that thread, if it is still there."""
        if encounter := self.world.encounters.get(thread):
            self.focus = Focus(encounter.ruleset, encounter.id)
        else:
            self.focus = Focus(self.ledger.ruleset, out_of_character=thread == OUT_OF_CHARACTER)

    def emit(self, event: Event, audience: Audience = GM_ALONE) -> None:
        """Nothing that happens in a private scene, or to someone in one, gets past its members."""
        is_plain = self.focus.encounter and not self.ledger.nested_seeds
        audience, placement = self._place(audience, () if is_plain else event.named())
        self.emit_exactly(event, audience, placement)

    def _place(self, audience: Audience, named: Sequence[Who]) -> tuple[Audience, Placement]:
        world, thread, members = self.world, self.focus.encounter, EVERYONE
        encounter = world.encounters.get(thread) if thread else None
        if encounter and encounter.members.public and not (encounter.hidden or named):
            return audience, Placement(encounter.id)
        for who in named:
            if character := world.characters.get(who.id):
                thread = thread or character.encounter
                members &= world.members(character.encounter)
        if thread is None:
            return audience, _OUT_OF_CHARACTER if self.focus.out_of_character else UNPLACED
        members &= world.members(thread)
        audience &= members
        if world.is_backstage(thread):  # even its id is the GM's alone
            return audience, Placement(thread) if audience == GM_ALONE else UNPLACED
        return audience, Placement(thread, not members.public and audience == members)

    def emit_exactly(
        self, event: Event, audience: Audience, placement: Placement = UNPLACED
    ) -> None:
        """To that audience and that thread, whichever encounter is in hand."""
        if isinstance(event, LedgerEvent):
            self.ledger = event.record(self.ledger)
            self.world = event.go_back(self.world, self.backdrop.past.world)
        else:
            self.workload += 1
            self.bulk += 1
        self.world = event.evolve(self.world)
        self.events.append(Told(event, audience))
        self.placements.append(placement)

    def announce(self, event: Event) -> None:
        """Tells everyone who can see the encounter, and each character that the event names."""
        self.emit(event, self._witnesses_of(event))

    def confide(self, event: Event, about: Character) -> None:
        """Tells those witnesses who may also read that character's sheet."""
        self.emit(event, self._witnesses_of(event) & self.insiders(about))

    def _witnesses_of(self, event: Event) -> Audience:
        return self.witnesses(*[self.world.characters.get(who.id) for who in event.named()])

    def witnesses(self, *characters: Character | None) -> Audience:
        audience = GM_ALONE if self.world.is_backstage(self.focus.encounter) else EVERYONE
        for character in characters:
            if character and self.world.conceals(character):
                audience &= self.onlookers(character)
        return audience

    def aside(self, *steps: Step) -> None:
        """Begins a resolution of its own, whose questions hold nothing up."""
        self.asides.append((self.focus, dict(self.tallies), steps))

    def roll(
        self,
        formula: str,
        label: Phrase,
        *,
        by: Character | None = None,
        against: Character | None = None,
        scoring: Scoring = PLAIN,
        because: Sequence[Modifier] = (),
        plus: Sequence[Modifier] = (),
        rule: str = "",
        audience: Audience = EVERYONE,
        kinds: Sequence[str] = (),
        adds_to: str | None = None,
        opposes: str | None = None,
        tie: Phrase | None = None,
        repeats: str | None = None,
    ) -> Roll:
        """Rolls, and logs the roll under `label`, which may name `by` and `against`.

        `because` explains how the formula came about. Each of `plus` is a formula to add to it.
        `kinds` are the ids of the ruleset's `RollKind`s that it is of.
        The last four arguments are kept in the `Roll`, which describes them.
        """
        for modifier in plus:
            formula += f"+({modifier.amount})"
        parsed = parse(formula)
        audience &= self.witnesses(by, against)
        is_plain = self.focus.encounter and not self.ledger.nested_seeds
        parties = [] if is_plain else [each.who for each in (by, against) if each]
        told, placement = self._place(audience, parties)
        lane = self._lane(told, placement)
        (score, origin, replaces), index = self.cup.throw(
            parsed, scoring, lane, by.id if by else None
        )
        if replaces in self.public_rolls:
            audience = EVERYONE
            told, placement = self._place(audience, parties)
        if origin.lane is Origin.SEALED:
            self.seed_audiences[origin] = told & self.seed_audiences.get(origin, EVERYONE)
        added = _with_values(plus, score) if plus else ()
        roll = Roll(
            id=self.new_id("r" if told.public else "h"),
            formula=parsed.shown,
            scoring=scoring.tag,
            dice=score.dice,
            exact_total=exact(score.total),
            origin=origin,
            index=index,
            outcome=score.outcome,
            modifiers=(*because, *added),
            adds_to=adds_to,
            opposes=opposes,
            tie=tie,
            repeats=repeats,
            replaces=replaces,
        )
        rolled = Rolled(roll, label, by.who if by else None, rule, self.resolution)
        self.emit_exactly(rolled, told, placement)
        self._count(roll)
        self.workload += (for_dice := len(roll.dice) // _DICE_A_UNIT)
        self.bulk += for_dice + len(roll.modifiers) // _MODIFIERS_A_UNIT
        by_id, against_id = by.id if by else None, against.id if against else None
        for party in filter(None, (by_id, by.aboard if by else None, against_id)):
            self.use_up(party, roll.modifiers, kinds if party == by_id else ())
        if kinds and self.ledger.house_rules:
            self.rolls_made.append(RollMade(roll, tuple(kinds), by_id, against_id, audience))
        return roll

    def _lane(self, audience: Audience, placement: Placement) -> Origin:
        """Members must be shown the sealed seed, so what they may not see is rolled from within."""
        if audience.public:
            return Origin.OPEN
        is_private = not self.world.members(placement.thread).public
        if is_private and not placement.to_members:
            return Origin.INNER
        is_shared = self.sealed_audience in (EVERYONE, audience)
        return Origin.SEALED if is_shared or not self.ledger.nested_seeds else Origin.INNER

    def use_up(
        self, character_id: str, modifiers: Sequence[Modifier], kinds: Sequence[str] = ()
    ) -> None:
        """Ends what served for one roll. An effect that adds nothing goes by the `kinds`."""
        character = self.world.characters.get(character_id)
        if character is None or not (character.rulings or character.effects):
            return
        used = {each.ruling for each in modifiers}
        for ruling in character.rulings:
            if not ruling.lasting and ruling.id in used:
                self.emit(RulingDropped(character.who, ruling.id))
        for active in character.effects_on(ANY_ROLL, *kinds) if kinds else ():
            if not (active.effect.amount or active.effect.edge):
                used.add(active.id)
        for active in character.effects:
            if active.effect.ends is Ends.NEXT_ROLL and active.id in used:
                self.announce(EffectEnded(character.who, active.id, active.effect.name))

    def take_difficulty(self, roller_id: str) -> int | None:
        """Their `next_difficulty`, for the roll that they are making. It serves once."""
        roller = self.character(roller_id)
        if roller.next_difficulty is not None:
            self.emit(NextDifficultySet(roller.who, None))
        return roller.next_difficulty

    def _count(self, roll: Roll) -> None:
        self.tallies[roll.id] = Tally(roll.exact_total, roll.outcome)
        if roll.adds_to:
            raised = self.tallies[roll.adds_to]
            total = exact(raised.total + roll.total)
            self.tallies[roll.adds_to] = Tally(total, raised.outcome, raised.additions + 1)


def _with_values(plus: Sequence[Modifier], score: Score) -> list[Modifier]:
    values = score.summands[-len(plus) :]
    return [each.but(value=value) for each, value in zip(plus, values, strict=True)]
