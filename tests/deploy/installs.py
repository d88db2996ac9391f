"""`make test-installs`: the last commit, installed as a user would and run outside the checkout.

These fetch packages and build the page, so `make test` leaves them out.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import TiradaServer, need
from tests.server.test_pages import fetch
from tirada_clients import Connection, connect, create

pytestmark = pytest.mark.timeout(1200)

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git URL"])
def tirada(request, tmp_path):
    pip, clone = tmp_path / "venv/bin/pip", tmp_path / "clone"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(need("git"), "clone", CHECKOUT, clone, cwd=tmp_path)
    source = f"git+{clone.as_uri()}"
    if request.param == "wheel":
        run(pip, "wheel", "--no-deps", clone, cwd=tmp_path)
        [source] = tmp_path.glob("*.whl")
    run(pip, "install", source, cwd=tmp_path)
    clone.rename(tmp_path / "gone")
    return pip.with_name("tirada")


async def test_an_install_serves_its_page_and_plays_every_ruleset(tirada, tmp_path):
    server = TiradaServer(tmp_path / "elsewhere")
    server.command = [str(tirada), *server.command[server.command.index("serve") :]]
    server.environment.pop("PYTHONPATH", None)
    with server:
        page = (await fetch(server.port, "/")).body.decode()
        script = re.search(r"/assets/[\w.-]+\.js", page)[0]
        assert (await fetch(server.port, script)).status == 200
        async with Connection(server.url) as lobby:
            rulesets = (await lobby.request("about"))["rulesets"]
        assert {each["id"] for each in rulesets} == {"d6", "fifth", "saber", "starship"}

        for ruleset in rulesets:
            demo = {"ruleset": ruleset["id"], "demo": ruleset["demos"][0]["id"], "solo": True}
            made = await create(server.url, title="Installed", name="Ana", **demo)
            async with connect(made.player) as ana:
                await ana.act("roll", {"formula": "3d6"})
            run(tirada, "export", str(made.gm), "table.tirada", cwd=server.folder)
            assert "No fault" in run(tirada, "audit", "table.tirada", cwd=server.folder)
            assert "3d6" in run(tirada, "replay", "table.tirada", cwd=server.folder).lower()
