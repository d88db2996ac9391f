"""The events that tie together the entries of one long run of play."""

from tirada_domain.log.entry import Entry
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.records import without
from tirada_domain.state.ledger import Ledger, Unfinished


class LeftUnfinished(LedgerEvent, tag="left_unfinished/1"):
    encounter: str
    """Or another scope."""
    unfinished: Unfinished

    def record(self, ledger: Ledger) -> Ledger:
        others = without(ledger.unfinished, self.encounter)  # scopes take turns to go on
        return ledger.but(unfinished={**others, self.encounter: self.unfinished})


class UnfinishedCleared(LedgerEvent, tag="unfinished_cleared/1"):
    encounter: str

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(unfinished=without(ledger.unfinished, self.encounter))


class WentOn(UnfinishedCleared, tag="went_on/1"):
    """Begins an entry that continues an earlier one."""

    since: int | None = None
    """As in `Unfinished`."""


class TakenUp(LedgerEvent, tag="taken_up/1"):
    """The events that follow are this resolution's."""

    resolution: int


class GivenUp(Event, tag="given_up/1"):
    line_kind = "gm"

    def narrate(self) -> Phrase:
        return phrase("unfinished.given_up")


def move_continued(entry: Entry) -> int | None:
    """The entry in which the move began, if this one goes on with it from halfway."""
    return next((event.since for event, _ in entry.events if isinstance(event, WentOn)), None)


def scope_of_run(event: Event) -> str | None:
    """Which the entries of one move share, so that none is rewound without the others."""
    if isinstance(event, LeftUnfinished) and event.unfinished.since:
        return event.encounter
    return event.encounter if isinstance(event, WentOn) and event.since else None
