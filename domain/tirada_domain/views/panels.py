"""The shapes that a viewer is sent. A view maps ids to panels:

| Id | Panel |
| --- | --- |
| `table` | `TablePanel` |
| `encounter:ID` | `EncounterPanel` |
| `board:ID` | `BoardPanel`, under its encounter's id; nil if it isn't being looked at |
| `character:ID` | `CharacterPanel` |
| `prompts` | a list of `PromptForm` |
| `offers` | a list of `Offer`, or of `MenuEntry` |
| `disputes` | a list of `DisputeRow`, while any is open |
"""

from typing import Literal

from tirada_domain.board.board import Marker, Terrain, Token
from tirada_domain.board.squares import Square
from tirada_domain.board.walls import Door, Edge
from tirada_domain.dice.roll import Modifier, Origin
from tirada_domain.dice.score import Die, Outcome
from tirada_domain.log.events import LineKind
from tirada_domain.phrases import Argument, Label, Phrase
from tirada_domain.records import Exact, Record
from tirada_domain.ui.fields import Field, Option, Values
from tirada_domain.ui.widgets import Card, Preview, Widget


class Shape(Record, omit_defaults=True):
    """On the wire, a field that has its default is left out."""


class SeatRow(Shape):
    id: str
    name: str
    role: str
    was_gm: bool = False


class PinRow(Shape):
    id: str
    text: str


class TablePanel(Shape):
    title: str
    ruleset: str
    seats: tuple[SeatRow, ...]
    archived: bool = False
    pins: tuple[PinRow, ...] = ()
    physical_dice: bool = False
    witnessing: bool = False


class DisputeRow(Shape):
    roll: str
    what: Phrase
    name: str
    reason: str


class Wait(Shape):
    """Someone whom the encounter is waiting for: a character, or with none, the GM."""

    character: str | None
    reason: Literal["turn", "prompt", "post"]
    deadline: int | None = None
    """Milliseconds since 1970."""
    held: bool = False
    """It is their turn, but their own action has stopped at a prompt."""
    seat: str | None = None
    """Who has been asked for a post."""


class EncounterPanel(Shape):
    id: str
    name: Label
    ruleset: str
    round: int
    """0 until the first round begins, and again once the fight is over."""
    waits: tuple[Wait, ...]
    widgets: tuple[Widget, ...]
    fighting: bool = False
    hidden: bool = False
    members: tuple[str, ...] | None = None
    """The seats that know of it, besides the GM. With none given, it is everyone's."""
    finished: bool = False


class Patch(Shape):
    terrain: Terrain
    squares: tuple[Square, ...]


class BoardPanel(Shape):
    width: int
    height: int
    square: Phrase
    """What one square stands for, such as "1 m"."""
    diagonals: Literal["single", "alternate"]
    """How the ruler counts a diagonal step: as one, or every second one as two."""
    patches: tuple[Patch, ...]
    fog: tuple[Square, ...]
    markers: tuple[Marker, ...]
    background: str | None = None
    edges: tuple[Edge, ...] = ()
    """The thin walls."""
    doors: tuple[Door, ...] = ()
    space: bool = False


class CounterRow(Shape):
    id: str
    name: Label
    value: int
    most: int | None = None


class CharacterPanel(Shape):
    id: str
    name: str
    ruleset: str
    side: str
    """Its words are under the key `side.SIDE`."""
    pc: bool
    card: Card
    encounter: str | None = None
    token: Token | None = None
    aboard: str | None = None
    controller: str | None = None
    """A seat. With none, the GM plays them."""
    hidden: bool = False
    """The players can't see them."""
    notes: tuple[Label, ...] = ()
    """The GM's modifiers, the effects and the standing orders that are in force."""
    queued: tuple[Phrase, ...] = ()
    """The actions of their queued turn that are still to come."""
    snag: Phrase | None = None
    """Why that turn has stopped."""
    backstage: bool = False
    """Their player can't play them, since they are in an encounter that is hidden from them."""
    counters: tuple[CounterRow, ...] = ()
    portrait: str = ""
    """The hash of a picture."""
    description: str = ""
    private_description: str = ""


class Offer(Shape):
    """An action: send `id` as `action`, with `actor` and `encounter` as they are here."""

    id: str
    label: Phrase
    group: str
    """Where the browser files it: `play`, `more`, `character`, `board`, `encounter` or `table`."""
    fields: tuple[Field, ...]
    actor: str | None = None
    encounter: str | None = None
    unavailable: Phrase | None = None
    values: Values | None = None
    """What the form starts with, where it edits something that exists."""
    previews: bool = False
    """Whether the `preview` op has something to show for it."""
    buttons_for: str = ""
    """The name of a choice in its form, whose options the browser shows as buttons."""


class MenuEntry(Shape):
    """An `Offer` without its form, which the `form` op gives."""

    id: str
    label: Phrase
    group: str
    actor: str | None = None
    encounter: str | None = None
    unavailable: Phrase | None = None
    previews: bool = False
    formless: bool = False
    """It never has any fields, so there is no need to ask for them."""
    buttons_for: str = ""
    buttons: tuple[Option, ...] = ()
    """The options of that choice, unless the whole action is unavailable."""


class Forecast(Shape):
    """What an offer or an answer would do, as its form is first filled in."""

    args: Values
    preview: Preview


class PromptForm(Shape):
    id: str
    text: Phrase
    fields: tuple[Field, ...]
    widgets: tuple[Widget, ...] = ()
    character: str | None = None
    encounter: str | None = None
    previews: bool = False
    aside: bool = False
    """Play goes on without it."""
    borrowed: bool = False
    """Meant for a player: the GM sees it because the GM may answer any."""
    values: Values | None = None
    """What the form starts with."""
    deadline: int | None = None
    forecast: Forecast | None = None


class RollShown(Shape):
    id: str
    formula: str
    faces: list[int]
    total: Exact
    outcome: Outcome
    dice: tuple[Die, ...]
    scoring: str
    origin: Origin
    index: int
    modifiers: tuple[Modifier, ...] = ()
    adds_to: str | None = None
    opposes: str | None = None
    repeats: str | None = None
    replaces: str | None = None
    seed: bytes | None = None
    """The sealed or the inner one, if all who are shown this line may know it."""
    called: bytes | None = None
    """For the first roll after a call: what the call had fixed of it."""


class Line(Shape):
    seq: int
    key: str
    args: dict[str, Argument]
    time: int
    seat: str | None = None
    """Who sent the command; nobody, for a deadline."""
    roll: RollShown | None = None
    rule: str = ""
    kind: LineKind = "play"
    private: bool = False
    lasting: bool = False
    """What it tells stays true through a rewind, so it is not drawn as undone."""
    void: bool = False
    """Its entry is rewound. Never set on chat."""
    thread: str = ""
    """An encounter's id or `ooc`. With none, it is for the whole table."""
