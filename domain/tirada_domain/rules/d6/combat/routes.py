"""Finding a way across the board, for those who are only told where to go."""

from collections import deque
from collections.abc import Callable

from tirada_domain.kit import (
    Character,
    Scene,
    Square,
)
from tirada_domain.rules.d6.combat.movement import cost_of, occupied

Way = tuple[Square, ...]

_LONGEST_WAY = 100
_SEARCH_LIMIT = 2500
"""Squares looked at, which keeps a huge board cheap."""


def way_toward(scene: Scene, mover: Character, goal: Square, paces: int) -> Way:
    """To the free square, within those paces, from which the goal is the shortest walk."""
    board, token = scene.known_board, mover.token
    if board is None or token is None:
        return ()
    taken = occupied(scene.seen, mover)
    # One can walk past an ally, but a craft would collide.
    barred = {
        square for square, each in taken.items() if each.side != mover.side or mover.sheet.vessel
    }

    def may_step(here: Square, square: Square) -> bool:
        return board.allows_step(here, square) and square not in barred

    from_the_goal = _ways(goal, may_step, _LONGEST_WAY)

    def remoteness(way: Way) -> tuple[int, int, int]:
        end = way[-1] if way else token.square
        walk = len(from_the_goal[end]) if end in from_the_goal else _LONGEST_WAY + 1
        return walk, end.paces_to(goal), len(way)

    ways = (
        way
        for end, way in _ways(token.square, may_step, paces).items()
        if end not in taken and cost_of(mover, token.square, way) <= paces
    )
    return min(ways, key=remoteness, default=())


def _ways(
    start: Square, may_step: Callable[[Square, Square], bool], longest: int
) -> dict[Square, Way]:
    """A shortest way to each square, with straight steps preferred to diagonal ones."""
    ways: dict[Square, Way] = {start: ()}
    frontier = deque([start])
    while frontier and len(ways) < _SEARCH_LIMIT and len(ways[frontier[0]]) < longest:
        here = frontier.popleft()
        for square in sorted(here.neighbours(), key=here.is_diagonal_to):
            if square not in ways and may_step(here, square):
                ways[square] = (*ways[here], square)
                frontier.append(square)
    return ways
