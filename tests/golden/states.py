"""A table's state as JSON, and whether today's state still holds all that an old one did."""

from collections.abc import Mapping
from enum import Enum

from msgspec import Struct

_RECORD = "$record"


def plain(value):
    if isinstance(value, Struct):
        fields = {name: plain(getattr(value, name)) for name in value.__struct_fields__}
        return {_RECORD: str(value.__struct_config__.tag or "").partition("/")[0], **fields}
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    return value.hex() if isinstance(value, bytes) else value


def without_new_fields(now, then):
    """A record may have gained fields since. Nothing else may differ: a map gains no keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        kept = [key for key in now if key in then or _RECORD not in now]
        return {key: without_new_fields(now[key], then.get(key)) for key in kept}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_new_fields(*pair) for pair in zip(now, then, strict=True)]
    return now
