"""Geometry on all the squares of a board at once.

A set of squares is one integer here, with a bit for each, row after row. Shifting it moves every
square at once, so a step outward from all that has been reached takes a few dozen operations.
"""

import struct
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import compress, repeat

from tirada_domain.board.squares import Square
from tirada_domain.board.walls import Edge

Rows = tuple[bytes, ...]
"""Such a set as it is stored and sent. Square `x` of a row is bit `x % 8` of its byte `x // 8`,
and zeros are left off the row's end."""

LONGEST_SIDE = 200

COLUMNS = [[Square(x, y) for y in range(LONGEST_SIDE)] for x in range(LONGEST_SIDE)]
"""Every square, made once: making a whole board's takes ten times as long as looking them up."""

_SHARED = {square: square for column in COLUMNS for square in column}
_SET_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


def shared(squares: Collection[Square]) -> Iterator[Square]:
    """The same ones from `COLUMNS`. A campaign's boards would hold millions of copies."""
    return map(_SHARED.get, squares, squares)


def squares_of(rows: Rows) -> list[Square]:
    return [
        COLUMNS[8 * place + bit][y]
        for y, row in compress(enumerate(rows), rows)
        for place, byte in enumerate(row)
        for bit in _SET_BITS[byte]
    ]


class Grid:
    """How squares are numbered on a board of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.row = width // 8 * 8 + 8
        """Whole bytes, with a bit to spare so that a step east doesn't wrap round."""
        self.whole = int(("1" * width).zfill(self.row) * height or "0", 2)

    def bits(self, squares: Iterable[tuple[int, int]]) -> int:
        """Those that are off the board are left out."""
        width, height, row = self.width, self.height, self.row
        digits = bytearray(b"0" * (row * height + 1))
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                digits[~(y * row + x)] = 49  # "1"
        return int(digits, 2)

    def bits_of(self, rows: Rows) -> int:
        packed = struct.pack(f"{self.row // 8}s" * len(rows), *rows)
        return int.from_bytes(packed, "little") & self.whole

    def rows(self, bits: int) -> Rows:
        length, count = self.row // 8, -(-bits.bit_length() // self.row)
        rows = struct.unpack(f"{length}s" * count, bits.to_bytes(length * count, "little"))
        return tuple(map(bytes.rstrip, rows, repeat(b"\0")))


class Layout(Grid):
    """Where a board's walls are. `Board.allows_step` says the same of one step."""

    def __init__(
        self, width: int, height: int, solid: frozenset[Square], barriers: frozenset[Edge]
    ) -> None:
        super().__init__(width, height)
        self.floor = self.whole & ~self.bits(solid)
        self._north = self.whole & ~self.bits((x, y) for x, y, side in barriers if side == "n")
        self._west = self.whole & ~self.bits((x, y) for x, y, side in barriers if side == "w")
        self._west &= self.whole << 1  # so that no step leaves the board

    def step(self, squares: int, east: int, south: int) -> int:
        """Where those squares get by one step that way, perhaps into a solid wall."""
        if east and south:
            across = self.step(self.step(squares, east, 0) & self.floor, 0, south)
            return across | self.step(self.step(squares, 0, south) & self.floor, east, 0)
        gaps, shift = (self._west, 1) if east else (self._north, self.row)
        return squares << shift & gaps if east + south > 0 else (squares & gaps) >> shift

    def around(self, squares: int) -> int:
        """The same, for a step any way."""
        across, along = self._across(squares), self._along(squares)
        return across | along | self._along(across & self.floor) | self._across(along & self.floor)

    def outward(self, ring: int, room: int) -> Iterator[int]:
        """The squares of `room` within no steps of `ring`, within one, and so on."""
        reached, room = ring, room & ~ring
        while ring:
            yield reached
            ring = self.around(ring) & room
            reached |= ring
            room ^= ring

    def _across(self, squares: int) -> int:
        return squares << 1 & self._west | (squares & self._west) >> 1

    def _along(self, squares: int) -> int:
        return squares << self.row & self._north | (squares & self._north) >> self.row


lay_out = lru_cache(maxsize=32)(Layout)
"""Boards that differ only in their fog, or in what lies on them, share one."""
