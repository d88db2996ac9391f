"""Finding a way across the board, for those who are only told where to go."""

from collections import deque
from collections.abc import Callable

from tirada_domain.kit import (
    Character,
    Scene,
    Square,
)
from tirada_domain.rules.d6.combat.movement import clear_part, cost_of, occupied

_SEARCH_LIMIT = 2500
"""Squares looked at, which keeps a huge board cheap."""


def way_toward(scene: Scene, mover: Character, goal: Square, paces: int) -> tuple[Square, ...]:
    """The start of a shortest way to the free square nearest the goal, as far as those paces go."""
    board, token = scene.known_board, mover.token
    if board is None or token is None:
        return ()
    taken = occupied(scene.seen, mover)
    foes = {square for square, each in taken.items() if each.side != mover.side}
    came_from = _explore(token.square, goal, lambda at: board.is_open(at) and at not in foes)
    free = (square for square in came_from if square not in taken or square == token.square)
    here = min(free, key=goal.steps_to)
    way: list[Square] = []
    while here != token.square:
        way.insert(0, here)
        here = came_from[here]
    while way and cost_of(mover, token.square, way) > paces:
        way.pop()
    return clear_part(board, scene.seen, mover, way)


def _explore(
    start: Square, goal: Square, is_open: Callable[[Square], bool]
) -> dict[Square, Square]:
    """Each square that can be reached, nearest first, and the one before it."""

    def crow_flies(square: Square) -> int:
        return (square.x - goal.x) ** 2 + (square.y - goal.y) ** 2

    came_from, frontier = {start: start}, deque([start])
    while frontier and len(came_from) < _SEARCH_LIMIT:
        here = frontier.popleft()
        for square in sorted(here.neighbours(), key=crow_flies):
            if square not in came_from and is_open(square):
                came_from[square] = here
                frontier.append(square)
    return came_from
