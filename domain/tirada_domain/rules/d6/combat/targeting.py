"""Choosing whom to attack, and how: what shooting, striking and gunnery share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from tirada_domain.kit import (
    Character,
    Field,
    Note,
    Number,
    Option,
    Phrase,
    Play,
    Preview,
    Scene,
    Side,
    Steps,
    Target,
    Toggle,
    When,
    derived,
    phrase,
)
from tirada_domain.rules.d6.combat.acting import TurnAction
from tirada_domain.rules.d6.combat.attacks import Attack, Launch
from tirada_domain.rules.d6.combat.cover import Sight, sight, sights
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.declaring import end_aim
from tirada_domain.rules.d6.combat.defence import Threat
from tirada_domain.rules.d6.rolls.difficulties import gm_difficulty
from tirada_domain.rules.d6.rolls.kinds import Use
from tirada_domain.rules.d6.rolls.rolling import Attempt, effort_field
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Ranges
from tirada_domain.rules.d6.state.fight import Cover, is_down, is_exposed

TargetCheck = Callable[[Character, Sight], Phrase | None]
"""Why one attacker can't attack a target who looks like that."""

_DOWN = phrase("d6.hint.down")
_RAISES = Number("raises", label("raises"), 0, 6, 0, hint=label("raises.hint"), advanced=True)
_SPARING, _FINISHING = When("even_if_down", (False,)), When("even_if_down", (True,))


@lru_cache(maxsize=1024)
def _hint(seen: Sight) -> Phrase | None:
    if seen.distance is None:
        return None
    if seen.cover is Cover.NONE:
        return phrase("d6.hint.distance", distance=seen.distance)
    return phrase("d6.hint.covered", distance=seen.distance, cover=seen.cover.label)


def _already_down(target: Character) -> Phrase:
    return phrase("d6.no.already_down", who=target.who)


@derived
def _spared(target: Character) -> Option:
    return Option(target.id, target.name, None, _already_down(target), _SPARING)


@derived
def _as_meant(scene: Scene, action: "AttackAction") -> Attack:
    """Checking an action and forecasting it both start from this."""
    return action.attack(scene)


class AttackAction(TurnAction, kw_only=True):
    """Subclasses give `attack`, and the reasons against a target."""

    target: str
    raises: int = 0
    even_if_down: bool = False
    distance: int | None = None
    difficulty: int | None = None

    may_be_readied = True
    roll_kind = Use.ATTACK

    @classmethod
    def targets(cls, scene: Scene, actor: Character) -> list[Character]:
        """Standing foes first."""
        others = cls.exposed(scene, actor, scene.seen)
        return sorted(others, key=lambda each: (each.side == actor.side, is_down(each)))

    @classmethod
    def within_view(cls, scene: Scene, actor: Character) -> Iterator[Character]:
        """The `targets` in any order, one at a time, for when the first that fits will do."""
        return cls.exposed(scene, actor, map(scene.character, scene.ids_seen()))

    @classmethod
    def exposed(
        cls, scene: Scene, actor: Character, among: Iterable[Character]
    ) -> Iterator[Character]:
        own = (actor.id, actor.aboard)
        return (each for each in among if each.id not in own and is_exposed(scene, each))

    @classmethod
    def target_check(cls, scene: Scene, actor: Character) -> TargetCheck:
        raise NotImplementedError

    @classmethod
    def target_obstacle(cls, scene: Scene, actor: Character, target: Character) -> Phrase | None:
        return cls.target_check(scene, actor)(target, sight(scene, actor, target))

    @classmethod
    def may_attack(cls, scene: Scene, actor: Character, target: Character) -> bool:
        return not (is_down(target) or cls.target_obstacle(scene, actor, target))

    @classmethod
    def own_obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if cls.has_a_target(scene, actor, scene.ids_seen()):
            return None
        return phrase("d6.no.target", who=actor.who)

    @classmethod
    def has_a_target(cls, scene: Scene, actor: Character, among: Iterable[str]) -> bool:
        def is_open(scene: Scene, target: Character) -> bool:
            return is_exposed(scene, target) and not cls.target_obstacle(scene, actor, target)

        own = (actor.id, actor.aboard)
        return any(scene.glance(each, is_open) for each in among if each not in own)

    @classmethod
    def target_fields(cls, scene: Scene, actor: Character) -> list[Field]:
        """The fallen are unavailable until asked for, so that nobody shoots one out of habit."""
        options: list[Option] = []
        fallen: list[tuple[Character, Phrase | None]] = []
        open_sides: set[Side] = set()
        others, check = cls.exposed(scene, actor, scene.seen), cls.target_check(scene, actor)
        targets = sorted(others, key=lambda each: each.side == actor.side)
        for each, seen in zip(targets, sights(scene, actor, targets), strict=True):
            obstacle = check(each, seen)
            if is_down(each):
                fallen.append((each, obstacle))
                continue
            options.append(Option(each.id, each.name, _hint(seen), obstacle))
            if not obstacle:
                open_sides.add(each.side)
        for each, obstacle in fallen:
            if open_sides:
                options.append(_spared(each))
            when = _FINISHING if open_sides else None
            options.append(Option(each.id, each.name, _DOWN, obstacle, when))
        target = Target("target", label("target"), tuple(options))
        any_foe = bool(open_sides - {actor.side})
        finish = Toggle("even_if_down", label("even_if_down"), not open_sides, advanced=any_foe)
        return [finish, target] if fallen else [target]

    @classmethod
    def refinements(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return [_RAISES, effort_field(actor), *gm_difficulty(scene)]

    def attack(self, scene: Scene) -> Attack:
        raise NotImplementedError

    def objection(self, scene: Scene) -> Phrase | None:
        """An ally may have felled the target since this was chosen: nothing is then spent."""
        actor, target = scene.character(self.actor), scene.character(self.target)
        attack = _as_meant(scene, self)
        if is_down(target) and not self.even_if_down:
            return _already_down(target)
        return self.target_obstacle(scene, actor, target) or attack.late_obstacle(scene)

    def preview(self, scene: Scene) -> Preview:
        preview, target = _as_meant(scene, self).preview(scene), scene.character(self.target)
        if target.side != scene.character(self.actor).side:
            return preview
        warning = Note(phrase("d6.attack.ally", who=target.who), "warning")
        return preview.but(widgets=(warning, *preview.widgets))

    def perform(self, play: Play) -> Steps:
        attack = self.attack(play)
        waved_through = attack.late_obstacle(play.as_played_by(self.actor)) is not None
        end_aim(play, self.actor)
        self.expend(play)
        return [Launch(attack, waved_through)]

    def expend(self, play: Play) -> None:
        """Uses up what the attack takes, such as a shot."""

    def meaning(self, attempt: Attempt, harm: Harm, threat: Threat, reach: Ranges | int) -> Attack:
        return Attack(
            attempt=attempt.but(effort=self.effort, against=self.target),
            harm=harm,
            threat=threat,
            reach=reach,
            raises=self.raises,
            distance=self.distance,
            difficulty=self.difficulty,
        )
