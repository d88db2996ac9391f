"""What a throw of dice comes to, and the ways of scoring one."""

from collections.abc import Callable, Sequence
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
    FUDGE = "fudge"
    """Its faces 1, 2 and 3 count as -1, 0 and 1."""
    RAISED = "raised"
    """It counts as its term's `min`."""
    LOWERED = "lowered"
    """It counts as its term's `max`."""
    SUCCESS = "success"
    """It meets its term's target, and counts as 1."""
    FAILURE = "failure"


class Die(Record, array_like=True):
    sides: int
    face: int
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        """Its face, as it is printed on the die."""
        return "-0+"[self.face - 1] if Mark.FUDGE in self.marks else str(self.face)


def verdict(dice: Sequence[Die]) -> Mark | None:
    """Whether a single die against a target is a success or a failure."""
    marks = dice[0].marks if len(dice) == 1 else ()
    return next((each for each in marks if each in (Mark.SUCCESS, Mark.FAILURE)), None)


class Score(Record):
    dice: tuple[Die, ...]
    """Every die, in the order thrown."""
    total: int
    outcome: Outcome = None
    summands: tuple[int, ...] = ()
    """The signed value of each of the formula's outermost terms, left to right."""
