"""Maps, doors and sight at their limits, for `stalls`."""

from functools import partial
from itertools import product
from random import Random

from tests.bench.extremes import battle, case
from tirada_domain.actions.encounters.walls import build_walls
from tirada_domain.board.sight import LONGEST_REACH
from tirada_domain.board.walls import MOST_DOORS, MOST_EDGES, Door, Edge
from tirada_domain.kit import Side, Square, enrol
from tirada_domain.play.sight import MOST_LOOKING

GALLERY = 100
"""The row that has no walls across it."""


def scattered_edges():
    everywhere = (Edge(*each) for each in product(range(200), range(200), "nw"))
    return Random(0).sample([each for each in everywhere if each.y != GALLERY], MOST_EDGES - 1)


def labyrinth(explored):
    table, edges = battle("d6", 100 - MOST_LOOKING, 200, walls=0), scattered_edges()
    sheet = next(each.sheet for each in table.scene().cast if not each.sheet.vessel)

    def build(play):
        build_walls(play, edges, [Door((each,)) for each in edges[:MOST_DOORS]])
        for number in range(MOST_LOOKING):
            at = Square(50, GALLERY) if number == 0 else Square(60 + 5 * number, 12 * number)
            enrol(play, f"Explorer {number}", sheet, Side.HEROES, pc=True, at=at)

    table.arrange(build)
    table.direct("set_sight", reach=LONGEST_REACH, hide_all=not explored)
    return table


def explore(visit):
    visit.open(1, offers="menu", patches=True)
    gm, table = visit.open(offers="menu", patches=True), visit.table
    path = [(x, GALLERY) for x in range(51, 150)]
    gm.act("d6.move", table.actor("Explorer 0").id, path=path)
    gm.act("set_door", edges=table.encounter.board.doors[0].edges, state="open")


for _state, _explored in {"unexplored": False, "explored": True}.items():
    _name = f"a long move and a door, with sight, in an {_state} labyrinth of 10,000 walls"
    case(_name, partial(labyrinth, _explored))(explore)


def revealed_square_by_square():
    table = battle("d6", 4, 200, walls=0)
    table.direct("hide_everything")
    for x, y in product(range(200), range(5)):
        table.direct("fog", squares=[(x, y)], hidden=False)
        table.tables[-2] = None  # keeping every state would take gigabytes
    return table


@case("rewinding one encounter across 1,000 changes of fog", revealed_square_by_square)
def rewind_the_fog(visit):
    table = visit.table
    visit.open(offers="menu").act("rewind", to=table.seq - 1000, only=table.encounter_id)


def twelve_levels():
    table, edges = battle("d6", 2, 20, walls=0), scattered_edges()
    sheet = next(each.sheet for each in table.scene().cast if not each.sheet.vessel)

    def build(level, play):
        build_walls(play, edges[level : level + 2000], [])
        for number in range(MOST_LOOKING):
            at = Square(60 + 5 * number, 12 * number)
            enrol(play, f"Explorer {level}.{number}", sheet, Side.HEROES, pc=True, at=at)

    for level in range(12):
        table.open_encounter(f"Level {level}", board=(200, 200))
        table.arrange(partial(build, level))
        table.direct("set_sight", reach=LONGEST_REACH, hide_all=True)
    return table


@case("changing the options, with sight on twelve big boards", twelve_levels)
def look_everywhere(visit):
    visit.open(offers="menu", look={}).act("set_options.d6")


@case(
    "a map of 200×200 with 10,000 walls, and revealing most of it",
    partial(battle, "d6", 30, 200, walls=0),
)
def lay_out_a_map(visit):
    visit.open(1, offers="menu", patches=True)
    gm, edges = visit.open(offers="menu", patches=True), scattered_edges()
    walls, doors = edges[MOST_DOORS:], [{"edges": [each]} for each in edges[:MOST_DOORS]]
    gm.act("set_map", width=200, height=200, walls=walls, doors=doors, clear=True, hide=True)
    gm.act("reveal_room", square=(100, GALLERY))
    gm.act("hide_everything")
