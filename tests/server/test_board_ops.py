"""Presence, pings and pictures."""

import hashlib
import random

import pytest

from tirada_server.ops import board

PNG = b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(100_000)


async def upload(socket, data):
    for offset in range(0, len(data), board.CHUNK):
        end = offset + board.CHUNK
        reply = await socket.ask(
            "put_picture", offset=offset, data=data[offset:end], last=end >= len(data)
        )
        if not reply["ok"]:
            break
    return reply


async def encounter(party, **args):
    await party.gm.act("add_demo", {"demo": "skirmish.ogre", **args})
    return [panel["id"] for name, panel in party.gm.view.items() if "encounter:" in name][-1]


async def test_a_seat_is_online_while_it_has_any_socket(party):
    second_tab = await party.opened(party.ana.token)
    assert (await second_tab.push("presence"))["online"] == ["s1", "s2", "s3"]

    await party.ana.websocket.close()
    await party.bo.websocket.close()

    assert (await second_tab.push("presence"))["online"] == ["s1", "s2"]


async def test_a_ping_reaches_those_who_can_see_the_encounter(party):
    shown, hidden = await encounter(party), await encounter(party, hidden=True)

    await party.gm.get("ping", encounter=hidden, square=[0, 0])
    await party.ana.get("ping", encounter=shown, square=[2, 3])

    ping = await party.bo.push("ping")
    assert ping == {"op": "ping", "seat": party.ana.seat, "encounter": shown, "square": [2, 3]}
    assert await party.ana.code("ping", encounter=hidden, square=[0, 0]) == "bad_request"
    watcher = await party.opened(party.watch)
    assert await watcher.code("ping", encounter=shown, square=[0, 0]) == "forbidden"


async def test_a_picture_comes_back_as_it_was_put(party):
    picture = (await upload(party.gm, PNG))["picture"]

    data = b""
    while len(data) < len(PNG):
        chunk = await party.ana.get("picture", picture=picture, offset=len(data))
        data += chunk["data"]

    assert picture == hashlib.sha256(PNG).hexdigest()
    assert (data, chunk["size"], chunk["type"]) == (PNG, len(PNG), "image/png")
    assert await party.ana.code("picture", picture="0" * 64) == "bad_request"


async def test_only_the_gm_puts_only_whole_pictures(node, party):
    assert (await upload(party.ana, PNG))["code"] == "forbidden"
    assert (await upload(party.gm, b"<svg onload=alert(1)>"))["code"] == "bad_request"
    assert await party.gm.code("put_picture", offset=500, data=PNG[:9], last=True) == "bad_request"
    assert await node.store.blob_sizes(party.table) == {}


@pytest.mark.parametrize("limit", ["LARGEST_PICTURE_MIB", "ROOM_FOR_PICTURES_MIB"])
async def test_pictures_are_limited_in_size(party, monkeypatch, limit):
    monkeypatch.setattr(board, limit, 1)

    assert (await upload(party.gm, PNG * 11))["code"] == "too_large"
    assert (await upload(party.gm, PNG))["ok"]
