"""No entry grows past a bound, however much one command sets off."""

from functools import partial
from itertools import islice
from random import Random

import pytest

from tests.bench.burdens import add_triggers, blast, burdened, crowd, dying
from tests.bench.extremes import begun, unattended
from tests.domain.audit.cards import card_of
from tirada_domain.actions.by_post.deadlines import MeetDeadlines
from tirada_domain.audit.ways_back import WaysBack
from tirada_domain.dice.cup import Cup
from tirada_domain.engine.decide import Command, decide, perform
from tirada_domain.kit import AtOnce, Phrase, Step, phrase, set_orders
from tirada_domain.log.unfinished import GivenUp, TakenUp, WentOn
from tirada_domain.play import auto_advance, play
from tirada_domain.play.auto_advance import next_to_go_on
from tirada_domain.play.orders import TakeDefaults
from tirada_domain.play.rolls import Rolled
from tirada_domain.play.runner import RulesFault, begin
from tirada_domain.play.scene import Focus
from tirada_domain.play.timekeeping import overdue
from tirada_domain.rules.freeform.actions.rolling import AskedRoll
from tirada_domain.rules.freeform.state import Person
from tirada_domain.state.ledger import Unfinished
from tirada_domain.state.seats import ALL_SEEING
from tirada_domain.views.lines import lines
from tirada_server.rulesets import installed
from tirada_server.words import render
from tirada_testing import Actor, Tabletop, refused
from tirada_testing.bot import Bot, make, seat_the_players
from tirada_testing.contract import SEEDS, check_with_the_rules, refolded
from tirada_testing.house_rules import lay_down_house_rules

LARGEST = 512 << 10
RULESETS = ["d6", "fifth", "freeform", "saber", "starship"]


class Again(Step, tag="test.again/1"):
    def run(self, play):
        play.roll("1d6", phrase("roll.inline", name="GM"))
        return [self]


class Sign(Step, tag="test.sign/1"):
    def run(self, play):
        play.roll("1d6", phrase("roll.inline", name=play.sender_name))


@pytest.fixture
def tiny_entries(monkeypatch):
    monkeypatch.setattr(play, "MOST_BULK", 3)


def largest_since(table, seq):
    return max(len(entry.data) for entry in table.entries[seq - 1 :])


def rollers(table, key, since=0):
    return [each.who.id for each in table.events(Rolled, since) if each.label.key == key]


def ids(characters):
    return [each.id for each in characters]


def leave_the_encounter(table):
    for each in table.scene().cast:
        Actor(table, each.id).manage("transfer", destination=None)
    table.encounter_id = None


def demo_table(ruleset, seed):
    table = Tabletop(installed()[ruleset], seed=seed)
    table.open_demo(table.ruleset.demos[seed % len(table.ruleset.demos)].id)
    seat_the_players(table)
    return table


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


def test_a_round_does_not_store_the_effects_that_it_counts():
    table = crowd("d6", 20)
    table.act("define_effect.d6", name="Remarkable", rolls=["any"], ends="rounds", rounds=3)
    [effect] = table.table.ledger.house_rules
    for each in table.scene().cast:
        Actor(table, each.id).manage("apply_effect", effect=effect)

    begun(table)

    assert {each.effects[0].effect.rounds for each in table.scene().cast} == {2}
    assert b"Remarkable" not in table.entries[-1].data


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
    before, beginning = table.seq, table.command("freeform.begin", {}, encounter=table.encounter_id)
    table._keep(*decide(table.table, beginning, table.host()))
    table.perform(auto_advance.GiveUp(table.encounter_id))

    table.rewind(before + 1)

    assert table.world == table.tables[before].world


def outcome(table, move, seed):
    """What a move comes to, with dice that don't depend on the entry in which they fall."""
    random = Random(seed)

    class SameDice(Cup):
        def _dice(self, lane, number):
            super()._dice(lane, number)
            return lambda sides: random.randint(1, sides)

    host = table.host(SameDice)
    decisions = [(decide if isinstance(move, Command) else perform)(table.table, move, host)]
    while step := next_to_go_on(decisions[-1].table.ledger):
        decisions.append(perform(decisions[-1].table, step, host))
    told = (line for entry, _ in decisions for line in lines(entry, ALL_SEEING))
    world = decisions[-1].table.world
    return (
        [render(Phrase(line.key, line.args)) for line in told],
        [(each.sheet, each.token, len(each.effects)) for each in world.characters.values()],
        [(each.character, each.actor, each.aside) for each in world.prompts.values()],
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_move_comes_to_the_same_wherever_its_entries_end(ruleset, seed, monkeypatch):
    table = demo_table(ruleset, seed)
    bot = Bot(table, seed)
    monkeypatch.setattr(play, "MOST_WORKLOAD", 10**9)

    for move in islice(iter(bot.choose, None), 60):
        whole = outcome(table, move, table.seq)
        with monkeypatch.context() as cut:
            cut.setattr(play, "MOST_BULK", 1 + table.seq % 4)
            assert outcome(table, move, table.seq) == whole
        make(table, move)

    assert table.rolls


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_in_tiny_entries_passes_its_audit_and_never_rests_halfway(
    ruleset, seed, tiny_entries
):
    table = demo_table(ruleset, seed)
    lay_down_house_rules(table, Random(seed))

    for _ in Bot(table, seed, meddling=0.3).moves(50):
        scene = table.scene()
        assert not scene.fighting or scene.pending or not table.ruleset.proceed(scene)

    assert table.events(TakenUp)
    assert refolded(table) == table.world
    check_with_the_rules(table)


@pytest.mark.parametrize("place", [0, -1])
def test_a_card_follows_a_roll_through_all_the_entries_of_its_move(place, monkeypatch):
    def story(most_bulk):
        monkeypatch.setattr(play, "MOST_BULK", most_bulk)
        table = crowd("fifth", 6)
        table.act("fifth.improvise", **blast(table))
        card = card_of(table, table.rolls[place].id)
        return card.complete, [line.key for line in card.story if "damage" in line.key]

    assert story(3) == story(1_000)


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


def test_a_later_entry_knows_who_sent_the_command(tiny_entries):
    table = crowd("d6", 2)
    steps = [Sign()] * 9

    table._keep(*perform(table.table, AtOnce.each(steps), table.host(), "s2"))
    table.perform(next_to_go_on(table.table.ledger))

    assert [each.label.args["name"] for each in table.events(Rolled)] == ["Player"] * 9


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


def asked_to_roll(size):
    table = crowd("freeform", size)
    seat, cast = "s2", table.scene().cast
    for each in cast:
        Actor(table, each.id).manage("edit_character", pc=True)
        Actor(table, each.id).manage("hand_over", seat=seat)
    table.act("set_deadlines", prompt_minutes=1)
    table.direct("freeform.ask_roll", who=ids(cast))
    assert len(table.world.prompts) == size
    return table


def test_many_deadlines_that_pass_together_are_one_lapse(tiny_entries):
    table = asked_to_roll(8)
    table.time += 120_000

    met = table.perform(MeetDeadlines(overdue(table.table.ledger, table.time)))

    assert (table.world.prompts, len(table.rolls), table.table.ledger.lapses) == ({}, 8, 1)
    assert table.seq > met


def test_standing_orders_answer_all_that_was_waiting(tiny_entries):
    table = asked_to_roll(8)

    def leave_orders(play):
        for each in play.cast:
            set_orders(play, each.id, [TakeDefaults()])

    table.arrange(leave_orders)

    assert (table.world.prompts, len(table.rolls)) == ({}, 8)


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
    monkeypatch.setattr(auto_advance, "MOST_BULK_OF_A_RUN", 1_000)

    with pytest.raises(RulesFault, match="without coming to rest"):
        crowd("d6", 2).perform(Again())


def test_the_gm_is_told_of_postponed_steps_that_cannot_be_read():
    table = crowd("d6", 2)

    table.perform(auto_advance.GoOn(table.encounter_id, Unfinished(0, (b"\x80",))))

    assert table.events(GivenUp)
    assert "the rest of it is dropped" in table.story()[-1]
