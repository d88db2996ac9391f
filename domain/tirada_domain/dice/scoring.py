"""The ways of scoring a formula, with drawn dice or with real ones."""

from collections.abc import Callable, Sequence

from tirada_domain.dice.formula import Formula
from tirada_domain.dice.score import Draw, Score
from tirada_domain.dice.throw import Throw
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.records import Record


class Scoring(Record):
    tag: str
    """Stored with each roll. What a released tag makes of given faces never changes."""
    check: Callable[[Formula], None]
    """Refuses a formula that this scoring can't take. Call it before any die is drawn."""
    score: Callable[[Formula, Draw], Score]
    """Never fails on a formula that passed `check`, whatever the faces."""


def _take_any(_formula: Formula) -> None:
    """Whatever parses can be scored plainly."""


def _score_plainly(formula: Formula, draw: Draw) -> Score:
    throw = Throw(draw)
    summands = tuple(map(throw.value, formula.terms))
    return Score(tuple(throw.dice), sum(summands), None, summands)


PLAIN = Scoring("plain/1", _take_any, _score_plainly)


def score_faces(scoring: Scoring, formula: Formula, faces: Sequence[int]) -> Score:
    """Score real dice, given in the order thrown. Every face must be used."""
    score = score_leading_faces(scoring, formula, faces)
    if len(score.dice) < len(faces):
        reason = phrase("faces.too_many", given=len(faces), needed=len(score.dice))
        raise Refusal(reason, Code.BAD_REQUEST, "faces")
    return score


def score_leading_faces(scoring: Scoring, formula: Formula, faces: Sequence[int]) -> Score:
    """Score as many of the faces as the formula takes."""
    scoring.check(formula)
    remaining = enumerate(faces, start=1)

    def draw(sides: int) -> int:
        place, face = next(remaining, (None, None))
        if face is None:
            reason = phrase("faces.too_few", given=len(faces), sides=sides)
        elif not 1 <= face <= sides:
            reason = phrase("faces.impossible", place=place, face=face, sides=sides)
        else:
            return face
        raise Refusal(reason, Code.BAD_REQUEST, "faces")

    return scoring.score(formula, draw)
