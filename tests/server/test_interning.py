from tests.bench.tables import firefight
from tirada_domain.log.table import Table
from tirada_domain.records import decode, encode
from tirada_server.tables.interning import interned


def test_a_table_stays_the_same_and_comes_to_share_its_ids():
    stored = encode(firefight().table)

    table = interned(decode(stored, Table))

    assert table == decode(stored, Table)
    [encounter] = table.world.encounters.values()
    assert all(each.encounter is encounter.id for each in table.world.characters.values())
