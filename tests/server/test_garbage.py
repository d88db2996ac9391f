"""A busy node makes no full collection, so what it is done with must be freed without one."""

import asyncio
import gc
import weakref

from tests.server.sockets import party_at
from tirada_domain.log.table import Table
from tirada_domain.state.world import Encounter, World
from tirada_server.garbage import collect_garbage
from tirada_server.tables import slices


async def test_a_table_that_was_played_at_and_left_is_freed_with_no_collection(node):
    gc.disable()
    try:
        async with party_at(node.url) as party:
            await party.strike_ana()
            assert await party.ana.code("act", action="dance", nonce=bytes(16), after=0)
            session = await node.node.sessions.get(party.table)
            kept = [weakref.ref(each) for each in (session, session.hub, session.presence)]
            del session

        async with asyncio.timeout(5):
            while any(each() for each in kept):
                await node.node.sessions.sweep(idle_seconds=0, seconds=0.02)
    finally:
        gc.enable()


class Knot:
    def __init__(self):
        self.itself = self


async def until_freed(knot):
    async with asyncio.timeout(60):
        while knot():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_new_cycles_are_swept_away_and_old_ones_wait_until_the_node_is_idle():
    is_idle, old = asyncio.Event(), Knot()
    collecting = asyncio.create_task(collect_garbage(is_idle.is_set))
    try:
        await asyncio.sleep(0)
        old = weakref.ref(old)
        await until_freed(weakref.ref(Knot()))
        await asyncio.sleep(0.2)
        assert old() and not gc.isenabled()

        is_idle.set()
        await until_freed(old)
    finally:
        collecting.cancel()
        gc.unfreeze()
        gc.enable()


async def test_a_flood_of_new_objects_is_passed_over(monkeypatch):
    looked_at = []
    monkeypatch.setattr(gc, "collect", lambda age: looked_at.append(len(gc.get_objects(age))))
    collecting = asyncio.create_task(collect_garbage(lambda: False))
    try:
        await asyncio.sleep(0)
        flood = [[] for _ in range(200_000)]
        while not looked_at:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert looked_at[0] < len(flood) / 100
    finally:
        collecting.cancel()
        gc.unfreeze()
        gc.enable()


async def test_the_boards_of_a_table_that_is_let_go_are_freed_between_other_work(node, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    freed, counts = [], set()

    class Board:
        def __del__(self):
            freed.append(True)

    encounters = {name: Encounter(name, name, "d6", board=Board()) for name in "abc"}
    node.node.services.let_go(Table(world=World(encounters=encounters)))
    del encounters

    for _ in range(10):
        counts.add(len(freed))
        await asyncio.sleep(0)
    assert counts == {0, 1, 2, 3}


async def test_a_session_that_is_unloaded_keeps_no_board_to_be_freed_with_it(node):
    async with party_at(node.url) as party:
        await party.gm.act("add_encounter", {"name": "Docks"})
        await party.gm.act("set_board", {"width": 20, "height": 20})
        session = await node.node.sessions.get(party.table)
        [encounter] = session.table.world.encounters.values()
        encounter.board.derived["sign"] = sign = set()
        kept = weakref.ref(sign)
        del encounter, sign

        session.unload("restart")

        assert kept() is None
