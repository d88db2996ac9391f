"""TCP relays on loopback, which stand for the network and can be made to fail like it."""

import asyncio
from contextlib import suppress
from hashlib import sha1

from tirada_server.stores.redis.scripts import APPEND

_APPEND = sha1(APPEND.encode()).hexdigest().encode()


class _End(asyncio.Protocol):
    """One side of a relayed connection. It passes on what it receives to the `other`."""

    other = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, error):
        if self.other:
            self.other.transport.close()

    def cut(self):
        self.transport.abort()
        if self.other:
            self.other.transport.abort()


class _Caller(_End):
    is_appending = False

    def __init__(self, relay):
        self.relay = relay

    def connection_made(self, transport):
        super().connection_made(transport)
        self.relay.callers.append(self)
        self._early = b""
        self._dialling = asyncio.create_task(self._dial())

    def data_received(self, data):
        self.is_appending |= _APPEND in data
        if self.other:
            super().data_received(data)
        else:
            self._early += data

    def connection_lost(self, error):
        self.relay.callers.remove(self)
        self._dialling.cancel()
        super().connection_lost(error)

    async def _dial(self):
        loop, ports = asyncio.get_running_loop(), self.relay.ports
        for port in self.relay.random.sample(ports, len(ports)):
            with suppress(OSError):
                _, self.other = await loop.create_connection(
                    lambda: _Callee(self), "127.0.0.1", port
                )
                return super().data_received(self._early)
        return self.cut()


class _Callee(_End):
    def __init__(self, caller):
        self.other = caller

    def data_received(self, data):
        caller, relay = self.other, self.other.relay
        has_appended = caller.is_appending and b":0\r\n" in data
        caller.is_appending = False
        if has_appended and relay.mishap and not relay.mishap.done():
            relay.mishap.set_result(caller)
        else:
            super().data_received(data)


class Relay:
    """Sends each caller to any of the `ports` that answers, as a load balancer does."""

    def __init__(self, ports, random):
        self.ports = ports
        self.random = random
        self.callers = []
        self.mishap = None

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Caller(self), "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut(share=1)

    def cut(self, share):
        for caller in self.random.sample(self.callers, round(share * len(self.callers))):
            caller.cut()

    async def swallow_a_reply(self):
        """That of the next append which Redis accepts. Returns the connection that awaits it."""
        self.mishap = asyncio.get_running_loop().create_future()
        return await self.mishap
