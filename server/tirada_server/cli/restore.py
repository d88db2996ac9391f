"""`tirada restore`."""

from pathlib import Path

import click

from tirada_server.cli._store import chosen_store, store_options
from tirada_server.cli._transfer import copy_tables, report
from tirada_server.stores.sqlite.store import SqliteStore


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--replace", metavar="TABLE", help="Restore only this table, deleting the store's own."
)
@store_options
def restore(folder: Path, replace: str | None, data: Path | None, redis: str | None) -> None:
    """Copy every table of a backup, or of any data FOLDER, into a store.

    Their links still work. A table that is already there is left as it is. To restore into
    SQLite, stop its server first.
    """
    destination = chosen_store(data, redis)
    counts = copy_tables(SqliteStore(folder, read_only=True), destination, replace)
    report(counts, destination.description)
