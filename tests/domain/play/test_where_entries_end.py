"""Where the entries of a move end changes nothing about the move."""

from itertools import islice
from random import Random

import pytest

from tests.bench.burdens import crowd
from tirada_domain.actions.by_post.deadlines import MeetDeadlines
from tirada_domain.dice.cup import Cup
from tirada_domain.engine.decide import Command, decide, perform
from tirada_domain.kit import AtOnce, Phrase, Step, phrase, set_orders
from tirada_domain.log.unfinished import TakenUp
from tirada_domain.play import play
from tirada_domain.play.going_on import next_to_go_on
from tirada_domain.play.orders import TakeDefaults
from tirada_domain.play.rolls import Rolled
from tirada_domain.play.timekeeping import overdue
from tirada_domain.state.seats import ALL_SEEING
from tirada_domain.views.lines import lines
from tirada_server.rulesets import installed
from tirada_server.words import render
from tirada_testing import Actor, Tabletop
from tirada_testing.bot import Bot, make, seat_the_players
from tirada_testing.contract import SEEDS, check_with_the_rules, refolded
from tirada_testing.house_rules import lay_down_house_rules

RULESETS = ["d6", "fifth", "freeform", "saber", "starship"]


class Sign(Step, tag="test.sign/1"):
    def run(self, play):
        play.roll("1d6", phrase("roll.inline", name=play.sender_name))


def demo_table(ruleset, seed):
    table = Tabletop(installed()[ruleset], seed=seed)
    table.open_demo(table.ruleset.demos[seed % len(table.ruleset.demos)].id)
    seat_the_players(table)
    return table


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


def test_a_later_entry_knows_who_sent_the_command(tiny_entries):
    table = crowd("d6", 2)
    steps = [Sign()] * 9

    table._keep(*perform(table.table, AtOnce.each(steps), table.host(), "s2"))
    table.perform(next_to_go_on(table.table.ledger))

    assert [each.label.args["name"] for each in table.events(Rolled)] == ["Player"] * 9


def asked_to_roll(size):
    table = crowd("freeform", size)
    seat, cast = "s2", table.scene().cast
    for each in cast:
        Actor(table, each.id).manage("edit_character", pc=True)
        Actor(table, each.id).manage("hand_over", seat=seat)
    table.act("set_deadlines", prompt_minutes=1)
    table.direct("freeform.ask_roll", who=[each.id for each in cast])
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
