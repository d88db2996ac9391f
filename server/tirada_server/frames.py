"""Reading a request's frame into a typed record, and writing its reply."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec

from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.records import Record, encode
from tirada_server.words import render

T = TypeVar("T")

PROTOCOL = 1
LARGEST_FRAME = 256 * 1024
DEEPEST_NESTING = 12

Seq = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Name = Annotated[str, msgspec.Meta(max_length=200)]
"""An id, a token or the like: never a user's prose, whose limits are the kernel's."""

_STRINGS = frozenset({str})
_SCALARS = frozenset({str, int, bool, float, bytes, type(None)})


class Envelope(Record):
    id: Annotated[str, msgspec.Meta(max_length=64)]
    op: object = None


def read_envelope(frame: bytes) -> Envelope:
    """Call this first. It walks the whole frame without building it, so that a list which claims
    four billion items is refused before any room is made for them."""
    read(frame, Record)
    return read(frame, Envelope)


def read(frame: bytes, shape: type[T]) -> T:
    try:
        return _decoder(shape).decode(frame)  # type: ignore[no-any-return,arg-type]
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as error:
        detail = str(error).replace("`", "").replace("$.", "")[:200]
        raise Refusal(phrase("server.undecodable", detail=detail), Code.BAD_REQUEST) from None


def check_plain(value: object, depth: int = 0) -> None:
    """Bounds the part of a request that has no fixed shape, such as an action's `args`."""
    if depth > DEEPEST_NESTING:
        raise _too_deep()
    if isinstance(value, dict) and _STRINGS.issuperset(map(type, value)):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            if type(item) not in _SCALARS or depth == DEEPEST_NESTING:
                check_plain(item, depth + 1)
    elif type(value) not in _SCALARS:
        raise Refusal(phrase("server.not_plain"), Code.BAD_REQUEST)


def acceptance(request_id: str, reply: Mapping[str, object]) -> bytes:
    return encode({"id": request_id, "ok": True, **reply})


def rejection(request_id: str | None, refusal: Refusal) -> bytes:
    reply = {
        "id": request_id,
        "ok": False,
        "code": refusal.code,
        "message": render(refusal.reason),
        "reason": refusal.reason,
    }
    return encode(reply | {"field": refusal.field} if refusal.field else reply)


def _too_deep() -> Refusal:
    return Refusal(phrase("server.too_deep", most=DEEPEST_NESTING), Code.TOO_LARGE)


@cache
def _decoder(shape: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(shape)
