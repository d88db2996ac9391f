"""A dice formula as a tree, each node of which writes itself in the canonical form.

Parentheses and plus signs leave no node behind, so formulas that differ only in those are equal.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Literal

from tirada_domain.records import Record


class Number(Record):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class Reroll(Record):
    """The faces on which a die is thrown again, once."""

    face: int
    or_lower: bool = False

    def covers(self, face: int) -> bool:
        return face <= self.face if self.or_lower else face == self.face

    def __str__(self) -> str:
        return f"ro<={self.face}" if self.or_lower else f"ro{self.face}"


class Pick(StrEnum):
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


class Selection(Record):
    """Which of a term's dice count, or which of a group's members."""

    pick: Pick
    count: int

    def kept(self, thrown: int) -> int:
        keeps = self.pick in (Pick.KEEP_HIGHEST, Pick.KEEP_LOWEST)
        return self.count if keeps else thrown - self.count

    def dropped(self, values: Sequence[int]) -> list[int]:
        """The places of those that don't count. Among equals, the earlier is kept."""
        prefers_high = self.pick in (Pick.KEEP_HIGHEST, Pick.DROP_LOWEST)
        best_first = sorted(range(len(values)), key=values.__getitem__, reverse=prefers_high)
        return best_first[self.kept(len(values)) :]

    def __str__(self) -> str:
        return f"{self.pick}{self.count}"


class Comparison(Record):
    """What makes a die a success."""

    sign: Literal["<=", ">=", "="]
    target: int

    def is_met(self, value: int) -> bool:
        if self.sign == "=":
            return value == self.target
        return value <= self.target if self.sign == "<=" else value >= self.target

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"


class Dice(Record):
    count: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    selection: Selection | None = None
    least: int | None = None
    most: int | None = None
    success: Comparison | None = None
    """With one, the term comes to the number of dice that meet it."""
    fudge: bool = False

    def worth(self, face: int) -> int:
        """What a die that shows this face counts as."""
        if self.fudge:
            return face - 2
        return min(max(face, self.least or 1), self.most or self.sides)

    def __str__(self) -> str:
        options = (
            self.reroll,
            self.explodes and "!",
            self.least and f"min{self.least}",
            self.most and f"max{self.most}",
            self.selection,
            self.success and f"cs{self.success}",
        )
        sides = "F" if self.fudge else self.sides
        return f"{self.count}d{sides}" + "".join(str(each) for each in options if each)


class Group(Record):
    """Totals of which only some count, such as the better of two."""

    members: tuple["Node", ...]
    selection: Selection

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self.selection}"


class Labelled(Record):
    operand: "Node"
    label: str

    def __str__(self) -> str:
        return f"{_enclosed(self.operand, Sum, Product, Negation, Labelled)}[{self.label}]"


class Negation(Record):
    operand: "Node"

    def __str__(self) -> str:
        return f"-{_enclosed(self.operand, Sum, Product)}"


class Factor(Record):
    """One step of a product: multiply by the operand, or divide by it and round down."""

    operand: "Node"
    divides: bool = False

    def applied_to(self, value: int, operand: int) -> int:
        return value // operand if self.divides else value * operand

    def __str__(self) -> str:
        operator = "/" if self.divides else "*"
        return operator + _enclosed(self.operand, Sum, Product, Negation)


class Product(Record):
    first: "Node"
    factors: tuple[Factor, ...]

    def __str__(self) -> str:
        return _enclosed(self.first, Sum, Negation) + "".join(map(str, self.factors))


class Sum(Record):
    """Terms to add up. One that is subtracted is a `Negation`."""

    terms: tuple["Node", ...]

    def __str__(self) -> str:
        first, *others = self.terms
        return _enclosed(first, Sum) + "".join(map(_signed, others))


Node = Number | Dice | Group | Labelled | Negation | Product | Sum


class Formula(Record):
    terms: tuple[Node, ...]
    """The outermost terms. A parenthesised group or a product is one term."""
    canonical: str
    """The one spelling of these terms, which parses back to them. It has no comment."""
    comment: str = ""

    @property
    def target(self) -> Comparison | None:
        """What it must meet, if it is one plain die against a target and nothing more."""
        match self.terms:
            case (Dice() as die,) if die == Dice(1, die.sides, success=die.success):
                return die.success if die.success and die.success.sign != "=" else None
        return None

    @property
    def shown(self) -> str:
        """As a roll shows it. `1d100<=55` goes without its `cs`, so nothing may be added to it."""
        text = self.canonical
        return text.replace("cs", "") if "cs" in text and self.target else text

    @property
    def dice_count(self) -> int:
        """How many dice are thrown before any re-roll or explosion."""
        return sum(dice.count for term in self.terms for dice in dice_in(term))


def dice_in(node: Node) -> Iterator[Dice]:
    """Every dice term under a node, in the order thrown."""
    match node:
        case Dice():
            yield node
        case Labelled(operand) | Negation(operand):
            yield from dice_in(operand)
        case Product(first, factors):
            yield from dice_in(first)
            for factor in factors:
                yield from dice_in(factor.operand)
        case Sum(terms) | Group(terms):
            for term in terms:
                yield from dice_in(term)


def addends(node: Node) -> Iterator[Node]:
    """The parts that simply add up to a node, seen through labels and parentheses."""
    match node:
        case Labelled(operand):
            yield from addends(operand)
        case Sum(terms):
            for term in terms:
                yield from addends(term)
        case _:
            yield node


def _signed(term: Node) -> str:
    if isinstance(term, Negation):
        return f"-{_enclosed(term.operand, Sum)}"
    return f"+{_enclosed(term, Sum)}"


def _enclosed(node: Node, *looser: type[Node]) -> str:
    """A node's text, in parentheses if it is of a kind that binds more loosely than its place."""
    return f"({node})" if isinstance(node, looser) else str(node)
