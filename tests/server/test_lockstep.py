"""Many tables' work goes through its stages together, and none has more than its share."""

import asyncio
import gc
import weakref

import pytest

from tirada_server.tables import lockstep as module
from tirada_server.tables.lockstep import Lockstep


@pytest.fixture
def clock(monkeypatch):
    """It moves only when a stage says how long it took."""
    now = [0.0]
    monkeypatch.setattr(module, "perf_counter", lambda: now[0])
    return now


def staged(name, stages, done, clock=None, seconds=0):
    for stage in range(stages):
        done.append(f"{name}{stage}")
        if clock:
            clock[0] += seconds
        yield
    return name


async def test_work_on_a_quiet_node_does_not_wait_for_the_loop(clock):
    done = []
    asyncio.get_running_loop().call_soon(done.append, "the next turn")

    assert await Lockstep().run(staged("a", 2, done)) == "a"
    assert done == ["a0", "a1"]


async def test_what_arrives_behind_it_takes_each_stage_together(clock):
    lockstep, done = Lockstep(), []

    results = await asyncio.gather(*(lockstep.run(staged(name, 2, done)) for name in "abc"))

    assert results == ["a", "b", "c"]
    assert done == ["a0", "a1", "b0", "c0", "b1", "c1"]


async def test_slow_work_sits_out_the_rest_of_a_turn_while_quick_work_ends(clock):
    lockstep, done = Lockstep(), []
    slow = staged("slow", 3, done, clock, seconds=1)

    await asyncio.gather(lockstep.run(slow), lockstep.run(staged("quick", 3, done)))

    assert done == ["slow0", "slow1", "quick0", "quick1", "quick2", "slow2"]


async def test_the_loop_turns_between_slow_stages(clock):
    done = []
    running = asyncio.create_task(Lockstep().run(staged("slow", 3, done, clock, seconds=1)))
    while not running.done():
        done.append("turn")
        await asyncio.sleep(0)

    assert "slow0 turn" in " ".join(done) and "slow1 turn" in " ".join(done)


async def test_work_that_was_cancelled_goes_no_further(clock):
    done = []
    running = asyncio.create_task(Lockstep().run(staged("slow", 9, done, clock, seconds=1)))
    await asyncio.sleep(0)

    running.cancel()
    await asyncio.sleep(0.01)

    assert done == ["slow0"]


class Fault(Exception):
    pass


def failing():
    yield
    raise Fault


@pytest.mark.parametrize("ahead", [0, 1])
async def test_a_fault_reaches_its_own_caller_alone_and_leaves_no_cycle(clock, ahead):
    lockstep = Lockstep()

    async def fail():
        try:
            await lockstep.run(failing())
        except Fault as fault:
            return weakref.ref(fault)

    gc.disable()
    try:
        *_, fault, behind = await asyncio.gather(
            *[lockstep.run(staged("a", 1, [])) for _ in range(ahead)],
            fail(),
            lockstep.run(staged("b", 3, [])),
        )
        await asyncio.sleep(0)
        assert (fault(), behind) == (None, "b")
    finally:
        gc.enable()
