"""What earlier versions stored must open, pass its audit, fold to the same state and play on.

If one of these fails, mend the code: a campaign somewhere is stored just like that.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack
import pytest
from click.testing import CliRunner

from tests.golden.states import plain, without_new_fields
from tests.server.nodes import running_node
from tests.server.sockets import Party
from tests.soak.checker import Log
from tirada_domain.audit.export import ExportReader
from tirada_domain.log.entry import chain
from tirada_server.cli import main
from tirada_server.rulesets import installed

HERE = Path(__file__).parent
FOLDERS = sorted(file.parent for file in HERE.glob("*/*/expected.json"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def golden(request):
    installed()  # which makes the rulesets' events readable
    return request.param


@pytest.fixture
def expected(golden):
    return json.loads((golden / "expected.json").read_text())


async def answer_the_open_prompt(node, table, token):
    gm = await Party(node.url).socket()
    await gm.open(table, token)
    prompt = gm.view["prompts"][0]
    assert prompt["text"]["key"] != "prompt.lapsed"

    await gm.act("answer", {"prompt": prompt["id"]})

    assert prompt["id"] not in [each["id"] for each in gm.view["prompts"]]
    assert not [line for line in gm.lines if "abandon" in line["key"] or "lapse" in line["key"]]
    await gm.websocket.close()


def test_each_ruleset_has_golden_files():
    assert {folder.name for folder in FOLDERS} == {"d6", "fifth", "saber", "starship"}


def test_an_export_passes_its_audit_and_folds_to_the_same_state(golden, expected):
    assert CliRunner().invoke(main, ["audit", str(golden / "table.tirada")]).exit_code == 0
    with (golden / "table.tirada").open("rb") as file:
        table = Log(entry.data for entry in ExportReader(file).entries()).tables[-1]

    assert without_new_fields(plain(table), expected["state"]) == expected["state"]


async def test_an_export_is_imported_and_plays_on(golden, node):
    socket = await Party(node.url).socket()
    data = (golden / "table.tirada").read_bytes()

    made = await socket.get("import", offset=0, data=data, last=True)

    await socket.websocket.close()
    await answer_the_open_prompt(node, made["table"], made["token"])


async def test_a_sqlite_file_opens_to_the_same_state_and_plays_on(golden, expected, tmp_path):
    shutil.copy(golden / "tirada.sqlite3", tmp_path)
    async with running_node(tmp_path) as node:
        session = await node.node.sessions.get(expected["table"])
        table = await session.journal.table_at(expected["state"]["seq"])

        assert without_new_fields(plain(table), expected["state"]) == expected["state"]
        await answer_the_open_prompt(node, expected["table"], expected["token"])


async def test_an_entry_from_a_newer_version_is_refused_untouched(golden, expected, tmp_path):
    file = shutil.copy(golden / "tirada.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as sql, sql:
        before = sql.execute("SELECT * FROM entries ORDER BY seq").fetchall()
        table, seq, head, _ = before[-1]
        header = msgpack.packb({"format": 99, "seq": seq + 1, "time": 0})
        before.append((table, seq + 1, chain(head, header), msgpack.packb([header, []])))
        sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", before[-1])

    async with running_node(tmp_path) as node:
        socket = await Party(node.url).socket()
        refused = await socket.ask("open", table=table, token=expected["token"])

    assert (refused["code"], "newer Tirada" in refused["message"]) == ("stopped", True)
    with closing(sqlite3.connect(file)) as sql:
        assert sql.execute("SELECT * FROM entries ORDER BY seq").fetchall() == before


def test_only_a_records_new_fields_are_overlooked():
    then = {"$record": "", "cast": {"ana": {"$record": "", "wounds": 1}}}
    gained = {"$record": "", "cast": {"ana": {"$record": "", "wounds": 1, "luck": 0}}}
    healed = {"$record": "", "cast": {"ana": {"$record": "", "wounds": 0}}}
    joined = {"$record": "", "cast": then["cast"] | {"bo": {"$record": ""}}}

    verdicts = [without_new_fields(now, then) == then for now in (gained, healed, joined)]

    assert verdicts == [True, False, False]
