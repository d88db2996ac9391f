"""Xanders with a Korg fighter on his tail, set up over the wire. He is too good to fail a check."""

from typing import NamedTuple

import tirada_clients


class Scene(NamedTuple):
    gm: tirada_clients.Link
    player: tirada_clients.Link
    xanders: str
    korg: str


async def set_the_scene(url):
    new = await tirada_clients.create(url, ruleset="starship", title="Xanders", name="Gail")
    player = await tirada_clients.join(new.invite, name="Ana")
    async with tirada_clients.connect(new.gm) as gm, tirada_clients.connect(player) as ana:
        await gm.act("allow_physical_dice")
        await gm.act("add_encounter", {"name": "Pursuit"})
        await gm.act("set_board", {"width": 14, "height": 10})
        ace = {"shield_points": 32, "pilot": 12, "engineering": 12, "initiative": 30}
        xanders = await _launch(gm, "Xanders", (5, 5), ace, side="heroes", pc=True)
        korg = await _launch(gm, "Korg", (2, 5), {"weapons": [{"damage": "3d8"}]}, side="foes")
        await gm.act("hand_over", {"seat": ana.seat}, actor=xanders)
        await gm.act("starship.begin")
    return Scene(new.gm, player, xanders, korg)


async def _launch(gm, name, square, sheet, **standing):
    form = {"name": name, "sheet": {"speed": "slow", **sheet}, **standing}
    await gm.act("add_character.starship.fighter", form)
    characters = (panel for key, panel in gm.view.items() if key.startswith("character:"))
    ship = next(each["id"] for each in characters if each["name"] == name)
    await gm.act("place", {"square": square, "facing": 2}, actor=ship)
    return ship


def dial_points(table, ship):
    status = table.view[f"character:{ship}"]["card"]["status"]
    dial = next(widget for widget in status if widget["kind"] == "dial")
    return "/".join(str(sector["points"]) for sector in dial["sectors"])
