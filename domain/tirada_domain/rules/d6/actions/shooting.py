"""Shooting, throwing a weapon and aiming (D6-16, D6-17, D6-33)."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse
from operator import attrgetter

from tirada_domain.kit import (
    Character,
    Choice,
    Field,
    Number,
    Phrase,
    Play,
    Scene,
    Toggle,
    When,
    derived,
    phrase,
)
from tirada_domain.rules.d6.actions.hands import (
    use_one,
    weapon_of,
    weapon_options,
    why_none_usable,
    why_unusable,
)
from tirada_domain.rules.d6.combat.acting import TurnAction
from tirada_domain.rules.d6.combat.attacks import Attack, why_unreachable
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.declaring import AimSet
from tirada_domain.rules.d6.combat.defence import Threat
from tirada_domain.rules.d6.combat.initiative import FARTHEST
from tirada_domain.rules.d6.combat.targeting import AttackAction, TargetCheck
from tirada_domain.rules.d6.rolls.pools import Part, blow_pool, pool_of
from tirada_domain.rules.d6.rolls.rolling import Attempt
from tirada_domain.rules.d6.rolls.scales import excess, scale_of
from tirada_domain.rules.d6.sheets.codes import NOTHING, ONE_DIE
from tirada_domain.rules.d6.sheets.craft import Scale
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Kind, Ranges, Stun, Weapon
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.state.fight import is_exposed, stance_of

GM_DISTANCE = Number("distance", label("distance"), 0, FARTHEST, optional=True, advanced=True)
_AIMED = phrase("d6.part.aimed")
_MISSILES = (Kind.RANGED, Kind.THROWN)


def missiles(actor: Character) -> dict[int, Weapon]:
    return person(actor).weapons_of(*_MISSILES)


def _useful_ranges(weapon: Weapon) -> Ranges:
    """One that only stuns does nothing past short range."""
    ranges = weapon.ranges
    if weapon.stun is Stun.ALWAYS:
        return ranges.but(medium=ranges.short, long=ranges.short)
    return ranges


@derived
def _longest_ranges(sheet: Person) -> Ranges | None:
    usable = filterfalse(why_unusable, sheet.weapons_of(*_MISSILES).values())
    return max(map(_useful_ranges, usable), key=attrgetter("long"), default=None)


def aim_bonus(actor: Character) -> Part:
    return Part(_AIMED, NOTHING if stance_of(actor).aimed_in is None else ONE_DIE, "D6-16")


def weapon_fields(weapons: dict[int, Weapon]) -> list[Field]:
    fields: list[Field] = [Choice("weapon", label("weapon"), weapon_options(weapons), sticky=True)]
    if settable := tuple(place for place, each in weapons.items() if each.stun is Stun.SETTING):
        fields.append(Toggle("stun", label("set_to_stun"), when=When("weapon", settable)))
    return fields


class Shoot(AttackAction, tag="d6.shoot/1"):
    weapon: int
    stun: bool = False

    uses_aim = True

    @classmethod
    def suits(cls, scene: Scene, actor: Character) -> bool:
        return bool(missiles(actor)) and is_exposed(scene, actor)

    @classmethod
    def own_obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if _longest_ranges(person(actor)) is None and (why := why_none_usable(missiles(actor))):
            return why
        return super().own_obstacle(scene, actor)

    @classmethod
    def target_check(cls, scene: Scene, actor: Character) -> TargetCheck:
        return partial(why_unreachable, _longest_ranges(person(actor)))

    @classmethod
    def choices(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return [
            *cls.target_fields(scene, actor),
            *weapon_fields(missiles(actor)),
            *cls.refinements(scene, actor),
            *([GM_DISTANCE] if scene.viewer.is_gm else []),
        ]

    def attack(self, scene: Scene) -> Attack:
        actor, target = scene.character(self.actor), scene.character(self.target)
        weapon = weapon_of(actor, self.weapon)
        if weapon.kind is Kind.THROWN:
            key, damage = (
                "d6.attack.throws",
                blow_pool(actor, weapon, force=self.effort.force_point),
            )
        else:
            key, damage = "d6.attack.shoots", pool_of(weapon.label, weapon.damage)
        scale = excess(scale_of(target), Scale.CHARACTER)
        pool = self.pool(scene, person(actor).skill_with(weapon), aim_bonus(actor), scale)
        text = phrase(key, who=actor.who, target=target.who, weapon=weapon.label)
        stun = self.stun or weapon.stun is Stun.ALWAYS
        harm = Harm(target.id, damage, actor.id, energy=weapon.energy, stun=stun)
        attempt = Attempt(actor.id, pool, text, "D6-17")
        threat = Threat.BOLT if weapon.kind is Kind.RANGED and weapon.energy else Threat.MISSILE
        return self.meaning(attempt, harm, threat, weapon.ranges)

    def expend(self, play: Play) -> None:
        use_one(play, self.actor, self.weapon)


class Aim(TurnAction, tag="d6.aim/1"):
    menu = "more"

    @classmethod
    def suits(cls, scene: Scene, actor: Character) -> bool:
        return bool(missiles(actor) or actor.aboard)

    def perform(self, play: Play) -> None:
        play.announce(AimSet(play.character(self.actor).who, play.encounter.round))
