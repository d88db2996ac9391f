"""A table in memory whose players witness the rolls of the GM and of the server."""

from collections.abc import Callable, Iterable
from typing import Any

from tirada_domain.dice.lanes import commit
from tirada_domain.engine.calls import call_for, may_witness, needs_witnesses, settle
from tirada_domain.engine.decide import Decision, Host, perform
from tirada_domain.kit import Ruleset
from tirada_domain.log.calls import Witness
from tirada_domain.play.going_on import next_to_go_on
from tirada_testing.tabletop import Tabletop


class WitnessedTabletop(Tabletop):
    """Its dice can't be given, since a command that is called is decided twice."""

    def __init__(self, ruleset: Ruleset, *others: Ruleset, **options: Any) -> None:
        self.silent: set[str] = set()
        """The seats that are asked, and don't answer."""
        self._links: dict[bytes, bytes] = {}
        super().__init__(ruleset, *others, **options)
        self.act("set_witnessing", on=True)

    def call(self, trial: Decision) -> None:
        """Appends the call for a decision, and leaves it open."""
        ledger, asked = self.table.ledger, []
        for seat in filter(lambda seat: may_witness(ledger, seat), ledger.seats):
            link = commit(self.table.head + seat.encode())
            self._links[commit(link)] = link
            asked.append(Witness(seat, commit(link)))
        self._keep(*call_for(self.table, trial.entry, asked, self.host()) if asked else trial)

    def settle(self) -> None:
        if call := self.table.call:
            asked = call.call.asked
            links = tuple(
                None if it.seat in self.silent else self._links[it.pledge] for it in asked
            )
            self._keep(*settle(self.table, call, links, self.host()))

    def _append(self, decision: Callable[[Host], Decision], dice: Iterable[int] | None) -> int:
        assert dice is None, "a witnessed table rolls its own dice"
        seq = self._commit(decision(self.host()))
        while step := next_to_go_on(self.table.ledger):
            self._commit(perform(self.table, step, self.host()))
        return seq

    def _commit(self, decided: Decision) -> int:
        if decided.entry.cause and needs_witnesses(self.table.ledger, decided.entry.header):
            self.call(decided)
            self.settle()
        else:
            self._keep(*decided)
        return self.seq
