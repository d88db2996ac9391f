"""Whatever is kept from one command to the next, a view is what it would be from nothing."""

from random import Random

import pytest

from tirada_domain.log.table import Table
from tirada_domain.records import decode, encode
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.subscriptions import EVERYTHING, Subscription
from tirada_server.rulesets import installed
from tirada_testing import Actor, Bot, Tabletop
from tirada_testing.bot import seat_the_players
from tirada_testing.dungeons import build_a_dungeon

AS_THE_PAGE = Subscription(menu=True, one_encounter=True, more=False)


def with_nothing_derived(table):
    return decode(encode(table), Table)


@pytest.mark.parametrize("with_sight", [False, True])
@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_every_seat_sees_what_a_new_node_would_show_it(ruleset, with_sight):
    table = Tabletop(ruleset)
    table.open_demo(ruleset.demos[0].id)
    seat_the_players(table)
    if with_sight:
        build_a_dungeon(table, Random(3))
    kept = ViewCache(table.rulebook)

    for _ in Bot(table, seed=3).moves(30):
        copy, new = with_nothing_derived(table.table), ViewCache(table.rulebook)
        for number, seat in enumerate(table.table.ledger.seats):
            viewer, wanted = table.viewer(seat), EVERYTHING if number == 2 else AS_THE_PAGE
            shown, expected = kept.view(table.table, viewer, wanted), new.view(copy, viewer, wanted)
            assert shown == expected
            assert list(shown) == list(expected)


def test_someone_who_comes_back_into_view_takes_their_old_place():
    table = Tabletop(installed()["d6"])
    table.open_demo(table.ruleset.demos[0].id)
    player, kept = table.viewer(table.join("Ana")), ViewCache(table.rulebook)
    first = Actor(table, table.scene().cast[0].id)
    at_first = list(kept.view(table.table, player))

    first.manage("set_secrecy", hidden=True)
    assert f"character:{first.id}" not in kept.view(table.table, player)
    first.manage("set_secrecy", hidden=False)

    assert list(kept.view(table.table, player)) == at_first
