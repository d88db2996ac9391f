"""Drawing a board: its size, terrain, fog, markers and picture."""

from collections.abc import Iterable, Sequence

from tirada_domain.actions.characters.hiding import keeping_hidden
from tirada_domain.actions.characters.placing import Placed, find_room
from tirada_domain.board.board import Board, Marker, Terrain
from tirada_domain.board.layout import LONGEST_SIDE, shared
from tirada_domain.board.squares import Square
from tirada_domain.log.events import Event
from tirada_domain.phrases import Code, Label, Refusal, phrase
from tirada_domain.play.deeds import Directive
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.state.pictures import HASH, Use, Uses, uses
from tirada_domain.state.seats import Audience
from tirada_domain.state.world import World
from tirada_domain.ui.fields import Area, Choice, Field, Number, Option, Text, Toggle
from tirada_domain.ui.widgets import Note, Preview

_USUAL = Board(20, 14)
_SHORTEST_SIDE = 4


class BoardEvent(Event):
    encounter: str

    def change(self, board: Board) -> Board:
        raise NotImplementedError

    def evolve(self, world: World) -> World:
        board = world.encounters[self.encounter].board or _USUAL
        return world.with_encounter(self.encounter, board=self.change(board))


class BoardSized(BoardEvent, tag="board_sized/1"):
    width: int
    height: int

    def change(self, board: Board) -> Board:
        is_cut = self.width < board.width or self.height < board.height
        board = board.but(width=self.width, height=self.height)
        if not is_cut:
            return board
        return board.with_edges(board.holds_edge).but(
            terrain={at: kind for at, kind in board.terrain.items() if board.holds(at)},
            fog=frozenset(filter(board.holds, board.fog)),
            markers=tuple(marker for marker in board.markers if board.holds(marker.square)),
        )


class BoardRemoved(BoardEvent, tag="board_removed/1"):
    def evolve(self, world: World) -> World:
        return world.with_encounter(self.encounter, board=None, sight=None)


class Painted(BoardEvent, tag="painted/1"):
    terrain: str | None
    squares: tuple[Square, ...]

    def change(self, board: Board) -> Board:
        painted = board.terrain | dict.fromkeys(shared(self.squares), self.terrain)
        return board.but(terrain={square: kind for square, kind in painted.items() if kind})


class Fogged(BoardEvent, tag="fogged/1"):
    hidden: bool
    squares: tuple[Square, ...]

    def change(self, board: Board) -> Board:
        squares = frozenset(shared(self.squares))
        return board.but(fog=board.fog | squares if self.hidden else board.fog - squares)


class BackgroundSet(BoardEvent, tag="background_set/1"):
    picture: str | None

    def change(self, board: Board) -> Board:
        return board.but(background=self.picture)

    def pictures(self, audience: Audience) -> Uses:
        return uses(Use(owner=self.encounter, on_board=True), also=self.picture)


class SpaceSet(BoardEvent, tag="space_set/1"):
    space: bool

    def change(self, board: Board) -> Board:
        return board.but(space=self.space)


class MarkerPut(BoardEvent, tag="marker_put/1"):
    marker: Marker

    def change(self, board: Board) -> Board:
        return board.but(markers=(*board.markers, self.marker))


class MarkerTaken(BoardEvent, tag="marker_taken/1"):
    marker: str

    def change(self, board: Board) -> Board:
        return board.but(markers=tuple(each for each in board.markers if each.id != self.marker))


def size_board(play: Play, width: int, height: int, *, space: bool | None = None) -> None:
    before, bounds = play.board, Board(width, height)
    with keeping_hidden(play, play.cast):
        play.emit(BoardSized(play.encounter.id, width, height))
        if before and play.encounter.sight and (width > before.width or height > before.height):
            unexplored = tuple(each for each in bounds.squares() if not before.holds(each))
            play.emit(Fogged(play.encounter.id, True, unexplored))
        for character in play.cast:
            if character.token is None or not all(map(bounds.holds, character.token.squares())):
                find_room(play, character.id)
    if play.board and space not in (None, play.board.space):
        play.emit(SpaceSet(play.encounter.id, bool(space)))


def discarding(board: Board | None, left: Board | None = None) -> Preview:
    """A warning of what would be lost if a board were cut to another's size, or removed."""
    if board is None:
        return Preview()
    places = {
        "board.lost_terrain": board.terrain,
        "board.lost_fog": board.fog,
        "board.lost_markers": [marker.square for marker in board.markers],
    }
    lost = [
        phrase(key, count=count)
        for key, squares in places.items()
        if (count := sum(not (left and left.holds(square)) for square in squares))
    ]
    edges = (*board.edges, *(edge for door in board.doors for edge in door.edges))
    if count := sum(not (left and left.holds_edge(edge)) for edge in edges):
        lost.append(phrase("board.lost_walls", count=count))
    if board.background and left is None:
        lost.append(phrase("board.lost_picture"))
    return Preview((Note(phrase("board.discards", what=lost), "warning"),) if lost else ())


def paint(play: Play, terrain: Terrain, squares: Iterable[Square]) -> None:
    play.emit(Painted(play.encounter.id, terrain.id, tuple(squares)))


def put_marker(play: Play, square: Square, label: Label) -> Marker:
    marker = Marker(play.new_id("k"), square, label)
    if play.board:
        play.emit(MarkerPut(play.encounter.id, marker))
    return marker


def take_marker(play: Play, marker_id: str) -> None:
    if play.board:
        play.emit(MarkerTaken(play.encounter.id, marker_id))


def size_fields(scene: Scene) -> list[Field]:
    board = scene.board or _USUAL
    limits = _SHORTEST_SIDE, LONGEST_SIDE
    hint = phrase("map.picture_stretched") if board.background and board.fog else None
    return [
        Number("width", phrase("field.width"), *limits, board.width, hint=hint),
        Number("height", phrase("field.height"), *limits, board.height),
    ]


class SetBoard(Directive, tag="set_board"):
    width: int
    height: int
    space: bool | None = None

    menu = "board"

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        space = Toggle("space", phrase("map.space"), (scene.board or _USUAL).space)
        return size_fields(scene) if scene.ruleset.in_space else [*size_fields(scene), space]

    def preview(self, scene: Scene) -> Preview:
        return discarding(scene.board, Board(self.width, self.height))

    def run(self, play: Play) -> None:
        size_board(play, self.width, self.height, space=self.space)


class OnTheBoard(Directive):
    menu = "board"

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return scene.board is not None

    @classmethod
    def _area(cls, scene: Scene) -> Area:
        board = scene.board or _USUAL
        return Area("squares", phrase("field.squares"), board.width, board.height)


class RemoveBoard(OnTheBoard, tag="remove_board"):
    def preview(self, scene: Scene) -> Preview:
        return discarding(scene.board)

    def run(self, play: Play) -> None:
        with keeping_hidden(play, play.cast):
            play.emit(BoardRemoved(play.encounter.id))
            for character in play.cast:
                if character.token:
                    play.emit(Placed(character.who, None))


class Paint(OnTheBoard, tag="paint"):
    terrain: str
    squares: tuple[Square, ...]

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        kinds = [Option(terrain.id, terrain.label) for terrain in scene.ruleset.terrain]
        palette = (*kinds, Option("clear", phrase("terrain.clear")))
        return [Choice("terrain", phrase("field.terrain"), palette, sticky=True), cls._area(scene)]

    def run(self, play: Play) -> None:
        terrain = None if self.terrain == "clear" else self.terrain
        play.emit(Painted(play.encounter.id, terrain, self.squares))


class Fog(OnTheBoard, tag="fog"):
    hidden: bool
    squares: tuple[Square, ...]

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [Toggle("hidden", phrase("field.hidden"), default=True), cls._area(scene)]

    def run(self, play: Play) -> None:
        play.emit(Fogged(play.encounter.id, self.hidden, self.squares))


class SetBackground(OnTheBoard, tag="set_background"):
    picture: str

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [Text("picture", phrase("field.picture"), longest=64, optional=True)]

    def objection(self, scene: Scene) -> None:
        if self.picture and not HASH.fullmatch(self.picture):
            raise Refusal(phrase("board.not_a_picture"), Code.BAD_REQUEST, "picture")

    def run(self, play: Play) -> None:
        play.emit(BackgroundSet(play.encounter.id, self.picture or None))
