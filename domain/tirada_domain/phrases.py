"""Text as a key and arguments, so that each viewer reads it in their own language.

The words behind the keys are in the `words` folders, one TOML table per key.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import Any, Union

from tirada_domain.records import Record, exact

Argument = Union[
    str, int, bool, None, "Phrase", tuple[Union[str, int, "Phrase", tuple[int, ...]], ...]
]


class Phrase(Record, omit_defaults=True, gc=False):
    key: str
    args: dict[str, Argument] = {}


Label = Phrase | str
"""Our words, or (as a plain string) a user's own, which are never translated."""


class Who(Record, array_like=True):
    """A character as an event names them, since an event narrates itself without the state."""

    id: str
    name: str


def phrase(key: str, /, **args: object) -> Phrase:
    """A phrase whose arguments are strings, integers, phrases, `Who`s, or sequences of those."""
    for name, value in args.items():
        if (kind := type(value)) not in _READY:
            args[name] = _PREPARING.get(kind, _argument)(value)
    return Phrase(key, args)  # type: ignore[arg-type]


def _argument(value: object) -> Argument:
    if isinstance(value, (str, bool, Phrase)) or value is None:
        return value
    if isinstance(value, int):
        return exact(value)
    if isinstance(value, Who):
        return value.name
    if isinstance(value, Iterable) and not isinstance(value, (Record, dict, bytes)):
        return _arguments(tuple(value))
    raise TypeError(f"a phrase can't hold a {type(value).__name__}")


def _arguments(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(values if _READY.issuperset(map(type, values)) else map(_argument, values))


_READY = frozenset({str, bool, Phrase, type(None)})
_PREPARING: dict[type, Callable[[Any], Argument]] = {
    int: exact,
    Who: attrgetter("name"),
    list: _arguments,
    tuple: _arguments,
}


class Code(StrEnum):
    BAD_REQUEST = "bad_request"
    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    ILLEGAL = "illegal"
    STALE = "stale"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    STOPPED = "stopped"


class Refusal(Exception):
    """A request that changes nothing, and why. `field` is the path of the input at fault."""

    def __init__(self, reason: Phrase, code: Code = Code.ILLEGAL, field: str | None = None) -> None:
        super().__init__(reason.key, reason.args)
        self.reason = reason
        self.code = code
        self.field = field

    def within(self, place: str | int) -> "Refusal":
        """The same refusal, for an input that is part of a larger one."""
        self.field = f"{place}.{self.field}" if self.field else str(place)
        return self
