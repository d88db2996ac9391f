"""The dice of one command."""

from collections.abc import Callable
from typing import NamedTuple

from tirada_domain.dice.formula import Formula
from tirada_domain.dice.lanes import dice_of
from tirada_domain.dice.roll import Origin
from tirada_domain.dice.score import Draw, Score
from tirada_domain.dice.scoring import Scoring


class Throw(NamedTuple):
    score: Score
    origin: Origin
    number: int
    """Its place among the command's throws of the same origin, from 0."""


class Cup:
    """Throws from the sender's two lanes, and remembers which seeds that has used up."""

    def __init__(self, seed_of: Callable[[Origin], bytes], nonce: bytes) -> None:
        self._seed_of = seed_of
        self._nonce = nonce
        self._thrown: dict[Origin, int] = {}
        self.seeds: dict[Origin, bytes] = {}

    @property
    def used(self) -> bool:
        return bool(self._thrown)

    def throw(self, formula: Formula, scoring: Scoring, lane: Origin) -> Throw:
        number = self._count(lane)
        return Throw(scoring.score(formula, self._dice(lane, number)), lane, number)

    def _count(self, origin: Origin) -> int:
        number = self._thrown.get(origin, 0)
        self._thrown[origin] = number + 1
        return number

    def _dice(self, lane: Origin, number: int) -> Draw:
        if lane not in self.seeds:
            self.seeds[lane] = self._seed_of(lane)
        return dice_of(self.seeds[lane], self._nonce, number)
