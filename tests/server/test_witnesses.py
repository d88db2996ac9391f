"""Calls on the wire: who is asked, and that nothing a witness or a node does wedges the table."""

import asyncio
import secrets
from hashlib import sha256
from io import BytesIO

import msgpack
import pytest

from tests.programs import TiradaServer
from tests.server.audit.commands import restored, saved, tirada
from tests.server.nodes import running_node
from tests.server.post.campaign import DAY, begin_fight, pass_time
from tests.server.sockets import characters, party_at
from tirada_clients import Link, connect
from tirada_domain.audit.export import ExportWriter, Manifest
from tirada_domain.log.calls import MOST_WITNESSES
from tirada_domain.play import play
from tirada_domain.state.seats import Role
from tirada_server.tables import session, witnesses

D20 = {"formula": "1d20"}


@pytest.fixture
def patient(monkeypatch):
    """A call then waits for its links longer than any test would."""
    for module in (witnesses, session):
        monkeypatch.setattr(module, "CALL_SECONDS", 600)


@pytest.fixture
def hasty(monkeypatch):
    for module in (witnesses, session):
        monkeypatch.setattr(module, "CALL_SECONDS", 0.05)


async def turn_on(party):
    party.gm = await party.opened(party.gm.token, calls=True)
    await party.gm.act("set_witnessing", {"on": True})


async def pledge(socket):
    """Returns the link."""
    link = secrets.token_bytes(32)
    await socket.get("witness", pledge=sha256(link).digest())
    return link


async def called(socket):
    """Waits for the next call, and returns its header."""
    while "call" not in (header := msgpack.unpackb((await socket.push("update"))["headers"][-1])):
        pass
    return header


async def header_of(socket, seq):
    return msgpack.unpackb((await socket.get("headers", since=seq - 1))["headers"][0])


async def begin_roll(party):
    """Ana is asked, and has yet to answer. Returns her link, the call's seq and the command."""
    await turn_on(party)
    link, command = await pledge(party.ana), party.gm.command("roll", D20, id="the roll")
    await party.gm.send("act", **command)
    return link, (await called(party.ana))["seq"], command


def witness(party, socket, url=None):
    return connect(Link(url or party.url, party.table, socket.token), witness=True)


async def audited(party, folder):
    file = await saved(party, party.gm.token, folder / "table.tirada")
    return (await tirada("audit", file, "--rules")).output


async def marks_at(ana, seq):
    await ana.until(lambda: ana.seq >= seq)
    assert ana.faults == []
    return [ana.mark(line["roll"]["id"]) for line in ana.lines if "roll" in line]


async def test_with_no_witness_or_an_earlier_client_a_roll_is_made_as_ever(party):
    earlier = party.gm
    await turn_on(party)
    alone = await party.gm.act("roll", D20)
    await pledge(party.ana)
    await earlier.reach(alone)

    assert await earlier.act("roll", D20) == alone + 1
    assert (await header_of(earlier, alone + 1))["source"] == "bound"
    assert (await party.bo.get("fairness"))["witnessing"]["uncalled"] == 2


async def test_only_a_player_may_pledge(party):
    await turn_on(party)

    for socket in (party.gm, await party.opened(party.watch)):
        assert await socket.code("witness", pledge=bytes(32)) == "forbidden"
    assert await party.ana.code("witness", pledge=b"short") == "bad_request"


async def test_a_link_overtakes_its_own_sockets_command_which_waits_for_the_call(party, patient):
    link, call, _ = await begin_roll(party)
    said = await party.ana.send("act", **party.ana.command("say", {"text": "Careful!"}))
    asked = await party.ana.send("about")

    await party.ana.get("witness", link=secrets.token_bytes(32), pledge=bytes(32))
    await party.ana.get("witness", link=link)

    assert (await party.gm.reply())["seq"] == call + 1
    assert [(await party.ana.reply())["id"] for _ in range(2)] == [said, asked]
    assert (party.ana.seq, (await header_of(party.gm, call + 1))["links"]) == (call + 2, [link])


async def test_a_silent_witness_costs_one_wait_and_is_not_asked_again(party, hasty):
    _, call, _ = await begin_roll(party)

    assert (await party.gm.reply())["seq"] == call + 1
    assert (await header_of(party.gm, call + 1))["links"] == [None]
    assert await party.gm.act("roll", D20) == call + 2


async def test_a_seat_that_is_always_late_is_left_out_for_a_while(party, hasty):
    await turn_on(party)
    entries = []

    for _ in range(3):
        await pledge(party.ana)
        before = party.gm.seq
        entries.append(await party.gm.act("roll", D20) - before)

    assert entries == [2, 2, 1]


async def test_one_seat_with_many_devices_crowds_nobody_out(party, hasty):
    await turn_on(party)
    for _ in range(MOST_WITNESSES + 1):
        await pledge(await party.opened(party.ana.token))
    await pledge(party.bo)

    await party.gm.send("act", **party.gm.command("roll", D20))

    seats = [seat for seat, _ in (await called(party.bo))["call"]["asked"]]
    assert (len(seats), seats.count(party.bo.seat)) == (MOST_WITNESSES, 1)


async def test_a_rewind_waits_for_the_call_and_play_goes_on(party, patient):
    link, call, _ = await begin_roll(party)
    await party.gm.send("act", **party.gm.command("rewind", {"to": call - 1}))
    await party.ana.get("witness", link=link)

    assert [(await party.gm.reply())["seq"] for _ in range(2)] == [call + 1, call + 2]
    async with witness(party, party.bo) as bo:
        await party.gm.act("rewind", {"to": call})
        assert (await marks_at(bo, await party.gm.act("roll", D20)))[-1] == "witnessed"


async def test_a_bug_in_the_rules_calls_it_off_and_the_table_goes_on(party, monkeypatch):
    monkeypatch.setattr(session, "settling", lambda *_: 1 / 0)
    link, call, _ = await begin_roll(party)

    await party.ana.get("witness", link=link)

    assert (await party.gm.reply())["code"] == "stopped"
    assert await party.ana.say("still here") == call + 2
    assert (await party.bo.get("fairness"))["witnessing"]["called_off"] == 1


async def test_a_deadline_is_witnessed(node, party):
    ids = await begin_fight(party)
    await turn_on(party)
    await party.gm.act("set_deadlines", {"prompt_minutes": 24 * 60})
    await party.gm.act("skirmish.strike", {"target": ids["Ada"]}, actor=ids["Ogre"])
    async with witness(party, party.bo) as bo:
        since = len(bo.lines)
        await pass_time(DAY, node)

        marks = await marks_at(bo, (await node.store.tip(party.table)).seq)

    rolls = sum("roll" in line for line in bo.lines[since:])
    assert rolls and marks[-rolls:] == ["witnessed"] * rolls


async def test_each_entry_of_unattended_play_is_witnessed_even_by_who_set_it_off(
    node, monkeypatch, tmp_path, patient
):
    monkeypatch.setattr(play, "MOST_WORKLOAD", 1)
    monkeypatch.setattr(play, "MOST_UNATTENDED_ACTIONS", 6)
    async with party_at(node.url, ruleset="saber", demo="saber.ambush") as party:
        await turn_on(party)
        hero, *others = sorted(characters(party.gm.view), key=lambda each: not each["pc"])
        await party.gm.act("hand_over", {"seat": party.ana.seat}, actor=hero["id"])
        for character in others:
            await party.gm.act("set_order.autopilot", actor=character["id"])
        async with witness(party, party.ana) as ana:
            await party.gm.act("saber.begin")
            await ana.until(lambda: ana.seq == party.gm.seq)
            hers = await ana.act("set_order.autopilot", actor=hero["id"])

            await marks_at(ana, ana.seq)

        rolls = [it for it in ana.lines if "roll" in it and it["seq"] > hers]
        assert len({line["seq"] for line in rolls}) > 1
        assert {ana.mark(line["roll"]["id"]) for line in rolls} == {"witnessed"}
        assert "not comparable" not in await audited(party, tmp_path)


async def test_a_fork_at_a_call_begins_before_it(party):
    link, call, _ = await begin_roll(party)
    await party.ana.get("witness", link=link)
    await party.gm.reply()

    made = await party.gm.get("fork", seq=call)

    opened = await (fork := await party.socket()).open(made["table"], made["token"], calls=True)
    assert (opened["seq"], await fork.act("roll", D20)) == (call, call + 1)


async def test_an_export_that_ends_in_a_call_is_restored_without_its_roll(node, tmp_path, patient):
    async with party_at(node.url, ruleset="d6") as party:
        link, call, _ = await begin_roll(party)
        log = await node.store.read(party.table, 1, call)
        await party.ana.get("witness", link=link)
        await party.gm.reply()

        made = await restored(party.gm, exported(party.table, log))

        party.table = made["table"]
        party.gm = await party.opened(made["token"])
        keys = [line["key"] for line in party.gm.lines[-2:]]
        assert keys == ["witness.called_off", "table.restored"]
        assert "put to witnesses, and never rolled: 1" in await audited(party, tmp_path)


def exported(table, log):
    writer = ExportWriter((file := BytesIO()).write, Manifest(table, "s1", Role.GM))
    for stored in log:
        writer.add_entry(stored.data, stored.head)
    writer.finish()
    return file.getvalue()


async def test_a_call_outlives_its_server_and_is_rolled_once(tmp_path, redis_url):
    with TiradaServer(tmp_path, redis_url=redis_url) as server:
        async with party_at(server.url, ruleset="d6") as party:
            _, call, command = await begin_roll(party)
            server.kill()
            await asyncio.to_thread(server.start)

            ana = await party.opened(party.ana.token)
            while not any("roll" in line for line in ana.lines):  # with nobody sending anything
                await ana.push("update")

            party.gm = await party.opened(party.gm.token, calls=True)
            assert (await party.gm.get("act", **command))["seq"] == ana.seq
            assert (await header_of(ana, ana.seq))["settles"] == call
            assert "rolled without one of them: 1" in await audited(party, tmp_path)


class TestOnTwoNodes:
    @pytest.fixture
    def redis_url(self, shared_redis):
        return shared_redis.url

    async def test_witnesses_on_either_are_asked(self, node, party, redis_url, patient):
        await turn_on(party)
        async with (
            running_node(redis_url) as other,
            witness(party, party.ana) as ana,
            witness(party, party.bo, other.url) as bo,
        ):
            await heard_of(node, party, 2)

            for _ in range(20):
                seq = await party.gm.act("roll", D20)

            assert await marks_at(ana, seq) == await marks_at(bo, seq) == ["witnessed"] * 20

    async def test_a_node_that_loads_a_table_for_a_deadline_finds_its_witnesses(self, redis_url):
        async with running_node(redis_url) as node, party_at(node.url) as party:
            ids = await begin_fight(party)
            await turn_on(party)
            await party.gm.act("set_deadlines", {"prompt_minutes": 24 * 60})
            await party.gm.act("skirmish.strike", {"target": ids["Ada"]}, actor=ids["Ogre"])
            async with witness(party, party.bo) as bo, running_node(redis_url) as other:
                await pass_time(DAY, other)

                marks = await marks_at(bo, (await other.store.tip(party.table)).seq)

        assert marks[-1] == "witnessed"

    async def test_one_settles_the_call_of_another_that_was_killed(self, node, redis_url, tmp_path):
        with TiradaServer(tmp_path / "doomed", redis_url=redis_url) as doomed:
            async with party_at(doomed.url, ruleset="d6") as party:
                await turn_on(party)
                ana = await party.opened(party.ana.token, node.url)
                link = await pledge(ana)
                cy = await ana.get("join", table=party.table, invite=party.invite, name="Cy")
                await party.opened(cy["token"], node.url)
                while cy["seat"] not in (await party.gm.push("presence"))["online"]:
                    pass  # the news of Cy follows that of her pledge
                await party.gm.send("act", **party.gm.command("roll", D20))
                call = (await called(ana))["seq"]

                doomed.kill()
                await ana.get("witness", link=link)

                await ana.reach(call + 1)
                assert (await header_of(ana, call + 1))["links"] == [link]


async def heard_of(node, party, count):
    table = await node.node.sessions.get(party.table)
    async with asyncio.timeout(30):
        while len(table.presence.witnesses()) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
