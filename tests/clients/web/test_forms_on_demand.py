"""What the page asks the server for. The benchmark's fight makes the same requests."""

import pytest
from playwright.async_api import expect

import tirada_clients
from tests.clients.web.test_d6 import heroes_first
from tests.clients.web.visitors import set_table

pytestmark = pytest.mark.usefixtures("seeded_dice")


async def test_a_shot_asks_for_one_form_with_its_forecast_and_onlookers_for_nothing(site, visit):
    gm, ana = await heroes_first(site, visit, "d6.docking_bay")
    for each in (gm, ana):
        await each.settle()
        each.asked.clear()
    await ana.begin("d6.shoot")
    await expect(ana.form.locator(".forecast")).not_to_be_empty()
    await ana.submit()
    await ana.settle()
    await gm.reach(ana.seq)
    assert ana.asked[:2] == ["form", "act"]
    assert not {"form", "offers"} & {*ana.asked[2:], *gm.asked}


async def test_a_prompt_comes_with_its_forecast_and_asks_for_one_once_it_is_changed(site, visit):
    gm, ana = await heroes_first(site, visit, "d6.docking_bay")
    await ana.begin("d6.shoot")
    gm.asked.clear()
    site.dice.extend([5] * 8)
    await ana.submit()
    prompt = gm.page.locator(".prompt")
    await expect(prompt.locator(".forecast")).not_to_be_empty()
    first = await prompt.locator(".forecast").text_content()
    assert "preview" not in gm.asked
    await prompt.get_by_role("spinbutton").first.fill("3")
    await expect(prompt.locator(".forecast")).not_to_have_text(first)
    await expect(prompt.locator(".forecast")).to_contain_text("−3D")


async def test_a_form_that_is_changed_gets_a_new_forecast_and_the_first_again(site, visit):
    _, ana = await heroes_first(site, visit, "d6.docking_bay")
    await ana.begin("d6.shoot")
    forecast, actions = ana.form.locator(".forecast"), ana.form.get_by_role("spinbutton").first
    await expect(forecast).not_to_be_empty()
    first = await forecast.text_content()
    await actions.fill("3")
    await expect(forecast).to_contain_text("−2D")
    await actions.fill("1")
    await expect(forecast).to_have_text(first)


async def test_the_folded_actions_are_asked_for_only_while_their_fold_is_open(site, visit):
    gm, ana = await heroes_first(site, visit, "d6.docking_bay")
    aim, fold = ana.actions.locator('[data-action="d6.aim"]'), ana.actions.locator(".fold summary")
    await expect(aim).to_have_count(0)
    await fold.click()
    await expect(aim).to_be_visible()
    await fold.click()
    await expect(aim).to_have_count(0)
    ana.asked.clear()
    await gm.say("Take your time")
    await expect(ana.log).to_contain_text("Take your time")
    assert "offers" not in ana.asked

    await gm.actions.locator(".fold summary").last.click()
    await expect(gm.actions.locator('[data-action="d6.ask_for_roll"]')).to_be_visible()
    await expect(gm.actions.locator('[data-action="d6.squad_orders"]')).to_be_visible()


async def test_a_form_that_was_seen_before_opens_without_waiting_for_the_server(site, visit):
    gm, ana = await heroes_first(site, visit, "d6.docking_bay")
    await ana.begin("d6.shoot")
    await ana.form.get_by_role("button", name="Cancel").click()
    await gm.say("Take your time")
    await expect(ana.log).to_contain_text("Take your time")
    await ana.page.evaluate("void (WebSocket.prototype.send = () => {})")
    await ana.actions.locator('[data-action="d6.shoot"]').click()
    await expect(ana.form.locator("[type=submit]")).to_be_visible()


@pytest.fixture
async def two_boards(site):
    seating = await set_table(site.url, "d6", "d6.docking_bay")
    async with tirada_clients.connect(seating.gm) as table:
        await table.act("add_encounter", {"name": "Cellar"})
        cellar = [name for name in table.view if name.startswith("encounter:")][-1].split(":")[1]
        await table.act("set_board", {"width": 5, "height": 5}, encounter=cellar)
    return seating


@pytest.mark.parametrize("is_replay", [False, True])
async def test_each_encounter_shows_its_own_board_when_it_is_turned_to(
    two_boards, visit, is_replay
):
    gm = await visit(two_boards.gm)
    await gm.token("Ilka Maren").wait_for()
    if is_replay:
        await gm.choose("Table menu", "Replay")
        await expect(gm.actions).to_have_count(0)
    await gm.open_scene("Cellar")
    await expect(gm.token("Ilka Maren")).to_have_count(0)
    await gm.page.locator(".ground").wait_for()
    await gm.scene_button.click()
    await gm.page.locator(".scene-row").first.click()
    await gm.token("Ilka Maren").wait_for()


async def test_a_replay_of_a_time_before_the_encounter_on_show_has_another_board(two_boards, visit):
    gm = await visit(two_boards.gm)
    await gm.open_scene("Cellar")
    await gm.choose("Table menu", "Replay")
    await expect(gm.token("Ilka Maren")).to_have_count(0)
    await gm.page.get_by_label("Timeline").fill(str(gm.seq - 2))
    await gm.token("Ilka Maren").wait_for()
