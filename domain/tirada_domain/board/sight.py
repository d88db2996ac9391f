"""What can be seen from a square: all that `Board.has_wall_between` lets a line reach.

Lines look the same from every square and in every eighth of the compass. So it is worked out once
which squares each step of a line leads on to: its shadow, should a wall stop that step. A view is
then what is left by the shadows of the walls around, and costs the same on any board.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import chain, compress, pairwise, starmap
from math import inf
from operator import itemgetter, or_
from typing import NamedTuple

from tirada_domain.board.layout import Layout, Rows
from tirada_domain.board.squares import Facing, Square
from tirada_domain.records import Record

USUAL_REACH = 30
LONGEST_REACH = 60

_Picker = Callable[[bytes], tuple[int, ...]]

_NEARER_BANDS = (10, 20)
_MOST_VIEWS_KEPT = 64
_ORIGIN = Square(0, 0)
_HAS_BIT = [bytes(byte >> way & 1 for byte in range(256)) for way in Facing]
_EIGHTHS = [(way, way.turned(turn)) for way in list(Facing)[::2] for turn in (-1, 1)]
"""Each has the way of its lines' straight steps, and that of their diagonal ones."""


class Sight(Record):
    """What the party sees at this moment, where fog lifts by itself."""

    reach: int = USUAL_REACH
    in_view: Rows = ()

    def reaches(self, start: Square, end: Square) -> bool:
        return (start.x - end.x) ** 2 + (start.y - end.y) ** 2 <= self.reach * (self.reach + 1)

    def covers(self, square: Square) -> bool:
        (x, y), rows = square, self.in_view
        return y < len(rows) and x >> 3 < len(rows[y]) and bool(rows[y][x >> 3] >> (x & 7) & 1)


class _Band(NamedTuple):
    """The squares of an eighth that lie beyond the band before, and within `radius`."""

    radius: int
    straight: list[int]
    diagonal: list[int]
    """For each of them, the shadow of a wall that stops such a step out of it."""
    beyond: int
    gather: Sequence[_Picker]
    """For each eighth, its squares out of a window."""
    assemble: _Picker
    """A window of that radius, out of all the eighths."""


class _Shadows:
    """For a window of squares, row after row, with the viewer in its middle."""

    def __init__(self, reach: int) -> None:
        side = 2 * reach + 1
        eighth = (Square(x, y) for x in range(reach + 1) for y in range(x + 1))
        wedge = sorted(filter(partial(Sight(reach).reaches, _ORIGIN), eighth), key=_slope)
        slopes, farther = list(map(_slope, wedge)), [0] * (reach + 1)
        for place, (x, _) in enumerate(wedge):
            farther[x] |= 1 << place
        farther = [sum(farther[x + 1 :]) for x in range(reach + 1)]

        def shadow(x: int, least: float, most: float) -> int:
            return (1 << bisect_left(slopes, most)) - (1 << bisect_left(slopes, least)) & farther[x]

        def band(inner: int, radius: int) -> _Band:
            is_inside = [inner < x <= radius for x, _ in wedge]
            straight, diagonal = [], []
            # After x steps, a line is in the row that its slope times x rounds to.
            for x, y in compress(wedge, is_inside):
                turn = (y + 0.5) / (x + 1)
                straight.append(shadow(x, (y - 0.5) / x if x else 0, turn))
                diagonal.append(shadow(x, turn, (y + 0.5) / x if x else inf))
            gather = [itemgetter(*compress(places, is_inside)) for places in eighths]
            rows = _middle(sources, side, radius)
            return _Band(radius, straight, diagonal, farther[radius], gather, itemgetter(*rows))

        sources, eighths = [-1] * side**2, []
        for number, (ahead, slant) in enumerate(_EIGHTHS):
            forward, aslant = (y * side + x for x, y in map(_ORIGIN.toward, (ahead, slant)))
            eighths.append([side**2 // 2 + (x - y) * forward + y * aslant for x, y in wedge])
            for source, place in enumerate(reversed(eighths[-1]), number * len(wedge)):
                sources[place] = source
        radii = (-1, *(each for each in _NEARER_BANDS if each < reach), reach)
        self._size, self._bands = len(wedge), list(starmap(band, pairwise(radii)))

    def cast(self, stops: bytes) -> tuple[int, bytes]:
        """From the ways that are stopped out of each square, to a "1" for each that is seen.

        Indoors it is soon all dark, so the window that it gives may have a smaller radius.
        """
        size, digits, widest = self._size, "", self._bands[0]
        for eighth, (ahead, slant) in enumerate(_EIGHTHS):
            dark = 0
            for band in self._bands:
                met = bytes(band.gather[eighth](stops))
                dark = reduce(or_, compress(band.straight, met.translate(_HAS_BIT[ahead])), dark)
                dark = reduce(or_, compress(band.diagonal, met.translate(_HAS_BIT[slant])), dark)
                if dark & band.beyond == band.beyond:
                    break
            widest = band if band.radius > widest.radius else widest
            digits += f"{dark ^ (1 << size) - 1:0{size}b}"
        return widest.radius, bytes(widest.assemble(f"{digits}0".encode()))


def _middle(window: list[int], side: int, radius: int) -> Iterator[int]:
    first, width = (side // 2 - radius) * (side + 1), 2 * radius + 1
    starts = range(first, first + width * side, side)
    return chain.from_iterable(window[at : at + width] for at in starts)


def _slope(square: Square) -> float:
    return square.y / (square.x or 1)


_shadows = lru_cache(maxsize=8)(_Shadows)


@lru_cache(maxsize=_MOST_VIEWS_KEPT)
def _cast(reach: int, stops: bytes) -> tuple[int, bytes]:
    """A door that opens changes the window of only those who are near it."""
    return _shadows(reach).cast(stops)


class Views:
    """From each square of one layout. They are kept, since most of a party stands still."""

    def __init__(self, layout: Layout) -> None:
        self._row = layout.row
        self._kept: dict[tuple[Square, int], int] = {}
        size, stops = layout.row * layout.height, 0
        for way in Facing:
            onward = layout.step(layout.whole, *_ORIGIN.toward(way.turned(4))) & layout.floor
            stopped = bytes.maketrans(b"01", bytes((1 << way, 0)))
            stops |= int.from_bytes(f"{onward:0{size}b}".encode().translate(stopped), "big")
        self._margin = LONGEST_REACH * (layout.row + 1)
        self._stops = stops.to_bytes(size, "little").center(size + 2 * self._margin)
        """Every way off the board is stopped, so what a window shows beyond it doesn't matter."""

    def seen_from(self, square: Square, reach: int) -> int:
        if (square, reach) not in self._kept:
            if len(self._kept) >= _MOST_VIEWS_KEPT:
                self._kept.clear()
            self._kept[square, reach] = self._look(square, reach)
        return self._kept[square, reach]

    def _look(self, square: Square, reach: int) -> int:
        radius, seen = _cast(reach, self._window(square, reach))
        side, row = 2 * radius + 1, self._row
        west, north = max(radius - square.x, 0), max(radius - square.y, 0)
        width = min(side - west, row)
        starts = range(north * side + west, side**2, side)
        digits = b"".join([seen[at : at + width].ljust(row, b"0") for at in starts])
        return int(digits[::-1], 2) << (square.y - radius + north) * row + square.x - radius + west

    def _window(self, square: Square, radius: int) -> bytes:
        side, row = 2 * radius + 1, self._row
        first = self._margin + (square.y - radius) * row + square.x - radius
        starts = range(first, first + side * row, row)
        return b"".join([self._stops[at : at + side] for at in starts])


views_of = lru_cache(maxsize=8)(Views)
