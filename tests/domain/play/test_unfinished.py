"""Play that is too much for one entry."""

import pytest

from tests.bench.extremes import battle, unattended
from tirada_domain.actions.history.restoring import TakeOver
from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.audit.landmarks import WayBack
from tirada_domain.engine.decide import decide, perform
from tirada_domain.log.unfinished import WentOn
from tirada_domain.play import play
from tirada_domain.play.auto_advance import next_to_go_on
from tirada_domain.play.rolls import Rolled
from tirada_testing import Actor


@pytest.fixture
def at_once(monkeypatch):
    """After calling it, an entry never has enough."""
    return lambda: monkeypatch.setattr(play, "MOST_WORKLOAD", 10**9)


def squad(size=48):
    table = battle("d6", size, 24, walls=2)
    table.begin()
    while table.gm_prompt:
        table.answer()
    return table


def places(table):
    return [each.token.square for each in table.scene().cast]


def interrupt(table, action, **args):
    """Keeps a command's first entry alone, as if the server stopped there."""
    table._keep(*decide(table.table, table.command(action, args), table.host()))
    assert table.table.ledger.unfinished


@pytest.mark.parametrize("ruleset", ["fifth", "d6", "saber"])
def test_a_fight_plays_itself_over_several_entries_and_then_rests(ruleset, monkeypatch):
    table, suggested = unattended(ruleset, 24, 80, walls=60), []
    suggest = table.ruleset.suggest
    monkeypatch.setattr(
        type(table.ruleset), "suggest", lambda _, *who: suggested.append(table) or suggest(*who)
    )

    began = table.begin()

    assert len(suggested) == play.MOST_UNATTENDED_ACTIONS
    assert table.seq - began == len(table.events(WentOn)) > 10
    assert not table.table.ledger.unfinished


def test_a_group_move_ends_as_it_would_in_one_entry(at_once):
    table, whole = squad(), squad()

    moved = table.direct("d6.squad_move", square=(12, 12))
    at_once()

    assert whole.direct("d6.squad_move", square=(12, 12)) == whole.seq == moved < table.seq
    assert table.world == whole.world != table.tables[moved].world


def test_everyone_in_a_group_attack_gets_their_shot(at_once):
    table, whole = squad(), squad()

    def shooters(table):
        """Everybody misses, so that nobody's target falls first."""
        for each in table.scene().cast:
            Actor(table, each.id).manage("d6.cover", difficulty=99)
        began = table.direct("d6.squad_attack", actions=1)
        rolls = table.events(Rolled, began - 1)
        return sorted(each.who.id for each in rolls if each.label.key == "d6.attack.shoots")

    split = shooters(table)
    at_once()

    assert table.events(WentOn)
    assert split == shooters(whole)
    assert len(split) > 10


def test_rewinding_a_step_undoes_a_whole_group_move():
    table, way = squad(), WayBack()
    moved = table.direct("d6.squad_move", square=(12, 12))

    for entry in reversed(table.entries):
        way.add(entry)

    assert way.found["step"] == way.found["action"] == moved - 1


@pytest.mark.parametrize("only", [False, True])
def test_a_rewind_stops_what_was_going_on(only):
    table = squad()
    before, at = places(table), table.seq
    interrupt(table, "d6.squad_move", square=(12, 12))

    rewound = table.act("rewind", to=at, **{"only": table.encounter_id} if only else {})

    assert (table.seq, places(table)) == (rewound, before)
    assert not table.table.ledger.unfinished


def test_a_rewind_to_the_middle_stays_there():
    table = squad()
    moved = table.direct("d6.squad_move", square=(12, 12))

    assert table.rewind(moved) == table.seq
    assert table.world == table.tables[moved].world


def test_talk_and_a_new_epoch_do_not_stop_it():
    table, whole = squad(), squad()
    whole.direct("d6.squad_move", square=(12, 12))
    interrupt(table, "d6.squad_move", square=(12, 12))
    table._keep(*perform(table.table, BeginEpoch(b"restarted"), table.host()))

    table.act("say", text="Go on")

    assert places(table) == places(whole)


def test_a_copy_of_the_table_begins_at_rest():
    table = squad()
    interrupt(table, "d6.squad_move", square=(12, 12))

    assert table.perform(TakeOver("forked", {}, BeginEpoch(b"copy"))) == table.seq


@pytest.mark.parametrize("order", ["d6.squad_move", "d6.squad_attack"])
@pytest.mark.parametrize("meddling", ["end_fight", "remove_encounter", "remove_character"])
def test_what_the_gm_takes_away_meanwhile_is_left_out(order, meddling):
    table = squad(80)
    last = Actor(table, table.ruleset.up(table.scene())[-1])
    interrupt(table, order, square=(12, 12), actions=1)

    meddled = last.manage(meddling) if meddling == "remove_character" else table.direct(meddling)

    assert next_to_go_on(table.table.ledger) is None
    assert (table.world == table.tables[meddled].world) == (meddling != "remove_character")


@pytest.mark.parametrize("was_split", [True, False])
def test_the_last_roll_of_a_long_run_can_be_overridden(was_split, monkeypatch):
    table = unattended("d6", 8, 14, walls=0)
    with monkeypatch.context() as earlier_release:
        if not was_split:
            earlier_release.setattr(play, "MOST_WORKLOAD", 10**9)
        table.begin()
    roll = table.rolls[-1]

    overridden = table.act("override", roll=roll.id, total=roll.total + 1)

    assert any(each.roll.replaces == roll.id for each in table.events(Rolled, overridden - 1))
