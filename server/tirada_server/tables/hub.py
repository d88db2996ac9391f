"""The sockets that have one table open on this node, and what each of them is sent.

Building views gives up the event loop now and then, so hold the session's lock for whatever is
async or staged here, and until its result has been used.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tirada_domain.log.entry import Entry
from tirada_domain.log.table import Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.stages import Staged
from tirada_domain.state.ledger import Ledger, Pass
from tirada_domain.state.seats import ONLOOKER, Role, Viewer
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.layers import Layers
from tirada_domain.views.subscriptions import Subscription
from tirada_server.tables.slices import in_slices
from tirada_server.tables.updates import Updates

_ENOUGH_TO_REWIND = Subscription(menu=True, one_encounter=True)


class Socket(Protocol):
    def send(self, frame: bytes) -> None: ...

    def say_goodbye(self, reason: str) -> None: ...


@dataclass(eq=False, slots=True)
class Watcher:
    socket: Socket
    holder: str
    """A seat's id, or `watch`."""
    passes: tuple[Pass, ...]
    """It stays while one of these is the holder's: its own, and any that it is changing to."""
    viewer: Viewer
    wanted: Subscription
    takes_patches: bool
    view: Layers
    farewell: str | None = None
    """Why it was sent away."""
    takes_calls: bool = False
    """Its client knows that a GM's command may be rolled with the witnesses' nonce."""
    pledge: bytes | None = None
    """For the next call, if it is a witness."""


_Deliveries = dict[Watcher, tuple[Layers, bytes]]
Prepared = bytes | _Deliveries
"""One frame for all, or else each watcher's new view and frame."""


def viewer_for(holder: str, ledger: Ledger) -> Viewer:
    seat = ledger.seats.get(holder)
    return seat.viewer if seat else ONLOOKER


class Hub:
    def __init__(self, rulebook: Rulebook) -> None:
        self.watchers: list[Watcher] = []
        self._rulebook = rulebook
        self._views = ViewCache(rulebook)

    async def view(self, table: Table, viewer: Viewer, wanted: Subscription) -> Layers:
        self._views.keep_only({(each.viewer, each.wanted) for each in self.watchers})
        view = await in_slices(self._views.building(table, viewer, wanted))
        await in_slices(self._views.looking_ahead(view))
        return view

    def admit(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)

    def release(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)

    def dismiss_all(self, reason: str) -> None:
        for watcher in list(self.watchers):
            self._dismiss(watcher, reason)

    def forget_the_views(self) -> None:
        """They hold the table that they were last built from."""
        self._views = ViewCache(self._rulebook)

    def send_all(self, frame: bytes) -> None:
        for watcher in self.watchers:
            watcher.socket.send(frame)

    def preparing(self, before: Table, table: Table, entries: Sequence[Entry]) -> Staged[Prepared]:
        """Makes the updates for `publish`. Do it before the entries are stored.

        A bug in showing a state then costs one command, instead of a table that nobody can open.
        """
        updates = Updates(table, entries)
        if updates.is_public and table.looks_like(before):
            return updates.for_everyone()
        deliveries, is_reseated = {}, table.ledger.seats is not before.ledger.seats
        for watcher in list(self.watchers):
            viewer = viewer_for(watcher.holder, table.ledger) if is_reseated else watcher.viewer
            view = yield from self._views.building(table, viewer, watcher.wanted)
            frame = updates.for_one(viewer, watcher.view, view, as_patches=watcher.takes_patches)
            deliveries[watcher] = view, frame
            yield
        return deliveries

    def rehearsing(self, table: Table) -> Staged[None]:
        """Builds a GM's view while they are away, since they must get in to rewind anything."""
        if not self._views.has_shown_a_gm(table):
            gm = next(seat for seat in table.ledger.seats.values() if seat.role is Role.GM)
            yield from self._views.building(table, gm.viewer, _ENOUGH_TO_REWIND)

    def publish(self, before: Table, table: Table, prepared: Prepared) -> None:
        if table.ledger is not before.ledger:
            self._reseat(table.ledger)
        if isinstance(prepared, bytes):
            self.send_all(prepared)
            return
        for watcher in self.watchers:
            watcher.view, frame = prepared[watcher]
            watcher.socket.send(frame)

    def _reseat(self, ledger: Ledger) -> None:
        for watcher in list(self.watchers):
            if ledger.passes.get(watcher.holder) in watcher.passes:
                watcher.viewer = viewer_for(watcher.holder, ledger)
            else:
                self._dismiss(watcher, "removed")

    def _dismiss(self, watcher: Watcher, reason: str) -> None:
        self.watchers.remove(watcher)
        watcher.farewell = reason
        watcher.socket.say_goodbye(reason)
