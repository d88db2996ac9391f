"""Tables whose views are at their limits, for `stalls`: many seats, characters or boards."""

from functools import partial
from itertools import product

from tests.bench.extremes import battle, begun, case
from tests.bench.tables import fight_on, seats_of, with_boards_removed
from tirada_domain.kit import WALL, Square, enrol, paint
from tirada_server.rulesets import installed
from tirada_testing import Actor, Tabletop

SEATS = 64
AS_THE_PAGE = {"offers": "menu", "patches": True, "look": {"more": False}}
CLIENTS = {"pages": AS_THE_PAGE, "clients that take every form": {}}


def full_table():
    """Each of 63 players has a character in a fight of a hundred, on a board that is half fog."""
    table = battle("d6", 100, 200, walls=250)
    while len(seats_of(table)) < SEATS:
        table.join(f"Player {len(seats_of(table))}")
    for character, seat in zip(table.scene().cast, seats_of(table)[1:], strict=False):
        Actor(table, character.id).manage("hand_over", seat=seat)
    table.direct("fog", squares=list(product(range(50, 150), range(200))))
    return begun(table)


def _seat_everyone(visit, options):
    return [visit.open(seat, **options) for seat in range(SEATS)]


def commands(options, visit):
    sockets, seats = _seat_everyone(visit, options), seats_of(visit.table)
    for command in fight_on(visit.table, 3):
        sockets[seats.index(command.seat)].act(command.action, command.actor, **command.args)


def fog_a_square(options, visit):
    gm, *_ = _seat_everyone(visit, options)
    gm.act("fog", squares=[(160, 100)])


@case("63 players ask at once for all their forms", full_table)
def every_form(visit):
    _, *players = _seat_everyone(visit, AS_THE_PAGE)
    played = {seat: each for each, seat in visit.table.table.ledger.controllers.items()}
    for socket in players:
        socket.send("offers", actor=played[socket.opened["seat"]])
    for socket in players:
        socket.reply()


def thousand_characters():
    table = Tabletop(installed()["d6"])
    table.join("Player")
    table.open_demo(table.ruleset.demos[0].id)
    model, wanted = table.scene().cast[0], 1000 - len(table.world.characters)

    def enrol_some(count, play):
        for number in range(count):
            enrol(play, f"Extra {number}", model.sheet, model.side)

    table.encounter_id = None
    for done in range(0, wanted, 50):
        table.arrange(partial(enrol_some, min(50, wanted - done)))
    assert len(table.world.characters) == 1000
    return table


@case("a pin at 1,000 characters", thousand_characters)
def pin(visit):
    visit.open(1, **AS_THE_PAGE)
    visit.open(**AS_THE_PAGE).act("pin", text="The door is ajar")


def forty_boards():
    table = Tabletop(installed()["d6"])
    table.join("Player")
    walls = [Square(x, y) for x, y in product(range(0, 200, 4), range(200))]
    for number in range(40):
        table.open_encounter(f"Level {number}", board=(200, 200))
        table.arrange(lambda play: paint(play, WALL, walls))
        table.direct("fog", squares=list(product(range(200), range(100))))
    return table


def open_and_turn(options, visit):
    for seat in (0, 1):
        visit.open(seat, **options).ask("look", encounter=visit.table.encounter_id)


def save_and_copy(visit):
    """A rewind is followed by a snapshot, from which the replay starts."""
    gm = visit.open(**AS_THE_PAGE)
    gm.act("say", text="Wait")
    gm.act("rewind", to=visit.table.seq - 10)
    gm.ask("fork", seq=gm.seq)
    gm.ask("replay", seq=gm.seq)


@case("previewing and choosing a rewind, with forty big boards", forty_boards)
def consider_a_rewind(visit):
    gm = visit.open(**AS_THE_PAGE)
    gm.act("roll", formula="2d6")
    gm.ask("rewind_choices")
    gm.ask("preview", action="rewind", args={"to": visit.table.seq})


case(
    "rewinding, forking and replaying, with forty fogged boards removed",
    partial(with_boards_removed, 40, 200),
)(save_and_copy)
case("rewinding, forking and replaying forty big boards", forty_boards)(save_and_copy)
case("rewinding, forking and replaying 1,000 characters", thousand_characters)(save_and_copy)

for _clients, _options in CLIENTS.items():
    case(f"`d6` commands with 64 {_clients}", full_table)(partial(commands, _options))
    case(f"fogging a square with 64 {_clients}", full_table)(partial(fog_a_square, _options))
    case(f"opening forty big boards, in {_clients}", forty_boards)(partial(open_and_turn, _options))
