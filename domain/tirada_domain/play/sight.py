"""Fog that lifts as the party sees. What was seen is stored, so a replay traces no lines."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

from tirada_domain.board.board import Board, Token
from tirada_domain.board.layout import Rows
from tirada_domain.board.sight import Sight
from tirada_domain.board.squares import Square
from tirada_domain.log.events import Event
from tirada_domain.phrases import Phrase, Who, phrase
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.stages import Staged
from tirada_domain.state.world import Character, World

MOST_LOOKING = 16
"""Of a bigger party, only the first to have been added lift the fog."""
_MOST_LOOKS = 8
"""From the squares along one move, besides its last."""
_MOST_SQUARES_TRACED = 30_000
"""For the foes along one move. On a long one among very many, they are looked for less often."""
_MOST_NAMED = 8


class Looked(Event, tag="looked/1"):
    encounter: str
    in_view: Rows
    explored: Rows

    def evolve(self, world: World) -> World:
        encounter = world.encounters[self.encounter]
        assert encounter.board and encounter.sight
        return world.with_encounter(
            self.encounter,
            board=encounter.board.exploring(self.explored),
            sight=encounter.sight.but(in_view=self.in_view),
        )


class Spotted(Event, tag="spotted/1"):
    who: Who
    foes: tuple[Who, ...]
    more: int = 0

    reveals = True

    def narrate(self) -> Phrase:
        key = "sight.spotted_many" if self.more else "sight.spotted"
        foes = [each.name for each in self.foes]
        return phrase(key, who=self.who, foes=foes, count=self.more)


def look_everywhere(play: Play, scopes: Container[str] | None) -> Staged[None]:
    """After a command, since many kinds of change alter who is looking and what is in the way."""
    for encounter in play.world.encounters.values():
        if encounter.sight and (scopes is None or encounter.id in scopes):
            before, play.focus = play.focus, Focus(encounter.ruleset, encounter.id)
            yield from look_ahead(play)
            _look(play)
            play.focus = before


def look_around(play: Play, character: Character, way: Sequence[Square] = ()) -> None:
    """For someone who has just come that `way`, or opened a door. Tells of the foes found."""
    if not (_sight(play) and character.token and _is_of_the_party(play, character)):
        return
    before = play.world
    _look(play, [character.token.but(square=square) for square in way[:-1]])
    in_view = _foes(play, character, concealed=False)
    found = [each for each in in_view if before.conceals(each) and not is_down(play, each)]
    if found:
        named = tuple(each.who for each in found[:_MOST_NAMED])
        play.announce(Spotted(character.who, named, len(found) - len(named)))


def until_a_foe_shows(play: Play, mover: Character, path: Sequence[Square]) -> tuple[Square, ...]:
    """The path, cut at the first free square from which the party would see one more foe."""
    board, sight, token = play.board, _sight(play), mover.token
    if not (board and sight and token and _is_of_the_party(play, mover)):
        return tuple(path)
    unseen = _foes(play, mover, concealed=True)
    foes = [each for each in unseen if mover.is_within(sight.reach + len(path), each)]
    stride = 1 + len(path) * len(foes) * sight.reach // _MOST_SQUARES_TRACED
    for steps in range(stride, len(path), stride) if foes else ():
        there = token.but(square=path[steps - 1])
        shown = (foe for foe in foes if foe.token and _is_in_view(board, sight, there, foe.token))
        if not all(is_down(play, foe) for foe in shown) and _is_free(play, mover, there):
            return tuple(path[:steps])
    return tuple(path)


def look_ahead(scene: Scene) -> Staged[None]:
    """Works out what each of the party sees, one at a time, so that a move will find that done."""
    board, sight = scene.board, _sight(scene)
    assert board and sight
    for square in _eyes(board, _lookers(scene)):
        board.views.seen_from(square, sight.reach)
        yield


def is_down(scene: Scene, character: Character) -> bool:
    ruleset = scene.ruleset
    return ruleset.card(character, scene.options(ruleset.options), False).down


def _look(play: Play, way: Sequence[Token] = ()) -> None:
    """On the way, they look about wherever fog would be left within two steps of them."""
    board, sight = play.board, _sight(play)
    assert board and sight
    layout = board.layout
    in_view = _view(board, sight, _lookers(play))
    near_fog = board.fog_bits & ~in_view
    for _ in range(2 if way else 0):
        near_fog |= layout.around(near_fog & layout.floor) & layout.floor
    lookouts = [each for each in way if near_fog >> each.square.y * layout.row + each.square.x & 1]
    glimpsed = _view(board, sight, lookouts[:: 1 + len(lookouts) // _MOST_LOOKS])
    rows, explored = layout.rows(in_view), board.fog_bits & (in_view | glimpsed)
    if explored or rows != sight.in_view:
        play.emit(Looked(play.encounter.id, rows, layout.rows(explored)))


def _lookers(scene: Scene) -> list[Token]:
    party = [each.token for each in scene.cast if each.token and _is_of_the_party(scene, each)]
    return party[:MOST_LOOKING]


def _eyes(board: Board, tokens: Iterable[Token]) -> Iterator[Square]:
    return (square for token in tokens for square in token.corners() if board.holds(square))


def _view(board: Board, sight: Sight, tokens: Iterable[Token]) -> int:
    """Solid walls show where they border seen ground, though no line may reach their middles."""
    views = (board.views.seen_from(square, sight.reach) for square in _eyes(board, tokens))
    seen = reduce(or_, views, 0)
    floor = board.layout.floor
    return seen | board.layout.around(seen & floor) & ~floor if board.walls else seen


def _is_in_view(board: Board, sight: Sight, viewer: Token, other: Token) -> bool:
    """Far quicker than a whole view."""
    for start, end in product(viewer.corners(), other.squares()):
        if sight.reaches(start, end) and not board.has_wall_between(start, end):
            return True
    return False


def _is_free(scene: Scene, mover: Character, token: Token) -> bool:
    return all(token.steps_to(it.token) for it in scene.cast if it.token and it.id != mover.id)


def _sight(scene: Scene) -> Sight | None:
    return scene.encounter.sight if scene.focus.encounter else None


def _is_of_the_party(scene: Scene, character: Character) -> bool:
    if character.pc or character.id in scene.ledger.controllers:
        return True
    crew = scene.world.crew(character.id) if character.sheet.vessel else None
    return bool(crew and any(each.pc or scene.seat_of(each) for each in crew))


def _foes(scene: Scene, character: Character, *, concealed: bool) -> list[Character]:
    unseen = scene.world.lineup.concealed(scene.encounter.id)
    others = [each for each in scene.cast if (each.id in unseen) is concealed]
    return [each for each in others if each.token and not each.hidden and character.is_foe_of(each)]
