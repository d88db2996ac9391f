"""Bots play every ruleset on three nodes and a real Redis, while all of them are made to fail.

The seed fixes the faults' order and the bots' own chances. Timing and the dice are real, so no two
runs are quite the same.
"""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count
from random import Random

from tests.programs import RedisServer, TiradaServer
from tests.soak.bots import play_a_table
from tests.soak.checker import Log, complaints
from tests.soak.faults import Site, schedule
from tests.soak.relays import Relay
from tirada_domain.engine.catalog import make_rulebook
from tirada_server.rulesets import installed

_NODES = 3
_COMMANDS_A_TABLE = 1500


@dataclass
class Result:
    records: list
    logs: list
    faults: Counter
    seconds: float
    complaints: list


class Soak:
    def __init__(self, *, commands, faults, seed, tables=1, chatter=0.05, tell=lambda news: None):
        """`tables` of each ruleset are in play at once."""
        self._rulebook = make_rulebook(installed())
        self._commands, self._seed, self._tables, self._tell = commands, seed, tables, tell
        self._schedule = schedule(faults, Random(seed))
        self._chatter = chatter
        self._is_cut_short = False
        self._records = []
        self._inflicted = Counter()

    async def run(self, folder):
        async with AsyncExitStack() as stack:
            site = await self._set_up(folder, stack)
            began = time.monotonic()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._inflict(site))
                for ruleset in self._rulebook.rulesets.values():
                    for number in range(self._tables):
                        tasks.create_task(self._play(site, ruleset, number))
            seconds = time.monotonic() - began
            site.redis.kill()  # so that what is checked is what reached the disk
            site.redis.mend_and_start()
            logs = [_stored(site.redis, record.table) for record in self._records]
        found = [
            complaint
            for record, log in zip(self._records, logs, strict=True)
            for complaint in complaints(record, Log(log), self._rulebook)
        ]
        found += {line for node in site.nodes for line in _errors(node)}
        return Result(self._records, logs, self._inflicted, seconds, found)

    def cut_short(self):
        """Ends the play. What there has been is still checked."""
        self._is_cut_short = True

    async def _set_up(self, folder, stack):
        redis = stack.enter_context(RedisServer(folder / "redis"))
        random = Random(self._seed)
        to_redis = await stack.enter_async_context(Relay([redis.port], random))
        url = f"redis://127.0.0.1:{to_redis.port}/0"
        nodes = [TiradaServer(folder / f"node-{each}", redis_url=url) for each in range(_NODES)]
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, node) for node in nodes))
        to_nodes = await stack.enter_async_context(Relay([node.port for node in nodes], random))
        return Site(redis, nodes, to_redis, to_nodes, self._records)

    async def _play(self, site, ruleset, number):
        server = f"http://127.0.0.1:{site.to_nodes.port}"
        for turn in count():
            if self._is_over():
                return
            demo = ruleset.demos[(number + turn) % len(ruleset.demos)].id
            await play_a_table(
                server,
                ruleset.id,
                demo,
                f"{self._seed}/{ruleset.id}/{number}/{turn}",
                self._chatter,
                self._records,
                lambda record: len(record.accepted) >= _COMMANDS_A_TABLE or self._is_over(),
            )

    async def _inflict(self, site):
        """Evenly through the commands, and with some play after each."""
        random, between = Random(self._seed), self._commands / (len(self._schedule) + 1)
        for number, fault in enumerate(self._schedule, 1):
            due = max(number * between, self._accepted() + between / 10)
            while self._accepted() < due and not self._is_cut_short:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            if self._is_cut_short:
                return
            self._tell(f"{self._accepted():>9,} commands, fault {number}: {fault.__name__}")
            await fault(site, random)
            self._commands = max(self._commands, self._accepted() + between / 10)
            self._inflicted[fault.__name__] += 1

    def _accepted(self):
        return sum(len(record.accepted) for record in self._records)

    def _is_over(self):
        is_done = self._inflicted.total() == len(self._schedule)
        return self._is_cut_short or (is_done and self._accepted() >= self._commands)


def _stored(redis, table):
    with redis.client() as client:
        return [fields[b"data"] for _, fields in client.xrange(f"tirada:{{{table}}}:log")]


def _errors(node):
    errors = (line for line in node.output.splitlines() if '"level": "error"' in line)
    return (f"a node logged {line[-600:]}" for line in errors)
