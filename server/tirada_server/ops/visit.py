"""What is known of one socket: the table that it has opened, and as whom."""

import asyncio
from typing import Any, TypeVar

from tirada_domain.engine.decide import survey
from tirada_domain.log.table import NO_PAST, Table
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.play.hindsight import Hindsight
from tirada_domain.play.scene import Scene
from tirada_domain.state.seats import Role, Viewer
from tirada_server.callers import Caller
from tirada_server.node import Node
from tirada_server.rates import Allowance
from tirada_server.stores.store import Unavailable
from tirada_server.tables.hub import Socket, Watcher
from tirada_server.tables.session import Session, wrong_link
from tirada_server.tables.slices import Share

T = TypeVar("T")


class Visit:
    __slots__ = ("_kept", "_opened", "caller", "is_uploading", "node", "socket", "token")

    def __init__(self, node: Node, socket: Socket, caller: Caller) -> None:
        self.node = node
        self.caller = caller
        self.is_uploading = False
        """Set by each chunk of an import, which is a reason to stay with no table open."""
        self.socket = socket
        self.token = ""
        self._opened: tuple[Session, Watcher] | None = None
        self._kept: dict[type, Any] = {}

    @property
    def has_opened(self) -> bool:
        return self._opened is not None

    @property
    def is_witness(self) -> bool:
        return self._opened is not None and self._opened[1].pledge is not None

    @property
    def share(self) -> Share:
        """That of its table. In the lobby it waits for nobody."""
        return self._opened[0].share if self._opened else Share()

    @property
    def session(self) -> Session:
        return self._place()[0]

    @property
    def watcher(self) -> Watcher:
        return self._place()[1]

    @property
    def viewer(self) -> Viewer:
        """Read it afresh after every wait: a role can change, and a link can be replaced."""
        return self._place()[1].viewer

    @property
    def seat(self) -> str:
        """Refuses whoever is only watching."""
        viewer = self.viewer
        if viewer.seat is None or viewer.role is Role.SPECTATOR:
            raise Refusal(phrase("offer.watching"), Code.FORBIDDEN)
        return viewer.seat

    def scene(self) -> Scene:
        """The table as it is, before whoever has opened it here."""
        return survey(self.session.table, self.viewer, self.node.services.rulebook, NO_PAST)

    def hindsight(self, now: Table, viewer: Viewer | None = None) -> Hindsight:
        """What may be shown of the past, by default to whoever has opened the table here."""
        return Hindsight(survey(now, viewer or self.viewer, self.node.services.rulebook, NO_PAST))

    def require_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refusal(phrase("offer.gm_only"), Code.FORBIDDEN)

    def spend_allowance(self) -> None:
        """Counts one command against the seat's rate limit, which its sockets here share."""
        if rate := self.node.settings.rate_limit:
            session, watcher = self._place()
            if watcher.holder not in session.allowances:
                session.allowances[watcher.holder] = Allowance(rate)
            if not session.allowances[watcher.holder].spend():
                raise Refusal(phrase("server.rate_limited", count=rate), Code.RATE_LIMITED)

    def kept(self, kind: type[T]) -> T:
        """This socket's one `kind()`, for an op that takes several requests, as an upload does."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return self._kept[kind]  # type: ignore[no-any-return]

    def enter(self, session: Session, watcher: Watcher, token: str) -> None:
        """Updates follow from now on, so the caller must reply without waiting for anything."""
        session.hub.admit(watcher)
        self.leave()
        self._opened, self.token = (session, watcher), token
        asyncio.get_running_loop().call_soon(self._show_presence, session)

    def leave(self) -> None:
        if self._opened:
            session, watcher = self._opened
            self._opened = None
            self._kept.clear()
            session.hub.release(watcher)
            asyncio.get_running_loop().call_soon(session.presence.update)

    def _show_presence(self, session: Session) -> None:
        if not session.presence.update():
            self.socket.send(session.presence.frame())

    def _place(self) -> tuple[Session, Watcher]:
        if self._opened is None:
            raise Refusal(phrase("server.not_open"), Code.UNAUTHORIZED)
        if (farewell := self._opened[1].farewell) is None:
            return self._opened
        raise (
            Unavailable("the table must be opened again") if farewell == "restart" else wrong_link()
        )
