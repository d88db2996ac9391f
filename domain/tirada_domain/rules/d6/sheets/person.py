"""A character's sheet, and its form."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

from tirada_domain.kit import (
    Character,
    Choice,
    Field,
    Gone,
    Number,
    Option,
    Refusal,
    Rows,
    Sheet,
    Text,
    Toggle,
    Values,
    derived,
    phrase,
)
from tirada_domain.rules.d6.sheets import gear_form
from tirada_domain.rules.d6.sheets.codes import NOTHING, Code, CodeField, code_in
from tirada_domain.rules.d6.sheets.forms import choice_of, label, rows_in
from tirada_domain.rules.d6.sheets.gear import Armour, Kind, Weapon
from tirada_domain.rules.d6.sheets.health import Health, Wound
from tirada_domain.rules.d6.sheets.skills import (
    ATTRIBUTE_OF,
    ATTRIBUTES,
    COMMON_SKILLS,
    FORCE_SKILLS,
    SKILLS_UNDER,
    Attribute,
    Skill,
    covers,
    parts_of,
    skill_label,
    skill_name,
)

MOST_POINTS = 999
MOST_STUNS = 99
MOST_ROUNDS = 9999


class Person(Sheet, tag="d6.character/1"):
    attributes: dict[Attribute, Code]
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: Armour = Armour()
    character_points: int = 0
    force_points: int = 0
    dark_side_points: int = 0
    medpacs: int = 0
    wild_die: bool = True
    """Their habit, for when they don't say."""
    health: Health = Health()
    type: str = ""
    move: int = 10
    """Kept for the record: the board goes by Dexterity (D6-14)."""
    equipment: str = ""
    notes: str = ""

    @property
    def strength(self) -> Code:
        return self.attributes[Attribute.STRENGTH]

    @cached_property
    def is_awake(self) -> bool:
        return self.health.leaves_awake(self.strength)

    @derived
    def skill(self, name: str) -> Skill:
        """One that isn't listed rolls its attribute, and an unknown one Dexterity."""
        for skill in self.skills:
            if skill.name.casefold() == name.casefold():
                return skill
        if name in (Attribute.FORCE, *FORCE_SKILLS):
            return Skill(name, Attribute.FORCE, NOTHING)
        attribute = ATTRIBUTE_OF.get(name, Attribute.DEXTERITY)
        return Skill(name, attribute, self.attributes[attribute])

    @derived
    def specialised(self, name: str, *things: str) -> str:
        """The skill, or a better specialisation of it that names one of the things (D6-44)."""
        best = self.skill(name)
        for skill in self.skills:
            parent, speciality = parts_of(skill.name)
            applies = speciality and parent == name and any(covers(speciality, it) for it in things)
            if applies and skill.code > best.code:
                best = skill
        return best.name if parts_of(best.name)[1] else name

    def skill_with(self, weapon: Weapon) -> str:
        return self.specialised(weapon.rolled_with, *weapon.known_as)

    @derived
    def weapons_of(self, *kinds: Kind) -> dict[int, Weapon]:
        """By their place on the sheet."""
        return {place: each for place, each in enumerate(self.weapons) if each.kind in kinds}

    @classmethod
    def fields(cls, options: object) -> Sequence[Field]:
        return _FORM

    @classmethod
    def from_form(cls, values: Values) -> Self:
        health = Health().but(**{name: values[name] for name in Health.__struct_fields__})
        return cls(
            attributes={each: code_in(values[each]) for each in sorted(ATTRIBUTES)},
            skills=_skills_in(values),
            weapons=gear_form.weapons_in(values),
            armour=gear_form.armour_in(values),
            health=health.but(wound=Wound(health.wound)),
        ).but(**{name: values[name] for name in _PLAIN})

    def to_form(self) -> Values:
        return {
            **{name: getattr(self, name) for name in _PLAIN},
            **{name: getattr(self.health, name) for name in Health.__struct_fields__},
            **{attribute.value: str(code) for attribute, code in self.attributes.items()},
            **{each.name: str(each.code) for each in self.skills if each.name in COMMON_SKILLS},
            "other_skills": [
                {"name": each.name, "attribute": each.attribute.value, "code": str(each.code)}
                for each in self.skills
                if each.name not in COMMON_SKILLS
            ],
            "weapons": [gear_form.weapon_row(weapon) for weapon in self.weapons],
            "armour": gear_form.armour_group(self.armour),
        }


def person(character: Character) -> Person:
    """A question can outlast their move to an encounter under other rules."""
    if not isinstance(character.sheet, Person):
        raise Gone(character.id)
    return character.sheet


def _skills_in(values: Values) -> tuple[Skill, ...]:
    skills = {
        name: Skill(name, attribute, code_in(values[name]))
        for name, attribute in COMMON_SKILLS.items()
        if values[name]
    }
    for place, row in enumerate(rows_in(values["other_skills"])):
        name = skill_name(str(row["name"]))
        if name.casefold() in skills or name in ATTRIBUTES:
            reason = phrase("d6.form.skill_twice", skill=skill_label(name))
            raise Refusal(reason, field=f"other_skills.{place}.name")
        attribute = COMMON_SKILLS.get(name) or Attribute(str(row["attribute"]))
        if attribute is Attribute.FORCE and name.casefold() in FORCE_SKILLS:
            name = name.casefold()
        skills[name.casefold()] = Skill(name, attribute, code_in(row["code"]))
    return tuple(skills.values())


_PLAIN = (
    "type",
    "character_points",
    "force_points",
    "dark_side_points",
    "medpacs",
    "wild_die",
    "move",
    "equipment",
    "notes",
)
_EVERYDAY_SKILLS = ("blaster", "dodge")


def _code_fields() -> Iterator[Field]:
    for attribute, skills in SKILLS_UNDER.items():
        yield CodeField(attribute.value, skill_label(attribute), "2D")
        for name in skills:
            rare = name not in _EVERYDAY_SKILLS
            yield CodeField(name, skill_label(name), optional=True, advanced=rare)


_OTHER_SKILLS = Rows(
    "other_skills",
    label("other_skills"),
    (
        Text("name", phrase("field.name"), 40),
        Choice(
            "attribute",
            label("attribute"),
            tuple(Option(each.value, skill_label(each)) for each in Attribute),
        ),
        CodeField("code", label("code"), "3D"),
    ),
    most=60,
    hint=label("other_skills.hint"),
    advanced=True,
)
_FORM = (
    Text("type", label("template"), 60, optional=True, advanced=True),
    *_code_fields(),
    _OTHER_SKILLS,
    Number("character_points", label("character_points"), 0, MOST_POINTS, 0),
    Number("force_points", label("force_points"), 0, MOST_POINTS, 0),
    Number("dark_side_points", label("dark_side_points"), 0, MOST_POINTS, 0, advanced=True),
    Number("move", label("move"), 0, 999, 10, advanced=True),
    gear_form.WEAPON_ROWS,
    gear_form.ARMOUR_GROUP,
    Number("medpacs", label("medpacs"), 0, 99, 0),
    Text("equipment", label("equipment"), 2000, optional=True, multiline=True),
    Text("notes", label("notes"), 4000, optional=True, multiline=True, advanced=True),
    Toggle("wild_die", label("wild_die"), default=True, advanced=True),
    choice_of("wound", Wound).but(advanced=True),
    Number("stuns", label("stuns"), 0, MOST_STUNS, 0, advanced=True),
    Number("out_for", label("out_for"), 0, MOST_ROUNDS, 0, advanced=True),
    Number("dying_for", label("dying_for"), 0, MOST_ROUNDS, 0, advanced=True),
    Toggle("prone", label("prone"), advanced=True),
)
