"""Which function answers which op."""

import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar, get_type_hints

from tirada_server import ops
from tirada_server.ops.visit import Visit

Reply = Mapping[str, object]
Handler = Callable[[Visit, Any], Awaitable[Reply]]
HandlerT = TypeVar("HandlerT", bound=Handler)


class Op(NamedTuple):
    request: type
    handler: Handler
    takes_a_secret: bool
    """Then its wrong answers count against the caller."""


_SECRETS = frozenset({"token", "invite", "key"})

_ops: dict[str, Op] = {}


def op(name: str) -> Callable[[HandlerT], HandlerT]:
    """Marks `async def handler(visit, request)`. The frame is decoded as `request`'s type."""

    def register(handler: HandlerT) -> HandlerT:
        request = get_type_hints(handler)["request"]
        _ops[name] = Op(request, handler, not _SECRETS.isdisjoint(request.__struct_fields__))
        return handler

    return register


@cache
def all_ops() -> Mapping[str, Op]:
    for module in pkgutil.iter_modules(ops.__path__):
        import_module(f"{ops.__name__}.{module.name}")
    return _ops
