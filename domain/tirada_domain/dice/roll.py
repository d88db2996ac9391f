"""A roll as the log keeps it: every face, and every reason."""

from enum import StrEnum
from functools import cached_property

import msgspec

from tirada_domain.dice.score import Die, Outcome
from tirada_domain.phrases import Label, Phrase
from tirada_domain.records import Exact, Record


class Origin(StrEnum):
    """Where a roll's faces came from."""

    OPEN = "open"
    SEALED = "sealed"
    """From the lane whose seed is shown only to those who may see the roll."""
    INNER = "inner"
    """A secret in a private scene: from the sealed seed's preimage, which members aren't shown."""
    PHYSICAL = "physical"
    """Typed in from real dice."""
    KEPT = "kept"
    """Carried over from a voided roll, when the GM overrode a later one of the same command."""
    OVERRIDDEN = "overridden"
    """The total is the GM's word."""

    @cached_property
    def lane(self) -> "Origin":
        """Whose commitment a drawn roll uses up."""
        return Origin.SEALED if self is Origin.INNER else self

    @property
    def carried_over(self) -> "Origin":
        """What a roll is labelled when an override keeps it."""
        return Origin.KEPT if self.lane in (Origin.OPEN, Origin.SEALED) else self


class Modifier(Record, omit_defaults=True):
    """One named reason why a roll is what it is: "wounded", "−1D", "D6-30"."""

    label: Label
    amount: str
    rule: str = ""
    value: int | None = None
    """What it came to, where it is added to the total."""
    ruling: str | None = None
    """The id of the GM's ruling that it comes from."""


class Roll(Record, omit_defaults=True):
    id: str
    formula: str
    scoring: str
    dice: tuple[Die, ...]
    exact_total: Exact = msgspec.field(name="total")
    origin: Origin
    index: int
    """Its number among the command's rolls of the same origin, from 0."""
    outcome: Outcome = None
    modifiers: tuple[Modifier, ...] = ()
    adds_to: str | None = None
    """An earlier roll that this one raises, as a character point's die does."""
    opposes: str | None = None
    """The roll that this one is up against."""
    tie: Phrase | None = None
    """How a tie with that roll is settled."""
    repeats: str | None = None
    """The roll that this one is a re-roll of."""
    replaces: str | None = None
    """The voided roll whose dice these are, after an override."""

    @property
    def total(self) -> int:
        return int(self.exact_total)

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]
