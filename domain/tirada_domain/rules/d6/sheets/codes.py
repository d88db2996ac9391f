"""Die codes such as 5D+2, in which three pips make a die (D6-1)."""

import re
from functools import lru_cache
from typing import Self

from tirada_domain.kit import DiceCode, Label, Record, Refusal, Values, phrase

_PIPS_IN_A_DIE = 3
_MOST_DICE = 50
_CODE = re.compile(r"(?P<sign>[-+]?)(?P<dice>[0-9]{1,3})[dдк]6?(?:\+(?P<pips>[0-9]{1,2}))?")
_FORMULA_WITH_A_BONUS = re.compile(r"[dдк]6\+0?(?:[3-9]|[1-9][0-9])$")
"""Whoever writes `2d6+3` means two dice, and not the three that its pips would make."""
_PIPS_ALONE = re.compile(r"\+?[012]")
_DASHES = str.maketrans("−–—‐‑", "-----")


class Code(Record, array_like=True, order=True):
    pips: int = 0

    @classmethod
    def of(cls, dice: int, pips: int = 0) -> Self:
        return cls(dice * _PIPS_IN_A_DIE + pips)

    @classmethod
    @lru_cache(maxsize=256)
    def read(cls, text: str) -> Self | None:
        """None unless it is written with a D, as in `4D`, `3d + 1` or `-1D`."""
        match = _CODE.fullmatch(squeezed(text).lower())
        if match is None or int(match["dice"]) > _MOST_DICE:
            return None
        code = cls.of(int(match["dice"]), int(match["pips"] or 0))
        return cls(-code.pips) if match["sign"] == "-" else code

    @property
    def dice(self) -> int:
        return max(self.pips, 0) // _PIPS_IN_A_DIE

    @property
    def formula(self) -> str:
        """Less than a die can't be rolled, and totals 0."""
        dice, pips = divmod(self.pips, _PIPS_IN_A_DIE)
        if dice < 1:
            return "0"
        return f"{dice}d6+{pips}" if pips else f"{dice}d6"

    @property
    def signed(self) -> str:
        return _signed(self.pips)

    def __str__(self) -> str:
        return _signed(self.pips) if self.pips < 0 else _unsigned(self.pips)

    def __add__(self, other: "Code") -> "Code":
        return Code(self.pips + other.pips)

    def __sub__(self, other: "Code") -> "Code":
        return Code(self.pips - other.pips)

    def __neg__(self) -> "Code":
        return Code(-self.pips)

    def __bool__(self) -> bool:
        return self.pips != 0

    def less(self, loss: "Code") -> "Code":
        """What a loss leaves, which is never below nothing."""
        return Code(max(self.pips - loss.pips, 0))


@lru_cache(maxsize=256)
def _unsigned(all_pips: int) -> str:
    dice, pips = divmod(all_pips, _PIPS_IN_A_DIE)
    if not pips:
        return f"{dice}D"
    return f"{dice}D+{pips}" if dice else f"+{pips}"


@lru_cache(maxsize=256)
def _signed(pips: int) -> str:
    return ("−" if pips < 0 else "+") + _unsigned(abs(pips)).removeprefix("+")


NOTHING = Code()
ONE_DIE = Code.of(1)
LARGEST = Code.of(_MOST_DICE)


class CodeField(DiceCode, tag="dice"):
    """Takes only die codes. An optional one is a bonus, which may be bare pips or empty."""

    def read(self, given: object, earlier: Values) -> str:
        text = super().read(given, earlier)
        code = Code.read(text)
        if code is not None:
            refuse_a_formula(text, code, self.label)
        if code is not None and code >= NOTHING:
            return str(code)
        if self.optional and (not text or _PIPS_ALONE.fullmatch(squeezed(text))):
            return text and str(Code(int(squeezed(text))))
        raise Refusal(phrase("d6.form.not_a_code", field=self.label, text=text))


def refuse_a_formula(text: str, code: Code, field: Label) -> None:
    if _FORMULA_WITH_A_BONUS.search(squeezed(text).lower()):
        raise Refusal(phrase("d6.form.formula_for_code", field=field, text=text, code=str(code)))


def code_in(value: object) -> Code:
    """The code in a value that a `CodeField` has checked."""
    code = Code.read(str(value))
    return Code(int(str(value or 0))) if code is None else code


def as_text(code: Code) -> str:
    """For an optional `CodeField`."""
    return str(code) if code else ""


def squeezed(text: str) -> str:
    return "".join(text.split()).translate(_DASHES)
