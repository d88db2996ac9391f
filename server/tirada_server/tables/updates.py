"""The `update` frames that tell a table's sockets of new entries."""

from collections.abc import Sequence

from msgspec import Raw

from tirada_domain.log.entry import Entry
from tirada_domain.log.table import Table
from tirada_domain.records import Record, encode
from tirada_domain.state.seats import Viewer
from tirada_domain.views.layers import Layers, View
from tirada_domain.views.lines import told_lines
from tirada_domain.views.patches import patch


class _Update(Record, tag_field="op", tag="update", omit_defaults=True):
    seq: int
    head: bytes
    set: dict[str, Raw]
    drop: list[str]
    lines: list[Raw]
    headers: list[bytes]
    patch: dict[str, Raw] = {}


def spliced(view: View) -> dict[str, Raw]:
    """Panels that are already encoded, ready to go into a frame as they are."""
    return {name: Raw(panel) for name, panel in view.items()}


class Updates:
    """Those for one run of entries. What sockets have in common is worked out once."""

    __slots__ = ("_common", "_headers", "_patches", "_table", "_told", "is_public")

    def __init__(self, table: Table, entries: Sequence[Entry]) -> None:
        self._table = table
        self._headers = [entry.header_bytes for entry in entries]
        self._told = [
            (Raw(encode(line)), audience)
            for entry in entries
            for line, audience in told_lines(entry)
        ]
        self._patches: dict[tuple[bytes, bytes], bytes | None] = {}
        self._common: dict[tuple[int, int, bool], bytes] = {}
        """By the identities of the old shared layer and the new, and whether it has patches."""
        self.is_public = all(audience.public for _, audience in self._told)

    def for_everyone(self) -> bytes:
        """Where the lines are public and no panel has changed."""
        table, lines = self._table, [line for line, _ in self._told]
        return encode(_Update(table.seq, table.head, {}, [], lines, self._headers))

    def for_one(self, viewer: Viewer, old: Layers, new: Layers, *, as_patches: bool) -> bytes:
        """Most commands concern most players only as onlookers, and those get the same frame."""
        names = new.shared.since(old.shared)
        if own := new.own.since(old.own):
            names = list(dict.fromkeys((*names, *own)))
        elif self.is_public and new.own.panels.keys().isdisjoint(names):
            if (step := (id(old.shared), id(new.shared), as_patches)) not in self._common:
                self._common[step] = self._frame(viewer, names, old, new, as_patches)
            return self._common[step]
        return self._frame(viewer, names, old, new, as_patches)

    def _frame(
        self, viewer: Viewer, names: Sequence[str], old: Layers, new: Layers, as_patches: bool
    ) -> bytes:
        whole, patches, dropped = {}, {}, []
        for name in names:
            was, panel = old.get(name), new.get(name)
            if panel is None:
                dropped.append(name)
            elif was == panel:
                continue
            elif as_patches and was and (edits := self._patch(was, panel)):
                patches[name] = Raw(edits)
            else:
                whole[name] = Raw(panel)
        lines = [line for line, told in self._told if told.public or told.includes(viewer)]
        table = self._table
        return encode(_Update(table.seq, table.head, whole, dropped, lines, self._headers, patches))

    def _patch(self, old: bytes, new: bytes) -> bytes | None:
        if (old, new) not in self._patches:
            self._patches[old, new] = patch(old, new)
        return self._patches[old, new]
