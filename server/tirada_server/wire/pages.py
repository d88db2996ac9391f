"""Plain HTTP: the page and its files, the words, health and metrics, and the door to `/ws`."""

import gzip
import hashlib
import json
import re
from collections.abc import Awaitable, Callable
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from tirada_server import metrics
from tirada_server.callers import MOST_CONNECTIONS
from tirada_server.stores.store import Unavailable
from tirada_server.words import LANGUAGES, catalog, catalog_parts

BUILT = Path(__file__).parent.parent / "static"

_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": _TEXT,
    ".webmanifest": "application/manifest+json",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_PAGE = re.compile(r"/|/t/[\w-]+/?")
_NOT_BUILT = "The browser client is not built. Run `make install`, then start the server again."


class _File:
    def __init__(self, path: str, body: bytes) -> None:
        self._body = body
        self._type = _TYPES.get(Path(path).suffix, "application/octet-stream")
        self._tag = f'W/"{hashlib.sha256(body).hexdigest()[:24]}"'
        # Vite puts a hash of each asset in its name.
        self._caching = "max-age=31536000, immutable" if path.startswith("/assets/") else "no-cache"

    def response_to(self, request: Request) -> Response:
        headers = {"Cache-Control": self._caching, "ETag": self._tag, "Vary": "Accept-Encoding"}
        if self._tag in _header(request, "If-None-Match"):
            return _response(HTTPStatus.NOT_MODIFIED, b"", self._type, headers)
        if "gzip" in _header(request, "Accept-Encoding") and len(self._gzipped) < len(self._body):
            headers["Content-Encoding"] = "gzip"
            return _response(HTTPStatus.OK, self._gzipped, self._type, headers)
        return _response(HTTPStatus.OK, self._body, self._type, headers)

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._body, compresslevel=6)


class Pages:
    """Files are read once, at the start, so that no request's path ever reaches the disk."""

    def __init__(
        self,
        check_health: Callable[[], Awaitable[None]],
        public_url: str | None,
        built: Path = BUILT,
    ) -> None:
        self._check_health = check_health
        self._public_url = public_url
        bodies = _words() | {
            f"/{path.relative_to(built).as_posix()}": path.read_bytes()
            for path in built.rglob("*")
            if path.is_file()
        }
        self._files = {path: _File(path, body) for path, body in bodies.items()}

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a websocket in."""
        path = request.path.partition("?")[0]
        if path == "/ws" and self._is_own_origin(request):
            return None
        # websockets drops the connection as soon as it is under this limit, sent or not.
        connection.transport.set_write_buffer_limits(high=0)
        response = await self._route(path, request)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, path: str, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return _response(HTTPStatus.METHOD_NOT_ALLOWED, b"", _TEXT, {"Allow": "GET, HEAD"})
        if path == "/ws":
            return _text(HTTPStatus.FORBIDDEN, "Wrong origin. Behind a proxy, set --public-url.")
        if path == "/healthz":
            return await self._health()
        if path == "/metrics":
            return _response(HTTPStatus.OK, metrics.report(), CONTENT_TYPE_LATEST, {})
        is_page = _PAGE.fullmatch(path)
        if file := self._files.get("/index.html" if is_page else path):
            return file.response_to(request)
        if is_page:
            return _text(HTTPStatus.SERVICE_UNAVAILABLE, _NOT_BUILT)
        return _text(HTTPStatus.NOT_FOUND, "Not found.")

    async def _health(self) -> Response:
        try:
            await self._check_health()
        except Unavailable:
            return _text(HTTPStatus.SERVICE_UNAVAILABLE, "The store is unavailable.")
        return _text(HTTPStatus.OK, "ok")

    def _is_own_origin(self, request: Request) -> bool:
        """Only browsers send an Origin, and only they can be made to connect by another site."""
        origin = _header(request, "Origin").lower()
        if not origin or origin == self._public_url:
            return True
        try:
            return urlsplit(origin).netloc == (_header(request, "Host").lower() or None)
        except ValueError:
            return False


def too_many_connections() -> Response:
    reason = f"Too many connections from your address: the limit is {MOST_CONNECTIONS}."
    return _text(HTTPStatus.TOO_MANY_REQUESTS, reason)


def _words() -> dict[str, bytes]:
    catalogs = {}
    for language in LANGUAGES:
        catalogs[language] = catalog(language)
        catalogs |= {f"{language}/{name}": part for name, part in catalog_parts(language).items()}
    return {
        f"/words/{path}.json": json.dumps(words, ensure_ascii=False).encode()
        for path, words in catalogs.items()
    }


def _header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))


def _text(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), _TEXT, {})


def _response(status: HTTPStatus, body: bytes, type_: str, headers: dict[str, str]) -> Response:
    standard = {
        "Cache-Control": "no-store",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": type_,
    }
    return Response(status, status.phrase, Headers(standard | _SECURITY_HEADERS | headers), body)
