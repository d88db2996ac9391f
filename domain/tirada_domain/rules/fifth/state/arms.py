"""A weapon as it is used: swung, shot or thrown, with the bonuses of whoever has it (FE-4)."""

from collections.abc import Sequence
from enum import auto
from typing import NamedTuple

from tirada_domain.kit import Character, Gone, Label, Modifier, Record, Term, derived, phrase
from tirada_domain.rules.fifth.sheets.armoury import UNARMED
from tirada_domain.rules.fifth.sheets.clauses import Says, clause_of
from tirada_domain.rules.fifth.sheets.creature import Creature, sheet_of
from tirada_domain.rules.fifth.sheets.formulas import Damage
from tirada_domain.rules.fifth.sheets.powers import catalogued
from tirada_domain.rules.fifth.sheets.weapons import Property, Weapon
from tirada_domain.rules.fifth.state.fight import GRIPPING, stance_of
from tirada_domain.rules.fifth.state.space import Cover, distance
from tirada_domain.rules.fifth.terms import SQUARE, Ability, field_label

_NO_SLOT = -1
_HANDS = 2


class Arm(NamedTuple):
    slot: int
    """Its place among the sheet's weapons."""
    weapon: Weapon
    ranged: bool
    other: bool = False
    """With the weapon's other damage."""

    @property
    def key(self) -> str:
        if self.slot == _NO_SLOT:
            return "unarmed"
        key = f"{self.slot}.ranged" if self.ranged and self.weapon.reach else str(self.slot)
        return f"{key}.other" if self.other else key

    @property
    def label(self) -> Label:
        if self.other:
            when = self.weapon.other_when or field_label("other_dice")
            return phrase("fifth.other_damage", weapon=self._replace(other=False).label, when=when)
        if self.ranged and self.weapon.reach:
            return phrase("fifth.at_range", weapon=self.weapon.label)
        return self.weapon.label

    @property
    def thrown(self) -> bool:
        return self.ranged and Property.THROWN in self.weapon.properties

    @property
    def ready(self) -> bool:
        return self.weapon.natural or self.weapon.in_hand

    @property
    def farthest(self) -> int:
        weapon = self.weapon
        return max(weapon.range, weapon.long_range) if self.ranged else weapon.reach


class Edge(Term, words="fifth.edge"):
    ADVANTAGE = auto()
    DISADVANTAGE = auto()


class Twists(Record):
    """What the attacker says of an attack, beyond what the engine can tell."""

    edge: Edge | None = None
    cover: Cover | None = None
    extra_damage: str = ""
    knock_out: bool = False
    armour_class: int | None = None
    off_hand: bool = False
    holds_back: bool = False
    """Keeps riders that are good once a turn for a later attack."""


class Swing(NamedTuple):
    """One attack. A spell, a grapple or a shove has no arm."""

    attacker: Character
    target: Character
    arm: Arm | None
    ranged: bool
    opportunity: bool = False
    twists: Twists = Twists()

    @classmethod
    def of(cls, attacker: Character, target: Character, key: str) -> "Swing":
        arm = arm_of(attacker, key)
        return cls(attacker, target, arm, arm.ranged)

    @property
    def with_melee_weapon(self) -> bool:
        return self.arm is not None and not self.ranged

    @property
    def close(self) -> bool:
        """Made from within 5 feet. With no board, a melee attack is."""
        gap = distance(self.attacker, self.target)
        return not self.ranged if gap is None else gap <= SQUARE


@derived
def arms_of(character: Character) -> Sequence[Arm]:
    """Likeliest first: melee before ranged, what is in hand before what isn't, fists last."""
    one_handed = bool(grips(character))
    arms = [
        Arm(slot, weapon.but(versatile="") if one_handed else weapon, ranged)
        for slot, weapon in enumerate(sheet_of(character).weapons)
        for ranged, distance in ((False, weapon.reach), (True, weapon.range))
        if distance and weapon.count
    ]
    arms += [arm._replace(other=True) for arm in arms if _has_a_choice(arm.weapon)]
    arms = [_with_other_bonus(arm) if arm.other else arm for arm in arms]
    arms.sort(key=lambda arm: (arm.ranged, not arm.ready))
    return [*arms, Arm(_NO_SLOT, UNARMED, ranged=False)]


def _has_a_choice(weapon: Weapon) -> bool:
    return bool(weapon.other_dice) and not clause_of(weapon.clauses, Says.BLOODIED)


def _with_other_bonus(arm: Arm) -> Arm:
    clause = clause_of(arm.weapon.clauses, Says.OTHER_BONUS)
    return arm._replace(weapon=arm.weapon.but(bonus=clause.amount)) if clause else arm


def arm_of(character: Character, key: str) -> Arm:
    for arm in arms_of(character):
        if arm.key == key:
            return arm
    raise Gone(key)


def ready_melee_arms(character: Character) -> list[Arm]:
    """What it can strike with when there is no time to draw."""
    return [arm for arm in arms_of(character) if arm.ready and not arm.ranged]


@derived
def reach_of(character: Character) -> int:
    return max(arm.farthest for arm in ready_melee_arms(character))


def grips(character: Character) -> list[str]:
    """Those whom its hands are holding."""
    statuses = stance_of(character).statuses
    return [each.about for each in statuses if each.kind == GRIPPING and each.about]


def spare_hands(character: Character) -> int:
    """Counting those that hold a weapon, which can be put away."""
    sheet = sheet_of(character)
    full = bool(sheet.shield) + sum(item.hands for item in sheet.items) + len(grips(character))
    return max(_HANDS - full, 0)


def hands_on(sheet: Creature, weapon: Weapon) -> int:
    """A versatile weapon is held in both hands when the other is free."""
    if Property.TWO_HANDED in weapon.properties:
        return 2
    paired = weapon.in_hand and sum(each.in_hand for each in sheet.weapons) > 1
    other_hand_full = paired or sheet.shield or any(item.hands for item in sheet.items)
    return 2 if weapon.versatile and not other_hand_full else 1


def bonus(label: Label, amount: int, rule: str) -> list[Modifier]:
    """Nothing for 0, which would only lengthen the log."""
    return [Modifier(label, f"{amount:+}", rule)] if amount else []


def attack_bonuses(sheet: Creature, weapon: Weapon) -> list[Modifier]:
    if weapon.bonus is not None:
        return [*bonus(field_label("bonus"), weapon.bonus, "FE-4"), *_notches(weapon)]
    ability = ability_for(sheet, weapon)
    return [
        *bonus(ability.label, sheet.modifier(ability), "FE-4"),
        *bonus(field_label("proficiency"), sheet.proficiency * weapon.proficient, "FE-4"),
        *_style(sheet, "archery", not weapon.reach),
        *bonus(field_label("enhancement"), weapon.enhancement, "FE-4"),
        *_notches(weapon),
    ]


def damage_bonuses(sheet: Creature, weapon: Weapon, *, off_hand: bool = False) -> list[Modifier]:
    if weapon.printed:
        return _notches(weapon)
    ability = ability_for(sheet, weapon)
    modifier = min(sheet.modifier(ability), 0) if off_hand else sheet.modifier(ability)
    return [
        *bonus(ability.label, modifier, "FE-4"),
        *_style(sheet, "dueling", _is_held_alone(sheet, weapon) and not off_hand),
        *bonus(field_label("enhancement"), weapon.enhancement, "FE-4"),
        *_notches(weapon),
    ]


def damage_of(sheet: Creature, arm: Arm) -> tuple[Damage, ...]:
    weapon = arm.weapon
    in_two_hands = weapon.versatile if weapon.versatile and hands_on(sheet, weapon) == 2 else ""
    dice = weapon.ranged_dice if arm.ranged else in_two_hands
    is_bloodied = 2 * sheet.hit_points_left <= sheet.most_hit_points
    if arm.other or (is_bloodied and clause_of(weapon.clauses, Says.BLOODIED)):
        dice = weapon.other_dice
    if weapon.damage and dice:
        return (weapon.damage[0].but(dice=dice), *weapon.damage[1:])
    return weapon.damage


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum(int(modifier.amount) for modifier in modifiers)


def uses_strength(swing: Swing) -> bool:
    sheet = sheet_of(swing.attacker)
    return swing.arm is not None and ability_for(sheet, swing.arm.weapon) is Ability.STRENGTH


def ability_for(sheet: Creature, weapon: Weapon) -> Ability:
    if Property.FINESSE in weapon.properties:
        return max(Ability.STRENGTH, Ability.DEXTERITY, key=sheet.score)
    return Ability.STRENGTH if weapon.reach else Ability.DEXTERITY


def _style(sheet: Creature, style: str, suits: bool) -> list[Modifier]:
    return bonus(catalogued(style), 2, "FE-34") if suits and style in sheet.features else []


def _is_held_alone(sheet: Creature, weapon: Weapon) -> bool:
    """A melee weapon in one hand, with none in the other."""
    if "dueling" not in sheet.features or weapon.natural or not weapon.reach:
        return False
    return hands_on(sheet, weapon) == 1 and sum(each.in_hand for each in sheet.weapons) <= 1


def _notches(weapon: Weapon) -> list[Modifier]:
    return bonus(field_label("notches"), -weapon.notches, "FE-18")
