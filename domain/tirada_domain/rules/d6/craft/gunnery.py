"""Firing a craft's weapons (D6-38)."""

from collections.abc import Sequence

from tirada_domain.kit import Character, Choice, Field, Gone, Option, Phrase, Scene, phrase
from tirada_domain.rules.d6.actions.shooting import GM_DISTANCE, aim_bonus
from tirada_domain.rules.d6.combat.arcs import arc_toward
from tirada_domain.rules.d6.combat.attacks import Attack, why_unreachable
from tirada_domain.rules.d6.combat.cover import Sight, sight, token_of
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.defence import Threat
from tirada_domain.rules.d6.combat.targeting import AttackAction, TargetCheck
from tirada_domain.rules.d6.rolls.crew import own_vessel, through_the_controls
from tirada_domain.rules.d6.rolls.pools import Part, Pool
from tirada_domain.rules.d6.rolls.rolling import Attempt
from tirada_domain.rules.d6.rolls.scales import excess, scale_of
from tirada_domain.rules.d6.sheets.craft import SIDES, Arc, Gun, Repair, craft
from tirada_domain.rules.d6.sheets.forms import choice_of, label
from tirada_domain.rules.d6.sheets.person import person
from tirada_domain.rules.d6.state.fight import vessel_of

_WHICHEVER = -1
"""The first gun that bears on the target."""
_SIDE_STRUCK = choice_of("arc", SIDES).but(label=label("side_struck"), advanced=True)


def working_guns(vessel: Character) -> dict[int, Gun]:
    guns = enumerate(craft(vessel).guns)
    return {place: gun for place, gun in guns if gun.state is Repair.WORKING}


def _why_not_with(
    scene: Scene, gunner: Character, gun: Gun, target: Character, seen: Sight | None = None
) -> Phrase | None:
    here, there = token_of(scene, gunner), token_of(scene, target)
    if here and there and gun.arc not in (Arc.TURRET, arc_toward(here, there)):
        return phrase("d6.no.arc", who=target.who, arc=gun.arc.label)
    return why_unreachable(gun.ranges, target, seen or sight(scene, gunner, target))


class Fire(AttackAction, tag="d6.fire/1"):
    gun: int = _WHICHEVER
    arc: Arc | None = None
    """The side that it strikes, where there is no board to say."""

    uses_aim = True

    @classmethod
    def suits(cls, scene: Scene, actor: Character) -> bool:
        vessel = vessel_of(scene, actor)
        return vessel is not None and bool(working_guns(vessel))

    @classmethod
    def target_check(cls, scene: Scene, actor: Character) -> TargetCheck:
        guns = working_guns(own_vessel(scene, actor)).values()

        def check(target: Character, seen: Sight) -> Phrase | None:
            reasons = [_why_not_with(scene, actor, gun, target, seen) for gun in guns]
            return reasons[0] if reasons and all(reasons) else None

        return check

    @classmethod
    def choices(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        guns = tuple(
            Option(place, phrase("d6.card.gun", gun=gun.label, arc=gun.arc.label), str(gun.damage))
            for place, gun in working_guns(own_vessel(scene, actor)).items()
        )
        whichever = Option(_WHICHEVER, label("whichever"))
        return [
            *cls.target_fields(scene, actor),
            Choice("gun", label("weapon"), (whichever, *guns) if guns[1:] else guns, sticky=True),
            *([] if scene.board else [_SIDE_STRUCK]),
            *cls.refinements(scene, actor),
            *([GM_DISTANCE] if scene.viewer.is_gm else []),
        ]

    def objection(self, scene: Scene) -> Phrase | None:
        gunner, target = scene.character(self.actor), scene.character(self.target)
        return super().objection(scene) or _why_not_with(scene, gunner, self._gun(scene), target)

    def attack(self, scene: Scene) -> Attack:
        gunner, target = scene.character(self.actor), scene.character(self.target)
        vessel, gun = own_vessel(scene, gunner), self._gun(scene)
        control = Part(label("fire_control"), gun.fire_control, "D6-38")
        scale = excess(scale_of(target), scale_of(vessel))
        guns = gun.name or ("ion cannon" if gun.ion else "laser cannon")
        skill = person(gunner).specialised("gunnery", guns, vessel.name)
        pool = self.pool(
            scene, skill, *through_the_controls(vessel, control), aim_bonus(gunner), scale
        )
        text = phrase("d6.attack.shoots", who=gunner.who, target=target.who, weapon=gun.label)
        if self.arc and self.arc is not Arc.FRONT and target.sheet.vessel:
            text = phrase("d6.attack.at_a_side", shot=text, arc=self.arc.label)
        base, ionised = through_the_controls(vessel, Part(gun.label, gun.damage))
        damage = Pool((base,)).plus(ionised)
        harm = Harm(
            target.id, damage, gunner.id, scale_of(vessel), energy=True, ion=gun.ion, arc=self.arc
        )
        return self.meaning(
            Attempt(gunner.id, pool, text, "D6-38"), harm, Threat.MISSILE, gun.ranges
        )

    def _gun(self, scene: Scene) -> Gun:
        gunner, target = scene.character(self.actor), scene.character(self.target)
        working = working_guns(own_vessel(scene, gunner))
        guns = [gun for place, gun in working.items() if self.gun in (_WHICHEVER, place)]
        if not guns:
            raise Gone(self.gun)
        return next((gun for gun in guns if not _why_not_with(scene, gunner, gun, target)), guns[0])
