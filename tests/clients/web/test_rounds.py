"""Each ruleset, played by a GM and two players, one of them on a phone."""

import pytest
from playwright.async_api import expect

from tests.clients.web.fights import first_of, in_round, play_until, take
from tests.clients.web.visitors import set_table

pytestmark = pytest.mark.usefixtures("seeded_dice")

FIGHTS = {
    "d6": ("d6.docking_bay", first_of("d6.shoot", "d6.end_turn")),
    "fifth": ("fifth.toll_gate", first_of("fifth.attack", "fifth.end_turn")),
    "saber": ("saber.ambush", first_of("saber.flurry", "saber.shoot", "saber.wait")),
    "starship": (
        "starship.dogfight",
        first_of("starship.fire", "starship.hold_course", "starship.end_turn"),
    ),
}


@pytest.mark.parametrize("ruleset", FIGHTS)
async def test_a_round_in_three_languages(ruleset, site, visit):
    demo, take_turn = FIGHTS[ruleset]
    seating = await set_table(site.url, ruleset, demo, players=("Ana", "Boris"))
    gm = await visit(seating.gm)
    ana = await visit(seating.players["Ana"], phone=True, language="es", theme="light")
    boris = await visit(seating.players["Boris"], language="ru")
    people, acted = [gm, ana, boris], set()

    async def take_an_accessible_turn(visitor):
        if visitor not in acted:
            assert await visitor.barriers() == []
        acted.add(visitor)
        await take_turn(visitor)

    await take(gm, f"{ruleset}.begin")
    await play_until(in_round(gm, 2), people, take_an_accessible_turn)

    assert acted == set(people)
    await expect(ana.waiting).to_contain_text("Asalto 2")
    await expect(boris.waiting).to_contain_text("Раунд 2")
    totals = [await each.log.locator(".roll-total").all_text_contents() for each in (ana, boris)]
    assert (
        [text.split()[-1] for text in totals[0]] == [text.split()[-1] for text in totals[1]] != []
    )
