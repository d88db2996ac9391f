"""The entry that makes a copied log a table of its own."""

from typing import Literal

from tirada_domain.actions.table.seating import PassIssued
from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.log.events import LedgerEvent
from tirada_domain.log.unfinished import UnfinishedCleared
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.play import Play
from tirada_domain.play.steps import Step, Steps
from tirada_domain.play.timekeeping import ClocksSet
from tirada_domain.state.ledger import Ledger, Pass, Provenance
from tirada_domain.state.seats import EVERYONE

How = Literal["restored", "forked"]


class Copied(LedgerEvent, tag="copied/1"):
    how: How
    time: int | None = None

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(copied=Provenance(self.how, self.time))

    def narrate(self) -> Phrase:
        return phrase(f"table.{self.how}")


class TakeOver(Step):
    """The other seats stay as they were, and the GM gives each a new link."""

    how: How
    passes: dict[str, Pass]
    epoch: BeginEpoch

    def run(self, play: Play) -> Steps:
        play.emit(Copied(self.how, play.time), EVERYONE)
        for holder, issued in self.passes.items():
            play.emit(PassIssued(holder, issued))
        if play.ledger.clocks:  # they start afresh, or an old backup would be overdue at once
            play.emit(ClocksSet(dropped=tuple(play.ledger.clocks)))
        for scope, left in play.ledger.unfinished.items():
            if not left.since:  # a copy begins at rest, unless that is halfway through a move
                play.emit(UnfinishedCleared(scope))
        return [self.epoch]
