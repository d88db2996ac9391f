"""Reading `--redis`: one server, a cluster's first few, or the sentinels that know the primary."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tirada_server.stores.store import Unusable

_CONNECTIONS = 32
_USUAL_PORTS = {"": 6379, "cluster": 6379, "sentinel": 26379}
_EXAMPLES = (
    "--redis must be a URL such as redis://127.0.0.1:6379/0, redis+cluster://HOST:PORT,HOST:PORT"
    " or redis+sentinel://HOST:PORT,HOST:PORT/NAME. Percent-encode its password."
)


class Address(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True, repr=False)
class RedisUrl:
    kind: str
    """`cluster`, `sentinel`, or empty."""
    addresses: tuple[Address, ...]
    service: str
    """What the sentinels call the primary."""
    place: str
    """The part that is safe to show."""
    options: dict[str, Any]
    sentinel_options: dict[str, Any]

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            parsed = cls._parse(url)
            parsed.client(parsed.addresses[0]).connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, KeyError):
            raise Unusable(_EXAMPLES) from None
        except TypeError as error:
            raise Unusable(f"--redis has an option that redis-py doesn't take: {error}.") from None
        return parsed

    @classmethod
    def _parse(cls, url: str) -> Self:
        scheme, _, rest = url.partition("://")
        scheme, _, kind = scheme.lower().partition("+")
        rest, _, query = rest.partition("?")
        authority, slash, path = rest.partition("/")
        login, at, hosts = authority.rpartition("@")
        service, _, database = path.partition("/") if kind == "sentinel" else ("", "", path)
        if "#" in url or "@" in path + query.partition("=")[0]:
            raise ValueError("a password that isn't encoded, and would be shown in part")
        if bool(service) != (kind == "sentinel"):
            raise ValueError("sentinels must be told which primary")
        if scheme != "unix" and not (hosts and (database or "0").isdecimal()):
            raise ValueError("no host, or a database that isn't a number")
        options: dict[str, Any] = dict(parse_url(f"{scheme}://{login}{at}/{database}?{query}"))
        own_login = {
            name: options.pop(f"sentinel_{name}")
            for name in ("username", "password")
            if f"sentinel_{name}" in options
        }
        addresses = tuple(_address(host, _USUAL_PORTS[kind]) for host in hosts.split(","))
        if len(addresses) > 1 and not kind:
            raise ValueError("several hosts of no kind")
        sentinel_options = options | {"db": 0} | ({"username": None} if own_login else {})
        place = hosts + slash + path
        return cls(kind, addresses, service, place, options, sentinel_options | own_login)

    def client(self, address: Address) -> Redis:
        return _client(address, self.options)

    def sentinel(self, address: Address) -> Redis:
        return _client(address, self.sentinel_options)


def _address(text: str, usual_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    return Address(parts.hostname or "", parts.port or usual_port)


def _client(address: Address, options: dict[str, Any]) -> Redis:
    # `Calls` has the timeouts. A retry could repeat a write whose reply was lost.
    ours: dict[str, Any] = {
        "max_connections": _CONNECTIONS,
        "timeout": None,
        "socket_timeout": None,
        "retry": Retry(NoBackoff(), retries=0),
    }
    where = {} if "path" in options else address._asdict()
    return Redis(connection_pool=BlockingConnectionPool(**ours | options | where))
