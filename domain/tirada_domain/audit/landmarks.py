"""The points of a log that people go back to."""

from typing import Literal

from tirada_domain.actions.history.rewind import PartlyRewound, entry_before, rewind_in
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import LedgerEvent
from tirada_domain.log.timeline import Spans
from tirada_domain.log.unfinished import WentOn, move_continued
from tirada_domain.play.prompts import PromptClosed
from tirada_domain.state.seats import Viewer
from tirada_domain.views.lines import lines
from tirada_domain.views.panels import Line

Landmark = Literal["step", "action", "turn", "round"]

_MARKS = ("encounter", "round", "turn")


def marks(entry: Entry, viewer: Viewer, live: Spans) -> list[Line]:
    """Its lines that begin an encounter, a round or a turn, or that rewind."""
    if not any(event.line_kind in _MARKS or event.rewinds_to() for event, _ in entry.events):
        return []
    told = lines(entry, viewer, live)
    return [line for line in told if line.kind in _MARKS or "voided" in line.args]


class WayBack:
    """Takes live entries, newest first, and finds the `to` of the GM's usual rewinds.

    A step is the last command, with all that went on from it.
    An action is all the commands since its declaration. With
    `only`, give it just the entries of that encounter.
    """

    def __init__(self, only: str | None = None) -> None:
        self._only = only
        self.found: dict[Landmark, int] = {}
        self._declared_in = 0
        self._move_ends: dict[int, int] = {}

    @property
    def is_done(self) -> bool:
        return "round" in self.found and "action" in self.found

    def end_of_move(self, entry: Entry) -> int:
        """For one that has been added. A rewind to any earlier entry of a move undoes it all."""
        seq = entry.header.seq
        return self._move_ends.get(move_continued(entry) or seq, seq)

    def add(self, entry: Entry) -> None:
        if since := move_continued(entry):  # an override may do so, and end halfway itself
            seq = entry.header.seq
            self._move_ends.setdefault(since, self._move_ends.get(seq, seq))
        events = [event for event, _ in entry.events if not isinstance(event, LedgerEvent)]
        if "step" in self.found:
            kinds = {event.line_kind for event in events}
            if "turn" in kinds and "round" not in self.found:
                self.found.setdefault("turn", self.end_of_move(entry))
            if "round" in kinds:
                self.found.setdefault("round", self.end_of_move(entry))
        elif events and not isinstance(entry.events[0].event, WentOn):
            self.found["step"] = self._before(entry)
            answered = (each.resolution for each in events if isinstance(each, PromptClosed))
            self._declared_in = next(answered, entry.header.seq)
        if entry.header.seq == self._declared_in:
            self.found["action"] = self._before(entry)

    def _before(self, entry: Entry) -> int:
        """The rest of the table didn't go back with an override of one part."""
        if self._only is None and isinstance(rewind_in(entry), PartlyRewound):
            return entry.header.seq - 1
        return entry_before(entry)
