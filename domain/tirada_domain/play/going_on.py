"""The steps by which the server takes up play that an entry has left unfinished."""

from tirada_domain.log.unfinished import GivenUp, WentOn
from tirada_domain.play.play import Play
from tirada_domain.play.runner import RulesFault, take_up
from tirada_domain.play.steps import Step
from tirada_domain.play.unfinished import read_postponed
from tirada_domain.state.ledger import Ledger, Unfinished
from tirada_domain.state.seats import GM_ALONE

MOST_BULK_OF_A_RUN = 25_000
"""More than any of Tirada's own rules can do within the limits, so these would never rest."""


class GoOn(Step, tag="go_on/1"):
    """The server's own step, for as long as the ledger has unfinished play."""

    encounter: str
    """Or another scope."""
    unfinished: Unfinished

    def run(self, play: Play) -> None:
        left = self.unfinished
        play.emit(WentOn(self.encounter, left.since))
        if play.ledger.archived and not left.since:
            return
        if left.bulk > MOST_BULK_OF_A_RUN:
            raise RulesFault(f"the table wrote a bulk of {left.bulk} without coming to rest")
        play.goes_on_in, play.actions_left = self.encounter, left.actions_left
        play.earlier_bulk, play.halfway_since = left.bulk, left.since
        play.postponed += filter(None, map(read_postponed, left.postponed))
        if len(play.postponed) < len(left.postponed):
            _say_it_is_given_up(play, self.encounter)
        for _ in range(len(play.postponed)):
            take_up(play, play.postponed.pop(0))


class GiveUp(Step):
    """In place of a `GoOn` that meets a bug in the rules."""

    encounter: str

    def run(self, play: Play) -> None:
        left = play.ledger.unfinished.get(self.encounter)
        play.emit(WentOn(self.encounter, left.since if left else None))
        _say_it_is_given_up(play, self.encounter)


def _say_it_is_given_up(play: Play, scope: str) -> None:
    play.turn_to(scope)
    play.emit(GivenUp(), GM_ALONE)


def next_to_go_on(ledger: Ledger) -> GoOn | None:
    """A move that is halfway comes first, and of that its postponed steps."""
    steps = (GoOn(*each) for each in ledger.unfinished.items())
    return max(steps, key=_urgency, default=None)


def _urgency(step: GoOn) -> tuple[bool, bool]:
    return bool(step.unfinished.postponed), bool(step.unfinished.since)
