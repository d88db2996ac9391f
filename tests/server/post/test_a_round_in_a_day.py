"""A `d6` round, played by four players and a GM of whom no two are ever online together."""

from collections import Counter
from contextlib import asynccontextmanager

import tirada_clients
from tests.server.nodes import Clock, running_node
from tests.server.post.campaign import DAY, HOUR, character_ids, count, pass_time

CHARACTERS = {"Ana": "Ilka Maren", "Bo": "Doru Tesk", "Cy": "Ilka Maren 1", "Di": "Ilka Maren 2"}
FOES = ("TK-1", "TK-2", "TK-3", "Varo Kesh")


class Group:
    def __init__(self, place):
        self.place = place
        self.clock = Clock()
        self.links = {}
        self.ids = {}
        self.visits = Counter()

    @asynccontextmanager
    async def server(self):
        async with running_node(self.place, clock=self.clock) as self.node:
            self.node.dice.extend([3] * 1000)
            yield self.node

    @asynccontextmanager
    async def visit(self, name):
        """An hour after the last one."""
        await pass_time(HOUR, self.node)
        self.visits[name] += 1
        link = self.links[name]
        link = tirada_clients.Link(self.node.url, link.table, link.token)
        async with tirada_clients.connect(link) as table:
            assert await table.until(lambda: table.online) == [table.seat]
            yield table

    async def gather(self):
        new = await tirada_clients.create(
            self.node.url, ruleset="d6", title="Bay 12", name="Gail", demo="d6.docking_bay"
        )
        self.links = {name: await tirada_clients.join(new.invite, name=name) for name in CHARACTERS}
        self.links["Gail"] = new.gm

    async def set_the_scene(self, gm):
        await gm.act("copy_character", {"count": 2}, actor=character_ids(gm)["Ilka Maren"])
        self.ids = ids = character_ids(gm)
        for row, seat in enumerate(gm.view["table"]["seats"][1:], start=4):
            ids[seat["name"]] = character = ids[CHARACTERS[seat["name"]]]
            await gm.act("hand_over", {"seat": seat["id"]}, actor=character)
            await gm.act("place", {"square": [6, row]}, actor=character)
        for foe in FOES:
            await gm.act("set_order.defaults", actor=ids[foe])
        await gm.act("edit_character", {"sheet": {"perception": "5D"}}, actor=ids["Varo Kesh"])
        await gm.act("edit_character", {"sheet": {"dodge": "3D"}}, actor=ids["Bo"])
        await gm.act("set_deadlines", {"prompt_minutes": 12 * 60, "turn_minutes": 24 * 60})
        await gm.act("d6.begin")

    async def shoot(self, table, who, target):
        await table.act("d6.shoot", {"target": self.ids[target]}, actor=self.ids[who])

    async def queue_a_shot(self, table, who, target):
        shot = {"action": "d6.shoot", "d6_shoot": {"target": self.ids[target]}}
        await table.act("queue_turn", {"actions": [shot]}, actor=self.ids[who])


async def leave_orders(table):
    await table.act("set_order.d6.reacting")
    await table.act("set_order.d6.spending", {"on_a_roll": 2, "within": 4})


def encounter(table):
    return next(panel for name, panel in table.view.items() if name.startswith("encounter:"))


def awaited(table):
    characters = (wait["character"] for wait in encounter(table)["waits"])
    return {table.view[f"character:{each}"]["name"] for each in characters}


def named(key, lines):
    return [line["args"]["who"] for line in lines if line["key"] == key]


async def test_four_players_need_at_most_two_visits_each(tmp_path, redis_url):
    group = Group(redis_url or tmp_path)
    began = group.clock.now

    async with group.server():
        await group.gather()
        async with group.visit("Gail") as gm:
            await group.set_the_scene(gm)
            assert awaited(gm) == set(FOES)
        async with group.visit("Ana") as ana:
            await leave_orders(ana)
            await group.queue_a_shot(ana, "Ana", "TK-1")
        async with group.visit("Bo") as bo:
            await leave_orders(bo)
            await group.queue_a_shot(bo, "Bo", "TK-2")
        async with group.visit("Cy") as cy:
            await leave_orders(cy)
        async with group.visit("Di") as di:
            await di.act("say", {"text": "I *hate* docking bays."})
        async with group.visit("Gail") as gm:
            await group.shoot(gm, "TK-2", "Bo")
            assert gm.prompts == [], "Bo's orders dodge, and spend a point on it"
            await group.shoot(gm, "TK-1", "Di")
            await gm.act("d6.end_turn", actor=group.ids["TK-3"])
            await gm.act("d6.end_turn", actor=group.ids["Varo Kesh"])
            assert [prompt["character"] for prompt in gm.prompts] == [group.ids["Di"]]

    async with group.server() as node:
        await pass_time(12 * HOUR, node)
        async with group.visit("Cy") as cy:
            assert named("deadline.prompt_lapsed", cy.lines) == [CHARACTERS["Di"]]
            assert awaited(cy) == {CHARACTERS["Cy"], CHARACTERS["Di"]}
            assert count("plan.followed", cy.lines) == count("order.followed", cy.lines) == 0
            await group.shoot(cy, "Cy", "TK-3")
        async with group.visit("Di") as di:
            await group.shoot(di, "Di", "Varo Kesh")
        async with group.visit("Gail") as gm:
            assert encounter(gm)["round"] == 2

    assert named("plan.followed", gm.lines) == [CHARACTERS["Ana"], CHARACTERS["Bo"]]
    assert named("order.followed", gm.lines).count(CHARACTERS["Bo"]) >= 2
    assert named("d6.attack.shoots", gm.lines) == ["TK-2", "TK-1", *CHARACTERS.values()]
    assert [count(f"deadline.{each}_lapsed", gm.lines) for each in ("prompt", "turn")] == [1, 0]
    assert [group.visits[name] for name in CHARACTERS] == [1, 1, 2, 2]
    assert group.clock.now - began < DAY
