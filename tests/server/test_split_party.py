"""Rewinding one encounter on a real store, where the past comes from snapshots and pages."""

from operator import methodcaller
from types import SimpleNamespace

import pytest

from tests.server.audit.commands import saved, tirada
from tests.server.post.campaign import HOUR, pass_time
from tests.server.sockets import characters
from tirada_server.tables.journal import Journal


@pytest.fixture
async def split(party):
    gm, casts = party.gm, {}
    for _ in range(2):
        seq = await gm.act("add_demo", {"demo": "skirmish.ogre"})
        casts[f"e{seq}.1"] = [f"c{seq}.{number}" for number in (1, 2, 3)]
        await gm.act("skirmish.begin", encounter=f"e{seq}.1")

    async def next_round(encounter):
        for actor in casts[encounter]:
            await gm.act("skirmish.wait", actor=actor)
        return gm.seq

    def rounds():
        return [gm.view[f"encounter:{each}"]["round"] for each in casts]

    hall, cellar = casts
    return SimpleNamespace(gm=gm, hall=hall, cellar=cellar, next_round=next_round, rounds=rounds)


async def test_the_gm_is_offered_each_encounters_own_points_and_rounds(split):
    second = await split.next_round(split.hall)
    await split.gm.say(*range(210))
    third = await split.next_round(split.hall)
    last = await split.next_round(split.cellar)

    choices = await split.gm.get("rewind_choices", about=third)

    steps = {way["only"]: way["points"]["step"] for way in choices["ways"]}
    assert steps == {split.hall: third - 1, split.cellar: last - 1, None: last - 1}
    halls = [each["to"] for each in choices["moments"] if each["encounter"] == split.hall]
    assert halls[0] == second  # the hall is at the start of its third round already
    assert choices["about"] == [split.hall]


async def test_the_past_is_the_same_with_snapshots_and_without(node, party, split):
    gm, start = split.gm, split.gm.seq
    await split.next_round(split.hall)
    await gm.say(*range(200))
    await split.next_round(split.cellar)
    first = await gm.act("rewind", {"to": start, "only": split.hall})
    middle = await split.next_round(split.cellar)
    await gm.act("undo", {"seq": first})
    await gm.act("rewind", {"to": start, "only": split.cellar})
    assert split.rounds() == [2, 1]

    await gm.act("rewind", {"to": middle})

    assert split.rounds() == [1, 3]
    table = (await node.node.sessions.get(party.table)).table
    for version, seq in (("no snapshots", middle), ("none either", gm.seq - 1)):
        cold = Journal(node.store, party.table, version)
        world = await cold.consulting(table, methodcaller("world", seq))
        assert world == (await cold.table_at(seq)).world
        [traced] = await cold.traces(table, seq, seq)
        assert traced.touched.encounters == {
            scope: world.encounters[scope].but(board=None) for scope in traced.scopes
        }
    copy = await party.gm.get("fork", seq=gm.seq)
    party.table = copy["table"]
    forked = await party.opened(copy["token"])
    assert characters(forked.view) == characters(gm.view)
    assert (await forked.get("marks"))["live"][:-1] == (await gm.get("marks"))["live"][:-1]


async def test_a_players_export_is_audited_and_read_with_the_same_entries_void(
    party, split, tmp_path
):
    start = split.gm.seq
    await split.next_round(split.hall)
    await split.next_round(split.cellar)
    await split.gm.act("rewind", {"to": start, "only": split.hall})

    file = await saved(party, party.ana.token, tmp_path / "table")

    await tirada("audit", file)
    story = (await tirada("replay", file)).output.splitlines()
    hall, cellar = (line for line in story if "Round 2" in line)
    assert "undone" in hall.lower()
    assert "undone" not in cellar.lower()


async def test_deadlines_that_pass_together_leave_each_encounter_free_to_go_back(node, split):
    start = await split.gm.act("set_deadlines", {"turn_minutes": 60})

    await pass_time(HOUR, node)
    await split.gm.reach(start + 2)
    await split.gm.act("rewind", {"to": start, "only": split.hall})

    assert split.rounds() == [1, 2]
