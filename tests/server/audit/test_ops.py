"""The ops behind the timeline, the roll card and the fairness page."""

from functools import reduce

import pytest

from tirada_domain.log.entry import GENESIS, chain
from tirada_server.ops import timeline


@pytest.fixture
async def fighting(party):
    await party.gm.act("add_demo", {"demo": "skirmish.ogre"})
    await party.gm.act("skirmish.begin")
    party.cast = {
        panel["name"]: panel["id"] for key, panel in party.gm.view.items() if "character:" in key
    }
    return party


async def next_round(party):
    for character in party.cast.values():
        await party.gm.act("skirmish.wait", actor=character)
    return party.gm.seq


async def test_headers_chain_to_the_head(party):
    await party.gm.act("roll", {"formula": "1d6", "visibility": "blind"})

    headers = (await party.ana.get("headers"))["headers"]

    assert reduce(chain, headers, GENESIS) == party.gm.head
    assert (await party.ana.get("headers", since=party.gm.seq))["headers"] == []


async def test_a_card_follows_its_roll_through_a_dispute(node, fighting):
    gm, ana, cast = fighting.gm, fighting.ana, fighting.cast
    node.dice.extend([5, 2])
    roll = f"r{await gm.act('skirmish.strike', {'target': cast['Ada']}, actor=cast['Ogre'])}.1"
    await gm.say(*range(250))
    await gm.act("answer", {"prompt": gm.view["prompts"][0]["id"], "parry": True})
    await ana.act("contest", {"roll": roll, "reason": "Too far"})
    await gm.act("uphold", {"roll": roll})

    card = (await ana.get("roll_card", roll=roll))["card"]

    assert [side["total"] for side in card["sides"]] == [5, 2]
    assert [line["key"] for line in card["later"]] == ["dispute.opened", "dispute.upheld"]
    for unknown in ("r1.1", "r99999.1", "r0.1", ""):
        assert await ana.code("roll_card", roll=unknown) == "bad_request"


async def test_marks_show_rounds_and_rewinds_and_which_branch_is_live(fighting):
    began = fighting.gm.seq
    second = await next_round(fighting)
    rewound = await fighting.gm.act("rewind", {"to": began})

    reply = await fighting.ana.get("marks")

    assert [(mark["seq"], mark["kind"], "void" in mark) for mark in reply["marks"]] == [
        (began, "encounter", False),
        (began, "round", False),
        (second, "round", True),
        (rewound, "gm", False),
    ]
    assert reply["live"] == [[1, began], [rewound, rewound]]


async def test_only_the_gm_is_told_the_ways_back(fighting):
    gm = fighting.gm
    second = await next_round(fighting)
    moved = await gm.act("skirmish.wait", actor=fighting.cast["Ada"])
    rewound = await gm.act("rewind", {"to": moved})

    points = (await gm.get("rewind_points"))["points"]

    assert points == {"step": moved - 1, "action": moved - 1, "round": second, "undo": rewound - 1}
    assert await fighting.ana.code("rewind_points") == "forbidden"


async def test_seeking_reads_no_more_of_a_longer_log(node, fighting, monkeypatch):
    gm, read, sizes = fighting.gm, node.store.read, []

    async def counted(table, first, last):
        sizes.append(last - first + 1)
        return await read(table, first, last)

    monkeypatch.setattr(timeline, "WINDOW", 100)
    monkeypatch.setattr(node.store, "read", counted)
    costs = []
    for _ in range(2):
        await gm.say(*range(400))
        sizes.clear()
        await gm.get("replay", seq=gm.seq - 50)
        await gm.get("marks", since=gm.seq - 150)
        costs.append(sum(sizes))

    assert costs[0] == costs[1]


async def test_fairness_keeps_count_as_the_log_grows(party):
    for rolls in (1, 2):
        await party.ana.act("roll", {"formula": "20d6"})

        [row] = (await party.bo.get("fairness"))["rows"]

        assert (row["name"], row["rolls"], row["chance"] is None) == ("Ana", rolls, rolls == 1)
        assert sum(row["spreads"][0]["counts"]) == 20 * rolls


async def test_a_transcript_comes_in_pages_and_holds_secrets_only_if_asked(fighting):
    gm = fighting.gm
    second = await next_round(fighting)
    await gm.say(*range(300))
    await gm.act("say", {"text": "Psst", "to": []})
    await next_round(fighting)

    async def written(**request):
        text, since = "", 0
        while since is not None:
            page = await gm.get("transcript", since=since, **request)
            text, since = text + page["text"], page["next"]
        return text

    one_round = await written(first=second, round=2, language="es")

    assert one_round.startswith("### ")
    assert (one_round.count("###"), one_round.count("Gil: ")) == (1, 300)
    assert ["Psst" in await written(private=private) for private in (False, True)] == [False, True]


async def test_a_rounds_transcript_is_not_cut_short_by_another_fights_round(fighting):
    gm, here = fighting.gm, fighting.cast
    await gm.act("add_demo", {"demo": "skirmish.ogre"})
    there = [key.partition(":")[2] for key in gm.view if key.startswith("encounter:")][-1]
    await gm.act("skirmish.begin", encounter=there)
    second = await next_round(fighting)
    await gm.say(*range(250))
    for key, panel in list(gm.view.items()):
        if key.startswith("character:") and panel["id"] not in here.values():
            await gm.act("skirmish.wait", actor=panel["id"])
    await gm.say("Still the second")
    await next_round(fighting)
    await gm.say("The third")

    first = await gm.get("transcript", first=second, round=2)
    rest = await gm.get("transcript", first=second, round=2, since=first["next"])

    assert rest["text"].endswith("Still the second\n\n")
