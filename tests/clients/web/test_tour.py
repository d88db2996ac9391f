"""A first five minutes, alone."""

import pytest
from playwright.async_api import expect

from tests.clients.web.fights import first_of, play_until

pytestmark = pytest.mark.usefixtures("seeded_dice")


@pytest.mark.parametrize("phone", [False, True], ids=["desk", "phone"])
async def test_the_hints_lead_from_a_shot_to_a_rewind(phone, site, visit):
    newcomer = await visit(site.url, phone=phone)
    hint = newcomer.page.locator(".tour")

    async def has_fought():
        return await hint.get_attribute("data-step") == "check"

    await newcomer.button("Try it").click()
    await expect(hint).to_contain_text("1/5")
    await play_until(has_fought, [newcomer], first_of("d6.shoot", "d6.end_turn"))
    await expect(newcomer.log).to_contain_text("Ilka Maren shoots")
    await expect(newcomer.log).to_contain_text("5D dodge")
    assert await newcomer.barriers() == []

    await newcomer.show("log")
    await newcomer.log.locator("[data-roll]").last.click()
    await newcomer.dialog.get_by_role("button", name="Close").click()
    await newcomer.button("Take the GM's chair").click()
    await expect(hint).to_contain_text("5/5")

    await newcomer.show("log")
    await newcomer.choose("More about this entry", "Rewind", newcomer.entry("Ilka Maren shoots"))
    await newcomer.submit()
    await expect(hint).to_contain_text("That's Tirada")
