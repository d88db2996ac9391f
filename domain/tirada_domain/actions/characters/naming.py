"""Names that tell characters apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from tirada_domain.play.play import Play
from tirada_domain.ui.fields import NAME

_ENDS_IN_A_NUMBER = re.compile(r"(.*?\D)([0-9]+)")
_MOST_TRIED = 100
"""Numbers in turn, before skipping ahead: a whole import may share one name."""


def unused_name(play: Play, name: str) -> str:
    """The name as it is, unless someone here has it. A second Trooper is Trooper 2."""
    return next(unused_names(play, [name]))


def unused_names(play: Play, names: Sequence[str]) -> Iterator[str]:
    """The same for several newcomers."""
    taken = _taken(play)
    untried = {name: chain([name], islice(_series(name, 2), _MOST_TRIED)) for name in names}
    for name in names:
        candidates = chain(untried[name], _series(name, len(taken) + 1))
        unused = next(each for each in candidates if each.casefold() not in taken)
        taken.add(unused.casefold())
        yield unused


def numbered(play: Play, name: str, wanted: int) -> list[str]:
    """Trooper 1, Trooper 2 and so on, passing over those that exist."""
    taken = _taken(play)
    return list(islice((each for each in _series(name, 1) if each.casefold() not in taken), wanted))


def new_names(play: Play, name: str, wanted: int) -> list[str]:
    return numbered(play, name, wanted) if wanted > 1 else [unused_name(play, name)]


def _series(name: str, first: int) -> Iterator[str]:
    """A number that is part of a word, as in TK-421 or R08, counts on from where it is."""
    stem, width = f"{name} ", 1
    if match := _ENDS_IN_A_NUMBER.fullmatch(name):
        stem, digits = match.groups()
        if not stem.endswith(" "):
            first, width = int(digits), len(digits)
    for number in count(first):
        ending = f"{stem[-1]}{number:0{width}}"
        yield stem[:-1][: max(NAME.longest - len(ending), 0)] + ending


def _taken(play: Play) -> set[str]:
    """Only names that the sender knows: a number would give a hidden character away."""
    return {each.name.casefold() for each in play.through(play.sender).seen}
