"""What the soak does to the servers. Each fault ends with all of them running again."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from tests.programs import RedisServer, TiradaServer
from tests.soak.relays import Relay

_SPARE_STARTS = 3


@dataclass
class Site:
    redis: RedisServer
    nodes: list[TiradaServer]
    to_redis: Relay
    to_nodes: Relay


async def kill_a_node(site, random):
    """A node exits if Redis is slow to answer at its start, so try again, as a supervisor does."""
    node = random.choice(site.nodes)
    node.kill()
    for _ in range(_SPARE_STARTS):
        with suppress(pytest.fail.Exception):
            await asyncio.to_thread(node.start)
            return
    await asyncio.to_thread(node.start)


async def kill_redis(site, random):
    site.redis.kill()
    await asyncio.sleep(random.uniform(0, 0.5))
    await asyncio.to_thread(site.redis.start)


async def pause_redis(site, random):
    """On either side of the two seconds after which a node gives up on a call."""
    site.redis.pause()
    try:
        await asyncio.sleep(random.uniform(1.5, 3))
    finally:
        site.redis.resume()


async def lose_a_reply_and_its_connection(site, random):
    (await site.to_redis.swallow_a_reply()).cut()


async def lose_a_reply_in_silence(site, random):
    await site.to_redis.swallow_a_reply()


async def drop_sockets(site, random):
    site.to_nodes.cut(share=random.uniform(0.3, 1))


FAULTS = (
    kill_a_node,
    kill_redis,
    pause_redis,
    lose_a_reply_and_its_connection,
    lose_a_reply_in_silence,
    drop_sockets,
)


def schedule(count, random: Random):
    """Every kind comes once before any comes again."""
    faults = []
    while len(faults) < count:
        faults += random.sample(FAULTS, len(FAULTS))
    return faults[:count]
