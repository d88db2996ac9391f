from itertools import product
from random import Random

import pytest

from tests.domain.board.test_thin_walls import maze
from tests.domain.skirmish import RULESET
from tirada_domain.board.layout import squares_of
from tirada_domain.board.sight import LONGEST_REACH, Views
from tirada_domain.kit import Board, Square
from tirada_domain.views.table_panels import board_panel


def seen_from(board, square, reach=LONGEST_REACH):
    return set(squares_of(board.layout.rows(Views(board.layout).seen_from(square, reach))))


@pytest.mark.parametrize("seed", range(60))
def test_what_is_seen_is_what_a_line_of_fire_reaches(seed):
    board, squares = maze(seed, *((9, 7), (23, 17), (4, 40))[seed % 3])

    for start in filter(board.is_open, (squares[0], squares[-1], *Random(seed).sample(squares, 6))):
        assert seen_from(board, start) == {
            at for at in squares if not board.has_wall_between(start, at)
        }


@pytest.mark.parametrize("seed", range(12))
def test_the_same_holds_in_a_hall_that_ends_short_of_the_reach(seed):
    random = Random(seed)
    board, squares = maze(seed, 50, 50)
    west, east = random.randrange(24), random.randrange(26, 50)
    rim = {Square(x, y) for x, y in squares if {x, y} & {west, east} and random.random() < 0.99}
    board, start = board.but(terrain=dict.fromkeys(rim, "wall")), Square(25, 25)

    assert seen_from(board, start) == {
        at for at in squares if not board.has_wall_between(start, at)
    }


@pytest.mark.parametrize("reach", [1, 5, 11, LONGEST_REACH])
def test_in_the_open_one_sees_a_circle(reach):
    middle = Square(65, 65)

    assert seen_from(Board(130, 130), middle, reach) == {
        at for at in product(range(130), repeat=2) if abs(complex(*at) - 65 - 65j) < reach + 0.5
    }


@pytest.mark.parametrize("seed", range(20))
def test_what_players_know_is_the_same_however_they_came_to_know_it(seed):
    board, squares = maze(seed)
    doors = [
        door.but(secret=not door.is_open and place % 2 == 0)
        for place, door in enumerate(board.doors)
    ]
    board, random = board.but(fog=frozenset(squares), doors=tuple(doors)), Random(seed)

    for _ in range(12):
        board.as_players_know_it(), board.fog_bits
        board = board.exploring(board.layout.rows(board.layout.bits(random.sample(squares, 5))))
        afresh = board.but()

        assert board_panel(board, RULESET, False) == board_panel(afresh, RULESET, False)
        assert board.fog_bits == afresh.fog_bits
