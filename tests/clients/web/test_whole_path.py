"""From an invite to a firefight, through a crash and a rewind, on each store, with real dice."""

import asyncio

from playwright.async_api import expect

from tests.clients.web.fights import answer, first_of, play_until


async def test_a_firefight_outlives_the_server_and_is_rewound(served, visit):
    gm = await visit(served.url)
    await gm.page.locator("[data-demo='d6.docking_bay']").get_by_text("Run it as GM").click()
    await gm.button("Invite").click()
    invite = await gm.page.get_by_label("Link for players").input_value()
    await gm.page.keyboard.press("Escape")

    guest = await visit(invite)
    await guest.page.get_by_label("Your name").fill("Ana")
    await guest.button("Join").click()
    await guest.begin("claim")
    await guest.click_token("Ilka Maren")
    await guest.submit()
    ana = await visit(guest.page.url)
    await guest.page.close()

    await ana.say("Ready when you are")
    await gm.say("/roll 3D+1")
    await expect(gm.entry("Ready when you are")).to_be_visible()
    await expect(ana.log.locator(".die")).to_have_count(3)

    await gm.begin("d6.begin")
    await gm.submit()
    await play_until(lambda: is_asked_to_dodge(ana), [gm, ana], foes_shoot_ilka)
    shot = await gm.entry("shoots at Ilka Maren").get_attribute("data-seq")
    question = await ana.prompt.locator(".prompt-text").inner_text()

    served.kill()
    await expect(ana.page.locator(".connection")).to_contain_text("Connection lost")
    await asyncio.to_thread(served.start)
    for each in (gm, ana):
        await expect(each.page.get_by_role("img", name="Connected", exact=True)).to_be_visible()
    await expect(ana.prompt).to_contain_text(question)

    await answer(ana)
    await expect(gm.entry("dodge").locator(".roll").first).to_contain_text("5D dodge")

    await gm.choose("More about this entry", "Rewind", gm.log.locator(f'[data-seq="{shot}"]'))
    await gm.submit()
    for each in (gm, ana):
        entry = each.log.locator(f'[data-seq="{shot}"]')
        await expect(entry.locator("[data-void=true] .roll").first).to_be_attached()
        await expect(entry).to_contain_text("void")
        await expect(each.prompt).to_have_count(0)
        await expect(each.entry("Ready when you are")).not_to_contain_text("void")
    await expect(gm.waiting).to_contain_text("Your turn")


async def is_asked_to_dodge(visitor):
    return await visitor.prompt.get_by_role("radio", name="dodge").count() > 0


async def foes_shoot_ilka(visitor):
    if await visitor.actions.locator(".actor [data-side=foes]").count():
        await visitor.begin("d6.shoot")
        await visitor.form.wait_for()
        await visitor.click_token("Ilka Maren")
        await visitor.submit()
    else:
        await first_of("d6.end_turn")(visitor)
