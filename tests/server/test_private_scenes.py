"""Everything in a private scene bears a mark, and an outsider asks for all that they can."""

import msgpack
import pytest

from tests.server.sockets import characters

MARK = "xyzzy"


@pytest.fixture
async def crypt(party):
    """Ana fights in the crypt while Bo waits. Returns what Bo would need to ask about it."""
    gm, ana = party.gm, party.ana
    await gm.act("add_encounter", {"name": "Inn"})
    await gm.act("add_encounter", {"name": f"{MARK} crypt", "seats": [ana.seat]})
    scene = max(panel["id"] for key, panel in gm.view.items() if key.startswith("encounter:"))
    await gm.act("set_board", {"width": 6, "height": 6}, encounter=scene)
    for name, pc in ((f"{MARK} thief", True), (f"{MARK} ghoul", False)):
        await gm.act("add_character.skirmish.fighter", {"name": name, "pc": pc, "encounter": scene})
    thief, ghoul = (panel["id"] for panel in characters(gm.view))
    await gm.act("hand_over", {"seat": ana.seat}, actor=thief)
    await gm.act("add_modifier", {"name": f"{MARK} curse", "amount": "1"}, actor=thief)
    await gm.act("ask_for_post", encounter=scene)
    said = {"text": f"{MARK} post [[1d6]]", "aside": f"{MARK} aside", "speaker": thief}
    post = await ana.act("say", said, encounter=scene)
    await ana.act("correct", {"post": post, "text": f"{MARK} correction [[1d6]]"})
    await ana.act("roll", {"formula": f"1d20 # {MARK} roll"}, encounter=scene)
    roll = ana.lines[-1]["roll"]["id"]
    await ana.act("contest", {"roll": roll, "reason": f"{MARK} dispute"})
    await gm.act("override", {"roll": roll, "total": 7, "reason": f"{MARK} override"})
    await gm.act("roll", {"formula": f"1d4 # {MARK} secret", "visibility": "gm"}, encounter=scene)
    await gm.act("reveal", {"roll": gm.lines[-1]["roll"]["id"]})
    await gm.act("skirmish.begin", encounter=scene)
    waited = await gm.act("skirmish.wait", actor=ghoul)
    await gm.act("rewind", {"to": waited - 1, "only": scene, "reason": f"{MARK} rewind"})
    await ana.reach(await gm.act("skirmish.strike", {"target": thief}, actor=ghoul))
    await ana.get("ping", encounter=scene, square=[1, 1])
    return {
        "scene": scene,
        "cast": [thief, ghoul],
        "rolls": [line["roll"]["id"] for line in gm.lines if "roll" in line],
        "prompt": ana.view["prompts"][0]["id"],
    }


async def ask_for_everything(party, socket, crypt):
    """Returns every byte that the socket has been sent."""
    scene, last = crypt["scene"], party.gm.seq
    requests = [
        *((op, {}) for op in ("history", "entries", "marks", "headers", "fairness", "offers")),
        *((op, {}) for op in ("pages", "shelf", "house_rules", "rewind_points", "rewind_choices")),
        *(("replay", {"seq": seq}) for seq in range(1, last + 1)),
        *(("search", {"text": text}) for text in (MARK, "a", "d")),
        *(("transcript", {"private": private}) for private in (False, True)),
        *(("roll_card", {"roll": roll}) for roll in crypt["rolls"]),
        *(("offers", {"actor": actor}) for actor in crypt["cast"]),
        *(("form", {"action": action, "encounter": scene}) for action in ("say", "set_members")),
        *((op, {"encounter": scene}) for op in ("look", "offers")),
        ("form", {"action": "add_character.skirmish.fighter"}),
        ("form", {"action": "claim"}),
        ("replay", {"seq": last, "seat": party.ana.seat}),
        ("replay", {"seq": last, "look": {"encounter": scene}}),
        ("preview", {"action": "answer", "args": {"prompt": crypt["prompt"]}}),
        ("preview", {"action": "take_back"}),
        ("export_sheets", {"characters": crypt["cast"][:1]}),
        ("ping", {"encounter": scene, "square": [0, 0]}),
        ("glance", {"table": party.table, "token": socket.token, "since": 0}),
    ]
    for op, fields in requests:
        await socket.ask(op, **fields)
    return msgpack.packb(socket.frames)


@pytest.mark.parametrize("who", ["a player", "a latecomer", "an onlooker"])
async def test_no_mark_reaches_an_outsider(party, crypt, who):
    outsider = party.bo
    if who != "a player":
        outsider = await (party.join("Cy") if who == "a latecomer" else party.opened(party.watch))

    sent = await ask_for_everything(party, outsider, crypt)

    for secret in (MARK, crypt["scene"], *crypt["cast"]):
        assert secret.encode() not in sent


async def test_a_member_is_sent_every_mark(party, crypt):
    sent = await ask_for_everything(party, party.ana, crypt)

    kinds = "crypt thief ghoul curse post aside correction roll dispute override secret rewind"
    assert [kind for kind in kinds.split() if f"{MARK} {kind}".encode() not in sent] == []


async def test_a_gms_public_transcript_leaves_the_scene_out(party, crypt):
    assert MARK not in (await party.gm.get("transcript"))["text"]
    assert MARK in (await party.gm.get("transcript", private=True))["text"]
