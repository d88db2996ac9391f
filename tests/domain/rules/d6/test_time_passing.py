"""How much time may pass at once for the dying (D6-32)."""

import pytest

from tests.bench.burdens import crowd, dying
from tirada_testing import Actor, refused


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("amount", ["+9999", "1d6!", "+2000"])
def test_time_is_refused_before_any_die_if_someone_could_cling_on_through_it(amount, force):
    table = dying(crowd("d6", 3))
    ana = Actor(table, table.scene().cast[2].id)
    ana.manage("add_modifier", name="Stubborn", amount=amount, lasting=True)

    with refused("more than 1500 rolls"):
        table.act("d6.pass_time", minutes=9999, force=force)

    assert table.rolls == []


def test_any_time_may_pass_for_a_hundred_who_are_dying():
    table = dying(crowd("d6"))
    table.actor("Fighter 2").manage("add_modifier", name="Tough", amount="+2D", lasting=True)

    table.act("d6.pass_time", minutes=9999)

    assert {each.sheet.health.wound for each in table.scene().cast[2:]} == {"dead"}
