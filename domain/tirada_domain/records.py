"""Frozen records, and the tags under which they are stored."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast, dataclass_transform

import msgspec

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., object])

_SAFE_INTEGER = 2**53
_MOST_DERIVED = 512
_UNKNOWN = object()

Exact = int | str
"""An integer of any size as it is stored and sent: beyond ±2^53, a decimal string."""


def exact(number: int) -> Exact:
    return number if -_SAFE_INTEGER <= number <= _SAFE_INTEGER else str(number)


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True):
    """A typed value that never changes."""

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self:
            """A copy with some fields changed."""

    else:
        but = msgspec.Struct.__replace__


class Deriving:
    """For a record with `dict=True`, of which the same things are asked again and again."""

    __slots__ = ()

    @cached_property
    def derived(self) -> dict[object, Any]:
        """What has been worked out from it. This is never stored, and a copy starts with none."""
        return {}


def derived(work_out: Function) -> Function:
    """Keeps a function's results with its first argument: a scene, character, sheet or board.

    The other arguments must be hashable, and nobody may change a result.
    """

    tag = (work_out,)

    @wraps(work_out)
    def kept(source: Deriving, *arguments: object) -> object:
        known, name = source.derived, tag + arguments
        if (result := known.get(name, _UNKNOWN)) is _UNKNOWN:
            if len(known) >= _MOST_DERIVED:
                known.clear()
            result = known[name] = work_out(source, *arguments)
        return result

    return cast(Function, kept)


class _Polymorphic:
    """Stands for "any tagged record" in a field, where msgspec would want a closed union."""

    __slots__ = ()


class Tagged(Record, _Polymorphic, tag_field="$"):
    """A record that is stored under an explicit tag and version, such as `d6.shot/1`.

    A released tag is for ever, and so are its fields' defaults. To change a record's shape, add
    a class with the next version, and keep the old one with an `upcast` that returns the new.
    """

    def __init_subclass__(cls) -> None:
        _note_changed_tags()

    def upcast(self) -> "Tagged":
        return self

    @classmethod
    @cache
    def kind(cls) -> str:
        """The tag without its version."""
        return str(cls.__struct_config__.tag).partition("/")[0]

    @classmethod
    def family(cls) -> Iterator[type[Self]]:
        """Every subclass that has a tag of its own."""
        for child in cls.__subclasses__():
            if "/" in str(child.__struct_config__.tag) and child not in _withdrawn:
                yield child
            yield from child.family()


if TYPE_CHECKING:
    from typing import Annotated

    Stored = Annotated[T, "any tagged subclass"]
else:

    class Stored:
        """`Stored[Sheet]` types a field that holds any tagged subclass of `Sheet`."""

        def __class_getitem__(cls, base):
            return _Polymorphic


@cache
def _by_tag() -> dict[object, type[Tagged]]:
    return {record.__struct_config__.tag: record for record in Tagged.family()}


_tag_caches: list[Callable[[], None]] = [_by_tag.cache_clear]
when_tags_change = _tag_caches.append
_withdrawn: set[type[Tagged]] = set()


def _note_changed_tags() -> None:
    for forget in _tag_caches:
        forget()


def withdraw(records: Iterable[type[Tagged]]) -> None:
    """Makes it as if they had never been defined, for those of a ruleset that was refused."""
    _withdrawn.update(records)
    _note_changed_tags()


def sharing_a_tag() -> list[set[type[Tagged]]]:
    """Each group of records that have one tag. While there is any, the log can't be read."""
    by_tag: dict[object, set[type[Tagged]]] = {}
    for record in Tagged.family():
        by_tag.setdefault(record.__struct_config__.tag, set()).add(record)
    return [records for records in by_tag.values() if len(records) > 1]


def latest(record: Tagged) -> Any:
    """The record in its newest version."""
    while (newer := record.upcast()) is not record:
        record = newer
    return record


def missing_hook(owner: type, hook: str) -> NotImplementedError:
    """What a base class raises in place of a method that its subclasses must give."""
    return NotImplementedError(f"{owner.__module__}.{owner.__qualname__} must define {hook}()")


def without(mapping: dict[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in mapping.items() if other != key}


def read_tagged(expected: type, fields: Any) -> Any:
    """The msgspec decoding hook behind `Stored`."""
    if expected is not _Polymorphic or isinstance(fields, Tagged):
        return fields
    tag = fields.get("$") if isinstance(fields, dict) else None
    if not isinstance(tag, str) or tag not in _by_tag():
        raise ValueError(f"unknown record {tag!r}")
    return latest(convert(fields, _by_tag()[tag]))


def convert(fields: object, shape: type[T]) -> T:
    return msgspec.convert(fields, shape, dec_hook=read_tagged)


def decode(stored: bytes, shape: type[T]) -> T:
    return msgspec.msgpack.decode(stored, type=shape, dec_hook=read_tagged)


encode = msgspec.msgpack.Encoder().encode
