"""The wild die (D6-4 to D6-6).

The pool is every plain d6 that the formula adds, and the wild die is the last of them. Any other
dice, such as a GM's `-1d4`, count as pips do.
"""

from functools import lru_cache

from tirada_domain.kit import (
    Code,
    Dice,
    Draw,
    Formula,
    Mark,
    Node,
    Outcome,
    Refusal,
    Score,
    Scoring,
    Throw,
    addends,
    phrase,
)


def _check(formula: Formula) -> None:
    """A formula with no dice at all is a pool reduced to nothing (D6-1), and passes."""
    has_pool = any(pooled for _, _, pooled in _parts(formula))
    if not has_pool and formula.dice_count:
        reason = phrase("d6.wild_die.no_pool", formula=formula.canonical)
        raise Refusal(reason, Code.BAD_REQUEST)


def _score(formula: Formula, draw: Draw) -> Score:
    throw = Throw(draw)
    summands = [0] * len(formula.terms)
    parts = _parts(formula)
    pool_size = sum([pooled for _, _, pooled in parts])
    pool: dict[int, int] = {}  # from a die's place in the throw to the term that it adds to
    outcome: Outcome = None

    for term, part, pooled in parts:
        start = len(throw.dice)
        summands[term] += throw.value(part)
        if pooled:
            pool |= dict.fromkeys(range(start, len(throw.dice)), term)
            if len(pool) == pool_size:
                outcome = _go_wild(throw, pool, summands)

    return Score(tuple(throw.dice), sum(summands), outcome, tuple(summands))


def _go_wild(throw: Throw, pool: dict[int, int], summands: list[int]) -> Outcome:
    """Make the die just thrown the wild one, and correct the summands for what it does."""
    wild = len(throw.dice) - 1
    throw.mark(wild, Mark.WILD)
    if throw.dice[wild].face == 1:
        return _remove_ones(throw, pool, summands)

    while throw.explode(len(throw.dice) - 1, Mark.WILD):
        summands[pool[wild]] += throw.dice[-1].face
    return "critical" if Mark.EXPLODED in throw.dice[wild].marks else None


def _remove_ones(throw: Throw, pool: dict[int, int], summands: list[int]) -> Outcome:
    remaining = 0
    for place, term in pool.items():
        face = throw.dice[place].face
        if face == 1:
            throw.mark(place, Mark.DROPPED)
            summands[term] -= 1
        else:
            remaining += face
    return None if remaining > len(pool) else "fumble"


@lru_cache(maxsize=256)
def _parts(formula: Formula) -> list[tuple[int, Node, int]]:
    """Each part that is simply added, between the number of its outermost term and of pool dice."""
    terms = enumerate(formula.terms)
    return [(number, part, _pooled(part)) for number, term in terms for part in addends(term)]


def _pooled(part: Node) -> int:
    return part.count if isinstance(part, Dice) and part == Dice(part.count, 6) else 0


WILD = Scoring("d6.wild/1", _check, _score)
