"""A roll's card follows the latest timeline that the roll was part of."""

from random import Random

import pytest

from tirada_domain.audit import trail
from tirada_domain.log.timeline import covers, difference, live_spans
from tirada_domain.state.ledger import Ledger, Partial, Rewind

NEWEST = 40


def some_rewinds(random):
    rewinds = []
    for seq in sorted(random.sample(range(2, NEWEST + 1), 12)):
        to = max(1, seq - random.choice((1, 2, 3, 8, 30)))
        now, then = live_spans(rewinds, seq - 1), live_spans(rewinds, to)
        partial = Partial(difference(now, then)[::2], difference(then, now)[::2])
        rewinds.append(Rewind(seq, to, 0, partial if random.random() < 0.4 else None))
    return tuple(rewinds)


@pytest.mark.parametrize("seed", range(40))
def test_it_is_the_one_that_trying_every_timeline_finds(seed):
    ledger = Ledger(rewinds=some_rewinds(Random(seed)))
    timelines = [(live_spans(ledger.rewinds, tip), tip) for tip in range(NEWEST, 0, -1)]

    for seq in range(1, NEWEST + 1):
        latest = next(each for each in timelines if covers(each[0], seq))
        assert trail._branch_through(seq, ledger, NEWEST) == latest


def test_later_moves_that_were_taken_back_are_not_each_tried(monkeypatch):
    ledger, tried = Ledger(rewinds=tuple(Rewind(seq, seq - 2, 0) for seq in range(3, 900, 3))), []
    monkeypatch.setattr(trail, "live_spans", lambda *it: tried.append(it) or live_spans(*it))

    assert trail._branch_through(2, ledger, 900) == (((1, 2),), 2)
    assert len(tried) == 2
