"""Which webhook addresses the host allows. They are read by the parser that will connect."""

from collections.abc import Sequence
from ipaddress import ip_address

from yarl import URL

_LONGEST = 500


def read_host(typed: str) -> str:
    """An entry of the allow-list: a host, with a port unless that is https's own."""
    url = URL(f"https://{typed.strip()}")
    if not url.raw_host or url.with_user(None).origin() != url or "*" in typed:
        raise ValueError("give one host and perhaps a port, such as discord.com")
    return _place(url)


def allowed_url(typed: str, hosts: Sequence[str]) -> URL | None:
    """Plain http would show the secret to the network, so it is only for this machine."""
    try:
        url = URL(typed.strip())
        is_listed = url.absolute and _place(url) in hosts
    except ValueError:
        return None
    is_private = url.scheme == "https" or (url.scheme == "http" and _is_loopback(url))
    is_plain = url.raw_user is None and url.raw_password is None and len(typed) <= _LONGEST
    return url if is_listed and is_private and is_plain else None


def _place(url: URL) -> str:
    host = url.host_subcomponent or ""
    return host if url.port == 443 else f"{host}:{url.port}"


def _is_loopback(url: URL) -> bool:
    try:
        return ip_address(url.raw_host or "").is_loopback
    except ValueError:
        return url.raw_host == "localhost"
