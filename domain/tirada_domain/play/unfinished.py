"""Play that is too much for one entry. The log says what is left, and a later entry goes on.

One event loop serves every table, and a decision can't give way halfway. Workload and bulk are
counted from the state and never timed, so that the same command always gives the same entry.
"""

from functools import lru_cache

import msgspec

from tirada_domain.log.unfinished import UnfinishedCleared
from tirada_domain.phrases import Refusal, phrase
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.play.steps import Postponed
from tirada_domain.records import decode, encode
from tirada_domain.state.ledger import Ledger

_SQUARES_A_UNIT = 400


class Halfway(Refusal):
    """Nothing comes between the entries of one move. Go on with it first, and ask again."""

    def __init__(self) -> None:
        super().__init__(phrase("unfinished.halfway"))


def is_halfway(ledger: Ledger) -> bool:
    return any(left.since for left in ledger.unfinished.values())


def workload_of_an_action(scene: Scene) -> int:
    """Choosing one looks at everyone, and perhaps the whole board. Its events add to this."""
    squares = scene.board.width * scene.board.height if scene.board else 0
    return len(scene.cast) + squares // _SQUARES_A_UNIT


@lru_cache(maxsize=256)
def read_postponed(stored: bytes) -> Postponed | None:
    """None if this version can't read its steps."""
    try:
        return decode(stored, Postponed)
    except msgspec.DecodeError:
        return None


def can_be_stored(postponed: Postponed) -> bool:
    """Not with a step that has no versioned tag, or that holds more than data."""
    try:
        return read_postponed(encode(postponed)) is not None
    except TypeError:
        return False


def drop_rewound(play: Play, before: Ledger) -> None:
    """After a rewind nothing happens by itself."""
    now = play.ledger
    if now.unfinished and (rewinds := now.rewinds[len(before.rewinds) :]):
        is_whole = not all(rewind.partial for rewind in rewinds)
        for scope in now.unfinished:
            if is_whole or now.last_rewound.get(scope) == play.seq:
                play.emit(UnfinishedCleared(scope))
