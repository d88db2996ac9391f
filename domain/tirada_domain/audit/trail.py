"""Following a roll's resolution through the log, from its declaration to its outcome."""

from collections.abc import Iterator
from typing import NamedTuple

from tirada_domain.log.entry import Entry
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.timeline import Spans, covers, live_spans
from tirada_domain.log.unfinished import LeftUnfinished, TakenUp, UnfinishedCleared
from tirada_domain.play.prompts import Asked, PromptClosed
from tirada_domain.play.rolls import Rolled
from tirada_domain.play.unfinished import read_postponed
from tirada_domain.state.ledger import Ledger, Rewind

LONGEST_REACH = 1000
"""Entries read on either side of the roll."""

_BOUNDARIES = ("encounter", "round", "turn")


class Footprint(NamedTuple):
    entry: Entry
    place: int
    """Among the entry's events."""

    @property
    def event(self) -> Event:
        return self.entry.events[self.place].event


class Trail:
    """Give it the entries from `first` to `last` until it `is_done`."""

    def __init__(self, rolled: Rolled, seq: int, ledger: Ledger, newest: int) -> None:
        self.rolled = rolled
        self.seq = seq
        self.branch, self.tip = _branch_through(seq, ledger, newest)
        self.first = max(rolled.resolution, seq - LONGEST_REACH)
        self.last = min(self.tip, seq + LONGEST_REACH)
        self.entries: list[Entry] = []
        self.joins: dict[int, int] = {}
        """For each entry that has a part in the resolution, the place of the first such event."""
        self._footprints: list[Footprint] = []
        self._waiting: set[str] = set()
        self._is_postponed = False

    @property
    def is_done(self) -> bool:
        has_the_roll = bool(self.entries) and self.entries[-1].header.seq >= self.seq
        return has_the_roll and not (self._waiting or self._is_postponed)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if covers(self.branch, entry.header.seq):
            for place in self._own_places(entry):
                self._footprints.append(Footprint(entry, place))
                self.joins.setdefault(entry.header.seq, place)

    def footprints(self) -> list[Footprint]:
        """Those of the roll's own turn, since standing orders can play many in one command."""
        turn: list[Footprint] = []
        is_found = False
        for footprint in self._footprints:
            event = footprint.event
            if event.line_kind not in _BOUNDARIES:
                turn.append(footprint)
                is_found = is_found or event == self.rolled
            elif is_found:
                break
            else:
                turn = []
        return turn

    def _own_places(self, entry: Entry) -> Iterator[int]:
        """An entry's events are its own command's, except where they take up another's."""
        resolution = entry.header.seq
        for place, (event, _) in enumerate(entry.events):
            self._follow_postponing(event)
            if isinstance(event, PromptClosed | Rolled | TakenUp):
                resolution = event.resolution
            elif isinstance(event, Asked) and not event.prompt.aside:
                resolution = event.prompt.resolution
            if resolution == self.rolled.resolution and not isinstance(event, LedgerEvent):
                self._follow_prompts(event)
                yield place
            if isinstance(event, Asked):
                resolution = entry.header.seq

    def _follow_postponing(self, event: Event) -> None:
        if isinstance(event, UnfinishedCleared):
            self._is_postponed = False
        elif isinstance(event, LeftUnfinished):
            postponed = filter(None, map(read_postponed, event.unfinished.postponed))
            self._is_postponed |= any(it.resolution == self.rolled.resolution for it in postponed)

    def _follow_prompts(self, event: Event) -> None:
        if isinstance(event, Asked) and not event.prompt.aside:
            self._waiting.add(event.prompt.id)
        elif isinstance(event, PromptClosed):
            self._waiting.discard(event.prompt)


def _branch_through(seq: int, ledger: Ledger, newest: int) -> tuple[Spans, int]:
    """The latest timeline that an entry was part of, and where that timeline ends."""
    suspects = [
        rewind
        for before, rewind in zip((None, *ledger.rewinds), ledger.rewinds, strict=False)
        if _may_have_voided(seq, rewind, before)
    ]
    for tip in (newest, *(rewind.seq - 1 for rewind in reversed(suspects))):
        if covers(spans := live_spans(ledger.rewinds, tip), seq):
            return spans, tip
    raise ValueError(f"entry {seq} is not in the log")


def _may_have_voided(seq: int, rewind: Rewind, before: Rewind | None) -> bool:
    """It must go back past that entry, or else past a rewind that may have restored it."""
    if rewind.partial:
        return covers(rewind.partial.voided, seq)
    return rewind.to < seq or (before is not None and rewind.to < before.seq)
