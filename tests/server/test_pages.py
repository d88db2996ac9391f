"""Plain HTTP, and which origins may open a socket."""

import asyncio
import gzip
import json
import random
from http.client import HTTPConnection

import pytest
import uvloop
from websockets.asyncio.server import serve
from websockets.exceptions import InvalidStatus

from tests.server.nodes import running_node
from tests.server.sockets import Party, party_at
from tirada_server.wire.pages import Pages

SCRIPT = b"console.log('hello');" * 100


async def fetch(port, path, method="GET", **headers):
    def blocking():
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    return await asyncio.to_thread(blocking)


@pytest.fixture
def built(tmp_path):
    (tmp_path / "secret.txt").write_text("not for the web")
    (tmp_path / "built/assets").mkdir(parents=True)
    (tmp_path / "built/index.html").write_text("<title>Tirada</title>")
    (tmp_path / "built/assets/page-1a2b.js").write_bytes(SCRIPT)
    return tmp_path / "built"


def serving_files(built):
    return serve(None, "127.0.0.1", 0, process_request=Pages(None, None, built).respond)


@pytest.fixture
async def port(built):
    async with serving_files(built) as server:
        yield server.sockets[0].getsockname()[1]


@pytest.mark.parametrize("path", ["/", "/t/abc234", "/t/abc234?roll=r4.1"])
async def test_the_page_is_served_with_its_security_headers(port, path):
    page = await fetch(port, path)

    assert (page.status, page.body) == (200, b"<title>Tirada</title>")
    assert page.headers["Content-Type"].startswith("text/html")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert (await fetch(port, path, If_None_Match=page.headers["ETag"])).status == 304


async def test_assets_are_compressed_for_those_who_ask_and_cached(port):
    plain = await fetch(port, "/assets/page-1a2b.js")
    packed = await fetch(port, "/assets/page-1a2b.js", Accept_Encoding="br, gzip")

    assert plain.body == gzip.decompress(packed.body) == SCRIPT
    assert "immutable" in packed.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/../secret.txt", "/assets/../../secret.txt", "/%2e%2e/secret.txt", "/assets/", "/t/"]
)
async def test_only_built_files_are_served(port, path):
    assert (await fetch(port, path)).status == 404


async def test_only_get_and_head_are_served(port):
    assert (await fetch(port, "/", "HEAD")).status == 200
    assert (await fetch(port, "/", "POST")).status == 405


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
def test_a_file_larger_than_any_buffer_arrives_whole(built, new_loop):
    font = random.Random(1).randbytes(20_000_000)
    (built / "assets/huge.woff2").write_bytes(font)

    async def download():
        async with serving_files(built) as server:
            return await fetch(server.sockets[0].getsockname()[1], "/assets/huge.woff2")

    with asyncio.Runner(loop_factory=new_loop) as runner:
        assert len(runner.run(download()).body) == len(font)


async def test_a_missing_page_says_how_to_build_it(tmp_path):
    async with serving_files(tmp_path / "nothing") as server:
        page = await fetch(server.sockets[0].getsockname()[1], "/")

    assert (page.status, b"make install" in page.body) == (503, True)


async def test_words_are_served_in_each_language(port):
    spanish = json.loads((await fetch(port, "/words/es.json")).body)

    assert spanish["server.not_open"] == "Abre primero una mesa"
    assert (await fetch(port, "/words/xx.json")).status == 404


async def test_a_rulesets_words_can_be_fetched_apart(port):
    whole, common, d6 = [
        json.loads((await fetch(port, f"/words/{path}.json")).body)
        for path in ("ru", "ru/common", "ru/d6")
    ]

    assert d6 == {key: words for key, words in whole.items() if key.startswith("d6.")} != {}
    assert "ruleset.d6" in common
    assert not common.keys() & d6.keys()


async def test_health_and_metrics(node):
    async with party_at(node.url) as party:
        await party.ana.say("hello")
        await party.ana.code("an op of my own invention")

    health = await fetch(node.node.settings.port, "/healthz")
    metrics = (await fetch(node.node.settings.port, "/metrics")).body.decode()

    assert health.status == 200
    assert 'tirada_requests_total{code="ok",op="act"}' in metrics
    assert "invention" not in metrics


async def test_a_browser_may_connect_only_from_the_servers_own_page(tmp_path):
    async with running_node(tmp_path, public_url="https://play.example.org") as node:
        party = Party(node.url)
        for origin in (None, node.url, "https://play.example.org"):
            await (await party.socket(origin=origin)).get("about")
        for origin in ("https://other.example.org", "http://127.0.0.1:1", "null", "http://["):
            with pytest.raises(InvalidStatus, match="403"):
                await party.socket(origin=origin)
