"""No entry grows past a bound, however much one command sets off."""

from functools import partial

import pytest

from tests.bench.burdens import add_triggers, blast, burdened, crowd, dying
from tests.bench.extremes import begun, unattended
from tests.domain.play.long_moves import leave_the_encounter, rollers
from tirada_domain.kit import AtOnce, Step, phrase
from tirada_domain.log.unfinished import GivenUp, WentOn
from tirada_domain.play import auto_advance, going_on
from tirada_domain.play.rolls import Rolled
from tirada_domain.play.runner import RulesFault, begin
from tirada_domain.play.scene import Focus
from tirada_domain.rules.freeform.actions.rolling import AskedRoll
from tirada_domain.rules.freeform.state import Person
from tirada_domain.state.ledger import Unfinished
from tirada_testing import Actor

LARGEST = 512 << 10
RULESETS = ["d6", "fifth", "freeform", "saber", "starship"]


class Again(Step, tag="test.again/1"):
    def run(self, play):
        play.roll("1d6", phrase("roll.inline", name="GM"))
        return [self]


def largest_since(table, seq):
    return max(len(entry.data) for entry in table.entries[seq - 1 :])


def ids(characters):
    return [each.id for each in characters]


@pytest.mark.parametrize("ruleset", ["fifth", "freeform", "saber", "starship"])
def test_the_largest_initiative_takes_small_entries_and_each_rolls_it_once(ruleset):
    table = burdened(ruleset, 40)

    began = table.begin()

    rolled = [it for it in table.events(Rolled) if it.roll.modifiers and not it.roll.repeats]
    fighters = [each for each in table.scene().cast if not each.sheet.vessel]
    assert sorted(each.who.id for each in rolled) == sorted(ids(fighters))
    assert table.up and table.encounter.round == 1
    assert largest_since(table, began) < LARGEST and table.seq > began + 2


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_plain_initiative_of_a_hundred_is_all_rolled_by_its_command(ruleset):
    table = crowd(ruleset)

    began = table.begin()

    assert table.rolls and table.events(Rolled, began) == []


@pytest.mark.parametrize("where", ["fight", "encounter", "nowhere"])
def test_a_spell_reaches_each_of_a_crowd_once_for_the_same_damage(where):
    table = burdened("fifth", 40)
    if where == "fight":
        begun(table)
    elif where == "nowhere":
        leave_the_encounter(table)
    spell = blast(table)

    cast = table.act("fifth.improvise", **spell)

    story = table.story(since=cast - 1)
    assert rollers(table, "fifth.roll.save", cast - 1) == spell["targets"]
    assert rollers(table, "fifth.roll.damage", cast - 1) == [spell["actor"]]
    assert sum(" takes " in line for line in story) == len(spell["targets"])
    assert largest_since(table, cast) < LARGEST and table.seq > cast + 2


def test_a_round_ends_once_for_all_the_dying():
    table = begun(dying(burdened("d6", 60)))
    began = table.seq

    while table.encounter.round == 1:
        table.actor(table.up[0]).do("d6.end_turn")

    assert {each.sheet.health.dying_for for each in table.scene().cast[2:]} == {1}
    assert table.encounter.round == 2 and table.up
    assert largest_since(table, began) < LARGEST and len(table.events(WentOn, began)) > 2


def test_a_round_does_not_store_the_effects_that_it_counts():
    table = crowd("d6", 20)
    table.act("define_effect.d6", name="Remarkable", rolls=["any"], ends="rounds", rounds=3)
    [effect] = table.table.ledger.house_rules
    for each in table.scene().cast:
        Actor(table, each.id).manage("apply_effect", effect=effect)

    begun(table)

    assert {each.effects[0].effect.rounds for each in table.scene().cast} == {2}
    assert b"Remarkable" not in table.entries[-1].data


def test_prompts_that_wait_elsewhere_cost_one_more_entry_at_most(tiny_entries):
    def entries_to_begin(asked):
        table = crowd("freeform", 6)
        outsiders = table.scene().cast[:3]
        roll = next(iter(Person.of(table.scene(), outsiders[0].id).rolls))
        for each in outsiders:
            Actor(table, each.id).manage("edit_character", pc=True)
            Actor(table, each.id).manage("transfer", destination=None)
        for each in outsiders[:asked]:
            question = AskedRoll(each.id, roll, None)
            table.arrange(partial(begin, focus=Focus("freeform"), steps=[question]))
        assert len(table.world.prompts) == asked
        began = table.begin()
        return table.seq - began

    assert entries_to_begin(3) <= entries_to_begin(0) + 1


def test_steps_that_cannot_be_stored_stay_in_their_entry(tiny_entries):
    class Unversioned(Step):
        def run(self, play):
            play.roll("1d6", phrase("roll.inline", name="GM"))

    table = crowd("d6", 2)

    table.arrange(lambda play: [AtOnce.each([Unversioned()] * 5), Unversioned()])

    assert (len(table.rolls), table.events(WentOn)) == (6, [])


def test_standing_orders_rest_once_a_command_has_written_enough(monkeypatch):
    monkeypatch.setattr(auto_advance, "MOST_UNATTENDED_BULK", 1_000)
    table = unattended("fifth", 10, 14, walls=0)
    add_triggers(table)

    began = table.begin()

    assert 1_000 < sum(len(entry.events) for entry in table.entries[began - 1 :]) < 1_300
    assert table.up and not table.table.ledger.unfinished


def test_rules_that_never_rest_are_a_fault(monkeypatch):
    monkeypatch.setattr(going_on, "MOST_BULK_OF_A_RUN", 1_000)

    with pytest.raises(RulesFault, match="without coming to rest"):
        crowd("d6", 2).perform(Again())


def test_the_gm_is_told_of_postponed_steps_that_cannot_be_read():
    table = crowd("d6", 2)

    table.perform(going_on.GoOn(table.encounter_id, Unfinished(0, (b"\x80",))))

    assert table.events(GivenUp)
    assert "the rest of it is dropped" in table.story()[-1]
