"""What a person sees when the server goes away and comes back."""

import asyncio

import pytest
from playwright.async_api import expect

import tirada_clients
from tests.clients.web.visitors import set_table
from tests.programs import TiradaServer


@pytest.fixture
def server(tmp_path):
    with TiradaServer(tmp_path).with_skirmish() as server:
        yield server


async def test_a_command_typed_offline_is_sent_once_unless_withdrawn(server, visit):
    seating = await set_table(server.url, "skirmish")
    ana = await visit(seating.players["Ana"])
    banner = ana.page.locator(".connection")
    await ana.page.wait_for_load_state("networkidle")

    server.kill()
    await expect(banner).to_contain_text("Connection lost")
    await ana.say("anyone there?")
    await ana.say("never mind")
    await expect(banner).to_contain_text("Waiting to be sent: anyone there?")
    await ana.button("Don't send").last.click()
    await expect(ana.page.locator("#composer")).to_have_value("never mind")
    await asyncio.to_thread(server.start)

    await expect(banner).to_have_count(0)
    await ana.say("back")
    await expect(ana.log.locator(".post-text")).to_have_text(["anyone there?", "back"])


async def test_a_roll_whose_reply_is_lost_is_made_once(site, visit):
    seating = await set_table(site.url, "skirmish")
    ana = await visit(seating.players["Ana"])
    sent = []

    def lose_the_first_reply(browser):
        server = browser.connect_to_server()

        def forward(frame):
            server.send(frame)
            if b"formula" in frame:
                sent.append(frame)
                if len(sent) == 1:
                    server.on_message(lambda _: browser.close())

        browser.on_message(forward)

    await ana.page.route_web_socket("**/ws", lose_the_first_reply)
    await ana.page.reload()
    await ana.say("/roll 1d20")
    await ana.say("done")

    await expect(ana.entry("done")).to_be_visible()
    await expect(ana.log.locator(".roll")).to_have_count(1)
    assert sent == [sent[0]] * 2


async def test_a_half_filled_form_survives_updates_and_a_restart(server, visit):
    seating = await set_table(server.url, "skirmish", "skirmish.ogre")
    gm = await visit(seating.gm)
    await gm.click_token("Ogre")
    await gm.choose("Manage: Ogre", "Edit the sheet")
    name, health = gm.dialog.get_by_label("Name"), gm.dialog.locator("[data-field$=health] input")
    await name.fill("Ogre chief")

    await asyncio.to_thread(server.restart)
    async with tirada_clients.connect(seating.gm) as other_tab:
        ogre = next(
            each for each in other_tab.view.values() if "Ogre" in str(each) and "pc" in each
        )
        await other_tab.act("edit_character", {"sheet": {"health": 7}}, actor=ogre["id"])

    await expect(health).to_have_value("7")
    await expect(name).to_have_value("Ogre chief")
    await gm.submit()
    await expect(gm.card("Ogre chief")).to_contain_text("7 / 99")
