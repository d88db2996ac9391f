"""A table's past, as the server would show it to one seat."""

from tirada_domain.engine.decide import survey
from tirada_domain.log.entry import Entry
from tirada_domain.log.table import NO_PAST
from tirada_domain.play.hindsight import Hindsight
from tirada_domain.records import encode
from tirada_domain.stages import finish
from tirada_domain.state.seats import ONLOOKER
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.layers import View
from tirada_domain.views.lines import lines
from tirada_domain.views.panels import Line
from tirada_testing.tabletop import Tabletop


class PastAsSeen:
    """The seat None is the link for watching."""

    def __init__(self, table: Tabletop, seat: str | None) -> None:
        self._table = table
        self._seat = seat
        self._hindsight = Hindsight(
            survey(table.table, table.viewer(seat), table.rulebook, NO_PAST)
        )
        self._views = ViewCache(table.rulebook)

    def view(self, seq: int) -> View:
        then = finish(self._hindsight.table(self._table.tables[seq]))
        is_seated = self._seat is not None and self._seat in then.ledger.seats
        return self._views.view(then, self._hindsight.viewer if is_seated else ONLOOKER)

    def entry(self, seq: int) -> Entry:
        return self._hindsight.entry(self._table.entries[seq - 1])

    def lines(self, seq: int) -> list[Line]:
        return lines(self.entry(seq), self._hindsight.viewer)

    def stored(self, seq: int) -> bytes:
        return self._hindsight.stored(self._table.entries[seq - 1])

    def at(self, seq: int) -> bytes:
        """The replay, the history and the export of one entry, to search for a secret."""
        return b"".join((*self.view(seq).values(), encode(self.lines(seq)), self.stored(seq)))

    def everything(self) -> bytes:
        return b"".join(map(self.at, range(1, self._table.seq + 1)))
