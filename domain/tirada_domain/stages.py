"""Work that a server can pause, written as a generator that yields between its stages."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")

Staged = Generator[None, None, T]


def finish(work: Staged[T]) -> T:
    """Runs it without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast(T, end.value)
