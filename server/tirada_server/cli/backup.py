"""`tirada backup`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tirada_server.cli import BadInput
from tirada_server.cli._store import chosen_store, store_options
from tirada_server.cli._transfer import copy_tables, report
from tirada_server.stores.sqlite.store import FILE_NAME, SqliteStore


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@store_options
def backup(folder: Path, data: Path | None, redis: str | None) -> None:
    """Copy every table into a new FOLDER, while play goes on.

    The copy is a data folder, whichever store it came from. It holds every table's secrets.
    """
    source = chosen_store(data, redis, read_only=True)
    if (folder / FILE_NAME).exists():
        raise BadInput(f"{folder} already holds tables. Name a new folder.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file appears whole or not at all, so that a backup cut short can't pass for one.
        with TemporaryDirectory(prefix=".unfinished-", dir=folder) as draft:
            counts = copy_tables(source, SqliteStore(Path(draft)))
            Path(draft, FILE_NAME).rename(folder / FILE_NAME)
    except OSError as error:
        raise BadInput(f"{folder} can't be written: {error.strerror or error}.") from None
    report(counts, folder)
