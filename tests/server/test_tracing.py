"""Looking back over many entries holds few worlds, and no second copy of a board."""

from operator import methodcaller

import pytest

from tirada_server.tables.journal import Fetched, Lack


@pytest.fixture
async def session(party, node):
    """A GM has fogged one of two boards, a square at a time, and taken back every other step."""
    gm, ids = party.gm, []
    for name in ("Cellar", "Attic"):
        ids.append(f"e{await gm.act('add_encounter', {'name': name})}.1")
        await gm.act("set_board", {"width": 9, "height": 9}, encounter=ids[-1])
    for x in range(9):
        kept = await gm.act("fog", {"squares": [[x, 0]]}, encounter=ids[0])
        await gm.act("fog", {"squares": [[x, 1]]}, encounter=ids[0])
        await gm.act("rewind", {"to": kept})
    return await node.node.sessions.get(party.table)


async def test_tracing_keeps_no_world_or_board_from_along_the_way(session):
    past, span = Fetched(session.table), (2, session.table.seq)
    with pytest.raises(Lack) as lack:
        past.traces(*span)

    await session.journal.fetch(past, lack.value)

    touched = [it for each in past.traces(*span) for it in each.touched.encounters.values()]
    assert len(touched) > 18 and not any(each.board for each in touched)
    assert list(past.worlds) == [1]


async def test_an_earlier_world_shares_the_boards_that_have_not_changed(session):
    table = session.table

    then = await session.journal.consulting(table, methodcaller("world", table.seq - 1))

    (cellar, attic), now = then.encounters.values(), table.world.encounters
    assert attic.board is now[attic.id].board
    assert cellar.board.fog == now[cellar.id].board.fog | {(8, 1)}
