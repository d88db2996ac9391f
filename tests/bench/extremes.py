"""Legal tables at their limits, and what is done at each while `stalls` times the event loop."""

import asyncio
import json
import time
from functools import partial
from itertools import product
from random import Random

from tests.bench import tables
from tirada_clients import connect
from tirada_domain.actions.table.chat import Said
from tirada_domain.kit import (
    EVERYONE,
    WALL,
    Side,
    Square,
    enrol,
    paint,
    phrase,
    set_orders,
)
from tirada_domain.play.orders import Autopilot
from tirada_server.rulesets import installed
from tirada_testing import Tabletop

CASES = {}


def case(name, make_table):
    """Marks `play(visit)`, which gets a `stalls.Visit` to a copy of that table."""

    def register(play):
        CASES[name] = make_table, play
        return play

    return register


def battle(ruleset, combatants, side, *, walls):
    """The first demo's cast, copied to two armies at the west and the east of a board."""
    demo = Tabletop(installed()[ruleset])
    demo.open_demo(demo.ruleset.demos[0].id)
    table, random = Tabletop(demo.ruleset), Random(0)
    table.join("Player")
    table.open_encounter(board=(side, side))
    west = random.sample(list(product(range(side // 4), range(side))), combatants)

    def deploy(play):
        taken = set()
        for number, (x, y) in enumerate(west):
            army = Side.FOES if number % 2 else Side.HEROES
            model = random.choice([each for each in demo.scene().cast if each.side is army])
            taken.add(at := Square(side - 1 - x if number % 2 else x, y))
            enrol(play, f"Fighter {number}", model.sheet, army, at=at)
        paint(play, WALL, sorted(_walls(side, walls, random) - taken))

    table.arrange(deploy)
    return table


def _walls(side, count, random):
    """Straight ones, twelve squares long."""
    squares = set()
    for _ in range(count):
        x, y, across = (
            random.randrange(side - 12),
            random.randrange(side - 12),
            random.random() < 0.5,
        )
        squares |= {Square(x + n, y) if across else Square(x, y + n) for n in range(12)}
    return squares


def unattended(*arguments, **options):
    table = battle(*arguments, **options)
    table.arrange(lambda play: [set_orders(play, each.id, [Autopilot()]) for each in play.cast])
    return table


def play_by_itself(visit):
    visit.open(1, offers="menu")
    gm, seen = visit.open(offers="menu"), 0
    gm.act(visit.table.ruleset.opening.kind())
    while seen < (seen := gm.seq):  # on a slow machine the run outlasts the wait for its reply
        time.sleep(0.5)
        gm.ask("about")


for _ruleset in ("fifth", "d6", "saber"):
    for _name, _table in {
        "100 on 200×200 with 250 walls": partial(unattended, _ruleset, 100, 200, walls=250),
        "30 on an empty 100×100": partial(unattended, _ruleset, 30, 100, walls=0),
    }.items():
        case(f"`{_ruleset}` plays by itself, {_name}", _table)(play_by_itself)


def play_with_a_witness(visit):
    """Each entry that rolls is then decided twice: to call it, and to settle the call."""
    gm_link, players_link = visit.links()[:2]

    async def play():
        async with connect(gm_link) as gm, connect(players_link, witness=True) as player:
            await gm.act("set_witnessing", {"on": True})
            seen = await gm.act(visit.table.ruleset.opening.kind()) - 1
            while seen < (seen := gm.seq):
                await asyncio.sleep(1)
                await gm.request("about")
            rolls = (line["roll"]["id"] for line in player.lines if "roll" in line)
            assert "witnessed" in map(player.mark, rolls)

    asyncio.run(play())


case(
    "`fifth` plays by itself with a witness, 100 on 200×200 with 250 walls",
    partial(unattended, "fifth", 100, 200, walls=250),
)(play_with_a_witness)


def begun(table):
    table.begin()
    while table.gm_prompt:
        table.answer()
    return table


def under_way(ruleset):
    return begun(battle(ruleset, 100, 200, walls=250))


@case("all the forms of one in 100, 16 times at once, in `fifth`", partial(under_way, "fifth"))
def many_forms(visit):
    gm, [actor] = visit.open(offers="menu"), visit.table.scene().ruleset.up(visit.table.scene())
    for _ in range(16):
        gm.send("offers", actor=actor)
    for _ in range(16):
        gm.reply()


@case(
    "a fight in `fifth` begins with all of 100 surprised",
    partial(battle, "fifth", 100, 200, walls=250),
)
def ambush(visit):
    everyone = [each.id for each in visit.table.scene().cast]
    visit.open(offers="menu").act("fifth.begin", surprised=everyone)


@case("painting and fogging all of 200×200", partial(battle, "d6", 4, 200, walls=0))
def whole_board(visit):
    visit.open(1, offers="menu")
    gm, squares = visit.open(offers="menu"), list(product(range(200), range(200)))
    gm.act("paint", terrain="d6.cover.half", squares=squares)
    gm.act("fog", squares=squares)


def squad():
    table = under_way("d6")
    assert len(table.up) == 50
    return table


@case("a group move of 50", squad)
def group_move(visit):
    visit.open(offers="menu").act("d6.squad_move", square=(100, 100), running=True)


@case("a group attack of 50", squad)
def group_attack(visit):
    visit.open(offers="menu").act("d6.squad_attack", actions=2)


def heavy_posts():
    """Entries of 490 kB, as a log from the first release can hold."""
    table = Tabletop(installed()["d6"])
    table.join("Player")

    def post(play):
        play.emit(Said("Player", "[[1000d2!]]" * 20), EVERYONE)
        for _ in range(20):
            play.roll("1000d2!", phrase("roll.inline", name="Player"))

    for _ in range(20):
        table.arrange(post)
    return table


@case("reading posts of 20,000 exploding dice", heavy_posts)
def reading(visit):
    reader = visit.open(1, offers="menu")
    reader.ask("history", limit=1)
    reader.ask("replay", seq=visit.table.seq - 1)
    for op in ("entries", "marks", "headers", "transcript", "fairness"):
        reader.ask(op)


@case("searching 100,000 entries", partial(tables.campaign, 100_000))
def searching(visit):
    reader = visit.open(1, offers="menu")
    visit.start_measuring()
    assert reader.ask("search", text="a word that nobody wrote")["lines"] == []


def two_seats():
    table = Tabletop(installed()["d6"])
    table.join("Player")
    return table


@case("the most dice that a post can have, 50 times, and then `open`", two_seats)
def posting(visit):
    player = visit.open(1, offers="menu")
    for _ in range(50):
        player.act("say", text="[[1000d2!]]" * 2)
    visit.open(offers="menu")


@case("twenty imports, and then opening and exporting their 5 MB", two_seats)
def importing(visit):
    gm, kind = visit.open(offers="menu"), visit.table.ruleset.sheets[0].kind()
    sheet = {"notes": "a long story " * 300, "equipment": "and rope " * 100}
    for _ in range(20):
        gm.act(
            "import_characters.d6", characters=[{"name": "Ana", "kind": kind, "sheet": sheet}] * 50
        )
    late, exported = visit.open(), 0
    while exported < gm.seq:
        exported += len(late.ask("entries", since=exported)["entries"])


def import_house_rules(sections, visit):
    gm, file = visit.open(offers="menu"), json.dumps({"tirada_house_rules": 1, **sections})
    for _ in range(2):  # the second time, each replaces its namesake
        gm.ask("preview", action="import_house_rules", args={"file": file})
        gm.act("import_house_rules", file=file)
    gm.ask("house_rules")
    gm.ask("house_rules", as_file=True)


_ROWS = "\n".join(f"{number}: {'A strange thing happens. ' * 2}" for number in range(1, 201))
_HOUSE_RULES = {
    "roll tables of 2,000 rows": {"tables": [{"name": f"T{n}", "rows": _ROWS} for n in range(10)]},
    "75 effects and 75 triggers": {
        "effects": [{"name": f"E{n}", "amount": "1D", "rolls": ["any"]} for n in range(75)],
        "triggers": [{"name": f"T{n}", "effect": f"E{n}"} for n in range(75)],
    },
}
for _name, _sections in _HOUSE_RULES.items():
    case(f"importing {_name}", two_seats)(partial(import_house_rules, _sections))


@case("100 checks with 250 kB of unknown `args`", partial(battle, "d6", 2, 20, walls=0))
def unknown_args(visit):
    gm = visit.open(offers="menu")
    for _ in range(100):
        gm.act("d6.check", actor=visit.table.scene().cast[0].id, junk="x" * 250_000)
        gm.act("rewind", to=visit.table.seq)  # or its question would hold up the next


@case("62 joins, and removing them at once", two_seats)
def joining(visit):
    gm = visit.open(offers="menu")
    invite = gm.ask("relink", kind="invite")["token"]
    link = {"table": visit.table.link["id"], "invite": invite}
    gm.act("remove_seats", seats=[gm.ask("join", **link, name="Eve")["seat"] for _ in range(62)])
