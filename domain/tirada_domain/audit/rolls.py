"""Checking one roll: its faces against a seed, and its total against its faces."""

from collections import Counter
from collections.abc import Mapping

from tirada_domain.audit.export import Fault
from tirada_domain.audit.findings import Count
from tirada_domain.dice.lanes import dice_of
from tirada_domain.dice.limits import MOST_SIDES
from tirada_domain.dice.notation import parse
from tirada_domain.dice.roll import Origin, Roll
from tirada_domain.dice.scoring import Scoring, score_faces
from tirada_domain.phrases import Refusal
from tirada_domain.records import exact


def check_faces(roll: Roll, seed: bytes, nonce: bytes, seq: int) -> None:
    if not 0 <= roll.index < 2**32:
        raise Fault(f"roll {roll.id} has the impossible number {roll.index}", seq)
    draw = dice_of(seed, nonce, roll.index)
    for place, die in enumerate(roll.dice, start=1):
        if not 1 <= die.sides <= MOST_SIDES:
            raise Fault(f"roll {roll.id} has a die with {die.sides} sides", seq)
        if (face := draw(die.sides)) != die.face:
            problem = f"die {place} of roll {roll.id} shows {die.face}, but its seed gives {face}"
            raise Fault(problem, seq)


def check_total(
    roll: Roll, scorings: Mapping[str, Scoring], counts: Counter[Count], seq: int
) -> None:
    for die in roll.dice:
        if not 1 <= die.face <= die.sides:
            raise Fault(f"roll {roll.id} has a die that shows an impossible face", seq)
    if roll.scoring not in scorings:
        counts[Count.UNKNOWN_SCORING] += 1
        return
    try:
        score = score_faces(scorings[roll.scoring], parse(roll.formula), roll.faces)
    except Refusal:
        score = None
    if score is None or score.dice != roll.dice:
        raise Fault(f"the dice of roll {roll.id} are not those of its formula", seq)
    if roll.origin is Origin.OVERRIDDEN:
        return
    if exact(score.total) != roll.exact_total:
        problem = f"roll {roll.id} claims {roll.exact_total}, but its dice come to {score.total}"
        raise Fault(problem, seq)
    if score.outcome != roll.outcome:
        raise Fault(f"the dice of roll {roll.id} don't give the outcome that it claims", seq)
