"""Rewinds, overrides and cards treat a move of several entries as one."""

import pytest

from tests.bench.burdens import add_triggers, blast, crowd
from tests.bench.extremes import begun
from tests.domain.audit.cards import card_of
from tests.domain.play.long_moves import interrupt, leave_the_encounter, rollers
from tirada_domain.audit.ways_back import WaysBack
from tirada_domain.play import going_on, play
from tirada_domain.play.rolls import Rolled
from tirada_testing import refused


def end_turns(table, count):
    for _ in range(count):
        table.actor(table.up[0]).do("freeform.end_turn")


def test_the_start_of_a_round_is_after_all_of_the_move_that_began_it(monkeypatch):
    monkeypatch.setattr(play, "MOST_BULK", 1)
    table = begun(crowd("freeform", 4))
    end_turns(table, 4)
    start = table.seq
    end_turns(table, 2)

    ways = WaysBack(table.world)
    for traced in reversed(table.host().past.traces(1, table.seq)):
        ways.add(traced)

    assert [way.points["round"] for way in ways.ways()] == [start, start]
    assert start in [moment.to for moment in ways.moments]
    assert not any(table.tables[moment.to].ledger.unfinished for moment in ways.moments)


def test_a_player_is_told_why_a_very_large_move_cannot_be_taken_back(monkeypatch):
    table = begun(crowd("freeform", 4))
    table.actor(table.up[0]).manage("hand_over", seat="s2")
    monkeypatch.setattr(play, "MOST_BULK", 1)
    end_turns(table, 1)

    with refused("set off too much"):
        table.act("take_back", by="s2")


def test_a_move_that_was_given_up_is_rewound_as_a_whole(tiny_entries):
    table = crowd("freeform", 6)
    before = table.seq
    interrupt(table, "freeform.begin")
    table.perform(going_on.GiveUp(table.encounter_id))

    table.rewind(before + 1)

    assert table.world == table.tables[before].world


@pytest.mark.parametrize("place", [0, -1])
def test_a_card_follows_a_roll_through_all_the_entries_of_its_move(place, monkeypatch):
    def story(most_bulk):
        monkeypatch.setattr(play, "MOST_BULK", most_bulk)
        table = crowd("fifth", 6)
        table.act("fifth.improvise", **blast(table))
        card = card_of(table, table.rolls[place].id)
        return card.complete, [line.key for line in card.story if "damage" in line.key]

    assert story(3) == story(1_000)


@pytest.mark.parametrize("place", [0, 7, -1])
def test_any_roll_of_a_long_spell_can_be_overridden(place):
    table = crowd("fifth", 20)
    add_triggers(table)
    spell = blast(table)
    table.act("fifth.improvise", **spell)
    saves = [it for it in table.events(Rolled) if it.label.key == "fifth.roll.save"]

    overridden = table.act("override", roll=saves[place].roll.id, total=99)

    again = rollers(table, "fifth.roll.save", overridden - 1)
    assert saves[place].who.id in again and again == spell["targets"][-len(again) :]
    assert rollers(table, "fifth.roll.damage", overridden - 1) == [spell["actor"]]


def test_part_of_a_long_spell_outside_an_encounter_is_not_rewound_alone(tiny_entries):
    table = crowd("fifth", 6)
    leave_the_encounter(table)
    cast = table.act("fifth.improvise", **blast(table))
    first = table.events(Rolled, cast - 1)[0].roll

    with refused("whole table"):
        table.act("override", roll=first.id, total=99)
    table.act("override", roll=first.id, total=99, whole_table=True)
