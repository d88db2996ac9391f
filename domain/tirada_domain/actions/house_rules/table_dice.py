"""Fitting a pasted table to its dice, so that every result has exactly one row."""

from collections.abc import Sequence
from typing import NamedTuple

from tirada_domain.dice.bounds import bounds
from tirada_domain.dice.formula import Sum
from tirada_domain.dice.notation import parse
from tirada_domain.importing.roll_tables import Line, Reading, readings
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.state.house_rules import TableRow, span

_MOST_DICE = 20
_LONGEST_DICE = 40
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_D66 = "1d6*10+1d6"
_FAULTS_NAMED = 5


class FittedTable(NamedTuple):
    dice: str
    rows: tuple[TableRow, ...]
    remarks: Sequence[Phrase]
    """On the lines that are no rows."""


def read_table(text: str, dice: str) -> FittedTable:
    """With no `dice`, they are those that a heading names or the numbers imply."""
    fitted, refusals = [], []
    for reading in readings(text):
        try:
            fitted.append((reading, _fitted(reading, dice)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not fitted:
        raise refusals[0]
    (first, table), (second, other) = fitted[0], fitted[-1]
    if table.dice != other.dice:
        line = next(a.number for a, b in zip(first.rows, second.rows, strict=False) if a != b)
        raise Refusal(phrase("roll_table.ambiguous", line=line, one=table.dice, other=other.dice))
    return table


def _fitted(reading: Reading, typed: str) -> FittedTable:
    for row in reading.rows:
        if row.high < row.low or not row.text:
            key = "roll_table.backwards" if row.text else "roll_table.empty_row"
            raise Refusal(phrase(key, line=row.number))
    rows = sorted(reading.rows, key=lambda row: row.low)
    named = typed or reading.dice_named
    is_d66 = named in ("", "d66", "1d66", _D66) and _looks_like_d66(rows)
    dice = _D66 if is_d66 else _checked(named) if named else None
    if dice:
        rows = _stretched(rows, dice)
    if faults := _faults(rows, dice)[:_FAULTS_NAMED]:
        raise Refusal(phrase("roll_table.faults", faults=faults))
    kept = tuple(TableRow(row.low, row.high, " ".join(row.text.split())) for row in rows)
    return FittedTable(dice or _implied(rows), kept, reading.remarks)


def _checked(typed: str) -> str:
    formula = parse(typed)
    if not 0 < formula.dice_count <= _MOST_DICE or len(formula.canonical) > _LONGEST_DICE:
        reason = phrase("house_rule.bad_dice", dice=_MOST_DICE, length=_LONGEST_DICE)
        raise Refusal(reason, Code.TOO_LARGE)
    return formula.canonical


def _reach(dice: str) -> tuple[int, int]:
    least, most = bounds(Sum(parse(dice).terms))
    if max(-least, most) > 999_999:
        raise Refusal(phrase("roll_table.huge_dice", dice=dice), Code.TOO_LARGE)
    return least, most


def _looks_like_d66(rows: Sequence[Line]) -> bool:
    digits = (digit for row in rows for digit in f"{row.low}{row.high}")
    return (rows[0].low, rows[-1].high) == (11, 66) and set("123456").issuperset(digits)


def _stretched(rows: Sequence[Line], dice: str) -> list[Line]:
    """A row such as "19+" takes all that the dice can reach."""
    (least, most), (first, *between, last) = _reach(dice), rows
    if first.open_below:
        first = first._replace(low=min(first.low, least))
    if last.open_above:
        last = last._replace(high=max(last.high, most))
    return [first, *between, last]


def _faults(rows: Sequence[Line], dice: str | None) -> list[Phrase]:
    least, most = _reach(dice) if dice else (rows[0].low, rows[-1].high)
    before, faults = Line(0, "", high=least - 1), []
    for after in (*rows, Line(0, "", low=most + 1)):
        following = before.high + (5 if dice == _D66 and before.high % 10 == 6 else 1)
        if after.low > following:
            faults.append(phrase("roll_table.gap", numbers=span(following, after.low - 1)))
        elif after.low <= before.high and before.number and after.number:
            shared, lines = span(after.low, min(before.high, after.high)), (before, after)
            one, other = sorted(each.number for each in lines)
            faults.append(phrase("roll_table.overlap", numbers=shared, one=one, other=other))
        if after.high > before.high or not before.number:
            before = after
    return faults


def _implied(rows: Sequence[Line]) -> str:
    low, high = rows[0].low, rows[-1].high
    if not (rows[0].open_below or rows[-1].open_above):
        if low == 1:
            return f"1d{high}"
        if low == 0:
            return f"1d{high + 1}-1"
        if 1 < low <= _MOST_DICE and high / low in _USUAL_SIDES:
            return f"{low}d{high // low}"
    raise Refusal(phrase("roll_table.which_dice", numbers=span(low, high)))
