"""What every store promises."""

import asyncio

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from tests.redis_groups import cluster
from tests.server.stores.logs import KEY, append, entries, entry, started
from tirada_domain.records import Record
from tirada_server.stores.kept import change_kept, read_kept
from tirada_server.stores.redis.primaries import Primaries, Primary
from tirada_server.stores.redis.store import RedisStore
from tirada_server.stores.sqlite.store import SqliteStore
from tirada_server.stores.store import Absence, Append, Due, Outcome, Snapshot, Tip


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as group:
        yield group


@pytest.fixture(params=["sqlite", "fakeredis", "redis", "cluster"])
async def store(request, tmp_path):
    if request.param == "sqlite":
        store = SqliteStore(tmp_path)
    elif request.param == "fakeredis":
        store = RedisStore(Primaries(Primary(FakeAsyncRedis(server=FakeServer()))))
    elif request.param == "cluster":
        group = request.getfixturevalue("shared_cluster")
        for primary in group.primaries:
            primary.ask("FLUSHALL")
        store = RedisStore.from_url(group.url)
    else:
        server = request.getfixturevalue("shared_redis")
        with server.client() as client:
            client.flushall()
        store = RedisStore.from_url(server.url)
    async with started(store):
        await store.create("t", KEY, entries(1, 3))
        yield store


async def test_a_new_table_has_its_key_and_entries(store):
    assert await store.key("t") == KEY
    assert await store.read("t", 1, 99) == entries(1, 3)
    assert await store.tip("t") == Tip(3, entry(3).head, needs_epoch=False)
    assert await store.tables() == ["t"]


async def test_a_page_runs_either_way_and_ends_with_the_entry_that_fills_it(store):
    await store.create("u", KEY, entries(1, 9))
    three = 3 * len(entry(1).data)

    assert await store.read_page("u", 0, 99, three) == entries(1, 4)
    assert await store.read_page("u", 12, 0, three) == entries(6, 9)[::-1]
    assert await store.read_page("u", 5, 9, 0) == entries(5, 6)
    assert await store.read_page("u", 2, 0, three) == entries(1, 2)[::-1]
    assert await store.read_page("v", 0, 9, three) == []


async def test_a_long_page_has_each_entry_once(store):
    await store.create("u", KEY, entries(1, 70))

    assert await store.read_page("u", 3, 51, 10**6) == entries(3, 51)
    assert await store.read_page("u", 51, 3, 10**6) == entries(3, 51)[::-1]


async def test_a_table_that_was_never_made_has_nothing(store):
    assert await store.key("u") is None
    assert await store.tip("u") is None
    assert await store.read("u", 1, 9) == []
    assert await store.append(append("u", 1)) is Outcome.CONFLICT
    assert await store.tables() == ["t"]


async def test_a_table_is_never_created_over_another(store):
    with pytest.raises(ValueError, match="exists"):
        await store.create("t", b"other", [entry(1, "other")])

    assert await store.key("t") == KEY
    assert await store.read("t", 1, 9) == entries(1, 3)


async def test_a_staged_table_appears_whole_or_not_at_all(store):
    await store.stage("u", entries(1, 1200))
    await store.save_snapshot("u", "v1", Snapshot(1000, b"state"))
    await store.put_blob("u", "picture", b"map")

    assert await store.tip("u") is None
    assert await store.key("u") is None
    assert await store.read("u", 1, 9) == []
    assert await store.append(append("u", 1201)) is Outcome.CONFLICT
    assert await store.tables() == ["t"]

    await store.create("u", KEY, entries(1201, 2300))

    assert await store.read("u", 1, 9999) == entries(1, 2300)
    assert await store.snapshot("u", "v1", 2300) == Snapshot(1000, b"state")
    assert await store.blob("u", "picture") == b"map"


@pytest.mark.parametrize("seqs", [[2], [4], [3, 5], [3, 3]])
async def test_staged_entries_must_follow_on(store, seqs):
    await store.stage("u", entries(1, 2))

    with pytest.raises(ValueError, match="follow on"):
        await store.create("u", KEY, [entry(seq) for seq in seqs])

    assert await store.tip("u") is None


@pytest.mark.parametrize(
    ("first", "last", "seqs"),
    [(2, 2, [2]), (2, 9, [2, 3]), (-5, 1, [1]), (4, 9, []), (3, 2, []), (1, 0, []), (1, -1, [])],
)
async def test_a_range_is_inclusive(store, first, last, seqs):
    assert await store.read("t", first, last) == [entry(seq) for seq in seqs]


async def test_an_append_extends_the_log(store):
    assert await store.append(append("t", 4)) is Outcome.APPENDED
    assert await store.read("t", 1, 9) == entries(1, 4)


@pytest.mark.parametrize(
    "wrong",
    [
        append("t", 3),
        append("t", 5),
        Append("t", entry(5), entry(3).head),
        Append("t", entry(4), entry(3, "another history").head),
        Append("t", entry(4), entry(3, "another history").head, begins_epoch=True),
    ],
)
async def test_an_append_that_does_not_fit_the_end_is_a_conflict(store, wrong):
    assert await store.append(wrong) is Outcome.CONFLICT
    assert await store.read("t", 1, 9) == entries(1, 3)


async def test_of_racing_appends_exactly_one_lands(store):
    racers = [append("t", 4, f"racer {number}") for number in range(10)]

    outcomes = await asyncio.gather(*map(store.append, racers))

    assert sorted(outcomes) == [Outcome.APPENDED] + [Outcome.CONFLICT] * 9
    assert await store.read("t", 4, 9) == [racers[outcomes.index(Outcome.APPENDED)].entry]


async def test_appends_to_many_tables_each_get_their_own_outcome(store):
    for number in range(20):
        await store.create(f"u{number}", KEY, entries(1, 1 + number % 2))

    outcomes = await asyncio.gather(*(store.append(append(f"u{n}", 2)) for n in range(20)))

    assert outcomes == [Outcome.APPENDED, Outcome.CONFLICT] * 10


async def test_the_nearest_snapshot_at_or_before_is_found(store):
    for seq in (9, 100, 20):
        await store.save_snapshot("t", "v1", Snapshot(seq, b"\xff%d" % seq))

    assert await store.snapshot("t", "v1", 8) is None
    assert await store.snapshot("t", "v1", 20) == Snapshot(20, b"\xff20")
    assert await store.snapshot("t", "v1", 99) == Snapshot(20, b"\xff20")
    assert await store.snapshot("t", "v2", 99) is None


async def test_a_snapshot_replaces_its_twin_and_other_versions(store):
    await store.save_snapshot("t", "v1", Snapshot(1, b"old"))
    await store.save_snapshot("t", "v2", Snapshot(2, b"damaged"))
    await store.save_snapshot("t", "v2", Snapshot(2, b"new"))

    assert await store.snapshot("t", "v1", 9) is None
    assert await store.snapshot("t", "v2", 1) is None
    assert await store.snapshot("t", "v2", 9) == Snapshot(2, b"new")


async def test_a_blob_is_swapped_only_while_it_is_as_expected(store):
    assert await store.swap_blob("t", "marks", None, b"one")
    assert not await store.swap_blob("t", "marks", None, b"two")
    assert not await store.swap_blob("t", "marks", b"other", None)
    assert await store.swap_blob("t", "marks", b"one", b"two")
    assert await store.blob("t", "marks") == b"two"
    assert await store.swap_blob("t", "marks", b"two", None)
    assert await store.blob_sizes("t") == {}

    await store.swap_blob("gone", "marks", None, b"one")
    assert await store.blob_sizes("gone") == {}


async def test_changes_to_a_kept_record_that_race_are_all_made(store):
    class Count(Record):
        count: int

    def add_one(old):
        return Count(old.count + 1 if old else 1)

    await asyncio.gather(*(change_kept(store, "t", "count", Count, add_one) for _ in range(8)))

    assert await read_kept(store, "t", "count", Count) == Count(8)


async def test_of_two_who_make_or_take_a_note_only_one_does(store):
    assert await store.note("code") is None
    made = await asyncio.gather(*(store.swap_note("code", None, each) for each in (b"a", b"b")))
    kept = await store.note("code")
    taken = await asyncio.gather(*(store.swap_note("code", kept, None) for _ in range(2)))

    assert made == [kept == b"a", kept == b"b"]
    assert sorted(taken) == [False, True]
    assert await store.note("code") is None


async def test_a_note_with_a_lifetime_ends_by_itself(store):
    await store.swap_note("key", None, b"lasting")
    await store.swap_note("code", None, b"brief", seconds=1)
    assert await store.note("code") == b"brief"

    await asyncio.sleep(1.1)

    assert await store.note("code") is None
    assert await store.swap_note("code", None, b"again")
    assert await store.note("key") == b"lasting"


async def test_blobs_are_kept_by_name(store):
    await store.put_blob("t", "map", b"\x89PNG\x00")
    await store.put_blob("t", "gone", b"soon")
    await store.put_blob("t", "gone", None)

    assert await store.blob("t", "map") == b"\x89PNG\x00"
    assert await store.blob("t", "gone") is None
    assert await store.blob_sizes("t") == {"map": 5}


async def test_nothing_outlives_a_deleted_table(store):
    await store.save_snapshot("t", "v1", Snapshot(1, b"state"))
    await store.put_blob("t", "map", b"picture")

    await store.delete("t")
    await store.save_snapshot("t", "v1", Snapshot(2, b"late"))
    await store.put_blob("t", "late", b"picture")

    assert await store.append(append("t", 4)) is Outcome.CONFLICT
    assert await store.key("t") is None
    assert await store.snapshot("t", "v1", 9) is None
    assert await store.blob_sizes("t") == {}
    assert await store.tables() == []


async def test_a_deletion_is_told_from_a_loss(store):
    await store.stage("draft", entries(1, 2))

    await store.delete("t")
    await store.delete("draft")
    await store.note_loss("u")

    absences = [await store.absence(table) for table in ("t", "draft", "u", "v")]
    assert absences == [Absence.DELETED, None, Absence.LOST, None]
    await store.create("t", KEY, entries(1, 1))
    assert await store.absence("t") is None


async def test_what_is_due_comes_earliest_first(store):
    now = 1_800_000_000_000
    for due in (Due("t", now), Due("u", now - 5), Due("t", now - 9), Due("u", now + 1)):
        await store.add_due(due)
        await store.add_due(due)

    assert await store.due(now, limit=2) == [Due("t", now - 9), Due("u", now - 5)]

    await store.drop_due(Due("t", now - 9))

    assert await store.due(now, limit=9) == [Due("u", now - 5), Due("t", now)]


async def test_a_health_check_leaves_no_table(store):
    await store.check_health()

    assert await store.tables() == ["t"]
