"""What a throw of dice comes to, and the ways of scoring one."""

from collections.abc import Callable
from enum import StrEnum
from typing import Literal

from tirada_domain.records import Record

Draw = Callable[[int], int]
"""Throws one die with that many sides, and gives its face."""

Outcome = Literal["critical", "fumble"] | None


class Mark(StrEnum):
    WILD = "wild"
    EXPLODED = "exploded"
    """Its face earned another die."""
    EXTRA = "extra"
    """Thrown because of another die: an explosion, a re-roll or a critical."""
    DROPPED = "dropped"
    """Not counted in the total."""


class Die(Record, array_like=True):
    sides: int
    face: int
    marks: tuple[Mark, ...] = ()


class Score(Record):
    dice: tuple[Die, ...]
    """Every die, in the order thrown."""
    total: int
    outcome: Outcome = None
    summands: tuple[int, ...] = ()
    """The signed value of each of the formula's outermost terms, left to right."""
