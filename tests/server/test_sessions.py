"""Loading from snapshots, damage, lost replies, and tables that leave memory."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from tests.server.nodes import running_node
from tests.server.sockets import Party, party_at, said
from tirada_domain.stages import finish
from tirada_server.stores.store import Snapshot, Unavailable
from tirada_server.tables import snapshots
from tirada_server.tables.journal import Journal
from tirada_server.tables.presence import Announcer


def version(node):
    return snapshots.state_version(node.node.services.rulebook)


async def state(node, party):
    return (await node.node.sessions.get(party.table)).table


async def meddle(party, seed, moves):
    """Changes the world, and rewinds to anywhere, abandoned branches included."""
    chance = random.Random(seed)
    for number in range(moves):
        if chance.random() < 0.3:
            await party.gm.act("rewind", {"to": chance.randint(1, party.gm.seq)})
        else:
            await party.gm.act("add_encounter", {"name": f"Room {number}"})


@pytest.mark.parametrize("keeps_snapshots", [True, False])
async def test_every_state_can_be_had_again_from_the_store(
    node, party, monkeypatch, keeps_snapshots
):
    monkeypatch.setattr(snapshots, "INTERVAL", 7)
    if not keeps_snapshots:
        monkeypatch.setattr(snapshots, "is_due", lambda table: False)
    states = []
    for seed in range(40):
        await meddle(party, seed, moves=1)
        states.append(await state(node, party))

    journal = Journal(node.store, party.table, version(node))

    assert len(states[-1].ledger.rewinds) > 5
    assert [await journal.table_at(each.seq) for each in states] == states


async def test_loading_reads_only_what_follows_the_last_snapshot(node, party, monkeypatch):
    await party.gm.say(*range(2 * snapshots.INTERVAL))
    expected, read, ranges = await state(node, party), node.store.read, []

    async def noting(table, first, last):
        ranges.append((first, last))
        return await read(table, first, last)

    monkeypatch.setattr(node.store, "read", noting)

    assert await Journal(node.store, party.table, version(node)).table_at(expected.seq) == expected
    assert min(ranges)[0] == 2 * snapshots.INTERVAL


@pytest.mark.parametrize("damage", ["garbage", "flipped", "another history"])
async def test_a_bad_snapshot_is_passed_over_and_rebuilt(node, party, monkeypatch, damage):
    table = await state(node, party)
    good = finish(snapshots.packing(table)).data
    bad = {
        "garbage": b"garbage",
        "flipped": good[:50] + bytes([good[50] ^ 1]) + good[51:],
        "another history": finish(snapshots.packing(table.but(head=bytes(32), lanes={}))).data,
    }[damage]
    await node.store.save_snapshot(party.table, version(node), Snapshot(table.seq, bad))
    monkeypatch.setattr(snapshots, "INTERVAL", table.seq)

    assert await Journal(node.store, party.table, version(node)).table_at(table.seq) == table
    rebuilt = await node.store.snapshot(party.table, version(node), 99)
    assert finish(snapshots.unpacking(rebuilt)) == table


@pytest.mark.parametrize(
    "damage",
    ["UPDATE entries SET data = x'00'", "UPDATE entries SET head = x'00'", "DELETE FROM entries"],
)
async def test_a_damaged_entry_stops_its_own_table_and_no_other(tmp_path, damage):
    async with (
        running_node(tmp_path) as node,
        party_at(node.url) as hurt,
        party_at(node.url) as sound,
    ):
        pass
    with closing(sqlite3.connect(tmp_path / "tirada.sqlite3")) as sql, sql:
        sql.execute(f"{damage} WHERE table_id = ? AND seq = 2", [hurt.table])

    async with running_node(tmp_path) as node:
        socket = await Party(node.url).socket()
        refused = await socket.ask("open", table=hurt.table, token=hurt.gm.token)
        await socket.open(sound.table, sound.gm.token)
        await socket.say("all is well here")

    assert (refused["code"], refused["reason"]["args"]) == ("stopped", {"seq": 2})


async def test_an_append_whose_reply_was_lost_is_recognised(node, party, monkeypatch):
    append = node.store.append

    async def losing_the_reply(*arguments):
        await append(*arguments)
        raise Unavailable("lost")

    monkeypatch.setattr(node.store, "append", losing_the_reply)

    cy = await party.join("Cy")
    await party.ana.reach(await cy.say("once"))

    assert said(party.ana.lines) == ["once"]
    assert len(party.ana.view["table"]["seats"]) == 4


async def test_an_idle_table_leaves_memory_and_comes_back(node, party):
    sessions = node.node.sessions
    session = await sessions.get(party.table)
    await sessions.sweep(idle_seconds=0)
    assert await sessions.get(party.table) is session

    seq = await party.ana.act("say", {"text": "bye"}, id="mine")
    for socket in (party.gm, party.ana, party.bo):
        await socket.websocket.close()
    while session.hub.watchers:
        await node.store.check_health()  # lets the server notice that they have gone
    await sessions.sweep(idle_seconds=0)

    assert await sessions.get(party.table) is not session
    back = await party.opened(party.ana.token)
    assert back.seq == await back.act("say", {"text": "bye"}, id="mine") == seq


async def test_a_sweep_takes_its_tables_one_by_one(node, party, monkeypatch):
    async with party_at(node.url):
        naps = []

        async def nap(seconds):
            naps.append(round(seconds, -2))

        with monkeypatch.context() as patch:
            patch.setattr("tirada_server.tables.sessions.sleep", nap)
            await node.node.sessions.sweep(idle_seconds=60, seconds=1000)

    assert naps == [500, 1000]


async def test_a_table_unloaded_under_an_open_is_unavailable_and_not_a_wrong_link(
    node, party, monkeypatch
):
    sessions = node.node.sessions
    get = sessions.get

    async def losing_it_at_once(table):
        session = await get(table)
        session.unload("restart")
        return session

    socket = await party.socket()
    with monkeypatch.context() as patch:
        patch.setattr(sessions, "get", losing_it_at_once)
        assert await socket.code("open", table=party.table, token=party.ana.token) == "unavailable"

    await socket.open(party.table, party.ana.token)


async def test_a_tables_news_reaches_the_store_in_order_however_slow_one_message_is(
    node, monkeypatch
):
    sent = asyncio.Queue()

    async def announce(table, message):
        await asyncio.sleep(0.05 if message == b"old" else 0)
        sent.put_nowait(message)

    monkeypatch.setattr(node.store, "announce", announce)
    announcer = Announcer(node.node.services, "t")

    announcer.announce(b"old")
    announcer.announce(b"new")

    assert [await sent.get(), await sent.get()] == [b"old", b"new"]
