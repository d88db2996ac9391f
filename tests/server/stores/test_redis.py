"""What only a real Redis can show."""

import asyncio
import gc
import time

import pytest

from tests.programs import RedisServer, free_port
from tests.server.stores.logs import KEY, Ear, append, entries, entry, started
from tirada_server.stores.redis.store import RedisStore
from tirada_server.stores.store import Outcome, Tip, Unavailable, Unusable


@pytest.fixture
async def store(own_redis):
    async with started(RedisStore.from_url(own_redis.url)) as store:
        await store.create("t", KEY, entries(1, 3))
        yield store


@pytest.fixture
async def other_node(own_redis):
    async with started(RedisStore.from_url(own_redis.url)) as store:
        yield store


async def listening(store):
    store.listen("t", ear := Ear())
    assert await ear.next() == "ring"
    return ear


async def test_a_table_is_one_stream_with_seqs_for_ids(store, own_redis):
    await store.append(append("t", 4))

    with own_redis.client() as client:
        ids = [id_ for id_, _ in client.xrange("tirada:{t}:log")]
        assert ids == [b"1-0", b"2-0", b"3-0", b"4-0"]
        assert client.ttl("tirada:{t}:log") == -1


async def test_an_abandoned_import_expires(store, own_redis):
    await store.stage("u", entries(1, 2))

    with own_redis.client() as client:
        assert client.ttl("tirada:{u}:draft") > 0
        await store.create("u", KEY, [entry(3)])
        assert client.ttl("tirada:{u}:log") == -1


async def test_a_node_that_is_too_busy_to_read_the_answer_does_not_blame_redis(store):
    asking = asyncio.create_task(store.tip("t"))

    asyncio.get_running_loop().call_soon(time.sleep, 2.5)

    assert (await asking).seq == 3


async def test_appends_leave_nothing_for_the_garbage_collector_to_pause_over(store):
    await store.append(append("t", 4))
    while gc.collect():  # what earlier tests left has finalizers, and takes several passes
        pass
    gc.disable()
    try:
        for seq in range(5, 105):
            await store.append(append("t", seq))
        assert gc.collect() < 100
    finally:
        gc.enable()


async def test_appends_of_one_turn_share_one_call(store, own_redis):
    for number in range(30):
        await store.create(f"u{number}", KEY, [entry(1)])
    await store.append(append("t", 4))

    with own_redis.client() as client:
        client.config_resetstat()
        await asyncio.gather(*(store.append(append(f"u{n}", 2)) for n in range(30)))
        calls = client.info("commandstats")

    assert (calls["cmdstat_evalsha"]["calls"], calls["cmdstat_xadd"]["calls"]) == (1, 30)


async def test_on_a_cluster_a_batch_keeps_to_one_slot(tmp_path):
    options = ["--cluster-enabled", "yes", "--cluster-port", free_port()]
    with RedisServer(tmp_path, *options) as server, server.client() as client:
        client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        while b"cluster_state:ok" not in client.execute_command("cluster", "info"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        async with started(RedisStore.from_url(server.url)) as store:
            for table in "abc":
                await store.create(table, KEY, [entry(1)])

            outcomes = await asyncio.gather(*(store.append(append(table, 2)) for table in "abc"))

    assert outcomes == [Outcome.APPENDED] * 3


async def test_one_broken_table_does_not_fail_its_batch(store, own_redis):
    with own_redis.client() as client:
        client.set("tirada:{u}:log", "not a stream")

    broken, sound = await asyncio.gather(
        store.append(append("u", 2)), store.append(append("t", 4)), return_exceptions=True
    )

    assert isinstance(broken, Unavailable)
    assert sound is Outcome.APPENDED


async def test_flushed_scripts_are_loaded_again(store, own_redis):
    await store.append(append("t", 4))
    with own_redis.client() as client:
        client.script_flush()

    assert await store.append(append("t", 5)) is Outcome.APPENDED


async def test_after_a_restart_only_an_epoch_is_taken(store, own_redis):
    own_redis.restart()
    await asyncio.sleep(0.01)

    assert await store.tip("t") == Tip(3, entry(3).head, needs_epoch=True)
    assert await store.append(append("t", 4)) is Outcome.NEEDS_EPOCH
    assert await store.append(append("t", 4, begins_epoch=True)) is Outcome.APPENDED
    assert await store.append(append("t", 5)) is Outcome.APPENDED


async def test_a_dead_redis_is_unavailable(store, own_redis):
    own_redis.kill()

    with pytest.raises(Unavailable):
        await store.append(append("t", 4))
    with pytest.raises(Unavailable):
        await store.check_health()


async def test_a_full_redis_is_unavailable_until_it_has_room(store, own_redis):
    with own_redis.client() as client:
        client.config_set("maxmemory", 1)
        with pytest.raises(Unavailable, match="OOM"):
            await store.append(append("t", 4))
        with pytest.raises(Unavailable, match="maxmemory"):
            await store.check_health()
        client.config_set("maxmemory", 0)

    assert await store.append(append("t", 4)) is Outcome.APPENDED


async def test_other_nodes_hear_appends_and_announcements(store, other_node):
    own_ear, other_ear = await listening(store), await listening(other_node)

    await store.append(append("t", 4))
    await store.announce("t", b"hello")
    await other_node.announce("t", b"hello yourself")

    assert [await other_ear.next(), await other_ear.next()] == ["ring", b"hello"]
    assert await own_ear.next() == b"hello yourself"


async def test_a_node_that_is_not_listening_still_rings(store, other_node):
    ear = await listening(other_node)

    await store.append(append("t", 4))

    assert await ear.next() == "ring"


async def test_listeners_are_rung_when_redis_comes_back(store, other_node, own_redis):
    ear = await listening(other_node)

    own_redis.restart()

    assert await ear.next() == "ring"
    await store.announce("t", b"back")
    while (heard := await ear.next()) == "ring":
        pass
    assert heard == b"back"


async def test_a_redis_that_could_evict_tables_is_refused(own_redis):
    with own_redis.client() as client:
        client.config_set("maxmemory-policy", "allkeys-lru")

    with pytest.raises(Unusable, match="allkeys-lru"):
        await RedisStore.from_url(own_redis.url).start()


@pytest.mark.parametrize(
    ("setting", "value", "count"),
    [
        ("appendonly", "no", 1),
        ("appendfsync", "everysec", 1),
        ("appendfsync", "always", 0),
        ("aof-load-truncated", "yes", 1),
    ],
)
async def test_a_redis_that_could_lose_play_is_warned_of(own_redis, setting, value, count):
    with own_redis.client() as client:
        client.config_set(setting, value)
    store = RedisStore.from_url(own_redis.url)

    warnings = await store.start()
    await store.close()

    assert [setting in warning for warning in warnings] == [True] * count


async def test_a_password_is_never_shown(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "right") as server:
        store = RedisStore.from_url(server.url.replace("//", "//:hunter2@"))

        with pytest.raises(Unusable, match="Can't use Redis") as refusal:
            await store.start()

    assert "hunter2" not in f"{store.description} {refusal.value}"


async def test_a_newer_layout_is_refused_untouched(own_redis):
    with own_redis.client() as client:
        client.set("tirada:layout", 2)

        with pytest.raises(Unusable, match="newer Tirada"):
            await RedisStore.from_url(own_redis.url).start()

        assert client.keys() == [b"tirada:layout"]


async def test_a_connection_that_redis_closed_while_it_was_idle_costs_no_command(store, own_redis):
    with own_redis.client() as client:
        assert client.client_kill_filter(_type="normal")
    await asyncio.sleep(0.05)

    assert await store.append(append("t", 4)) is Outcome.APPENDED


async def test_the_reply_to_a_cancelled_call_goes_to_no_other(store, own_redis):
    await store.create("u", KEY, entries(1, 7))
    own_redis.pause()
    cancelled = asyncio.create_task(store.tip("t"))
    await asyncio.sleep(0.05)
    cancelled.cancel()
    await asyncio.wait([cancelled])
    own_redis.resume()

    assert (await store.tip("u")).seq == 7


async def test_calls_at_the_same_time_each_get_their_own_reply(store):
    await store.create("u", KEY, entries(1, 7))

    tips = await asyncio.gather(*map(store.tip, "tu" * 20))

    assert [tip.seq for tip in tips] == [3, 7] * 20
