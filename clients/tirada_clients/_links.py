"""Links: a server, a table, and a token that says who you are there."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from websockets.exceptions import InvalidURI
from websockets.uri import parse_uri

_LINK = re.compile(r"(?P<server>https?://[^/]+)/t/(?P<table>[\w-]+)/?(\?[^#]*)?#(?P<token>\S+)")
_SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


@dataclass(frozen=True)
class Link:
    """`str(link)` is what a browser opens. Its `repr` leaves the token out."""

    server: str
    table: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, link: "str | Link") -> Self:
        if match := _LINK.fullmatch(str(link).strip()):
            socket_url(match["server"])
            return cls(match["server"], match["table"], match["token"])
        raise ValueError("a link looks like http://HOST:PORT/t/TABLE#TOKEN")

    def __str__(self) -> str:
        return f"{self.server}/t/{self.table}#{self.token}"


def socket_url(server: str) -> str:
    try:
        parts = urlsplit(server)
        url = f"{_SOCKET_SCHEMES[parts.scheme]}://{parts.netloc}/ws"
        parse_uri(url).host.encode("idna")
    except (KeyError, ValueError, InvalidURI):
        raise ValueError("a server's address looks like http://HOST:PORT") from None
    return url
