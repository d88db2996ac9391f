"""The least and the most that part of a formula can come to, without throwing it."""

from collections.abc import Sequence
from typing import NamedTuple

from tirada_domain.dice.formula import (
    Dice,
    Factor,
    Formula,
    Group,
    Labelled,
    Negation,
    Node,
    Number,
    Product,
    Selection,
    Sum,
)
from tirada_domain.dice.limits import MOST_EXPLOSIONS


class Bounds(NamedTuple):
    least: int
    most: int


def highest_total(formula: Formula) -> int:
    return bounds(Sum(formula.terms)).most


def bounds(node: Node) -> Bounds:
    """No throw falls outside these. Not every number between them need be possible."""
    match node:
        case Number(value):
            return Bounds(value, value)
        case Dice():
            return _of_dice(node)
        case Group(members, selection):
            lows, highs = zip(*map(bounds, members), strict=True)
            return Bounds(_selected(selection, lows), _selected(selection, highs))
        case Labelled(operand):
            return bounds(operand)
        case Negation(operand):
            least, most = bounds(operand)
            return Bounds(-most, -least)
        case Product(first, factors):
            return _of_product(first, factors)
        case Sum(terms):
            parts = [bounds(term) for term in terms]
            return Bounds(sum(part.least for part in parts), sum(part.most for part in parts))


def _of_dice(dice: Dice) -> Bounds:
    fewest = dice.count
    most = dice.count + MOST_EXPLOSIONS if dice.explodes else dice.count
    if dice.selection:
        fewest, most = dice.selection.kept(fewest), dice.selection.kept(most)
    if dice.success:
        return Bounds(0, most)
    return Bounds(fewest * dice.worth(1), most * dice.worth(dice.sides))


def _selected(selection: Selection, values: Sequence[int]) -> int:
    return sum(values) - sum(values[place] for place in selection.dropped(values))


def _of_product(first: Node, factors: tuple[Factor, ...]) -> Bounds:
    # No divisor spans zero, so the extremes are at the corners.
    so_far = bounds(first)
    for factor in factors:
        operands = bounds(factor.operand)
        corners = [factor.applied_to(value, operand) for value in so_far for operand in operands]
        so_far = Bounds(min(corners), max(corners))
    return so_far
