"""A connection of its own for scripts: redis-py's pool and client cost more than an append."""

from typing import Any

import hiredis
from redis.asyncio import Redis


class Line:
    """While it is in use, further calls go through the client."""

    def __init__(self, client: Redis) -> None:
        self._client = client
        self._connection = client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        self._is_busy = False

    async def ask(self, words: tuple[Any, ...]) -> Any:
        """A call that is cut short closes the connection, so no other gets its reply."""
        if self._is_busy:
            return await self._client.execute_command(*words)  # type: ignore[no-untyped-call]
        self._is_busy = True
        try:
            await self._client.connection_pool.ensure_connection(self._connection)
            await self._connection.send_packed_command(hiredis.pack_command(words))
            return await self._connection.read_response()
        finally:
            self._is_busy = False

    async def close(self) -> None:
        await self._connection.disconnect()
