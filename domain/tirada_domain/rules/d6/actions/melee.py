"""Striking with a weapon or with bare hands (D6-18)."""

from collections.abc import Sequence

from tirada_domain.kit import Character, Choice, Field, Option, Phrase, Scene, phrase
from tirada_domain.rules.d6.actions.hands import weapon_of, weapon_options
from tirada_domain.rules.d6.actions.shooting import weapon_fields
from tirada_domain.rules.d6.combat.attacks import Attack, why_unreachable
from tirada_domain.rules.d6.combat.cover import Sight, ids_near, within_reach
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.defence import Threat
from tirada_domain.rules.d6.combat.targeting import AttackAction, TargetCheck
from tirada_domain.rules.d6.rolls.pools import blow_pool
from tirada_domain.rules.d6.rolls.rolling import Attempt
from tirada_domain.rules.d6.rolls.scales import excess, scale_of
from tirada_domain.rules.d6.sheets.craft import Scale
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Kind, Stun, Weapon
from tirada_domain.rules.d6.sheets.person import person
from tirada_domain.rules.d6.state.fight import is_exposed

BARE_HANDS = -1
_FISTS = Weapon(Kind.MELEE, model="bare_hands", difficulty=5, skill="brawling")


class Strike(AttackAction, tag="d6.strike/1"):
    weapon: int = BARE_HANDS
    stun: bool = False

    @classmethod
    def suits(cls, scene: Scene, actor: Character) -> bool:
        return is_exposed(scene, actor)

    @classmethod
    def own_obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if cls.has_a_target(scene, actor, ids_near(scene, actor)):
            return None
        return phrase("d6.no.reach", who=actor.who)

    @classmethod
    def target_check(cls, scene: Scene, actor: Character) -> TargetCheck:
        def check(target: Character, seen: Sight) -> Phrase | None:
            if not within_reach(scene, actor, target):
                return phrase("d6.no.not_adjacent", who=target.who)
            return why_unreachable(None, target, seen)

        return check

    @classmethod
    def choices(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        weapons = person(actor).weapons_of(Kind.MELEE)
        options = (*weapon_options(weapons), Option(BARE_HANDS, _FISTS.label))
        _, *stun = weapon_fields(weapons)
        return [
            *cls.target_fields(scene, actor),
            Choice("weapon", label("weapon"), options, sticky=True),
            *stun,
            *cls.refinements(scene, actor),
        ]

    def attack(self, scene: Scene) -> Attack:
        actor, target = scene.character(self.actor), scene.character(self.target)
        bare = self.weapon == BARE_HANDS
        weapon = _FISTS if bare else weapon_of(actor, self.weapon)
        skill = person(actor).skill_with(weapon)
        pool = self.pool(scene, skill, excess(scale_of(target), Scale.CHARACTER))
        text = phrase("d6.attack.strikes", who=actor.who, target=target.who, weapon=weapon.label)
        damage = blow_pool(actor, weapon, "D6-18", force=self.effort.force_point)
        stun = self.stun or weapon.stun is Stun.ALWAYS
        harm = Harm(target.id, damage, actor.id, energy=weapon.energy, stun=stun)
        threat = Threat.FISTS if bare else Threat.WEAPON
        return self.meaning(Attempt(actor.id, pool, text, "D6-18"), harm, threat, weapon.difficulty)
