"""Each wait's clock. They are in the log, so every node knows the same deadlines."""

from operator import attrgetter

from tirada_domain.log.events import LedgerEvent
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.play import Play
from tirada_domain.play.waits import Awaited, awaited
from tirada_domain.state.clocks import MINUTE, Clock
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import EVERYONE

MOST_LAPSES = 20
"""In a row with nobody playing. A table that has been abandoned then stops playing itself."""

SKEW = MINUTE
"""How far nodes' clocks may differ before one is taken to have been wrong."""

_SHORTEST_WARNED = 15 * MINUTE


class ClocksSet(LedgerEvent, tag="clocks_set/1", omit_defaults=True):
    changed: dict[str, Clock] = {}
    dropped: tuple[str, ...] = ()

    def record(self, ledger: Ledger) -> Ledger:
        kept = {wait: clock for wait, clock in ledger.clocks.items() if wait not in self.dropped}
        return ledger.but(clocks=kept | self.changed)


class LapsesCounted(LedgerEvent, tag="lapses_counted/1"):
    lapses: int

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(lapses=self.lapses)


class DeadlinesSuspended(LedgerEvent, tag="deadlines_suspended/1"):
    def narrate(self) -> Phrase:
        return phrase("deadline.suspended")


def count_lapse(play: Play) -> None:
    play.emit(LapsesCounted(play.ledger.lapses + 1))
    if play.ledger.lapses == MOST_LAPSES:
        play.emit_exactly(DeadlinesSuspended(), EVERYONE)


def keep_time(play: Play, before: Ledger) -> None:
    """Starts, stops and drops clocks to suit the table as a command has left it."""
    if play.sender.seat and play.ledger.lapses:
        play.emit(LapsesCounted(0))
    ledger = play.ledger
    is_timed = _needs_clocks(ledger)
    if not (is_timed or ledger.clocks):
        return
    waits = awaited(play) if is_timed else []
    clocks = {
        wait.id: _wound(play, wait, _clock_of(play, wait, before), _restarts(play, wait, before))
        for wait in waits
    }
    changed = {wait: clock for wait, clock in clocks.items() if ledger.clocks.get(wait) != clock}
    dropped = tuple(wait for wait in ledger.clocks if wait not in clocks)
    if changed or dropped:
        play.emit(ClocksSet(changed, dropped))


def next_deadline(ledger: Ledger) -> int | None:
    return min((clock.due for clock in ledger.clocks.values() if clock.due), default=None)


def warning_time(ledger: Ledger, wait: Awaited) -> int | None:
    """When its deadline is to be warned of, whether or not that has been done."""
    due, warning = ledger.deadline(wait.id), _warning(ledger, wait)
    return due - warning if due and warning else None


def overdue(ledger: Ledger, now: int) -> tuple[str, ...]:
    return tuple(wait for wait, clock in ledger.clocks.items() if clock.due and clock.due <= now)


def set_ahead(ledger: Ledger, now: int) -> tuple[str, ...]:
    """The waits whose clocks were set by a server that was ahead of `now`."""
    return tuple(wait for wait, clock in ledger.clocks.items() if _is_ahead(clock, ledger, now))


def _is_ahead(clock: Clock, ledger: Ledger, now: int) -> bool:
    posts = (each.allowed or 0 for each in ledger.asked_posts.values())
    longest = max(ledger.pace.prompt or 0, ledger.pace.turn or 0, *posts)
    return max(clock.since, (clock.due or 0) - longest) > now + SKEW


def _needs_clocks(ledger: Ledger) -> bool:
    is_asleep = ledger.archived or ledger.lapses >= MOST_LAPSES
    is_timed = ledger.pace.is_timed or any(map(attrgetter("allowed"), ledger.asked_posts.values()))
    return (is_timed or ledger.reminding or ledger.notifying) and not is_asleep


def _restarts(play: Play, wait: Awaited, before: Ledger) -> bool:
    ledger = play.ledger
    if wait.post:
        return False
    if ledger.pace != before.pace:
        return True
    # A player's taking back of a move must not put off everyone's deadlines.
    if len(ledger.rewinds) == len(before.rewinds) or not play.sender.is_gm:
        return False
    scope = wait.encounter or wait.character or ""
    return not ledger.rewinds[-1].partial or ledger.last_rewound.get(scope) == play.seq


def _clock_of(play: Play, wait: Awaited, before: Ledger) -> Clock:
    """Whoever takes a character over has yet to be told of its wait."""
    clock, character = play.ledger.clocks.get(wait.id), wait.character or ""
    if clock and _is_ahead(clock, before, play.time):
        clock = None
    if clock and play.ledger.controllers.get(character) == before.controllers.get(character):
        return clock
    return (clock or Clock(play.time)).but(since=play.time, told=wait.is_aside, seq=play.seq)


def _wound(play: Play, wait: Awaited, clock: Clock, restart: bool) -> Clock:
    allowed = _time_allowed(play.ledger, wait)
    if allowed is None:
        return Clock(clock.since, told=clock.told, seq=clock.seq)
    if restart or (clock.due is None and clock.left is None):
        clock = clock.but(due=play.time + allowed, left=None, warning=_warning(play.ledger, wait))
    if wait.hindered and clock.due is not None:
        return clock.but(due=None, left=clock.due - play.time)
    if not wait.hindered and clock.left is not None:
        # It starts again at any hour, so the last minutes of a day would be no use to anyone.
        return clock.but(due=play.time + max(clock.left, allowed // 4), left=None)
    return clock


def _warning(ledger: Ledger, wait: Awaited) -> int | None:
    allowed = _time_allowed(ledger, wait) or 0
    return allowed // 4 if allowed >= _SHORTEST_WARNED and not wait.is_aside else None


def _time_allowed(ledger: Ledger, wait: Awaited) -> int | None:
    pace = ledger.pace
    if wait.post:
        return wait.post.allowed
    if wait.character not in ledger.controllers and not pace.binds_gm:
        return None
    if wait.is_aside and wait.character is None:
        return None
    return pace.prompt if wait.prompt else pace.turn
