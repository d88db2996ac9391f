"""The command line, run beside a server that shares the test's event loop."""

import asyncio

from click.testing import CliRunner

from tirada_clients import Link
from tirada_server.cli import main


async def tirada(*arguments, status=0):
    words = [str(argument) for argument in arguments]
    result = await asyncio.to_thread(CliRunner().invoke, main, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


async def saved(party, token, path):
    await tirada("export", Link(party.url, party.table, token), path)
    return path


async def restored(socket, data):
    """The reply to an `import` of these bytes."""
    size = 100_000
    for offset in range(0, len(data), size):
        await socket.get("import", offset=offset, data=data[offset : offset + size])
    return await socket.ask("import", offset=len(data), data=b"", last=True)
