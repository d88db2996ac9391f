"""Whatever is kept from one command to the next, a view is what it would be from nothing."""

from random import Random

import pytest

from tests.domain.rules.d6.cantina import Cantina
from tirada_domain.kit import Side
from tirada_domain.log.table import Table
from tirada_domain.records import decode, encode
from tirada_domain.rules.d6.actions.shooting import Shoot
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.subscriptions import EVERYTHING, Subscription
from tirada_server.rulesets import installed
from tirada_testing import GM, Actor, Bot, Tabletop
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


class Screens:
    """What some seats are shown, from one cache."""

    def __init__(self, table, *seats):
        self._table, self._seats, self._kept = table, seats, ViewCache(table.rulebook)
        self.refresh()

    def refresh(self):
        table, viewers = self._table.table, map(self._table.viewer, self._seats)
        self._views = {each: self._kept.view(table, each, AS_THE_PAGE) for each in viewers}

    def show(self, text):
        """For each seat, having checked that a new cache would show it the same."""
        self.refresh()
        table, new = self._table.table, ViewCache(self._table.rulebook)
        assert self._views == {each: new.view(table, each, AS_THE_PAGE) for each in self._views}
        return [text.encode() in b"".join(view.values()) for view in self._views.values()]


def test_notes_that_a_rule_writes_on_a_sheet_while_others_watch_stay_private():
    table = Cantina()
    han, leia = table.hero("Han"), table.hero("Leia")
    kept, viewers = ViewCache(table.rulebook), [*map(table.viewer, (GM, han.seat, leia.seat, None))]

    def is_shown_in(world):
        views = (kept.view(table.table.but(world=world), each) for each in viewers)
        return [b"baron" in view[f"character:{han.id}"] for view in views]

    assert not any(is_shown_in(table.world))
    noted = table.world.with_character(han.id, sheet=han.sheet.but(notes="Owes the baron"))
    assert is_shown_in(noted) == [True, True, False, False]


def test_someone_with_no_character_is_shown_the_board_where_a_fight_begins():
    table = Cantina(board=(10, 10))
    table.open_encounter("Docks", board=(10, 10))
    table.direct("paint", terrain="d6.cover.half", squares=[(1, 1)])
    table.foe(at=(0, 0))
    screens = Screens(table, None)
    assert screens.show("d6.cover.half") == [False]

    table.fight(Side.FOES)

    assert screens.show("d6.cover.half") == [True]


def test_each_effect_is_explained_as_soon_as_it_is_applied():
    table = Cantina()
    han = table.hero()
    for name, amount in {"Dazed": "-7D", "Blind": "-8D"}.items():
        table.act("define_effect.d6", name=name, rolls=["attack"], amount=amount)
    screens = Screens(table, GM, han.seat)

    for rule in table.table.ledger.house_rules.values():
        assert screens.show(rule.effect.amount) == [False, False]
        han.manage("apply_effect", effect=rule.id)
        assert screens.show(rule.effect.amount) == [True, True]


def test_a_menu_outlasts_a_neighbours_turn_but_not_their_taking_cover(monkeypatch):
    table = Cantina(board=(10, 10))
    han, leia = table.hero("Han", at=(0, 0)), table.hero("Leia", at=(1, 0))
    table.fight(Side.HEROES)
    screens, listed = Screens(table, han.seat), []

    with monkeypatch.context() as spying:
        leia.do("d6.end_turn")
        spying.setattr(Shoot, "suits", lambda _scene, actor: listed.append(actor.name))
        screens.refresh()
    assert listed == []
    assert screens.show("d6.no.target") == [False]

    leia.manage("d6.cover", cover="full")
    assert screens.show("d6.no.target") == [True]


def test_a_group_attack_is_barred_once_its_last_target_is_out_of_reach():
    table = Cantina(board=(10, 10))
    han = table.hero(at=(0, 0))
    for row in range(3):
        table.foe(f"Trooper {row}", at=(5, row))
    table.fight(Side.FOES)
    screens = Screens(table, GM)
    assert screens.show("d6.squad.nobody_can") == [False]

    han.manage("d6.cover", cover="full")

    assert screens.show("d6.squad.nobody_can") == [True]
