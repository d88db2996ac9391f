"""Squares and the geometry between them. x grows to the east, and y to the south."""

from enum import IntEnum
from functools import lru_cache
from itertools import islice, repeat
from operator import floordiv
from typing import NamedTuple

_Axis = tuple[int, ...]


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
        return list(islice(map(Square, *self.trace_to(other, length)), 1, None))

    def trace_to(self, other: "Square", length: int | None = None) -> tuple[_Axis, _Axis]:
        """That line's xs and ys, from here on, which are far quicker to make than squares."""
        steps = self.steps_to(other)
        length = steps if length is None or not steps else length
        return _axis(self.x, other.x, steps, length), _axis(self.y, other.y, steps, length)


@lru_cache(maxsize=4096)
def _axis(start: int, end: int, steps: int, length: int) -> _Axis:
    """Halves round away from the start, so that a line looks the same in every direction."""
    if start == end:
        return (start,) * (length + 1)
    whole, stride = 2 * steps, 2 * (end - start)
    first = start * whole + steps - (end < start)
    return tuple(map(floordiv, range(first, first + stride * (length + 1), stride), repeat(whole)))
