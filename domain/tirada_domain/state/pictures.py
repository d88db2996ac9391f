"""Where pictures are used. Their bytes are kept outside the log, which names each by its hash."""

import re
from collections.abc import Iterable

from tirada_domain.records import Record
from tirada_domain.state.seats import EVERYONE, Audience

HASH = re.compile("[0-9a-f]{64}")
_IN_TEXT = re.compile(f"picture:({HASH.pattern})")


class Use(Record, omit_defaults=True):
    """It lets its audience fetch a picture, for as long as they may know of its owner."""

    audience: Audience = EVERYONE
    owner: str | None = None
    """The id of a character, an encounter or a page."""
    private: bool = False
    """It is in the character's private description."""
    on_board: bool = False
    """It is the picture of the encounter's board, so fog can hide parts of it."""


Uses = Iterable[tuple[str, Use]]


def named_in(*texts: str) -> set[str]:
    """Markdown shows a picture with `![words](picture:HASH)`."""
    return set(_IN_TEXT.findall(" ".join(texts)))


def uses(use: Use, *texts: str, also: str | None = None) -> Uses:
    for picture in sorted(named_in(*texts)):
        yield picture, use
    if also:
        yield also, use
