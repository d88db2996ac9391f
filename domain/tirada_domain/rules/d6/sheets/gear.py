"""Weapons and armour, with their ranges (D6-17)."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import Self

from tirada_domain.kit import Label, Phrase, Record, Refusal, Term, Text, Values, phrase
from tirada_domain.rules.d6.sheets.codes import NOTHING, Code, squeezed
from tirada_domain.rules.d6.sheets.names import WEAPON_NAMES

HANDS = 2
_RANGES = re.compile(r"(?:([0-9]{1,4})-)?([0-9]{1,5})/([0-9]{1,5})/([0-9]{1,5})")


class Range(Term, words="d6.range"):
    POINT_BLANK = "point_blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def difficulty(self) -> int:
        return _RANGE_DIFFICULTIES[self]


_RANGE_DIFFICULTIES = {Range.POINT_BLANK: 5, Range.SHORT: 10, Range.MEDIUM: 15, Range.LONG: 20}
_BANDS = (*Range, None)


class Ranges(Record, array_like=True):
    """Where short range begins, and where short, medium and long range end."""

    least: int
    short: int
    medium: int
    long: int

    @classmethod
    def read(cls, text: str) -> Self | None:
        match = _RANGES.fullmatch(squeezed(text))
        limits = [int(limit or 0) for limit in match.groups()] if match else []
        return cls(*limits) if limits and limits == sorted(limits) else None

    def at(self, distance: int) -> Range | None:
        """None beyond long range."""
        return _BANDS[bisect_left((self.least - 1, self.short, self.medium, self.long), distance)]

    def __str__(self) -> str:
        return f"{self.least}-{self.short}/{self.medium}/{self.long}"


class RangesField(Text, tag="text"):
    def read(self, given: object, earlier: Values) -> str:
        text = super().read(given, earlier)
        if Ranges.read(text) is None:
            raise Refusal(phrase("d6.form.not_ranges", field=self.label, text=text))
        return text


class Kind(Term, words="d6.kind"):
    RANGED = "ranged"
    MELEE = "melee"
    THROWN = "thrown"
    GRENADE = "grenade"
    SHIELD = "shield"
    """Anything that is held only to parry with (D6-26)."""


class Stun(Term, words="d6.stun"):
    NEVER = "never"
    SETTING = "setting"
    ALWAYS = "always"


class Band(Record, array_like=True):
    """One ring of a blast."""

    radius: int
    damage: Code


_USUAL_SKILL = {
    Kind.RANGED: "blaster",
    Kind.MELEE: "melee_combat",
    Kind.THROWN: "thrown_weapons",
    Kind.GRENADE: "grenade",
    Kind.SHIELD: "melee_combat",
}
USUAL_RANGES = Ranges(3, 10, 30, 120)


class Weapon(Record, omit_defaults=True):
    kind: Kind
    damage: Code = NOTHING
    """Added to Strength, if the weapon is swung or thrown and isn't `flat`."""
    model: str | None = None
    """Its id in the catalogue. Any other weapon has a `name`."""
    name: str = ""
    ranges: Ranges = USUAL_RANGES
    difficulty: int = 10
    """Of hitting with it in melee."""
    blast: tuple[Band, ...] = ()
    energy: bool = False
    stun: Stun = Stun.NEVER
    hands: int = 1
    """Claws take none, and so are always ready."""
    skill: str = ""
    """Where it isn't the usual one for its kind."""
    capacity: int | None = None
    ammunition: int | None = None
    """Shots left, or how many are left to throw. None where nobody counts."""
    held: bool = False
    flat: bool = False
    """Its damage owes nothing to Strength, as a lightsaber's doesn't."""

    @property
    def known_as(self) -> tuple[str, ...]:
        """What a specialisation may name it by."""
        return (self.model, *WEAPON_NAMES.get(self.model, ())) if self.model else (self.name,)

    @property
    def is_a_lightsaber(self) -> bool:
        return self.kind is Kind.MELEE and self.skill.casefold().startswith("lightsaber")

    @property
    def label(self) -> Label:
        return _model_label("weapon", self.model) if self.model else self.name

    @property
    def rolled_with(self) -> str:
        return self.skill or _USUAL_SKILL[self.kind]

    @property
    def is_drawn_to_use(self) -> bool:
        return self.hands > 0 and self.kind not in (Kind.THROWN, Kind.GRENADE)

    @property
    def is_ready(self) -> bool:
        return self.held or not self.is_drawn_to_use


class Armour(Record, omit_defaults=True):
    physical: Code = NOTHING
    energy: Code = NOTHING
    penalty: Code = NOTHING
    """Taken from Dexterity and its skills."""
    model: str | None = None
    name: str = ""

    @property
    def label(self) -> Label:
        return _model_label("armour", self.model) if self.model else self.name or _PLAIN_ARMOUR


_PLAIN_ARMOUR = phrase("d6.field.armour")


@lru_cache(maxsize=256)
def _model_label(kind: str, model: str) -> Phrase:
    return phrase(f"d6.{kind}.{model}")
