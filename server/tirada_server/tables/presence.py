"""What is never logged: who is online, who would witness, and where someone points.

Nodes tell each other.
"""

import asyncio
import secrets
from collections.abc import Callable
from time import monotonic

import msgspec

from tirada_domain.board.squares import Square
from tirada_domain.log.calls import Witness
from tirada_domain.records import Record, encode
from tirada_domain.state.seats import GM_ALONE, Audience
from tirada_domain.state.world import Encounter
from tirada_server.tables.hub import Hub
from tirada_server.tables.services import Services

HEARTBEAT_SECONDS = 15
_FORGET_SECONDS = 3 * HEARTBEAT_SECONDS


class _Online(Record, tag="online"):
    node: bytes
    seats: frozenset[str]
    asking: bool
    witnesses: tuple[Witness, ...] = ()
    link: bytes | None = None
    """One that a witness has just released."""


class _Ping(Record, tag="ping"):
    frame: bytes
    backstage: bool
    """It is for the GM and `seats` alone."""
    seats: frozenset[str] = frozenset()


_read_news = msgspec.msgpack.Decoder(_Online | _Ping).decode


class Announcer:
    """Sends a table's news one message after another, or an old one could replace a newer."""

    def __init__(self, services: Services, table: str) -> None:
        self._services = services
        self._table = table
        self._turn = asyncio.Lock()

    def announce(self, message: bytes) -> None:
        self._services.chores.start(self._send(message))

    async def _send(self, message: bytes) -> None:
        async with self._turn:
            await self._services.store.announce(self._table, message)


class Presence:
    def __init__(
        self, hub: Hub, announce: Callable[[bytes], None], on_link: Callable[[bytes], None]
    ) -> None:
        self._hub = hub
        self._announce = announce
        self._on_link = on_link
        self._node = secrets.token_bytes(8)
        self._elsewhere: dict[bytes, tuple[_Online, float]] = {}
        self._shown: frozenset[str] | None = None
        self._introduced = False

    def frame(self) -> bytes:
        return encode({"op": "presence", "online": sorted(self._everywhere())})

    def introduce(self) -> None:
        """Asks who is on the other nodes, the first time that this one could hear the answer."""
        if not self._introduced:
            self._introduced = True
            self._announce(encode(self._news().but(asking=True)))

    def update(self, link: bytes | None = None) -> bool:
        """Call it when sockets come or go, and as a heartbeat. Returns whether they were told."""
        self._announce(encode(self._news().but(link=link)))
        return self._show()

    def witnesses(self) -> list[Witness]:
        return [each for node in (self._news(), *self._others()) for each in node.witnesses]

    def ping(self, seat: str, encounter: Encounter, square: Square) -> None:
        frame = encode({"op": "ping", "seat": seat, "encounter": encounter.id, "square": square})
        audience = GM_ALONE if encounter.hidden else encounter.members
        ping = _Ping(frame, not audience.public, audience.seats)
        self._show_ping(ping)
        self._announce(encode(ping))

    def hear(self, message: bytes) -> None:
        try:
            news = _read_news(message)
        except msgspec.DecodeError:
            return  # from a node of another version
        if isinstance(news, _Ping):
            self._show_ping(news)
            return
        self._elsewhere[news.node] = (news, monotonic())
        if news.link:
            self._on_link(news.link)
        if news.asking:
            self.update()
        else:
            self._show()

    def _here(self) -> frozenset[str]:
        return frozenset(seat for each in self._hub.watchers if (seat := each.viewer.seat))

    def _news(self) -> _Online:
        watchers = self._hub.watchers
        witnesses = tuple(Witness(each.holder, each.pledge) for each in watchers if each.pledge)
        return _Online(self._node, self._here(), asking=False, witnesses=witnesses)

    def _others(self) -> list[_Online]:
        recently = monotonic() - _FORGET_SECONDS
        self._elsewhere = {node: at for node, at in self._elsewhere.items() if at[1] > recently}
        return [news for news, _ in self._elsewhere.values()]

    def _everywhere(self) -> frozenset[str]:
        return self._here().union(*(news.seats for news in self._others()))

    def _show(self) -> bool:
        if (online := self._everywhere()) == self._shown:
            return False
        self._shown = online
        self._hub.send_all(self.frame())
        return True

    def _show_ping(self, ping: _Ping) -> None:
        audience = Audience(ping.seats, public=not ping.backstage)
        for watcher in self._hub.watchers:
            if audience.includes(watcher.viewer):
                watcher.socket.send(ping.frame)
