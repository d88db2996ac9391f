"""A view as a socket holds it, and what differs between two."""

from collections.abc import Mapping
from itertools import compress
from operator import ne

from tirada_domain.records import Record

View = Mapping[str, bytes]
"""Panels by id, each as msgpack."""


class Layers(Record):
    """A view in two parts, each of which is the very same dictionary until it may have changed."""

    shared: dict[str, bytes]
    """With all players, or with all GMs."""
    own: dict[str, bytes]
    """One of these takes the place of a shared panel with the same id."""

    def merged(self) -> View:
        return self.shared | self.own

    def get(self, name: str) -> bytes | None:
        return self.own.get(name) or self.shared.get(name)


def differing(old: View, new: View) -> list[str]:
    """The ids of the panels that have changed, come or gone."""
    if list(old) == list(new):
        return list(compress(new, map(ne, old.values(), new.values())))
    return [name for name in {**new, **old} if old.get(name) != new.get(name)]


def changes(old: View, new: View) -> tuple[dict[str, bytes], list[str]]:
    """The panels to set, and the ids of those to drop."""
    names = differing(old, new)
    return {it: new[it] for it in names if it in new}, [it for it in names if it not in new]
