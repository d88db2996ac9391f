"""`python -m tests.golden FOLDER`: records each ruleset's demo, in mid-fight, as it is stored now.

Add a folder beside the others when a release stores something new. Never make a released one again.
"""

import asyncio
import json
import sqlite3
from contextlib import AsyncExitStack, closing
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from tests.golden.states import plain
from tests.programs import TIRADA
from tests.server.nodes import running_node
from tests.soak.bots import Bot, Record
from tirada_clients import connect, create, join
from tirada_server.logs import configure_logging
from tirada_server.rulesets import installed

_FEWEST_MOVES = 20
_MOST_MOVES = 60  # so that the files stay small


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def main(folder):
    if folder.exists():
        raise click.UsageError(f"{folder} exists, and golden files are never overwritten.")
    configure_logging("warning")
    for ruleset in installed().values():
        (folder / ruleset.id).mkdir(parents=True)
        with TemporaryDirectory() as data, asyncio.Runner() as runner:
            runner.run(_record(ruleset, Path(data), folder / ruleset.id))
            with closing(sqlite3.connect(Path(data, "tirada.sqlite3"))) as sql:
                sql.execute("VACUUM INTO ?", [str(folder / ruleset.id / "tirada.sqlite3")])
        click.echo(f"Recorded {ruleset.id}")


async def _record(ruleset, data, folder):
    async with running_node(data) as node:
        details = {"ruleset": ruleset.id, "demo": ruleset.demos[0].id}
        for seed in count():
            made = await create(node.url, title="Golden", name="Gil", **details)
            if await _play_up_to_a_prompt(made, Random(seed)):
                break
            await node.store.delete(made.gm.table)
        table = (await node.node.sessions.get(made.gm.table)).table
        saved = await asyncio.create_subprocess_exec(
            *TIRADA, "export", str(made.gm), folder / "table.tirada"
        )
        assert await saved.wait() == 0
    expected = {"table": made.gm.table, "token": made.gm.token, "state": plain(table)}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")


async def _play_up_to_a_prompt(made, random):
    async with AsyncExitStack() as stack:
        links = [made.gm, await join(made.invite, name="Ana"), await join(made.invite, name="Bo")]
        clients = [await stack.enter_async_context(connect(link)) for link in links]
        gm, ana, _ = clients
        await ana.act("say", {"text": "Тихо… ¿quién va? [[2d6]]", "to": []})
        hidden = await gm.act("roll", {"formula": "1d20+2", "visibility": "blind"})
        await gm.act("reveal", {"roll": gm.lines[-1]["roll"]["id"]})
        await gm.act("rewind", {"to": hidden})
        start, record = gm.seq, Record(made.gm.table, "")
        bots = [Bot(client, record, random) for client in clients]
        while len(record.accepted) < _FEWEST_MOVES or not gm.prompts:
            if gm.seq - start > _MOST_MOVES:
                return False
            bot = random.choice(bots)
            await bot.move()
            for client in clients:
                await client.until(lambda client=client, bot=bot: client.seq >= bot.client.seq)
        return True


main()
