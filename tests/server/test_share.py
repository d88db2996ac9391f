"""One table's reads have one slice of a turn of the loop between them."""

import asyncio
from itertools import groupby

import pytest

from tests.server.test_lockstep import staged
from tirada_server.tables import slices
from tirada_server.tables.slices import SLICE_SECONDS, Share, current_share, in_slices


@pytest.fixture
def clock(monkeypatch):
    """It moves only when a stage says how long it took."""
    now = [0.0]
    monkeypatch.setattr(slices, "perf_counter", lambda: now[0])
    return now


async def by_turn(done, *requests):
    """What was done in each turn of the loop that did anything."""
    running = asyncio.gather(*requests)
    while not running.done():
        done.append("|")
        await asyncio.sleep(0)
    return [list(run) for is_a_turn, run in groupby(done, "|".__eq__) if not is_a_turn]


async def read(share, work):
    current_share.set(share)
    await share.wait()
    return await in_slices(work)


async def test_quick_reads_do_not_wait_for_the_loop(clock):
    share, done = Share(), []
    reads = (read(share, staged(name, 1, done, clock, SLICE_SECONDS / 4)) for name in "abc")

    assert await by_turn(done, *reads) == [["a0", "b0", "c0"]]


async def test_slow_reads_take_turns(clock):
    share, done = Share(), []
    reads = (read(share, staged(name, 2, done, clock, seconds=1)) for name in "abc")

    turns = await by_turn(done, *reads)

    assert turns == [["a0"], ["a1"], ["b0"], ["c0"], ["b1"], ["c1"]]


async def test_a_large_command_is_counted(party, monkeypatch):
    spent = []
    monkeypatch.setattr(Share, "spend", lambda _, seconds: spent.append(seconds))

    await party.gm.act("say", {"text": "a" * 10_000})

    assert spent == [pytest.approx(0.001, rel=0.1)]


async def test_every_read_is_counted_and_a_small_command_is_not(party, monkeypatch):
    spent = []
    monkeypatch.setattr(Share, "spend", lambda share, _: spent.append(share))

    await party.gm.act("say", {"text": "Roll for it"})
    assert spent == []
    await party.gm.get("history")
    assert await party.ana.code("form", action="dance") == "bad_request"

    assert len(spent) >= 2 and len(set(spent)) == 1
