"""`history`, `replay` and `entries`."""

import msgpack
import pytest

from tests.server.sockets import said
from tirada_domain.log.entry import GENESIS, read_entry


async def whole_history(socket, **options):
    pages = [(await socket.get("history", **options))["lines"]]
    while pages[-1]:
        pages.append((await socket.get("history", before=pages[-1][0]["seq"], **options))["lines"])
    return pages[:-1][::-1]


async def all_entries(socket):
    entries = []
    while page := (await socket.get("entries", since=len(entries)))["entries"]:
        entries += page
    return entries


async def test_history_pages_back_to_the_start(party):
    await party.gm.say(*range(450))

    pages = await whole_history(party.gm)

    assert [len(page) for page in pages[1:]] == [200, 200]
    assert [line for page in pages for line in page] == party.gm.lines


async def test_a_page_never_splits_a_seq(party):
    await party.gm.say("[[1d6]] [[1d6]] [[1d6]]", "[[1d6]]", "[[1d6]]")

    pages = await whole_history(party.gm, limit=3)

    assert [len(page) for page in pages[-3:]] == [4, 2, 2]


async def test_history_reads_past_what_the_viewer_cannot_see(party):
    await party.ana.say("public")
    for _ in range(210):
        await party.ana.send("act", **party.ana.command("say", {"text": "psst", "to": []}))
    await party.ana.reach(party.ana.seq + 210)

    assert said((await party.bo.get("history", limit=1))["lines"]) == ["public"]


async def test_pages_of_long_posts_fit_in_an_ordinary_frame(party):
    for _ in range(40):
        await party.gm.say("ж" * 16_000)

    again = await party.opened(party.gm.token)

    assert again.frames[0]["more"]
    assert len(said(line for page in await whole_history(again) for line in page)) == 40
    assert len(await all_entries(again)) == again.seq


async def test_replay_shows_each_viewer_what_they_saw_and_writes_nothing(node, party):
    prompt = await party.strike_ana()
    struck = party.ana.seq
    await party.ana.act("answer", {"prompt": prompt["id"]})
    await party.gm.act("rewind", {"to": struck - 1})
    await party.gm.act("add_demo", {"demo": "skirmish.ogre", "hidden": True})
    last = await party.gm.act("rewind", {"to": struck})

    for socket in (party.gm, party.ana, party.bo):
        await socket.reach(last)
        view = dict(socket.frames[0]["view"])
        for update in [frame for frame in socket.frames if frame.get("op") == "update"]:
            view = {k: v for k, v in view.items() if k not in update["drop"]} | update["set"]
            assert (await socket.get("replay", seq=update["seq"]))["view"] == view
    assert party.ana.view["prompts"] == [prompt]
    assert (await node.store.tip(party.table)).seq == last


async def test_only_the_gm_looks_through_anothers_eyes(party):
    await party.strike_ana()
    through_ana = {"seq": party.ana.seq, "seat": party.ana.seat}

    assert (await party.gm.get("replay", **through_ana))["view"] == party.ana.view
    assert await party.bo.code("replay", **through_ana) == "forbidden"


@pytest.mark.parametrize("seq", [0, 99])
async def test_replay_keeps_to_the_log(party, seq):
    assert await party.ana.code("replay", seq=seq) == "bad_request"


async def test_a_players_entries_hold_no_secret_and_still_chain_to_the_head(party):
    await party.ana.act("say", {"text": "MARKER", "to": []})
    last = await party.gm.say(*range(210))
    await party.bo.reach(last)

    entries = await all_entries(party.bo)

    head = GENESIS
    for entry in entries:
        head = read_entry(entry, head, whole=False).head
    assert head == party.bo.head
    assert b"MARKER" not in msgpack.packb(party.bo.frames)
    assert b"MARKER" in b"".join(await all_entries(party.ana))
