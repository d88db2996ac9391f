"""What lasts only as long as a fight: the order of sides, and what each combatant has done."""

from tirada_domain.kit import (
    Character,
    Fight,
    Phrase,
    Record,
    Scene,
    Side,
    Stance,
    StanceEvent,
    Term,
    phrase,
)
from tirada_domain.rules.d6.sheets.craft import Craft, craft
from tirada_domain.rules.d6.sheets.person import Person


class Cover(Term, words="d6.cover"):
    """From least to most."""

    NONE = "none"
    QUARTER = "quarter"
    HALF = "half"
    THREE_QUARTERS = "three_quarters"
    FULL = "full"


class Murk(Term, words="d6.murk"):
    """Smoke or darkness, from least to most."""

    NONE = "none"
    LIGHT = "light"
    THICK = "thick"
    VERY_THICK = "very_thick"


class Initiative(Record):
    """A side's initiative, and the roll that it comes from. A surprised side has none."""

    side: Side
    total: int | None = None
    roller: str = ""
    skill: str = ""
    roll: str = ""
    public: bool = True


class Battle(Fight, tag="d6.fight/1"):
    ranking: tuple[Initiative, ...] = ()
    """Best first. The next round goes by it."""
    order: tuple[Side, ...] = ()
    """Of this round."""
    turn: Side | None = None
    grouped: bool = True
    """NPCs whose names differ only by a number roll initiative once."""
    distance: int | None = None
    """Between any two who aren't on a board. With none, the GM is asked each time."""
    murk: Murk = Murk.NONE


class Readiness(Record):
    trigger: str
    watching: str
    """`foes`, `anyone` or a character's id."""
    declared: int
    """The number of actions of which it was one."""


class Round(Record, omit_defaults=True):
    """What someone has done in this round."""

    declared: int | None = None
    actions: int = 0
    lingering: bool = True
    """They want their turn kept open after their last action, to move."""
    finished: bool = False
    reactions: int = 0
    was_hit: bool = False
    fresh_stuns: int = 0
    """Taken in their own turn, and so not shed at its end."""
    joined: str | None = None
    """The leader whose combined fire they are waiting to take part in."""
    full_reaction: bool = False
    full_rolls: dict[str, int] = {}
    """By skill."""
    raising: tuple[str, ...] = ()
    """Those of the skills whose roll may yet be raised with points."""
    stirred: bool = False
    """They did something that takes none of this round's actions, such as flying."""
    paces: int = 0
    diagonals: int = 0
    running: bool = False
    has_rolled: bool = False
    force: bool = False
    changed_speed: bool = False
    crashed: bool = False
    """These two are a craft's."""

    @property
    def has_actions_left(self) -> bool:
        return self.declared is None or self.actions < self.declared


class D6Stance(Stance, tag="d6.stance/1"):
    """A person's, or a craft's."""

    round: Round = Round()
    surprised: bool = False
    initiative: Initiative | None = None
    aimed_in: int | None = None
    """The round in which they took aim."""
    readied: Readiness | None = None
    cover: Cover = Cover.NONE
    difficulty: int | None = None
    """Of hitting them, where the GM has set it."""
    pilot: str | None = None
    ionised: tuple[int, ...] = ()
    """For each die that a craft's controls have lost, the last round that it is lost for."""
    next_difficulty: int | None = None
    """Unused, but old logs hold it. See `Character.next_difficulty`."""

    def entering_a_fight(self) -> "D6Stance | None":
        kept = D6Stance(cover=self.cover, difficulty=self.difficulty, pilot=self.pilot)
        return None if kept == _BLANK else kept


_BLANK = D6Stance()


class D6StanceEvent(StanceEvent):
    blank = _BLANK


class RoundEvent(D6StanceEvent):
    def note(self, so_far: Round) -> Round:
        raise NotImplementedError

    def change(self, stance: D6Stance) -> D6Stance:
        return stance.but(round=self.note(stance.round))


class Stirred(RoundEvent, tag="d6.stirred/1"):
    def note(self, so_far: Round) -> Round:
        return so_far.but(stirred=True)


def stance_of(character: Character) -> D6Stance:
    return character.stance if isinstance(character.stance, D6Stance) else _BLANK


def this_round(character: Character) -> Round:
    return (character.stance if isinstance(character.stance, D6Stance) else _BLANK).round


def battle(scene: Scene) -> Battle:
    return scene.fight(Battle)


def is_fighting(scene: Scene, character: Character) -> bool:
    """Unlike `scene.fighting`, it holds wherever at the table they are."""
    encounter = scene.world.encounters.get(character.encounter or "")
    return encounter is not None and encounter.fight is not None


def people(characters: list[Character]) -> list[Character]:
    return [each for each in characters if isinstance(each.sheet, Person)]


def vessel_of(scene: Scene, character: Character) -> Character | None:
    vessel = scene.world.characters.get(character.aboard) if character.aboard else None
    return vessel if vessel and isinstance(vessel.sheet, Craft) else None


def is_down(character: Character) -> bool:
    if isinstance(character.sheet, Person):
        return not character.sheet.is_awake
    return craft(character).is_destroyed


def is_able(scene: Scene, character: Character) -> bool:
    """Whether they are a person who can act: awake, and not aboard a wreck."""
    if not isinstance(character.sheet, Person) or not character.sheet.is_awake:
        return False
    vessel = character.aboard and vessel_of(scene, character)
    return not (vessel and is_down(vessel))


def why_unable(character: Character) -> Phrase:
    """For someone who isn't able."""
    awake = isinstance(character.sheet, Person) and character.sheet.is_awake
    return phrase("d6.no.wrecked" if awake else "d6.no.unable", who=character.who)


def is_exposed(scene: Scene, character: Character) -> bool:
    """Whether they are out in the open, and not shut inside a craft."""
    vessel = character.aboard and vessel_of(scene, character)
    return not vessel or craft(vessel).open_topped
