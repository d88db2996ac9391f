"""A chain of twenty 12s comes to more than 2^64, and must stay exact wherever it goes."""

import pytest

from tests.server.audit.commands import saved, tirada
from tests.server.sockets import characters, party_at
from tirada_domain.log.entry import GENESIS, read_entry

FACES = [6, 6] * 20 + [3, 4]
TOTAL = (12 + 5) * 12**19 * 7


@pytest.fixture
async def chained(node):
    """Ana has rolled it with real dice, in a check of her Reaction of 5."""
    async with party_at(node.url, ruleset="saber", demo="saber.duel") as party:
        ilva = next(panel["id"] for panel in characters(party.gm.view) if panel["pc"])
        check = {"ability": "reaction", "difficulty": 999}
        await party.gm.act("allow_physical_dice", {"allowed": True})
        await party.ana.reach(await party.gm.act("saber.check", check, actor=ilva, faces=FACES))
        yield party


def critical_in(lines):
    return next(line["roll"] for line in lines if line.get("roll", {}).get("outcome"))


@pytest.mark.rule("SB-3")
async def test_the_store_holds_the_exact_total(node, chained):
    head, rolls = GENESIS, []
    for stored in await node.store.read(chained.table, 1, chained.gm.seq):
        entry = read_entry(stored.data, head)
        head = entry.head
        rolls += [roll for event, _ in entry.events if (roll := event.roll_shown())]

    assert TOTAL > 2**64
    assert (rolls[0].total, rolls[0].faces) == (TOTAL, FACES)


@pytest.mark.rule("SB-3")
async def test_the_wire_carries_it_as_a_decimal_string_live_and_on_opening(chained):
    latecomer = await chained.opened(chained.watch)

    for socket in (chained.ana, latecomer):
        assert critical_in(socket.lines)["total"] == str(TOTAL)


@pytest.mark.rule("SB-3")
async def test_the_audit_recomputes_it_and_its_card_and_replay_show_it(chained, tmp_path):
    file = await saved(chained, chained.ana.token, tmp_path / "table")
    reply = await chained.ana.get("roll_card", roll=critical_in(chained.ana.lines)["id"])

    await tirada("audit", file, "--head", chained.ana.head.hex())
    assert reply["card"]["sides"][0]["total"] == str(TOTAL)
    assert f"17 {'× 12 ' * 19}× 7 = {TOTAL}." in (await tirada("replay", file)).stdout
