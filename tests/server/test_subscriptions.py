"""Being sent less: a menu in place of forms, patches in place of panels, and one board."""

from functools import reduce

import pytest

from tests.server.sockets import characters


async def in_a_fight(party):
    await party.gm.act("add_demo", {"demo": "skirmish.ogre"})
    cast = {panel["name"]: panel["id"] for panel in characters(party.gm.view)}
    await party.gm.act("hand_over", {"seat": party.ana.seat}, actor=cast["Ada"])
    await party.ana.reach(await party.gm.act("skirmish.begin"))
    return cast


def named(offer):
    return {"action": offer["id"], "actor": offer.get("actor"), "encounter": offer.get("encounter")}


async def test_a_menu_lists_the_same_offers_and_form_gives_each_whole(party):
    await in_a_fight(party)
    for socket in (party.gm, party.ana):
        lean = await party.opened(socket.token, offers="menu")
        for entry, offer in zip(lean.view["offers"], socket.view["offers"], strict=True):
            assert "fields" not in entry
            assert named(entry) == named(offer)
            assert entry.get("unavailable") == offer.get("unavailable")
            whole = (await lean.get("form", **named(entry)))["offer"]
            assert whole == offer or (socket is party.gm and "unavailable" in offer)
            assert not (entry.get("formless") and whole["fields"])


async def test_the_rarer_offers_can_be_left_out_during_a_fight_and_asked_for(party):
    await party.gm.act("add_demo", {"demo": "d6.docking_bay"})
    brief = await party.opened(party.gm.token, offers="menu", look={"more": False})
    assert "more" in {entry["group"] for entry in brief.view["offers"]}

    await brief.reach(await party.gm.act("d6.begin"))
    everything = party.gm.view["offers"]
    assert list(map(named, brief.view["offers"])) == [
        named(offer) for offer in everything if offer["group"] != "more"
    ]
    actor = characters(party.gm.view)[0]["id"]
    for more, groups in ((True, {"play", "more"}), (False, {"play"})):
        menu = (await brief.get("offers", actor=actor, menu=True, more=more))["offers"]
        assert {entry["group"] for entry in menu} == groups


async def test_a_form_comes_with_the_forecast_for_values_that_it_accepts(party):
    await party.gm.act("add_demo", {"demo": "d6.docking_bay"})
    encounter = [name for name in party.gm.view if name.startswith("encounter:")][-1]
    await party.gm.act("d6.begin", encounter=encounter.partition(":")[2])
    while prompts := party.gm.view["prompts"]:
        await party.gm.act("answer", {"prompt": prompts[0]["id"]})
    shoot = named(next(each for each in party.gm.view["offers"] if each["id"] == "d6.shoot"))

    forecast = (await party.gm.get("form", forecast={"actions": 2}, **shoot))["forecast"]

    assert forecast["args"]["actions"] == 2 and forecast["args"]["target"]
    asked = await party.gm.get("preview", args=forecast["args"], **shoot)
    assert forecast["preview"] == asked["preview"]
    refused = await party.gm.get("form", forecast={"target": "nobody"}, **shoot)
    assert refused["offer"]["fields"] and refused["forecast"] is None
    assert "forecast" not in await party.gm.get("form", **shoot)


async def test_a_form_that_is_refused_is_not_what_the_next_patch_starts_from(party):
    await party.gm.act("add_demo", {"demo": "d6.docking_bay"})
    check = {"action": "d6.check", "actor": characters(party.gm.view)[0]["id"], "patch": True}
    too_deep = reduce(lambda inner, _: {"in": inner}, range(20), {})

    assert await party.gm.code("form", forecast=too_deep, **check) == "too_large"

    assert "offer" in await party.gm.get("form", **check)


async def test_a_form_is_refused_to_whoever_may_not_take_the_action(party):
    cast = await in_a_fight(party)
    strike = {"action": "skirmish.strike", "actor": cast["Ada"]}
    assert await party.bo.code("form", **strike) == "forbidden"
    assert await (await party.opened(party.watch)).code("form", action="say") == "forbidden"
    assert await party.ana.code("form", action="add_encounter") == "forbidden"
    assert await party.ana.code("form", action="dance") == "bad_request"


async def test_patches_add_up_to_the_view_that_others_are_sent_whole(party):
    patched = await party.opened(party.ana.token, patches=True)
    await party.strike_ana()
    await patched.reach(party.ana.seq)
    assert patched.view == party.ana.view
    assert any("patch" in frame for frame in patched.frames)
    assert not any("patch" in frame for frame in party.ana.frames)


@pytest.fixture
async def boards(party):
    for name in ("Cellar", "Attic"):
        await party.gm.act("add_encounter", {"name": name, "hidden": name == "Attic"})
    ids = [name.partition(":")[2] for name in party.gm.view if name.startswith("encounter:")]
    for each in ids:
        await party.gm.act("set_board", {"width": 9, "height": 9}, encounter=each)
    return ids


async def test_only_the_board_that_is_looked_at_is_sent(party, boards):
    cellar, attic = (f"board:{each}" for each in boards)
    gm = await party.opened(party.gm.token, look={})
    assert (gm.view[cellar], gm.view[attic]) == (party.gm.view[cellar], None)

    turned = await gm.get("look", encounter=boards[1])
    assert (turned["set"][cellar], turned["set"][attic]) == (None, party.gm.view[attic])

    await gm.reach(await party.gm.act("set_board", {"width": 7}, encounter=boards[0]))
    assert gm.frames[-1]["set"] == {}


async def test_looking_around_leaves_no_views_behind(party, node, boards):
    gm = await party.opened(party.gm.token, look={})
    hub = (await node.node.sessions.get(party.table)).hub

    for encounter in (*boards, *(f"e999.{number}" for number in range(20))):
        await gm.get("look", encounter=encounter)

    assert len(hub._views._own) <= len(hub.watchers) + 1


async def test_a_replay_has_only_the_board_that_it_looks_at(party, boards):
    cellar, attic = (f"board:{each}" for each in boards)
    gm = await party.opened(party.gm.token, look={})

    whole = (await gm.get("replay", seq=gm.seq))["view"]
    one = (await gm.get("replay", seq=gm.seq, look={"encounter": boards[1]}))["view"]

    assert (whole[cellar], whole[attic]) == (party.gm.view[cellar], party.gm.view[attic])
    assert (one[cellar], one[attic]) == (None, party.gm.view[attic])


async def test_looking_at_a_hidden_encounter_is_like_looking_at_none(party, boards):
    hidden = await party.opened(party.ana.token, look={"encounter": boards[1]})
    unknown = await party.opened(party.ana.token, look={"encounter": "e999.1"})
    assert hidden.view == unknown.view
    assert f"board:{boards[1]}" not in hidden.view
