import pytest

from tests.domain.rules.starship.space import (
    NORTH,
)
from tests.domain.tabletop import field, refused, rule


def alongside(table, size="medium", host_size="medium", at=(11, 20), host_speed="slow"):
    ship = table.fighter("Aurora", at=(10, 20), size=size, speed="slow")
    host = table.fighter("Tender", at=at, size=host_size, speed=host_speed)
    table.start()
    return ship, host


@rule("ST-12")
def test_two_medium_ships_dock_on_thirteen_and_fly_as_one_until_they_part(table):
    ship, host = alongside(table)

    ship("dock", dice=[12])
    assert ship.state.stance.berth is None
    ship("dock", dice=[13])
    host("change_speed", change=1)
    host.flies(*[NORTH] * 3)

    assert (ship.place, ship.sheet.speed) == ((10, 17, NORTH), "cruising")
    host.ends_turn()
    assert ship.offer("starship.fly") is None
    ship("cast_off")
    ship.flies(*[NORTH] * 3)


@rule("ST-12")
@pytest.mark.parametrize(
    ("apart", "reason"),
    [({"at": (12, 20)}, "too far"), ({"host_speed": "fast"}, "Match the speed")],
)
def test_docking_needs_adjacent_ships_at_one_speed(table, apart, reason):
    ship, _ = alongside(table, **apart)

    with refused(reason):
        ship("dock")


@rule("ST-12")
def test_a_small_ship_lands_in_a_hangar_out_of_the_line_of_fire(table):
    ship, host = alongside(table, size="small", host_size="huge")
    zeta = table.enemy("Zeta", at=(10, 26))

    ship("dock", dice=[13])

    assert "Aurora lands in a hangar of Tender." in table.story()
    targets = field(zeta.offer("starship.fire"), "target").options
    assert [target.value for target in targets] == [host.id]
    with refused("in a hangar"):
        ship("fire")


@rule("ST-12")
def test_other_sizes_dock_only_if_the_gm_allows_it(table):
    ship, host = alongside(table, size="large", at=(12, 20))

    ship("dock", dice=[])
    table.answer(allowed=False, dice=[])
    assert ship.halves == 2
    ship("dock")
    table.answer(allowed=True, dice=[13])

    assert (ship.state.stance.berth.host, ship.halves) == (host.id, 1)


def test_a_ship_comes_free_when_its_host_is_lost(table):
    ship, host = alongside(table)
    ship("dock", dice=[13])

    host.edit(damage=30)

    assert ship.state.stance.berth is None
    ship.flies(NORTH)
