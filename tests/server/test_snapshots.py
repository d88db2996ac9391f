"""A snapshot is made of small pieces, so that no table is too big to save between other moves."""

import zlib

import pytest

from tests.bench.tables import with_boards_removed
from tirada_domain.board.layout import COLUMNS
from tirada_domain.kit import WALL, Board, Square, enrol, paint
from tirada_domain.records import decode, encode
from tirada_domain.stages import finish
from tirada_server.rulesets import installed
from tirada_server.tables import snapshots
from tirada_testing import Tabletop


@pytest.fixture(scope="module")
def table():
    table = Tabletop(installed()["d6"])
    table.open_demo(table.ruleset.demos[0].id)
    model = table.scene().cast[0]
    table.begin()
    for number in range(6):
        table.open_encounter(f"Level {number}", board=(30, 30))
        table.arrange(lambda play: paint(play, WALL, [Square(x, 3) for x in range(30)]))
        table.direct("fog", squares=[(x, 7) for x in range(30)])
        table.arrange(
            lambda play: [enrol(play, "Extra", model.sheet, model.side) for _ in range(40)]
        )
    return table.table


def test_a_table_comes_back_whole_and_in_order(table):
    back = finish(snapshots.unpacking(finish(snapshots.packing(table))))

    assert back == table
    assert list(back.world.characters) == list(table.world.characters)
    assert list(back.world.encounters) == list(table.world.encounters)


def test_no_piece_is_much_of_a_large_table(table):
    pieces = decode(finish(snapshots.packing(table)).data, list[bytes])

    assert max(len(zlib.decompress(piece)) for piece in pieces) < len(encode(table)) / 4


def test_the_fog_of_removed_boards_takes_little_room():
    game = with_boards_removed(6, 30)
    lost = game.table.ledger.last_hidden
    lost = lost.but(pictures={name: Board(30, 30, fog=fog) for name, fog in lost.fog.items()})
    table = game.table.but(ledger=game.table.ledger.but(last_hidden=lost))

    snapshot = finish(snapshots.packing(table))

    assert len(lost.fog) == 6 and finish(snapshots.unpacking(snapshot)) == table
    pieces = decode(snapshot.data, list[bytes])
    assert sum(len(zlib.decompress(piece)) for piece in pieces) < len(encode(table)) / 5


def test_boards_share_their_squares_both_in_play_and_once_loaded(table):
    for each in (table, finish(snapshots.unpacking(finish(snapshots.packing(table))))):
        *_, last = each.world.encounters.values()
        squares = [*last.board.terrain, *last.board.fog]
        assert len(squares) == 60
        assert all(square is COLUMNS[square.x][square.y] for square in squares)


@pytest.mark.parametrize("damage", ["cut short", "empty", "in one piece", "last piece flipped"])
def test_a_damaged_one_is_not_believed(table, damage):
    snapshot = finish(snapshots.packing(table))
    good = snapshot.data
    bad = {
        "cut short": good[:-40],
        "empty": encode([]),
        "in one piece": zlib.compress(encode(table)),
        "last piece flipped": good[:-20] + bytes([good[-20] ^ 1]) + good[-19:],
    }[damage]

    assert finish(snapshots.unpacking(snapshot._replace(data=bad))) is None
