"""Play that is too much for one entry."""

import pytest

from tests.bench.extremes import battle, begun, unattended
from tests.domain.play.long_moves import interrupt
from tirada_domain.actions.by_post.deadlines import MeetDeadlines
from tirada_domain.actions.history.restoring import TakeOver
from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.audit.landmarks import WayBack
from tirada_domain.log.unfinished import WentOn
from tirada_domain.play import play
from tirada_domain.play.going_on import next_to_go_on
from tirada_domain.play.rolls import Rolled
from tirada_testing import Actor, refused


@pytest.fixture
def at_once(monkeypatch):
    """After calling it, an entry never has enough."""
    return lambda: monkeypatch.setattr(play, "MOST_WORKLOAD", 10**9)


def squad(size=48):
    return begun(battle("d6", size, 24, walls=2))


def places(table):
    return [each.token.square for each in table.scene().cast]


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


def playing_itself():
    table = unattended("fifth", 24, 80, walls=0)
    at = table.seq
    interrupt(table, "fifth.begin")
    return table, at


@pytest.mark.parametrize("only", [False, True])
def test_a_rewind_stops_what_was_going_on(only):
    table, at = playing_itself()

    rewound = table.act("rewind", to=at, **{"only": table.encounter_id} if only else {})

    assert (table.seq, table.world) == (rewound, table.tables[at].world)
    assert not table.table.ledger.unfinished


def test_a_rewind_to_between_two_actions_stays_there():
    table = unattended("fifth", 24, 80, walls=0)
    began = table.begin()

    assert table.rewind(began + 1) == table.seq
    assert table.world == table.tables[began + 1].world


@pytest.mark.parametrize("only", [False, True])
@pytest.mark.parametrize("entries_in", [0, 1, 2])
def test_a_rewind_to_the_middle_of_a_move_undoes_all_of_it(entries_in, only):
    table = squad()
    at = table.seq
    interrupt(table, "d6.squad_move", square=(12, 12))
    table.perform(BeginEpoch(b"restarted"))

    table.act("rewind", to=at + 1 + entries_in, **{"only": table.encounter_id} if only else {})

    assert table.world == table.tables[at].world


def test_no_command_comes_between_the_entries_of_a_move():
    table = squad()
    interrupt(table, "d6.squad_move", square=(12, 12))

    with refused("still being worked out"):
        table.direct("end_fight")
    with refused("still being worked out"):
        table.perform(MeetDeadlines(()))


@pytest.mark.parametrize("step", [BeginEpoch(b"new"), TakeOver("forked", {}, BeginEpoch(b"new"))])
def test_a_move_is_finished_after_a_restart_and_in_a_copy(step):
    table, whole = squad(), squad()
    whole.direct("d6.squad_move", square=(12, 12))
    interrupt(table, "d6.squad_move", square=(12, 12))

    table.perform(step)

    assert places(table) == places(whole)


def test_a_copy_of_a_fight_that_plays_itself_begins_at_rest():
    table, _ = playing_itself()

    assert table.perform(TakeOver("forked", {}, BeginEpoch(b"copy"))) == table.seq


@pytest.mark.parametrize("meddling", ["end_fight", "remove_encounter"])
def test_the_gm_can_end_a_fight_that_plays_itself(meddling):
    table, _ = playing_itself()

    meddled = table.direct(meddling)

    assert next_to_go_on(table.table.ledger) is None
    assert table.world == table.tables[meddled].world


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
