"""`tirada import`: restore a GM's export as a new table."""

from pathlib import Path
from typing import BinaryIO

import click

from tirada_clients import Connection, Link
from tirada_server.cli import BadInput
from tirada_server.cli._files import EXPORT, reading, talking

_CHUNK = 192 * 1024


@click.command("import")
@click.argument("file", type=EXPORT)
@click.option("--server", required=True, metavar="URL", help="Such as http://127.0.0.1:8642.")
@click.option(
    "--key", envvar="TIRADA_CREATE_KEY", help="If the server asks for one to create a table."
)
def import_(file: Path, server: str, key: str | None) -> None:
    """Restore a GM's export as a new table, and print the GM's link.

    The server audits the file first. The table gets new dice and new links.
    """
    try:
        connection = Connection(server)
    except ValueError as error:
        raise BadInput(f"--server: {error}.") from None
    with reading(file, "Restoring") as opened:
        table, token = talking(_upload(opened, connection, key))
    click.echo("The table is restored. Give each player a new link from its list of seats.")
    click.echo(Link(server.rstrip("/"), table, token))


async def _upload(file: BinaryIO, connection: Connection, key: str | None) -> tuple[str, str]:
    offset = 0
    async with connection:
        while data := file.read(_CHUNK):
            await connection.request("import", offset=offset, data=data, key=key)
            offset += len(data)
        made = await connection.request("import", offset=offset, data=b"", last=True, key=key)
    return made["table"], made["token"]
