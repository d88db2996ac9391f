"""The options that choose a store, for each command that opens one itself."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from tirada_server.stores.store import Store

F = TypeVar("F", bound=Callable[..., object])


def store_options(command: F) -> F:
    command = click.option(
        "--redis",
        metavar="URL",
        envvar="TIRADA_REDIS",
        show_envvar=True,
        help="Keep tables in Redis, such as redis://127.0.0.1:6379/0, or its sentinels or cluster.",
    )(command)
    return click.option(
        "--data",
        metavar="DIR",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="TIRADA_DATA",
        show_envvar=True,
        help="Keep tables in SQLite in this folder. The default is your user data folder.",
    )(command)


def chosen_store(
    data: Path | None, redis: str | None, *, replicas: int = 0, read_only: bool = False
) -> "Store":
    if data is not None and redis is not None:
        raise click.UsageError("Give --data or --redis (TIRADA_DATA or TIRADA_REDIS), not both.")
    if redis is not None:
        from tirada_server.stores.redis.store import RedisStore

        return RedisStore.from_url(redis, replicas=replicas)

    from platformdirs import user_data_path

    from tirada_server.stores.sqlite.store import SqliteStore

    return SqliteStore(data or user_data_path("tirada", appauthor=False), read_only=read_only)
