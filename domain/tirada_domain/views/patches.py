"""What changed inside a panel, as edits to the one that a client holds.

An edit is `[path, value]` to set a value, `[path]` to delete a key, or `[path, start, stop,
items]` to replace a run of a list. A step of a path may be a list of indexes, and means each one.
Panels are compared as bytes, and opened only where they differ.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count
from math import inf
from operator import attrgetter, ne
from typing import Any

import msgspec
from msgspec import Raw

from tirada_domain.records import Record, encode

_Path = tuple[str | int, ...]
_Edit = tuple[object, ...]


class _Row(Record):
    id: str


_SMALL = 96
"""Bytes of a value that is sent whole, since a path into it would be hardly any shorter."""
_MOST_ITEMS_OPENED = 6
_MAPS = frozenset({*range(0x80, 0x90), 0xDE, 0xDF})
_LISTS = frozenset({*range(0x90, 0xA0), 0xDC, 0xDD})

_id_of = attrgetter("id")
_read_map = msgspec.msgpack.Decoder(dict[Any, Raw]).decode
_read_rows = msgspec.msgpack.Decoder(list[_Row]).decode
_read_list = msgspec.msgpack.Decoder(list[Raw]).decode


def patch(old: bytes, new: bytes, depth: float = inf) -> bytes | None:
    """None if the new panel itself is the better thing to send. No path is longer than `depth`."""
    if min(len(old), len(new)) <= _SMALL:
        return None
    edits: list[_Edit] = []
    if not (old[0] in _LISTS and new[0] in _LISTS and _compare_rows(old, new, edits)):
        _compare(Raw(old), Raw(new), (), depth, edits)
    encoded = encode(edits)
    return encoded if len(encoded) < len(new) else None


def _compare_rows(old: bytes, new: bytes, to: list[_Edit]) -> bool:
    """For a list of records, such as a menu, where many change in the same way at once.

    Returns False, having done nothing, if they are no such lists or can't be matched.
    """
    before, after, edits = _read_list(old), _read_list(new), list[_Edit]()
    try:
        if len(before) != len(after) and not _match(before, after, _ids(old), _ids(new), edits):
            return False
        places = _differing(before, after)
        changed = [(it, _read_map(before[it]), _read_map(after[it])) for it in places]
    except msgspec.ValidationError:
        return False
    to += edits + _by_column(changed)
    return True


def _ids(rows: bytes) -> list[str]:
    return list(map(_id_of, _read_rows(rows)))


def _match(
    rows: list[Raw], wanted: list[Raw], ids: list[str], new_ids: list[str], to: list[_Edit]
) -> bool:
    """Takes out and puts in rows until the ids are the new ones. False if any have moved."""
    stays = set(ids).intersection(new_ids).__contains__
    if list(filter(stays, ids)) != list(filter(stays, new_ids)):
        return False
    for place in reversed(range(len(ids))):
        if not stays(ids[place]):
            del rows[place]
            to.append(((), place, place + 1, ()))
    for place, name in enumerate(new_ids):
        if not stays(name):
            rows.insert(place, wanted[place])
            to.append(((), place, place, (wanted[place],)))
    return True


def _by_column(rows: list[tuple[int, dict[str, Raw], dict[str, Raw]]]) -> list[_Edit]:
    places: defaultdict[tuple[str, bytes], list[int]] = defaultdict(list)
    for place, old, new in rows:
        for key, value in new.items():
            if old.pop(key, None) != value:
                places[key, bytes(value)].append(place)
        for key in old:
            places[key, b""].append(place)
    return [
        ((each, key), Raw(value)) if value else ((each, key),)
        for (key, value), each in places.items()
    ]


def _compare(old: Raw, new: Raw, path: _Path, depth: float, edits: list[_Edit]) -> None:
    if len(new) > _SMALL and len(path) < depth:
        was, now = memoryview(old)[0], memoryview(new)[0]
        if was in _MAPS and now in _MAPS:
            return _compare_maps(_read_map(old), _read_map(new), path, depth, edits)
        if was in _LISTS and now in _LISTS:
            return _compare_lists(_read_list(old), _read_list(new), path, depth, edits)
    return edits.append((path, new))


def _compare_maps(
    old: dict[Any, Raw], new: dict[Any, Raw], path: _Path, depth: float, to: list[_Edit]
) -> None:
    for key, value in new.items():
        was = old.pop(key, None)
        if was is None:
            to.append(((*path, key), value))
        elif was != value:
            _compare(was, value, (*path, key), depth, to)
    for key in old:
        to.append(((*path, key),))


def _compare_lists(
    old: list[Raw], new: list[Raw], path: _Path, depth: float, to: list[_Edit]
) -> None:
    if len(old) == len(new):
        places = list(_differing(old, new))
        if len(places) <= _MOST_ITEMS_OPENED:
            for place in places:
                _compare(old[place], new[place], (*path, place), depth, to)
            return
    shorter = min(len(old), len(new))
    same_end = next(_differing(reversed(old), reversed(new)), shorter)
    start = min(next(_differing(old, new), shorter), shorter - same_end)
    to.append((path, start, len(old) - same_end, new[start : len(new) - same_end]))


def _differing(old: Iterable[Raw], new: Iterable[Raw]) -> Iterator[int]:
    return compress(count(), map(ne, old, new))
