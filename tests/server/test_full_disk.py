"""SQLite, in a real process whose files may not grow."""

import resource

import pytest

from tests.programs import TiradaServer
from tests.server.sockets import party_at, said
from tests.server.test_pages import fetch


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_play_stops_while_the_disk_is_full_and_resumes_by_itself(tmp_path):
    with TiradaServer(tmp_path) as server:
        async with party_at(server.url, ruleset="d6") as party:
            usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            size = (tmp_path / "data/tirada.sqlite3-wal").stat().st_size
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))

            assert await party.ana.refusal("say", {"text": "hi"}, id="mine") == "unavailable"
            assert (await fetch(server.port, "/healthz")).status == 503

            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

            await party.bo.reach(await party.ana.act("say", {"text": "hi"}, id="mine"))
            assert said(party.bo.lines) == ["hi"]
            assert (await fetch(server.port, "/healthz")).status == 200
