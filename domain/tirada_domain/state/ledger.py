"""All that a rewind leaves alone."""

from tirada_domain.phrases import Label, Phrase
from tirada_domain.records import Record, Stored
from tirada_domain.state.clocks import AskedPost, Clock, Pace
from tirada_domain.state.house_rules import HouseRule
from tirada_domain.state.last_hidden import LastHidden
from tirada_domain.state.pages import Page
from tirada_domain.state.pictures import Use
from tirada_domain.state.seats import Audience, Seat, Viewer
from tirada_domain.state.sheets import Options, Order

GM_CHAIR = "gm"
"""Stands for a character's id where standing orders answer the GM's own prompts."""


class Pass(Record):
    """What is kept of a token: enough to recognise it, and never to recover it."""

    digest: bytes
    salt: bytes = b""


class Partial(Record, array_like=True):
    """The entries that a rewind of part of the table changes, as inclusive ranges."""

    voided: tuple[tuple[int, int], ...]
    restored: tuple[tuple[int, int], ...]


class Rewind(Record, array_like=True, omit_defaults=True):
    seq: int
    to: int
    time: int
    partial: Partial | None = None


class Dispute(Record):
    """A contested roll that the GM has yet to rule on."""

    roll: str
    what: Phrase
    seat: str | None
    name: str
    reason: str
    audience: Audience


class Unfinished(Record):
    """What a scope has still to do by itself, which was too much for one entry."""

    actions_left: int
    postponed: tuple[bytes, ...] = ()
    """The rest of each resolution that was cut short, which only the runner reads."""
    bulk: int = 0
    """Of the entries so far, from the command's own."""
    since: int | None = None
    """If the last entry ended halfway through a move, the one in which that began."""


class Provenance(Record):
    """How a table was made from another, and when. Older logs don't say when."""

    how: str
    time: int | None


class Ledger(Record):
    title: str = ""
    ruleset: str = ""
    archived: bool = False
    copied: Provenance | None = None
    seats: dict[str, Seat] = {}
    former_gms: tuple[str, ...] = ()
    """Seats that have stepped down. A roll's card still has to list what they did."""
    passes: dict[str, Pass] = {}
    """Under a seat's id, `invite` or `watch`."""
    controllers: dict[str, str] = {}
    """Each character's seat. The GM plays the rest."""
    added_by: dict[str, tuple[str, ...]] = {}
    """By a player's seat: the characters that they have added, whoever plays them now."""
    options: dict[str, Stored[Options]] = {}
    orders: dict[str, tuple[Stored[Order], ...]] = {}
    rewinds: tuple[Rewind, ...] = ()
    last_rewound: dict[str, int] = {}
    """By scope: the latest entry that rewound it without the rest of the table."""
    epoch: bytes = b""
    nested_seeds: bool = False
    """Sealed seeds have inner ones. This is so from the table's first private scene on."""
    pins: dict[str, str] = {}
    pace: Pace = Pace()
    reminding: bool = False
    notifying: bool = False
    """Some player has a device that takes notifications."""
    clocks: dict[str, Clock] = {}
    """By the id of each wait, while the table has deadlines, reminders or notifications."""
    asked_posts: dict[str, AskedPost] = {}
    lapses: int = 0
    """How often deadlines have passed since anyone last played."""
    physical_dice: bool = False
    witnessing: bool = False
    """The players' devices are asked to witness the rolls of GMs and of the server."""
    edits_wait: bool = False
    """A player's edit to a sheet needs the GM's approval."""
    disputes: dict[str, Dispute] = {}
    suspended_disputes: dict[str, Dispute] = {}
    """Those whose roll was voided or overridden. They open again if it comes back."""
    sequels: dict[str, tuple[int, ...]] = {}
    """By the id of a roll or a secret: the later entries that contest, settle or reveal it."""
    corrections: dict[int, int] = {}
    """By the entry of a post: that of its latest correction."""
    former_names: dict[str, tuple[Label, ...]] = {}
    """By the id of a character or an encounter. Old lines know them by these."""
    last_hidden: LastHidden = LastHidden()
    unfinished: dict[str, Unfinished] = {}
    """By scope."""
    house_rules: dict[str, Stored[HouseRule]] = {}
    pages: dict[str, Page] = {}
    pictures: dict[str, tuple[Use, ...]] = {}
    """By hash: wherever each has been used."""

    def with_sequel(self, subject: str, seq: int) -> "Ledger":
        return self.but(sequels={**self.sequels, subject: (*self.sequels.get(subject, ()), seq)})

    def deadline(self, wait_id: str) -> int | None:
        clock = self.clocks.get(wait_id)
        return clock.due if clock else None

    def viewer(self, seat_id: str) -> Viewer:
        return self.seats[seat_id].viewer
