"""A stated armour class, taken apart so that an option can remove one part (FE-4)."""

from collections.abc import Sequence

from tirada_domain.rules.fifth.importing.shapes import ArmourClass

_UNARMOURED = 10
_SHIELD = 2
_MEDIUM, _HEAVY = 2, 0
_SUITS: dict[str, tuple[int, int | None]] = {
    "padded": (1, None),
    "leather": (1, None),
    "studded leather": (2, None),
    "hide": (2, _MEDIUM),
    "chain shirt": (3, _MEDIUM),
    "scale mail": (4, _MEDIUM),
    "breastplate": (4, _MEDIUM),
    "half plate": (5, _MEDIUM),
    "ring mail": (4, _HEAVY),
    "chain mail": (6, _HEAVY),
    "splint": (7, _HEAVY),
    "plate": (8, _HEAVY),
}
"""Each one's bonus, and the most that Dexterity may add to it."""


def usual(entries: Sequence[ArmourClass]) -> list[ArmourClass]:
    """Those that need no spell or condition. A shield may come in one of its own."""
    return [each for each in entries if not each.spell and not each.condition] or [*entries[:1]]


def armour_values(entries: Sequence[ArmourClass], dexterity: int) -> dict[str, int | None]:
    """What no suit, shield or Dexterity accounts for is natural armour, or else `armour_other`."""
    always = usual(entries)
    worn = [each.name.lower().removesuffix(" armor") for entry in always for each in entry.armor]
    suit = next((_SUITS[name] for name in worn if name in _SUITS), None)
    bonus, cap = suit or (0, None)
    shield = _SHIELD if "shield" in worn else 0
    total = max((entry.value for entry in always), default=_UNARMOURED)
    rest = total - _UNARMOURED - bonus - shield - agility(dexterity, cap)
    is_armour = not suit and rest > 0 and any(entry.type != "dex" for entry in always)
    return {
        "armour_bonus": rest if is_armour else bonus,
        "dexterity_cap": cap,
        "shield": shield,
        "armour_other": 0 if is_armour else rest,
    }


def agility(dexterity: int, cap: int | None) -> int:
    modifier = (dexterity - 10) // 2
    return modifier if cap is None else min(modifier, cap) if cap else 0
