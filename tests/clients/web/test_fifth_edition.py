"""The extra options of fifth edition, through a browser that knows nothing of them."""

from playwright.async_api import expect

from tests.clients.web.fights import answer, take
from tests.clients.web.visitors import set_table


async def begin(site, visit, demo, initiative):
    seating = await set_table(site.url, "fifth", demo)
    gm, ana = await visit(seating.gm), await visit(seating.players["Ana"])
    site.dice.extend(initiative)
    await take(gm, "fifth.begin")
    await ana.reach(gm.seq)
    return gm, ana


async def test_a_feint_a_shield_hit_and_a_marked_foe_who_runs(site, visit):
    gm, ana = await begin(site, visit, "fifth.toll_gate", [20, 1, 1, 18, 1, 1, 1, 1, 1])

    await ana.drag((2, 5), (8, 4))
    await expect(ana.entry("Brenna moves 30 ft")).to_be_visible()
    site.dice.extend([18, 2, 3, 9])
    await take(ana, "fifth.feint")
    await ana.click_token("Korgul")
    await expect(ana.form).to_contain_text("Advantage: feint")
    await ana.submit()
    await expect(ana.entry("The blow lands on Korgul's shield")).to_be_visible()
    await expect(gm.entry("Korgul has AC 18")).to_be_visible()
    await expect(ana.log).not_to_contain_text("AC 18")

    await take(ana, "fifth.end_turn")
    await gm.reach(ana.seq)
    await gm.drag((9, 4), (12, 4))
    await expect(ana.prompt).to_contain_text("Korgul is marked")
    site.dice.extend([2, 19, 8])
    await answer(ana)

    await expect(ana.entry("Korgul dies")).to_be_visible()
    await expect(ana.card("Korgul")).to_contain_text("Down")


async def test_a_climber_rides_the_giant_until_he_shakes_her_off(site, visit):
    gm, ana = await begin(site, visit, "fifth.quarry", [20, 1, 1, 18])
    site.dice.extend([2])
    await take(ana, "fifth.charge")
    await take(ana, "fifth.charge_attack")
    await take(ana, "fifth.end_turn")
    for _ in range(3):
        await gm.reach(max(ana.seq, gm.seq))
        await take(gm, "fifth.end_turn")

    await ana.reach(gm.seq)
    await take(ana, "fifth.climb")
    site.dice.extend([15, 3])
    await answer(gm)
    await expect(ana.entry("Brenna climbs onto Grumbold")).to_be_visible()
    await take(ana, "fifth.end_turn")
    await gm.reach(ana.seq)
    site.dice.extend([20, 1])
    await take(gm, "fifth.dislodge")
    await ana.prompt.get_by_role("button", name="Athletics").click()

    await expect(ana.entry("Brenna is no longer clinging on")).to_be_visible()
