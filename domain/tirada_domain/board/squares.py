"""Squares and the geometry between them. x grows to the east, and y to the south."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Facing(IntEnum):
    """A compass point, in steps of 45° clockwise from north."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7

    def turned(self, eighths: int) -> "Facing":
        """Clockwise, or anticlockwise if negative."""
        return Facing((self + eighths) % 8)


_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Square(NamedTuple):
    x: int
    y: int

    def toward(self, facing: Facing, squares: int = 1) -> "Square":
        east, south = _STEPS[facing]
        return Square(self.x + east * squares, self.y + south * squares)

    def neighbours(self) -> list["Square"]:
        return [self.toward(facing) for facing in Facing]

    def steps_to(self, other: "Square") -> int:
        """The distance when a diagonal step counts as one."""
        return max(abs(self.x - other.x), abs(self.y - other.y))

    def paces_to(self, other: "Square") -> int:
        """The distance when every second diagonal step counts as two."""
        east, south = abs(self.x - other.x), abs(self.y - other.y)
        return east + south // 2 if east > south else south + east // 2

    def is_diagonal_to(self, other: "Square") -> bool:
        return self.x != other.x and self.y != other.y

    def line_to(self, other: "Square", length: int | None = None) -> list["Square"]:
        """The straight line from here (left out) to `other`, or on past it to `length` squares."""
        return list(_line(self, other, length))


@lru_cache(maxsize=4096)
def _line(start: Square, end: Square, length: int | None) -> tuple[Square, ...]:
    """Offers trace the same lines of sight again after every command."""
    steps = start.steps_to(end)
    if steps == 0:
        return ()
    return tuple(
        Square(
            start.x + _rounded(step * (end.x - start.x), steps),
            start.y + _rounded(step * (end.y - start.y), steps),
        )
        for step in range(1, (steps if length is None else length) + 1)
    )


def _rounded(numerator: int, denominator: int) -> int:
    """Halves round away from zero, so that a line looks the same in every direction."""
    magnitude = (2 * abs(numerator) + denominator) // (2 * denominator)
    return magnitude if numerator >= 0 else -magnitude
