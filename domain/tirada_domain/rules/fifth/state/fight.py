"""What is remembered for the length of a fight."""

from enum import IntEnum, auto
from typing import NamedTuple

from tirada_domain.kit import (
    Character,
    InitiativeFight,
    InitiativeStance,
    Label,
    Marker,
    Phrase,
    Play,
    Record,
    Scene,
    Square,
    StanceEvent,
    phrase,
)
from tirada_domain.rules.fifth.sheets.weapons import Item, Weapon
from tirada_domain.rules.fifth.terms import Ability, Condition

# The kinds of status that the base rules know. An extra option names its own.
SURPRISED = "surprised"
DODGING = "dodging"
DISENGAGED = "disengaged"
DISTRACTING = "distracting"
GRIPPING = "gripping"
"""One hand is holding someone in a grapple."""
HELPING = "helping"
HIDDEN = "hidden"
READY = "ready"
HALTED = "halted"
"""Speed is 0."""
PASSAGE = "passage"
"""May move through a hostile creature's space, once."""
INSIDE = "inside"
"""About whoever has swallowed it."""
CHURNING = "churning"
"""Its total is the damage from inside, in this turn."""
ASSAILED = "assailed"
"""About someone whom it has attacked in this turn."""
SEARED = "seared"
"""It won't regenerate at the start of its next turn."""
SPLITTING = "splitting"
BURSTING = "bursting"


class Moment(IntEnum):
    """Of a turn."""

    START = auto()
    END = auto()


class Until(NamedTuple):
    turn: int
    """Counted among the character's own."""
    moment: Moment


THIS_TURN = Until(0, Moment.END)
NEXT_TURN_STARTS = Until(1, Moment.START)
NEXT_TURN_ENDS = Until(1, Moment.END)


class Status(Record, omit_defaults=True):
    """Something that a creature has going: a dodge, a feint, a seat on a giant's back."""

    kind: str
    about: str | None = None
    """The character, the weapon or the condition that it concerns."""
    until: Until | None = None
    total: int = 0
    """The roll that it rests on."""
    shown: bool = True
    origin: Square | None = None
    """Where it began."""

    @property
    def label(self) -> Phrase:
        return phrase(f"fifth.status.{self.kind}")


class Cause(Record, omit_defaults=True):
    """One reason why a creature has a condition. The condition ends with the last of them."""

    condition: Condition
    source: str | None = None
    clock: str | None = None
    """Whose turns count it down. If they are gone or dead, the sufferer's own do."""
    moment: Moment = Moment.END
    turns_left: int | None = None
    save: Ability | None = None
    dc: int | None = None
    """Of that save or, with none, of the check that escapes a grapple."""
    reach: int = 0
    """How far off a grapple was taken, where that is more than 5 feet."""
    feature: str = ""
    """The name of the source's effect, where its clauses bear on the condition (FE-42)."""
    wounds: int = 0
    """How many, for bleeding."""
    held: bool = False
    """By the source's concentration."""
    fragile: bool = False
    """Damage ends it."""

    @property
    def is_kept(self) -> bool:
        """Outside a fight too."""
        return self.held or self.fragile


class Spent(Record, omit_defaults=True):
    """Since the start of a creature's turn."""

    action: bool = False
    bonus_action: bool = False
    reaction: bool = False
    interaction: bool = False
    attacks_left: int = 0
    weapons: tuple[int, ...] = ()
    """The slot of each weapon used in the Attack action."""
    thrown: tuple[int, ...] = ()
    """Those of them that left the hand."""
    attacked: bool = False
    feet: int = 0
    dashes: int = 0
    features: tuple[str, ...] = ()
    """The name of each effect used as part of a multiattack."""
    instead: tuple[str, ...] = ()
    """The name of each effect that took the place of an attack."""
    extra_actions: int = 0
    extra_attacks: int = 0
    """These two are in reserve, until the action and its attacks are spent (FE-33)."""
    spell: bool = False
    quick_spell: bool = False
    """One of a level above cantrips, and one cast as a bonus action."""

    def drawing_on_reserves(self) -> "Spent":
        if not self.action or self.attacks_left:
            return self
        if self.extra_actions:
            afresh = self.but(action=False, weapons=(), thrown=(), features=(), instead=())
            return afresh.but(extra_actions=self.extra_actions - 1)
        return self.but(attacks_left=self.extra_attacks, extra_attacks=0)


class FifthStance(InitiativeStance, tag="fifth.stance/1", rename={"last_round": "round"}):
    last_round: int = 0
    turns: int = 0
    spent: Spent = Spent()
    statuses: tuple[Status, ...] = ()
    causes: tuple[Cause, ...] = ()
    difficulty: int | None = None
    """Unused, but old logs hold it. See `Character.next_difficulty`."""

    def lasting(self) -> "FifthStance | None":
        causes = tuple(each for each in self.causes if each.is_kept)
        return FifthStance(causes=causes) if causes else None


class Fallen(Record):
    """Something on the ground: a weapon, an item, or a shield with its bonus."""

    marker: Marker
    owner: str
    weapon: Weapon | None = None
    item: Item | None = None
    shield: int = 0

    @property
    def label(self) -> Label:
        return self.marker.label


class Combat(InitiativeFight, tag="fifth.fight/1"):
    ground: tuple[Fallen, ...] = ()
    decided: bool = False

    blank = FifthStance()


class FifthStanceEvent(StanceEvent):
    blank = FifthStance()


class StatusesChanged(FifthStanceEvent, tag="fifth.statuses_changed/1"):
    statuses: tuple[Status, ...]

    def change(self, stance: FifthStance) -> FifthStance:
        return stance.but(statuses=self.statuses)


def stance_of(character: Character) -> FifthStance:
    return character.stance_as(FifthStance)


def is_turn_of(scene: Scene, character: Character) -> bool:
    return scene.fighting and scene.fight(Combat).current == character.id


def status_of(character: Character, kind: str, about: str | None = None) -> Status | None:
    """With no `about`, any of that kind."""
    for status in character.stance.statuses if isinstance(character.stance, FifthStance) else ():
        if _is(status, kind, about):
            return status
    return None


def gain(play: Play, character_id: str, status: Status) -> None:
    """`status.until` is counted from their present turn, or their last."""
    character = play.character(character_id)
    stance = stance_of(character)
    if status.until:
        status = status.but(until=Until(stance.turns + status.until.turn, status.until.moment))
    others = (each for each in stance.statuses if not _is(each, status.kind, status.about))
    play.emit(StatusesChanged(character.who, (*others, status)))


def lose(play: Play, character_id: str, kind: str, about: str | None = None) -> None:
    character = play.character(character_id)
    if status_of(character, kind, about):
        kept = (each for each in stance_of(character).statuses if not _is(each, kind, about))
        play.emit(StatusesChanged(character.who, tuple(kept)))


def lapse(play: Play, character_id: str, moment: Moment) -> None:
    character = play.character(character_id)
    stance = stance_of(character)
    now = Until(stance.turns, moment)
    kept = tuple(each for each in stance.statuses if each.until is None or each.until > now)
    if kept != stance.statuses:
        play.emit(StatusesChanged(character.who, kept))


def _is(status: Status, kind: str, about: str | None) -> bool:
    return status.kind == kind and about in (None, status.about)
