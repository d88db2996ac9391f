"""The floor: bare websockets and a batched Redis append, with no rules, proofs or views."""

import asyncio
import random
import sys
from collections import Counter, defaultdict

import uvloop
from msgspec.msgpack import decode, encode
from redis.asyncio import Redis
from websockets.asyncio.server import broadcast, serve

from tirada_server.stores.batches import Batches

_APPEND = """
for i, stream in ipairs(KEYS) do redis.call('XADD', stream, '*', 'data', ARGV[i]) end
"""


async def main(port, redis_url):
    script = Redis.from_url(redis_url).register_script(_APPEND)
    tables, seqs = defaultdict(set), Counter()

    async def append_all(appends):
        await script(*zip(*appends, strict=True))
        return [None] * len(appends)

    batches = Batches(append_all)

    async def converse(socket):
        table = decode(await socket.recv())["table"]
        tables[table].add(socket)
        await socket.send(encode({"id": "open", "ok": True, "seq": 0}))
        async for frame in socket:
            request = decode(frame)
            seqs[table] += 1
            faces = random.choices(range(1, 7), k=5)
            update = encode({"op": "update", "seq": seqs[table], "faces": faces})
            await batches.submit((f"floor:{table}", update))
            broadcast(tables[table], update)
            await socket.send(encode({"id": request["id"], "ok": True, "seq": seqs[table]}))

    async with serve(converse, "127.0.0.1", port, compression=None):
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1]), sys.argv[2]))
