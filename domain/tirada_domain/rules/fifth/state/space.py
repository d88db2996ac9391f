"""Who is where: distance, sides, sight and cover (FE-4). With no board, all is within reach."""

from enum import auto

from tirada_domain.kit import Character, Scene, Square, Term, Terrain, Token, derived
from tirada_domain.rules.fifth.sheets.creature import sheet_of
from tirada_domain.rules.fifth.state.fight import HIDDEN, status_of
from tirada_domain.rules.fifth.terms import SQUARE, Condition


class Cover(Term, words="fifth.cover"):
    NONE = auto()
    HALF = auto()
    THREE_QUARTERS = auto()
    TOTAL = auto()

    @property
    def bonus(self) -> int:
        """A shot that the GM waves past total cover still meets the best that there is."""
        return {Cover.NONE: 0, Cover.HALF: 2}.get(self, 5)


HALF_COVER = Terrain("half_cover", Cover.HALF.label, "cover")
THREE_QUARTERS_COVER = Terrain("three_quarters_cover", Cover.THREE_QUARTERS.label, "cover", 3)
_COVER_OF = {HALF_COVER.id: Cover.HALF, THREE_QUARTERS_COVER.id: Cover.THREE_QUARTERS}
_LEAST_FIRST = list(Cover)


def distance(one: Character, other: Character) -> int | None:
    steps = one.steps_to(other)
    return None if steps is None else steps * SQUARE


def within(one: Character, other: Character, reach: int) -> bool:
    return one.is_within(reach // SQUARE, other)


def beside(one: Character, other: Character) -> bool:
    """Known to be within 5 feet, which takes a board."""
    return distance(one, other) in (0, SQUARE)


def in_touch(scene: Scene, one: Character, other: Character) -> bool:
    """Beside each other, with no wall between."""
    return beside(one, other) and not scene.is_walled_off(one, other)


def overlap(one: Token | None, other: Token | None) -> bool:
    return one is not None and other is not None and one.steps_to(other) == 0


def living(scene: Scene, but: Character) -> list[Character]:
    others = (each for each in scene.seen if each.id != but.id and each.encounter == but.encounter)
    return [each for each in others if not sheet_of(each).dead]


def able_foes(scene: Scene, character: Character) -> list[Character]:
    foes = (each for each in living(scene, character) if character.is_foe_of(each))
    return [each for each in foes if not sheet_of(each).incapacity]


def sizes_larger(one: Character, other: Character) -> int:
    return sheet_of(one).size.rank - sheet_of(other).size.rank


def can_see(watcher: Character, other: Character) -> bool:
    """Walls aside."""
    blind = sheet_of(watcher).first_of(Condition.BLINDED, Condition.UNCONSCIOUS)
    unseen = other.hidden or status_of(other, HIDDEN) or sheet_of(other).has(Condition.INVISIBLE)
    return not blind and not unseen


def in_sight(scene: Scene, watcher: Character, other: Character) -> bool:
    return can_see(watcher, other) and not scene.is_walled_off(watcher, other)


def cover_from(
    scene: Scene, attacker: Character, target: Character, *, creatures: bool = True
) -> Cover:
    """That of the clearest line between their squares."""
    board, start, end = scene.known_board, attacker.token, target.token
    if not board or not start or not end or start.steps_to(end) <= 1:
        return Cover.NONE
    bodies, parties = _bodies(scene) if creatures else {}, {attacker.id, target.id}

    def cover_on(square: Square) -> Cover:
        here = Token(square)
        leaning_over_it = start.steps_to(here) <= 1 < end.steps_to(here)
        terrain = None if leaning_over_it else _COVER_OF.get(board.terrain.get(square, ""))
        return terrain or (Cover.NONE if parties.issuperset(bodies.get(square, ())) else Cover.HALF)

    lines = board.clear_lines(start, end)
    covers = (max(map(cover_on, line), key=_LEAST_FIRST.index) for line in lines)
    return min(covers, key=_LEAST_FIRST.index, default=Cover.TOTAL)


@derived
def _bodies(scene: Scene) -> dict[Square, list[str]]:
    """Who stands on each square. An area asks this for everyone whom it catches."""
    bodies: dict[Square, list[str]] = {}
    for each in scene.seen:
        for square in each.token.squares() if each.token and not sheet_of(each).down else ():
            bodies.setdefault(square, []).append(each.id)
    return bodies


def shifted(square: Square, start: Square, end: Square) -> Square:
    """Moved as far as it is from `start` to `end`."""
    return Square(square.x + end.x - start.x, square.y + end.y - start.y)
