"""Getting a link: by creating a table, or by joining one."""

from dataclasses import dataclass
from typing import Any

from tirada_clients._connection import Connection
from tirada_clients._links import Link


@dataclass(frozen=True)
class NewTable:
    gm: Link
    invite: Link
    watch: Link
    player: Link | None = None
    """The player's seat of a demo made with `solo=True`."""


async def create(server: str, *, ruleset: str, title: str, name: str, **others: Any) -> NewTable:
    """`name` is the GM's. The others may be `options`, `demo`, `solo` and `key`."""
    async with Connection(server) as connection:
        made = await connection.request("create", ruleset=ruleset, title=title, name=name, **others)
    tokens = [made[kind] for kind in ("token", "invite", "watch", "player_token") if kind in made]
    return NewTable(*(Link(server.rstrip("/"), made["table"], token) for token in tokens))


async def join(invite: Link | str, *, name: str) -> Link:
    """Takes a new seat each time. Keep its link to come back."""
    invite = Link.parse(invite)
    async with Connection(invite.server) as connection:
        seat = await connection.request("join", table=invite.table, invite=invite.token, name=name)
    return Link(invite.server, invite.table, seat["token"])
