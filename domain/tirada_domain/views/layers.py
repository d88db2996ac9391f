"""A view as a socket holds it, and what differs between two."""

from collections.abc import Iterable, Mapping, Sequence

from tirada_domain.records import Record

View = Mapping[str, bytes]
"""Panels by id, each as msgpack."""
News = dict[str, bytes | None]
"""Panels that may have changed. None is for one that isn't shown."""


class Layer(Record):
    """Some of a view's panels. It knows how it differs from the layer that it was made from."""

    panels: dict[str, bytes] = {}
    _earlier: View | None = None
    _changed: Sequence[str] = ()

    def updated(self, news: News, order: Iterable[str] | None = None) -> "Layer":
        """A panel that is new goes last, unless the `order` of all the ids is given."""
        old = self.panels
        changed = {name: panel for name, panel in news.items() if old.get(name) != panel}
        if not changed:
            return self
        panels = old | changed
        if len(panels) == len(old) and all(changed.values()):
            return Layer(panels, old, list(changed))  # type: ignore[arg-type]
        shown = {name: panel for name in order or panels if (panel := panels.get(name))}
        return Layer(shown, old, _differing(old, shown))

    def since(self, other: "Layer") -> Sequence[str]:
        """The ids of the panels that have changed, come or gone."""
        if other is self:
            return ()
        is_next = other.panels is self._earlier
        return self._changed if is_next else _differing(other.panels, self.panels)


class Layers(Record):
    shared: Layer
    """With all players, or with all GMs."""
    own: Layer
    """One of its panels takes the place of a shared one with the same id."""

    def merged(self) -> View:
        return self.shared.panels | self.own.panels

    def get(self, name: str) -> bytes | None:
        return self.own.panels.get(name) or self.shared.panels.get(name)


def changes(old: View, new: View) -> tuple[dict[str, bytes], list[str]]:
    """The panels to set, and the ids of those to drop."""
    names = _differing(old, new)
    return {it: new[it] for it in names if it in new}, [it for it in names if it not in new]


def _differing(old: View, new: View) -> list[str]:
    return [name for name in {**new, **old} if old.get(name) != new.get(name)]
