"""Distance, cover and smoke between two combatants (D6-17, D6-22)."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tirada_domain.kit import (
    Board,
    Character,
    Directive,
    Field,
    FightEvent,
    Management,
    Phrase,
    Play,
    Record,
    Scene,
    Square,
    Term,
    Terrain,
    Token,
    Values,
    derived,
    phrase,
)
from tirada_domain.rules.d6.combat.initiative import DISTANCE
from tirada_domain.rules.d6.rolls.difficulties import GM_DIFFICULTY
from tirada_domain.rules.d6.rolls.pools import Part
from tirada_domain.rules.d6.sheets.codes import Code
from tirada_domain.rules.d6.sheets.forms import choice_of, label
from tirada_domain.rules.d6.state.fight import (
    Battle,
    Cover,
    D6Stance,
    D6StanceEvent,
    Murk,
    battle,
    stance_of,
    vessel_of,
)

Grade = TypeVar("Grade", bound=Term)

_COVER_DICE = {Cover.QUARTER: 1, Cover.HALF: 2, Cover.THREE_QUARTERS: 4}
_MURK_DICE = {Murk.LIGHT: 1, Murk.THICK: 2, Murk.VERY_THICK: 4}

COVERS = {
    cover: Terrain(f"d6.cover.{cover}", cover.label, "cover", strength)
    for strength, cover in enumerate(_COVER_DICE, start=1)
}
MURKS = {
    murk: Terrain(f"d6.murk.{murk}", murk.label, "haze", strength)
    for strength, murk in enumerate(_MURK_DICE, start=1)
}
_COVER_PARTS = {it: Part(it.label, Code.of(dice), "D6-22") for it, dice in _COVER_DICE.items()}
_MURK_PARTS = {it: Part(it.label, Code.of(dice), "D6-22") for it, dice in _MURK_DICE.items()}
_COVER_OF = {terrain.id: cover for cover, terrain in COVERS.items()}
_MURK_OF = {terrain.id: murk for murk, terrain in MURKS.items()}


class CoverSet(D6StanceEvent, tag="d6.cover_set/1"):
    cover: Cover
    difficulty: int | None
    rule = "D6-22"
    line_kind = "gm"

    def change(self, stance: D6Stance) -> D6Stance:
        return stance.but(cover=self.cover, difficulty=self.difficulty)

    def narrate(self) -> Phrase:
        key = "d6.cover.set" if self.difficulty is None else "d6.cover.set_difficulty"
        return phrase(key, who=self.who, cover=self.cover.label, number=self.difficulty)


class ConditionsSet(FightEvent, tag="d6.conditions_set/1"):
    distance: int | None
    murk: Murk
    rule = "D6-22"
    line_kind = "gm"

    def change(self, fight: Battle) -> Battle:
        return fight.but(distance=self.distance, murk=self.murk)

    def narrate(self) -> Phrase:
        key = "d6.conditions" if self.distance is None else "d6.conditions.distance"
        return phrase(key, murk=self.murk.label, distance=self.distance)


class Sight(Record):
    """How a target looks to an attacker."""

    distance: int | None
    """None until the GM says."""
    cover: Cover
    murk: Murk

    @property
    def screens(self) -> list[Part]:
        """The dice that are added to the difficulty."""
        return list(filter(None, (_COVER_PARTS.get(self.cover), _MURK_PARTS.get(self.murk))))


def token_of(scene: Scene, character: Character) -> Token | None:
    return ((character.aboard and vessel_of(scene, character)) or character).token


def nearest_squares(one: Token, other: Token) -> tuple[Square, Square]:
    """These rules measure range, and trace the one line of fire, between these two."""
    return one.nearest_squares(other, Square.paces_to)


def distance_to(scene: Scene, attacker: Character, target: Character) -> int | None:
    """That of their `sight`, with no line traced."""
    here, there = token_of(scene, attacker), token_of(scene, target)
    if not (scene.known_board and here and there):
        return battle(scene).distance
    return Square.paces_to(*nearest_squares(here, there))


def sight(scene: Scene, attacker: Character, target: Character) -> Sight:
    """On the board as the scene's viewer knows it."""
    return sights(scene, attacker, [target])[0]


def sights(scene: Scene, attacker: Character, targets: Iterable[Character]) -> list[Sight]:
    fight, board, here = battle(scene), scene.known_board, token_of(scene, attacker)
    seen = []
    for target in targets:
        cover, there = stance_of(target).cover, target.token or token_of(scene, target)
        if board and here and there:
            seen.append(_across(board, here, there, cover, fight.murk))
        else:
            seen.append(Sight(fight.distance, cover, fight.murk))
    return seen


@derived
def _across(board: Board, here: Token, there: Token, cover: Cover, murk: Murk) -> Sight:
    """One fires over cover that is at one's elbow."""
    start, end = nearest_squares(here, there)
    if board.has_wall_between(start, end):
        cover = Cover.FULL
    for steps, each in board.terrain_along(start, end):
        if each in _MURK_OF:
            murk = _most(murk, _MURK_OF[each])
        elif steps > 1 and each in _COVER_OF:
            cover = _most(cover, _COVER_OF[each])
    return Sight(start.paces_to(end), cover, murk)


def _most(one: Grade, other: Grade) -> Grade:
    return other if other.rank > one.rank else one


def within_reach(scene: Scene, one: Character, other: Character) -> bool:
    here, there = token_of(scene, one), token_of(scene, other)
    return not (here and there) or here.steps_to(there) <= 1


def ids_near(scene: Scene, actor: Character) -> Sequence[str]:
    """Of those in sight who may be `within_reach`, the actor included."""
    here = token_of(scene, actor)
    return scene.ids_seen_around(here) if here else scene.ids_seen()


def at_hand(scene: Scene, actor: Character) -> list[Character]:
    near = map(scene.character, ids_near(scene, actor))
    return [each for each in near if within_reach(scene, actor, each)]


def is_walled_off(scene: Scene, one: Character, other: Character) -> bool:
    board, here, there = scene.known_board, token_of(scene, one), token_of(scene, other)
    if not (board and here and there):
        return False
    return _across(board, here, there, Cover.NONE, Murk.NONE).cover is Cover.FULL


class SetCover(Management, tag="d6.cover/1"):
    cover: Cover
    difficulty: int | None

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return actor.encounter is not None

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        difficulty = GM_DIFFICULTY.but(label=label("difficulty_to_hit"), advanced=False)
        return [choice_of("cover", Cover), difficulty]

    @classmethod
    def values(cls, scene: Scene, actor: Character) -> Values:
        return {"cover": stance_of(actor).cover.value, "difficulty": stance_of(actor).difficulty}

    def run(self, play: Play) -> None:
        play.announce(CoverSet(play.character(self.actor).who, self.cover, self.difficulty))


class SetConditions(Directive, tag="d6.conditions/1"):
    murk: Murk
    distance: int | None = None

    menu = "encounter"

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return scene.fighting

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        fight = battle(scene)
        murk = choice_of("murk", Murk).but(default=fight.murk.value)
        return [murk] if scene.board else [DISTANCE.but(default=fight.distance), murk]

    def run(self, play: Play) -> None:
        play.announce(ConditionsSet(play.encounter.id, self.distance, self.murk))
