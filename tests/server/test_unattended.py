"""A fight that plays itself, over several entries."""

import asyncio

import pytest

from tests.server.nodes import Clock, running_node
from tests.server.sockets import characters, party_at
from tirada_domain.log.unfinished import GivenUp
from tirada_domain.play import going_on, play
from tirada_domain.play.unfinished import is_halfway
from tirada_server.stores.store import Unavailable


@pytest.fixture(autouse=True)
def an_action_an_entry(monkeypatch):
    monkeypatch.setattr(play, "MOST_WORKLOAD", 1)
    monkeypatch.setattr(play, "MOST_UNATTENDED_ACTIONS", 5)


async def begin_unattended(party):
    await party.gm.act("add_demo", {"demo": "saber.ambush"})
    for character in characters(party.gm.view):
        await party.gm.act("set_order.autopilot", actor=character["id"])
    return await party.gm.act("saber.begin")


def failing(error):
    def go_on(step, play):
        raise error

    return go_on


async def test_the_reply_comes_once_the_fight_is_at_rest(node, party):
    began = await begin_unattended(party)

    assert party.gm.seq == began + 5 == (await node.store.tip(party.table)).seq


async def test_it_goes_on_after_a_restart_with_nobody_connected(tmp_path, monkeypatch):
    clock = Clock()
    async with running_node(tmp_path, clock=clock) as node, party_at(node.url) as party:
        with monkeypatch.context() as stopping:
            stopping.setattr(going_on.GoOn, "run", failing(Unavailable("stopping")))
            began = await begin_unattended(party)
        assert party.gm.seq == began
    clock.now += 60_000

    async with running_node(tmp_path, clock=clock) as node:
        await node.node.scheduler.catch_up()
        await asyncio.gather(*node.node.sessions.unattended._runs.values())

        assert (await node.store.tip(party.table)).seq == began + len(["epoch", 1, 2, 3, 4, 5])


async def test_a_bug_in_the_rules_ends_the_run_and_not_the_table(node, party, monkeypatch):
    monkeypatch.setattr(going_on.GoOn, "run", failing(ZeroDivisionError()))

    began = await begin_unattended(party)

    assert await party.ana.say("still here") == began + 2
    assert not (await node.node.sessions.get(party.table)).table.ledger.unfinished


async def test_a_command_waits_for_the_rest_of_a_move_that_a_stop_cut_short(
    node, party, monkeypatch
):
    monkeypatch.setattr(play, "MOST_BULK", 3)
    await party.gm.act("add_demo", {"demo": "saber.ambush"})
    with monkeypatch.context() as stopping:
        stopping.setattr(going_on.GoOn, "run", failing(Unavailable("stopping")))
        began = await party.gm.act("saber.begin")
    session = await node.node.sessions.get(party.table)
    assert is_halfway(session.table.ledger)

    said = await party.ana.say("Whose turn?")

    assert said == session.table.seq > began + 1
    assert [each.round for each in session.table.world.encounters.values()] == [1]


async def test_those_who_wait_for_a_faulty_move_give_up_nothing_else(node, party, monkeypatch):
    for _ in range(2):
        await party.gm.act("add_demo", {"demo": "saber.ambush"})
    session = await node.node.sessions.get(party.table)
    faulty, sound = session.table.world.encounters
    for each in session.table.world.cast(sound):
        await party.gm.act("set_order.autopilot", actor=each.id)
    with monkeypatch.context() as stopping:
        stopping.setattr(going_on.GoOn, "run", failing(Unavailable("stopping")))
        await party.gm.act("saber.begin", encounter=sound)
        stopping.setattr(play, "MOST_BULK", 3)
        began = await party.gm.act("saber.begin", encounter=faulty)
    go_on = going_on.GoOn.run
    monkeypatch.setattr(
        going_on.GoOn,
        "run",
        lambda it, play: go_on(it, play) if it.encounter == sound else 1 / 0,
    )

    await asyncio.gather(party.ana.say("Well?"), party.bo.say("Well?"))

    entries = await session.journal.page(began + 1, session.table.seq)
    assert sum(isinstance(event, GivenUp) for entry in entries for event, _ in entry.events) == 1
