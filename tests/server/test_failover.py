"""Play on real replicas, sentinels and clusters, with passwords and TLS, while they fail."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.redis_groups import cluster, eventually, replicated
from tests.server.nodes import running_node
from tests.server.sockets import party_at, said
from tests.server.test_pages import fetch
from tirada_clients import Link, connect
from tirada_server.stores.redis.store import RedisStore
from tirada_server.stores.store import Unusable

SAME_ROLL = {"args": {"formula": "20d100"}, "nonce": bytes(16)}


@pytest.fixture
async def keep():
    """Enters a context until the test ends. Its servers are set up off the event loop."""
    async with AsyncExitStack() as stack:

        async def enter(context):
            if hasattr(context, "__aenter__"):
                return await stack.enter_async_context(context)
            return await asyncio.to_thread(stack.enter_context, context)

        yield enter


async def two_nodes(keep, url, **options):
    """A table, with Ana on one node and Bo on another, in clients that resend."""
    near, far = [await keep(running_node(url, **options)) for _ in range(2)]
    party = await keep(party_at(near.url))
    ana = await keep(connect(Link(near.url, party.table, party.ana.token)))
    bo = await keep(connect(Link(far.url, party.table, party.bo.token)))
    return party.table, ana, bo


async def is_heard(speaker, listener, text):
    seq = await speaker.act("say", {"text": text})
    await asyncio.wait_for(listener.until(lambda: listener.seq >= seq), 10)  # sooner than a sweep
    return said(listener.lines)[-1] == text


async def test_play_follows_the_sentinels_to_a_new_primary(keep, tmp_path):
    group = await keep(replicated(tmp_path, sentinels=3))
    _, ana, bo = await two_nodes(keep, group.url, replicas=1)
    assert await is_heard(ana, bo, "before")

    group.sentinels[0].kill()
    group.primary.kill()
    await eventually(lambda: group.replica.ask("ROLE")[0] == b"master")
    group.primary.command += ["--replicaof", "127.0.0.1", str(group.replica.port)]
    await asyncio.to_thread(group.primary.start)

    assert await is_heard(bo, ana, "after")
    assert said(ana.lines) == ["before", "after"]
    assert ana.resets == bo.resets == 0


async def test_a_failover_that_loses_the_tail_resets_clients_and_reuses_no_seed(keep, tmp_path):
    group = await keep(replicated(tmp_path, sentinels=3))
    _, ana, bo = await two_nodes(keep, group.url)
    await ana.act("say", {"text": "kept"})
    await caught_up(group.primary, group.replica)
    group.replica.ask("CONFIG", "SET", "masterauth", "wrong")
    group.primary.ask("CLIENT", "KILL", "TYPE", "replica")
    await ana.act("say", {"text": "lost"})
    seq = await ana.act("roll", **SAME_ROLL)
    await bo.until(lambda: bo.seq == seq)
    disclosed = ana.lines[-1]["roll"]["faces"]

    group.primary.pause()  # silence is harder to notice than a closed connection

    for player in (ana, bo):
        await player.until(lambda player=player: player.resets)
        assert said(player.lines) == ["kept"]
    await ana.act("roll", **SAME_ROLL)
    assert ana.lines[-1]["roll"]["faces"] != disclosed


async def caught_up(primary, replica):
    def offset(server):
        return server.ask("INFO")["master_repl_offset"]

    await eventually(lambda: offset(primary) == offset(replica))


async def test_a_failover_and_back_renews_the_dice_though_nothing_restarted(keep, tmp_path):
    group = await keep(replicated(tmp_path))
    node = await keep(running_node(group.url))
    party = await keep(party_at(node.url))
    assert not (await node.store.tip(party.table)).needs_epoch
    await party.gm.websocket.close()
    node.store.listen(party.table, None)
    await caught_up(group.primary, group.replica)

    group.replica.ask("REPLICAOF", "NO", "ONE")
    group.primary.ask("REPLICAOF", "127.0.0.1", group.replica.port)
    assert await party.ana.code("history") == "unavailable"
    group.primary.ask("REPLICAOF", "NO", "ONE")

    assert (await node.store.tip(party.table)).needs_epoch


async def test_nobody_hears_of_an_entry_until_a_replica_has_it(keep, tmp_path):
    group = await keep(replicated(tmp_path))
    near, far = [await keep(running_node(group.url, replicas=1)) for _ in range(2)]
    party = await keep(party_at(near.url))
    bo = await keep(connect(Link(far.url, party.table, party.bo.token)))
    seq = party.ana.seq

    group.replica.pause()
    for _ in range(2):
        assert await party.ana.refusal("say", {"text": "hi"}, id="mine") == "unavailable"
    assert (await fetch(far.node.settings.port, "/healthz")).status == 503
    assert party.ana.seq == bo.seq == seq

    group.replica.resume()
    await party.ana.reach(seq + 1)
    await bo.until(lambda: bo.seq == seq + 1)
    assert await party.ana.act("say", {"text": "hi"}, id="mine") == seq + 1


async def test_a_replica_is_refused_and_too_few_of_them_are_warned_of(keep, tmp_path):
    group = await keep(replicated(tmp_path))
    of_replica = group.url.replace(group.primary.address, group.replica.address)
    with pytest.raises(Unusable, match="is a replica"):
        await RedisStore.from_url(of_replica).start()

    store = RedisStore.from_url(group.url, replicas=2)
    [warning] = await store.start()
    await store.close()
    assert "until it has 2" in warning


async def test_a_certificate_that_nobody_vouches_for_is_refused(keep, tmp_path):
    group = await keep(replicated(tmp_path))

    with pytest.raises(Unusable, match="certificate"):
        await RedisStore.from_url(group.url.partition("?")[0]).start()


async def test_play_goes_on_when_a_cluster_loses_a_primary(keep, tmp_path):
    group = await keep(cluster(tmp_path, with_replicas=True))
    table, ana, bo = await two_nodes(keep, group.url)
    assert await is_heard(ana, bo, "before")
    primary = group.holder_of(table)
    replica = group.replicas[group.primaries.index(primary)]
    await caught_up(primary, replica)

    primary.kill()

    assert await is_heard(bo, ana, "after")
    assert said(ana.lines) == ["before", "after"]


async def test_a_table_follows_its_slot_to_another_primary(keep, tmp_path):
    group = await keep(cluster(tmp_path))
    one_member = group.url.replace("+cluster", "").replace(f",{group.members[1].address}", "")
    table, ana, bo = await two_nodes(keep, one_member)
    assert await is_heard(ana, bo, "before")

    group.move(table, next(each for each in group.primaries if each is not group.holder_of(table)))

    assert await is_heard(bo, ana, "after")
    assert await is_heard(ana, bo, "and again")
    assert ana.resets == bo.resets == 0


async def test_each_of_a_clusters_primaries_is_checked_and_listed(keep, tmp_path):
    group = await keep(cluster(tmp_path))
    node = await keep(running_node(group.url))
    tables = []
    while len(set(map(group.holder_of, tables))) < 3:
        tables.append((await keep(party_at(node.url))).table)
    assert await node.store.tables() == sorted(tables)

    for primary in group.primaries:
        primary.ask("CONFIG", "SET", "maxmemory", 1, "maxmemory-policy", "noeviction")
        assert (await fetch(node.node.settings.port, "/healthz")).status == 503
        primary.ask("CONFIG", "SET", "maxmemory", 0, "maxmemory-policy", "allkeys-lru")
        with pytest.raises(Unusable, match="allkeys-lru"):
            await RedisStore.from_url(group.url).start()
        primary.ask("CONFIG", "SET", "maxmemory-policy", "noeviction")
