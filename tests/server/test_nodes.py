"""Two nodes on one real Redis, which is killed, paused, and made to lose its tail."""

import asyncio
import re
import shutil
from collections import Counter

import pytest

from tests.server.nodes import running_node
from tests.server.sockets import said
from tests.server.test_pages import fetch


@pytest.fixture
def redis_url(own_redis):
    return own_redis.url


@pytest.fixture
async def other(redis_url):
    async with running_node(redis_url) as node:
        yield node


async def deafen(node, party):
    """It hears no more of that table, and has done with what it heard."""
    node.store.listen(party.table, None)
    if catching_up := (await node.node.sessions.get(party.table))._answering:
        await catching_up


async def test_players_on_two_nodes_see_one_order(party, other):
    far = await party.opened(party.bo.token, other.url)

    seqs = await asyncio.gather(party.ana.say(*range(40)), far.say(*range(100, 140)))

    for socket in (party.ana, far):
        await socket.reach(max(seqs))
    assert said(far.lines) == said(party.ana.lines)
    assert sorted(map(int, said(far.lines))) == [*range(40), *range(100, 140)]


async def test_a_command_sent_to_both_nodes_happens_once(party, other):
    far = await party.opened(party.ana.token, other.url)

    for number in range(10):
        seqs = await asyncio.gather(
            *(each.act("roll", {"formula": "1d6"}, id=str(number)) for each in (party.ana, far))
        )
        assert seqs == [party.bo.seq + 1 + number] * 2


async def test_another_node_follows_prompts_and_rewinds(party, other):
    far = await party.opened(party.ana.token, other.url)
    prompt = await party.strike_ana()
    await far.act("answer", {"prompt": prompt["id"]})

    await far.reach(await party.gm.act("rewind", {"to": party.ana.seq}))

    assert far.view == party.ana.view


async def test_a_node_that_missed_a_ring_catches_up_before_it_refuses(party, other):
    far = await party.opened(party.ana.token, other.url)
    await deafen(other, party)
    prompt = await party.strike_ana()

    await far.act("answer", {"prompt": prompt["id"]})


async def test_a_node_that_missed_a_ring_catches_up_at_its_next_sweep(party, other):
    far = await party.opened(party.ana.token, other.url)
    await deafen(other, party)
    seq = await party.gm.say("anyone?")

    await other.node.sessions.sweep(idle_seconds=60)

    await far.reach(seq)


async def test_presence_pings_and_farewells_cross_nodes(party, other):
    await party.bo.websocket.close()
    await party.gm.act("add_demo", {"demo": "skirmish.ogre"})
    [encounter] = [panel["id"] for name, panel in party.gm.view.items() if "encounter:" in name]
    far = await party.opened(party.bo.token, other.url)
    while (await far.push("presence"))["online"] != ["s1", "s2", "s3"]:
        pass

    await party.ana.get("ping", encounter=encounter, square=[1, 1])
    assert (await far.push("ping"))["seat"] == party.ana.seat

    await party.gm.get("delete")
    assert (await far.push("bye"))["reason"] == "deleted"


async def test_a_link_replaced_on_one_node_is_dead_on_the_other(party, other):
    thief = await party.opened(party.ana.token, other.url)
    await deafen(other, party)

    await party.gm.get("relink", kind="seat", seat=party.ana.seat)
    await thief.send("act", **thief.command("say", {"text": "it is I, Ana"}))

    assert (await thief.push("bye"))["reason"] == "removed"
    assert said((await party.gm.get("history"))["lines"]) == []


async def test_play_resumes_by_itself_after_redis_is_killed(node, party, own_redis):
    seq = party.ana.seq
    own_redis.kill()

    assert await party.ana.refusal("roll", {"formula": "1d6"}, id="mine") == "unavailable"
    assert (await fetch(node.node.settings.port, "/healthz")).status == 503

    await asyncio.to_thread(own_redis.start)

    await party.bo.reach(seq + 1)  # the new epoch, which nobody asked for
    assert await party.ana.act("roll", {"formula": "1d6"}, id="mine") == seq + 2
    assert (await fetch(node.node.settings.port, "/healthz")).status == 200


async def test_a_paused_redis_refuses_a_whole_queue_and_then_catches_up(party, own_redis):
    ana, seq = party.ana, party.ana.seq
    own_redis.pause()
    for number in range(50):
        await ana.send("act", **ana.command("say", {"text": str(number)}, id=str(number)))

    assert {(await ana.reply())["code"] for _ in range(50)} == {"unavailable"}

    own_redis.resume()

    await party.bo.reach(seq + 1)  # the first had been sent, and lands after all
    assert await ana.act("say", {"text": "0"}, id="0") == seq + 1
    assert said(ana.lines) == ["0"]


async def test_a_full_redis_can_still_be_read(party, own_redis):
    with own_redis.client() as client:
        client.config_set("maxmemory", 1)
        assert await party.ana.refusal("say", {"text": "hi"}) == "unavailable"
        await party.opened(party.ana.token)
        client.config_set("maxmemory", 0)

    await party.ana.say("hi")


async def test_a_lost_tail_resets_clients_and_reuses_no_seed(party, own_redis, tmp_path):
    roll = {"args": {"formula": "20d100"}, "nonce": bytes(16)}
    shutil.copytree(own_redis.folder / "appendonlydir", tmp_path / "backup")
    await party.ana.act("roll", **roll)
    own_redis.kill()
    shutil.copytree(tmp_path / "backup", own_redis.folder / "appendonlydir", dirs_exist_ok=True)

    await asyncio.to_thread(own_redis.start)

    await party.ana.push("reset")
    back = await party.opened(party.ana.token, since=party.ana.seq, head=party.ana.head)
    assert back.frames[0]["reset"]
    await back.act("roll", **roll)
    assert back.lines[-1]["roll"]["faces"] != party.ana.lines[-1]["roll"]["faces"]


async def test_a_tail_lost_without_a_restart_also_begins_an_epoch(party, own_redis):
    roll = {"args": {"formula": "20d100"}, "nonce": bytes(16)}
    log = f"tirada:{{{party.table}}}:log"
    with own_redis.client() as client:
        backup = client.dump(log)
        await party.ana.act("roll", **roll)
        client.restore(log, 0, backup, replace=True)

    await party.ana.send("act", **party.ana.command("say", {"text": "from a lost history"}))

    await party.ana.push("reset")
    back = await party.opened(party.ana.token)
    await back.act("roll", **roll)
    assert back.lines[-1]["roll"]["faces"] != party.ana.lines[-1]["roll"]["faces"]
    assert said(back.lines) == []


async def test_metrics_count_commands_conflicts_sockets_and_store_errors(party, other, own_redis):
    async def read():
        report = (await fetch(other.node.settings.port, "/metrics")).body.decode()
        return Counter({k: float(v) for k, v in re.findall(r"^tirada_(\S+) (.*)", report, re.M)})

    before = await read()
    far = await party.opened(party.ana.token, other.url)
    await deafen(other, party)
    await party.gm.say("first")
    await far.say("second")
    own_redis.kill()
    await far.refusal("say", {"text": "third"})

    grown = await read() - before
    assert grown['requests_total{code="ok",op="act"}'] == grown["command_seconds_count"] == 2
    assert grown["conflicts_total"] == grown["sockets"] == grown["store_errors_total"] == 1
