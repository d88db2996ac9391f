"""An encounter's board, and what stands and lies on it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, product
from typing import Any, Literal

from tirada_domain.board.layout import COLUMNS, Grid, Layout, Rows, lay_out, shared, squares_of
from tirada_domain.board.sight import Views, views_of
from tirada_domain.board.squares import Facing, Square
from tirada_domain.board.walls import Door, DoorState, Edge
from tirada_domain.phrases import Label, Phrase, phrase
from tirada_domain.records import Deriving, Record

_MOST_LEARNT = 2_000
"""Past this many squares it is quicker to work out afresh what the players know."""


class Terrain(Record):
    """A kind of square that the GM can paint. Its ruleset gives it meaning."""

    id: str
    label: Phrase
    look: Literal["wall", "rough", "cover", "haze", "obstacle"]
    strength: int = 1
    """From 1 to 3: how heavily it is drawn beside others of the same look."""


WALL = Terrain("wall", phrase("terrain.wall"), "wall")
DIFFICULT = Terrain("difficult", phrase("terrain.difficult"), "rough")


def _without_diagonals(start: Square, end: Square) -> int:
    return abs(start.x - end.x) + abs(start.y - end.y)


class Token(Record, cache_hash=True):
    """A character's place. A big one fills `size` squares east and south of `square`."""

    square: Square
    facing: Facing = Facing.NORTH
    size: int = 1

    def squares(self) -> list[Square]:
        if self.size == 1:
            return [self.square]
        x, y = self.square
        return [
            Square(x + east, y + south) for south in range(self.size) for east in range(self.size)
        ]

    def corners(self) -> set[Square]:
        if self.size == 1:
            return {self.square}
        (x, y), spare = self.square, self.size - 1
        return {Square(x + east, y + south) for east in {0, spare} for south in {0, spare}}

    def inner_edges(self) -> list[Edge]:
        """Those between its own squares."""
        squares, (west, north) = self.squares(), self.square
        across = (Edge(x, y, "w") for x, y in squares if x > west)
        return [*across, *(Edge(x, y, "n") for x, y in squares if y > north)]

    def steps_to(self, other: "Token") -> int:
        """The distance between their nearest squares, with a diagonal as one: 1 is adjacent."""
        east, south = other.square.x - self.square.x, other.square.y - self.square.y
        gap = max(east - self.size, south - self.size, -east - other.size, -south - other.size)
        return max(gap + 1, 0)

    def nearest_squares(
        self, other: "Token", distance: Callable[[Square, Square], int] = _without_diagonals
    ) -> tuple[Square, Square]:
        """One of each token's, this one's first. Ties go to the north, and then the west."""
        if self.size == other.size == 1:
            return self.square, other.square
        return min(product(self.squares(), other.squares()), key=lambda pair: distance(*pair))


class Marker(Record):
    """Something small on a square: a dropped axe, the end of an arrow's flight."""

    id: str
    square: Square
    label: Label


class Board(Record, Deriving, dict=True):
    width: int
    height: int
    terrain: dict[Square, str] = {}
    fog: frozenset[Square] = frozenset()
    """Squares whose terrain, walls, markers and tokens the players can't see."""
    markers: tuple[Marker, ...] = ()
    background: str | None = None
    """The SHA-256, in hex, of a picture that is kept outside the log."""
    edges: frozenset[Edge] = frozenset()
    """The thin walls."""
    doors: tuple[Door, ...] = ()
    space: bool = False
    """It is drawn with stars. No rule looks at this."""

    def squares(self) -> Iterator[Square]:
        """Column by column."""
        return chain.from_iterable(column[: self.height] for column in COLUMNS[: self.width])

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def holds_edge(self, edge: Edge) -> bool:
        x, y, side = edge
        return 0 <= x < self.width + (side == "w") and 0 <= y < self.height + (side == "n")

    def is_open(self, square: Square) -> bool:
        return self.holds(square) and self.terrain.get(square) != WALL.id

    def fits(self, token: Token) -> bool:
        """Whether it stands clear of every wall and shut door."""
        is_clear = all(map(self.is_open, token.squares()))
        return is_clear and (not self.barriers or self.barriers.isdisjoint(token.inner_edges()))

    def allows_step(self, start: Square, end: Square, size: int = 1) -> bool:
        """To a neighbouring square, for a token of that size. A diagonal may cut one corner."""
        if size == 1:
            return self.is_open(end) and not self._is_barred(*start, *end)
        before, after = Token(start, size=size).squares(), Token(end, size=size).squares()
        corners = (Token(at, size=size) for at in (Square(start.x, end.y), Square(end.x, start.y)))
        if not all(map(self.allows_step, before, after)):
            return False
        if not self.barriers:
            return any(map(self.fits, corners))
        return self.fits(Token(end, size=size)) and any(
            self.fits(corner)
            and not any(map(self.has_wall_between, before, corner.squares()))
            and not any(map(self.has_wall_between, corner.squares(), after))
            for corner in corners
        )

    def has_wall_between(self, start: Square, end: Square) -> bool:
        """The one test of what blocks a line of sight or of fire. The two ends don't count."""
        walls = self.walls
        if not (walls or self.barriers):
            return False
        xs, ys = start.trace_to(end)
        if not walls.isdisjoint(zip(xs[1:-1], ys[1:-1], strict=True)):
            return True
        may_be_barred = self.barriers or not walls.isdisjoint(zip(xs, ys[1:], strict=False))
        return bool(may_be_barred) and any(map(self._is_barred, xs, ys, xs[1:], ys[1:]))

    def terrain_along(self, start: Square, end: Square) -> list[tuple[int, str]]:
        """What lies on the line, walls aside, each with its steps from the start."""
        if len(self.terrain) == len(self.walls):
            return []
        line: Iterable[Any] = zip(*start.trace_to(end), strict=True)
        if not any(kinds := list(map(self.terrain.get, line))):
            return []
        return [(steps, kind) for steps, kind in enumerate(kinds) if kind and kind != WALL.id]

    def clear_lines(self, one: Token, other: Token) -> Iterator[list[Square]]:
        """The lines from any square of one to any of the other that no wall blocks."""
        for start, end in product(one.squares(), other.squares()):
            if not self.has_wall_between(start, end):
                yield start.line_to(end)

    def is_walled_off(self, one: Token, other: Token) -> bool:
        """A big token sees, and is seen, from any of its squares."""
        if one.size == other.size == 1:
            return self.has_wall_between(one.square, other.square)
        return all(self.has_wall_between(*ends) for ends in product(one.squares(), other.squares()))

    @cached_property
    def walls(self) -> frozenset[Square]:
        return frozenset(square for square, kind in self.terrain.items() if kind == WALL.id)

    @cached_property
    def barriers(self) -> frozenset[Edge]:
        """The thin walls, and the doors that aren't open."""
        return self.edges.union(*[door.edges for door in self.doors if not door.is_open])

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.width, self.height, self.walls, self.barriers)

    @cached_property
    def views(self) -> Views:
        return views_of(self.layout)

    @cached_property
    def fog_bits(self) -> int:
        return self.grid.bits(self.fog)

    def with_shared_terrain(self) -> "Board":
        terrain = dict(zip(shared(self.terrain), self.terrain.values(), strict=True))
        return self.but(terrain=terrain)

    def all_fogged(self) -> "Board":
        board = self.but(fog=frozenset(self.squares()))
        vars(board)["fog_bits"] = self.grid.whole
        return board

    def exploring(self, rows: Rows) -> "Board":
        """Without the fog there. Most moves do this, so what has been worked out is passed on."""
        if not (squares := squares_of(rows)):
            return self
        board = self.but(fog=self.fog.difference(squares))
        self._pass_on(board, "walls", "barriers", "grid", "layout", "views", "_doors_by_edge")
        if "fog_bits" in vars(self):
            vars(board)["fog_bits"] = self.fog_bits & ~self.grid.bits_of(rows)
        if "_known" in vars(self) and len(squares) <= _MOST_LEARNT:
            vars(board)["_known"] = board._learnt(self._known, squares)
        return board

    def _learnt(self, known: "Board", squares: list[Square]) -> "Board":
        """`_known`, from what it was while those squares were still in the fog."""
        found = {at: self.terrain[at] for at in squares if at in self.terrain}
        known = known.but(
            fog=self.fog, terrain=known.terrain | found, markers=self._known_markers()
        )
        if not (self.edges or self.doors):
            return known
        sides = {
            each
            for x, y in squares
            for each in ((x, y, "n"), (x, y, "w"), (x, y + 1, "n"), (x + 1, y, "w"))
        }
        known = known.but(edges=known.edges.union(map(Edge._make, sides & self.edges)))
        doors = self._doors_by_edge
        return self._with_known_doors(known, {doors[each] for each in doors.keys() & sides})

    def with_doors(self, doors: tuple[Door, ...]) -> "Board":
        board = self.but(doors=doors)
        self._pass_on(board, "walls", "fog_bits")
        return board

    def _pass_on(self, other: "Board", *cached: str) -> None:
        vars(other).update({name: vars(self)[name] for name in cached if name in vars(self)})

    def _is_barred(self, x: int, y: int, next_x: int, next_y: int) -> bool:
        """Whether that step crosses a thin wall, or is a diagonal with walls on both its ways."""
        barriers, column, row = self.barriers, max(x, next_x), max(y, next_y)
        if x == next_x:
            return y != next_y and (x, row, "n") in barriers
        if y == next_y:
            return (column, y, "w") in barriers
        walls = self.walls
        return (
            (next_x, y) in walls or (column, y, "w") in barriers or (next_x, row, "n") in barriers
        ) and (
            (x, next_y) in walls or (x, row, "n") in barriers or (column, next_y, "w") in barriers
        )

    def door_at(self, edge: Edge) -> Door | None:
        return self._doors_by_edge.get(edge)

    @cached_property
    def _doors_by_edge(self) -> dict[Edge, Door]:
        return {edge: door for door in self.doors for edge in door.edges}

    def secret_edges(self) -> frozenset[Edge]:
        return frozenset(edge for door in self.doors if door.secret for edge in door.edges)

    def with_edges(self, is_kept: Callable[[Edge], bool]) -> "Board":
        """Without the other thin walls, and without the other parts of doors."""
        doors = ((door, tuple(filter(is_kept, door.edges))) for door in self.doors)
        return self.but(
            edges=frozenset(filter(is_kept, self.edges)),
            doors=tuple(door.but(edges=edges) for door, edges in doors if edges),
        )

    def as_players_know_it(self) -> "Board":
        """Without what is in the fog. A secret door is a wall, and a locked one is only shut."""
        return self._known if self.fog or self._has_secrets else self

    @cached_property
    def _has_secrets(self) -> bool:
        return any(door.secret or door.state is DoorState.LOCKED for door in self.doors)

    @cached_property
    def _known(self) -> "Board":
        """Every line of sight in a player's offers asks for it."""
        known = self.but(
            terrain={at: kind for at, kind in self.terrain.items() if at not in self.fog},
            markers=self._known_markers(),
            edges=frozenset(filter(self._is_known, self.edges)),
        )
        return self._with_known_doors(known.but(doors=()), self.doors)

    def _known_markers(self) -> tuple[Marker, ...]:
        return tuple(marker for marker in self.markers if marker.square not in self.fog)

    def _with_known_doors(self, known: "Board", found: Collection[Door]) -> "Board":
        if not found:
            return known
        renewed = {edge for door in found for edge in door.edges}
        doors = [each for each in known.doors if each.edges[0] not in renewed]
        secret: set[Edge] = set()
        for door in found:
            if not (edges := tuple(filter(self._is_known, door.edges))):
                continue
            if door.secret:
                secret.update(edges)
            else:
                doors.append(Door(edges, DoorState.OPEN if door.is_open else DoorState.SHUT))
        return known.but(doors=tuple(doors), edges=known.edges | secret)

    def _is_known(self, edge: Edge) -> bool:
        x, y, side = edge
        if (x, y) not in self.fog and x < self.width and y < self.height:
            return True
        x, y = (x, y - 1) if side == "n" else (x - 1, y)
        return (x, y) not in self.fog and x >= 0 and y >= 0
