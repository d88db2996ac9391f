from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tirada_domain.kit import Board, Square, Token

squares = st.builds(Square, st.integers(-20, 20), st.integers(-20, 20))
tokens = st.builds(Token, squares, size=st.integers(1, 4))


@settings(derandomize=True)
@given(squares, squares)
def test_a_line_goes_step_by_step_to_its_end(start, end):
    line = [start, *start.line_to(end)]

    assert line[-1] == end
    assert [one.steps_to(two) for one, two in pairwise(line)] == [1] * start.steps_to(end)


@settings(derandomize=True)
@given(tokens, tokens)
def test_big_tokens_are_as_near_as_their_nearest_squares(one, other):
    nearest = min(here.steps_to(there) for here in one.squares() for there in other.squares())

    assert one.steps_to(other) == nearest


def test_every_second_diagonal_pace_counts_twice():
    assert [Square(0, 0).paces_to(Square(n, n)) for n in range(1, 5)] == [1, 3, 4, 6]


def test_a_diagonal_wall_has_no_gaps_but_a_lone_corner_can_be_cut():
    board = Board(4, 4, {Square(2, 1): "wall", Square(1, 2): "wall"})

    for start, end in ((Square(1, 1), Square(2, 2)), (Square(2, 2), Square(1, 1))):
        assert not board.allows_step(start, end)
        assert board.has_wall_between(start, end)
    assert board.has_wall_between(Square(0, 0), Square(3, 3))
    assert board.allows_step(Square(1, 1), Square(2, 0))


def test_a_wall_between_is_not_one_at_either_end():
    board = Board(5, 1, {Square(2, 0): "wall"})

    assert board.has_wall_between(Square(0, 0), Square(4, 0))
    assert not board.has_wall_between(Square(0, 0), Square(2, 0))
