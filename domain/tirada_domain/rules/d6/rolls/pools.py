"""A pool of dice as the sum of named parts, so that previews and the log can say why."""

from collections.abc import Iterator
from operator import attrgetter

from tirada_domain.kit import (
    Character,
    Label,
    Modifier,
    Phrase,
    Record,
    Refusal,
    parse,
    phrase,
)
from tirada_domain.rules.d6.rolls.kinds import Use
from tirada_domain.rules.d6.sheets.codes import Code, refuse_a_formula
from tirada_domain.rules.d6.sheets.gear import Weapon
from tirada_domain.rules.d6.sheets.health import Wound
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.sheets.skills import Attribute, parts_of, skill_label
from tirada_domain.rules.d6.state.fight import this_round

# So that a pool with all of a character's modifiers is still a formula that can be rolled.
_MOST_EXTRA_DICE = 20
_LONGEST_EXTRA = 40

_FORCE = phrase("d6.part.force")
_PIPS = attrgetter("code.pips")


class Part(Record, omit_defaults=True):
    label: Label
    code: Code
    rule: str = ""
    ruling: str | None = None


class Pool(Record, omit_defaults=True):
    parts: tuple[Part, ...]
    """The first is the base, which is named even if it is nothing."""
    extras: tuple[Modifier, ...] = ()
    """The GM's modifiers that are added to the total, not being dice of the pool."""
    kinds: tuple[str, ...] = ()

    @property
    def code(self) -> Code:
        return Code(max(sum(map(_PIPS, self.parts)), 0))

    def plus(self, *parts: Part) -> "Pool":
        added = tuple(filter(_PIPS, parts))
        return Pool(self.parts + added, self.extras, self.kinds) if added else self

    def with_the_force(self) -> "Pool":
        """For a pool that may have been made up before a Force point was spent."""
        if any(part.label == _FORCE for part in self.parts):
            return self
        return self.plus(Part(_FORCE, self.parts[0].code, "D6-9"))

    def ruled_for(self, character: Character, *kinds: str) -> "Pool":
        """With the GM's modifiers, and the effects on a roll of those kinds."""
        pool = Pool(self.parts, self.extras, kinds)
        for modifier in character.modifiers(*kinds):
            if (code := Code.read(modifier.amount)) is None:
                pool = pool.but(extras=(*pool.extras, modifier))
            else:
                part = Part(modifier.label, code, ruling=modifier.ruling)
                pool = pool.but(parts=(*pool.parts, part))
        return pool

    def reasons(self) -> list[Modifier]:
        base, *others = self.parts
        reasons = [Modifier(base.label, str(base.code), base.rule)]
        for part in others:
            reasons.append(Modifier(part.label, part.code.signed, part.rule, ruling=part.ruling))
        return reasons

    def explained(self) -> Phrase:
        """Such as "5D+2 blaster, −1D wounded = 4D+2"."""
        terms = [term(each.amount, each.label) for each in self.reasons()]
        pool = phrase("d6.pool", parts=terms, code=str(self.code)) if terms[1:] else terms[0]
        if not self.extras:
            return pool
        extras = [term(each.amount, each.label) for each in self.extras]
        return phrase("d6.pool.and", pool=pool, extras=extras)


def term(amount: str, label: Label) -> Phrase:
    return phrase("d6.term", amount=amount, label=label)


def pool_of(label: Label, code: Code, rule: str = "") -> Pool:
    return Pool((Part(label, code, rule),))


def read_amount(typed: str) -> str:
    """A die code joins the pool. Anything else, such as +2, is added to the total."""
    if (code := Code.read(typed)) is not None:
        refuse_a_formula(typed, code, phrase("field.amount"))
        return code.signed
    formula = parse(typed)
    if formula.dice_count > _MOST_EXTRA_DICE or len(formula.canonical) > _LONGEST_EXTRA:
        raise Refusal(phrase("d6.form.modifier", dice=_MOST_EXTRA_DICE, length=_LONGEST_EXTRA))
    return formula.canonical


def skill_pool(
    character: Character, name: str, *parts: Part, force: bool = False, kind: Use = Use.CHECK
) -> Pool:
    """`force` is for a Force point that is about to be spent, or is spent outside a fight."""
    sheet = person(character)
    pool = own_pool(character, name, force=force).plus(*parts, *_penalties(sheet, name))
    kinds = dict.fromkeys((kind, name, parts_of(name)[0], sheet.skill(name).attribute))
    return pool.ruled_for(character, *kinds)


def own_pool(character: Character, name: str, *, force: bool = False) -> Pool:
    """The code on the sheet, doubled by a Force point (D6-9)."""
    skill = person(character).skill(name)
    pool = Pool((Part(skill_label(skill.name), skill.code),))
    is_doubled = force or this_round(character).force
    return pool.plus(Part(_FORCE, skill.code, "D6-9")) if is_doubled else pool


def strength_pool(character: Character, *, hindered: bool = True, force: bool = False) -> Pool:
    """For damage or a soak. Penalties stop at nothing, to spare weapon and armour dice (D6-30)."""
    pool = own_pool(character, Attribute.STRENGTH, force=force)
    for part in _penalties(person(character), Attribute.STRENGTH) if hindered else ():
        pool = pool.plus(part.but(code=max(part.code, -pool.code)))
    return pool


def blow_pool(character: Character, weapon: Weapon, rule: str = "", *, force: bool) -> Pool:
    """The damage of a weapon that is swung or thrown."""
    if weapon.flat:
        return pool_of(weapon.label, weapon.damage, "D6-45")
    return strength_pool(character, force=force).plus(Part(weapon.label, weapon.damage, rule))


def _penalties(sheet: Person, name: str) -> Iterator[Part]:
    if sheet.armour.penalty and sheet.skill(name).attribute is Attribute.DEXTERITY:
        yield Part(sheet.armour.label, -sheet.armour.penalty, "D6-34")
    if sheet.health.wound is not Wound.HEALTHY:
        yield Part(sheet.health.wound.label, -sheet.health.wound_penalty, "D6-30")
    if sheet.health.stuns:
        yield Part(phrase("d6.part.stunned"), -sheet.health.stun_penalty, "D6-29")
