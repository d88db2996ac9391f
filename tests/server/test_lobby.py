"""`about`, `create`, `join` and `open`."""

import pytest

from tests.server.nodes import running_node
from tests.server.sockets import Party, characters, party_at, said


async def test_a_new_table_starts_at_seq_one_with_its_gm_seated(party):
    socket = await party.socket()
    made = await socket.get("create", ruleset="skirmish", title="Лес", name="Íñigo")

    opened = await socket.open(made["table"], made["token"])

    assert made["table"] != party.table
    assert [made[kind].split("-")[0] for kind in ("token", "invite", "watch")] == [
        "seat",
        "join",
        "watch",
    ]
    assert (opened["protocol"], opened["role"], opened["seq"]) == (1, "gm", 1)
    assert (opened["more"], opened["reset"], len(opened["head"])) == (False, False, 32)
    assert opened["view"]["table"]["title"] == "Лес"
    assert opened["view"]["prompts"] == []
    assert {"say", "roll"} <= {offer["id"] for offer in opened["view"]["offers"]}
    assert f"{opened['seat']}/open" in opened["commitments"]


async def test_an_empty_table_offers_its_gm_a_way_to_start(party):
    gm = await party.socket()
    made = await gm.get("create", ruleset="skirmish", title="T", name="N")
    await gm.open(made["table"], made["token"])
    assert "add_demo" in {offer["id"] for offer in gm.view["offers"]}

    await gm.act("add_demo")

    offered = {offer["id"] for offer in gm.view["offers"]}
    assert "add_demo" not in offered
    assert offered > {"say", "roll"}


@pytest.mark.parametrize(
    "wrong",
    [
        {"ruleset": "chess"},
        {"title": " "},
        {"name": None},
        {"options": {"nonsense": 1}},
        {"demo": "nonsense"},
        {"solo": True},
    ],
)
async def test_a_bad_create_makes_no_table(node, party, wrong):
    before = await node.store.tables()
    details = {"ruleset": "skirmish", "title": "T", "name": "N"} | wrong

    assert await party.gm.code("create", **details) == "bad_request"
    assert await node.store.tables() == before


async def test_a_solo_demo_seats_a_player_in_a_fight(node):
    async with party_at(node.url, demo="skirmish.ogre", solo=True) as party:
        player = await party.opened(party.made["player_token"])

    [own] = [each for each in characters(player.view) if each.get("controller") == player.seat]
    assert own["pc"]
    assert "skirmish.strike" in {offer["id"] for offer in player.view["offers"]}


async def test_about_describes_the_rulesets(party):
    about = await (await party.socket()).get("about")

    [skirmish] = [ruleset for ruleset in about["rulesets"] if ruleset["id"] == "skirmish"]
    assert [demo["id"] for demo in skirmish["demos"]] == ["skirmish.ogre"]
    assert (about["needs_key"], about["base"], about["local"]) == (False, None, True)


async def test_a_host_can_require_a_key_to_create(tmp_path):
    details = {"ruleset": "skirmish", "title": "T", "name": "N"}
    async with running_node(tmp_path, create_key="sésamo") as node:
        socket = await Party(node.url).socket()

        assert (await socket.get("about"))["needs_key"]
        assert await socket.code("create", **details) == "unauthorized"
        assert await socket.code("create", **details, key="sesame") == "unauthorized"
        await socket.get("create", **details, key="sésamo")


async def test_each_join_takes_a_new_seat(party):
    twin = await party.join("Ana")

    assert len({party.ana.seat, party.bo.seat, twin.seat, party.gm.seat}) == 4
    assert twin.frames[0]["role"] == "player"


async def test_each_token_opens_only_its_own_door(node, party):
    socket = await party.socket()
    async with party_at(node.url) as other:
        wrong_tokens = ["", "seat-guess", party.invite, other.gm.token, other.watch]
        wrong_invites = ["", party.gm.token, party.watch, other.invite]

    for token in wrong_tokens:
        assert await socket.code("open", table=party.table, token=token) == "unauthorized"
    for invite in wrong_invites:
        assert (
            await socket.code("join", table=party.table, invite=invite, name="E") == "unauthorized"
        )


@pytest.mark.parametrize("table", ["nosuchtable", "", "*", "a}:log", "x" * 5000])
async def test_no_such_table_looks_like_a_wrong_token(party, table):
    missing = await party.gm.ask("open", table=table, token=party.gm.token)
    wrong = await party.gm.ask("open", table=party.table, token="seat-guess")

    assert (missing["code"], missing["message"]) == ("unauthorized", wrong["message"])
    await party.gm.say("my own table is still open")


async def test_the_watch_token_reads_and_cannot_act(party):
    watcher = await party.opened(party.watch)

    await watcher.reach(await party.ana.say("hello"))

    assert (watcher.seat, watcher.frames[0]["role"]) == (None, "spectator")
    assert said(watcher.lines) == ["hello"]
    assert await watcher.refusal("say", {"text": "boo"}) == "forbidden"


async def test_opening_since_a_seq_gives_only_the_later_lines(party):
    await party.ana.say("before")
    held = {"since": party.ana.seq, "head": party.ana.head}
    await party.bo.say("one", "two")

    again = await party.opened(party.ana.token, **held)

    assert [line["args"]["text"] for line in again.lines] == ["one", "two"]
    assert (again.frames[0]["more"], again.frames[0]["reset"]) == (False, False)


async def test_a_long_absence_gives_the_newest_page_and_says_there_is_more(party):
    since = party.ana.seq
    await party.gm.say(*range(201))

    gap = await party.opened(party.ana.token, since=since)
    exact_fit = await party.opened(party.ana.token, since=since + 1)

    assert said(gap.lines) == said(exact_fit.lines) == [str(number) for number in range(1, 201)]
    assert (gap.frames[0]["more"], exact_fit.frames[0]["more"]) == (True, False)


@pytest.mark.parametrize("held", [{"since": 2, "head": b"x" * 32}, {"since": 99}])
async def test_a_head_that_is_not_in_the_log_is_a_reset(party, held):
    again = await party.opened(party.ana.token, **held)

    assert again.frames[0]["reset"]
    assert again.lines[0]["seq"] == 1


async def test_opening_another_table_leaves_the_first(node, party):
    async with party_at(node.url) as other:
        await party.ana.open(other.table, other.ana.token)
        await party.gm.say("at the first")

        await party.ana.reach(await other.gm.say("at the second"))

    assert said(party.ana.lines) == ["at the second"]


@pytest.mark.parametrize(
    "request_",
    [
        {"op": "act", "action": "say", "args": {"text": "hi"}, "nonce": bytes(16), "after": 0},
        {"op": "history"},
        {"op": "replay", "seq": 1},
        {"op": "entries"},
        {"op": "offers"},
        {"op": "links"},
        {"op": "relink", "kind": "seat"},
        {"op": "picture", "picture": "0"},
        {"op": "delete"},
    ],
    ids=lambda request: request["op"],
)
async def test_a_table_must_be_opened_first(party, request_):
    assert await (await party.socket()).code(**request_) == "unauthorized"
