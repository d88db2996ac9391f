"""Choosing whom to attack, and how: what shooting, striking and gunnery share."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Character,
    Field,
    Number,
    Option,
    Phrase,
    Play,
    Preview,
    Scene,
    Steps,
    Target,
    Toggle,
    phrase,
)
from tirada_domain.rules.d6.combat.acting import TurnAction
from tirada_domain.rules.d6.combat.attacks import Attack, Launch
from tirada_domain.rules.d6.combat.cover import sight
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.declaring import end_aim
from tirada_domain.rules.d6.combat.defences import Threat
from tirada_domain.rules.d6.combat.state import Cover, is_down, is_exposed
from tirada_domain.rules.d6.rolls.throws import Attempt, effort_field
from tirada_domain.rules.d6.rolls.trials import (
    gm_difficulty,
)
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Ranges

_DOWN = phrase("d6.hint.down")
_RAISES = Number("raises", label("raises"), 0, 6, 0, hint=label("raises.hint"), advanced=True)
_FINISH = Toggle("even_if_down", label("even_if_down"), advanced=True)


class AttackAction(TurnAction, kw_only=True):
    """Subclasses give `attack`, and the reasons against a target."""

    target: str
    raises: int = 0
    even_if_down: bool = False
    distance: int | None = None
    difficulty: int | None = None

    may_be_readied = True

    @classmethod
    def targets(cls, scene: Scene, actor: Character) -> list[Character]:
        """Standing foes first."""
        others = [
            each
            for each in scene.seen
            if each.id not in (actor.id, actor.aboard) and is_exposed(scene, each)
        ]
        return sorted(others, key=lambda each: (each.side == actor.side, is_down(each)))

    @classmethod
    def why_not(cls, scene: Scene, actor: Character, target: Character) -> Phrase | None:
        raise NotImplementedError

    @classmethod
    def may_attack(cls, scene: Scene, actor: Character, target: Character) -> bool:
        return not (is_down(target) or cls.why_not(scene, actor, target))

    @classmethod
    def hindrance(cls, scene: Scene, actor: Character) -> Phrase | None:
        if any(not cls.why_not(scene, actor, each) for each in cls.targets(scene, actor)):
            return None
        return phrase("d6.no.target", who=actor.who)

    @classmethod
    def target_field(cls, scene: Scene, actor: Character) -> Field:
        def hint(target: Character) -> Phrase | None:
            seen = sight(scene, actor, target)
            if is_down(target) or seen.distance is None:
                return _DOWN if is_down(target) else None
            key = "d6.hint.distance" if seen.cover is Cover.NONE else "d6.hint.covered"
            return phrase(key, distance=seen.distance, cover=seen.cover.label)

        options = tuple(
            Option(each.id, each.name, hint(each), cls.why_not(scene, actor, each))
            for each in cls.targets(scene, actor)
        )
        return Target("target", label("target"), options)

    @classmethod
    def refinements(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        fields = [_RAISES, effort_field(actor)]
        if any(map(is_down, scene.seen)):
            standing = (each for each in cls.targets(scene, actor) if not is_down(each))
            none_stand = all(cls.why_not(scene, actor, each) for each in standing)
            fields.append(_FINISH.but(default=none_stand))
        return [*fields, *gm_difficulty(scene)]

    def attack(self, scene: Scene) -> Attack:
        raise NotImplementedError

    def objection(self, scene: Scene) -> Phrase | None:
        """An ally may have felled the target since this was chosen: nothing is then spent."""
        actor, target = scene.character(self.actor), scene.character(self.target)
        attack = self.attack(scene)
        if is_down(target) and not self.even_if_down:
            return phrase("d6.no.already_down", who=target.who)
        return self.why_not(scene, actor, target) or attack.impediment(scene)

    def preview(self, scene: Scene) -> Preview:
        return self.attack(scene).preview(scene)

    def perform(self, play: Play) -> Steps:
        attack = self.attack(play)
        waved_through = attack.impediment(play.as_played_by(self.actor)) is not None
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
