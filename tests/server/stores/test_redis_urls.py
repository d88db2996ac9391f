import pytest

from tests.programs import RedisServer
from tests.server.stores.logs import started
from tirada_server.stores.redis.store import RedisStore
from tirada_server.stores.redis.urls import RedisUrl
from tirada_server.stores.store import Unusable


@pytest.mark.parametrize(
    ("url", "addresses", "options"),
    [
        ("redis://a", [("a", 6379)], {}),
        (
            "REDIS://me:p%40ss@[::1]:7/3",
            [("::1", 7)],
            {"username": "me", "password": "p@ss", "db": 3},
        ),
        ("redis+cluster://a:1,b", [("a", 1), ("b", 6379)], {}),
        ("redis+sentinel://a,b:2/main/4", [("a", 26379), ("b", 2)], {"db": 4}),
    ],
)
def test_a_url_is_read(url, addresses, options):
    parsed = RedisUrl.parse(url)

    assert (list(parsed.addresses), parsed.options) == (addresses, options)


def test_sentinels_share_the_primarys_login_unless_they_have_their_own():
    url = "redis+sentinel://me:mine@a/main/4"

    shared, own = RedisUrl.parse(url), RedisUrl.parse(f"{url}?sentinel_password=theirs")

    assert shared.sentinel_options == {"username": "me", "password": "mine", "db": 0}
    assert own.sentinel_options == {"username": None, "password": "theirs", "db": 0}
    assert own.options == shared.options


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "http://a",
        "redis://",
        "redis://a:port",
        "redis://a/first",
        "redis://a,b",
        "redis+ring://a",
        "redis+sentinel://:hunter2@a",
        "redis://:1/hunter2@a",
        "redis://:1?hunter2@a",
        "redis://:1#hunter2@a",
        "redis://:hunter2@a?colour=red",
    ],
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(Unusable, match="--redis") as refusal:
        RedisUrl.parse(url)

    assert "hunter2" not in str(refusal.value)


async def test_a_unix_socket_works(tmp_path_factory):
    folder = tmp_path_factory.mktemp("u")
    with RedisServer(folder, "--unixsocket", "r.sock"):
        async with started(RedisStore.from_url(f"unix://{folder}/r.sock")) as store:
            assert await store.tables() == []
