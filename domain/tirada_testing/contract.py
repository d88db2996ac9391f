"""What every ruleset promises. Subclass `RulesetContract` as `TestContract`, and name the ruleset.

TIRADA_TEST_SEEDS=50 plays more fights than the usual few.
"""

import os
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import msgspec
import pytest

from tirada_domain.actions.encounters.editing import PlayAlone
from tirada_domain.audit.differences import Differs
from tirada_domain.audit.rerun import Finding, rerun
from tirada_domain.engine.decide import Command, decide, perform
from tirada_domain.engine.soundness import check_ruleset
from tirada_domain.kit import Refusal, Ruleset, World
from tirada_domain.log.entry import read_entry
from tirada_domain.log.fold import apply, evolve
from tirada_domain.log.table import Table
from tirada_domain.log.timeline import live_spans
from tirada_domain.play.going_on import GoOn, next_to_go_on
from tirada_domain.play.prompts import read_remainder
from tirada_domain.records import decode, encode, missing_hook
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.form_panels import offers_about
from tirada_domain.views.layers import changes
from tirada_domain.views.lines import lines
from tirada_server.words import render
from tirada_testing.bot import Bot, Move, make, seat_the_players
from tirada_testing.dungeons import build_a_dungeon, check_the_forecasts, check_the_walls
from tirada_testing.house_rules import apply_some_effect, check_effects, lay_down_house_rules
from tirada_testing.latecomers import Latecomer, hide_someone
from tirada_testing.split_party import SplitParty, landing
from tirada_testing.tabletop import GM, Actor, Tabletop
from tirada_testing.witnessed import WitnessedTabletop
from tirada_testing.words import check_words, worded

SEEDS = range(int(os.environ.get("TIRADA_TEST_SEEDS", "3")))

_FEWEST_COMPARED = 30
_SHORTEST_RUN = 10
"""So that the moves compared are not just the first few, over and over."""
_MOST_FIGHTS = 20


class RulesetContract:
    ruleset: Ruleset
    options: dict[str, Any] = {}
    moves = 100
    longest_fight = 1500

    def plant_secret(self, table: Tabletop, variant: int) -> None:
        """Changes something about a demo that players mustn't learn, in one of two ways (0, 1)."""
        raise missing_hook(type(self), "plant_secret")

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "demo" in metafunc.fixturenames:
            metafunc.parametrize("demo", [demo.id for demo in self.ruleset.demos])

    def table(self, demo: str, seed: int = 0) -> tuple[Tabletop, list[str]]:
        table = Tabletop(self.ruleset, seed=seed, **self.options)
        table.open_demo(demo)
        seats = seat_the_players(table)
        assert seats, f"the demo {demo} has no PC"
        return table, seats

    def test_it_has_every_hook_and_a_demo_to_play(self) -> None:
        assert check_ruleset(self.ruleset.id, self.ruleset) == []
        assert self.ruleset.demos, "without a demo, nothing else here is tested"

    @pytest.mark.parametrize("seed", SEEDS)
    def test_a_fight_full_of_whims_edits_and_rewinds_keeps_every_promise(
        self, demo: str, seed: int
    ) -> None:
        table, seats = self.table(demo, seed)
        if seed % 3 == 2 and table.encounter.board:
            table.direct("remove_board")
        elif seed % 3 == 1:
            build_a_dungeon(table, Random(seed))
        twin = Twin(table)
        screens = [Screen(table, seat) for seat in (GM, seats[0], None)]

        for move in Bot(table, seed).moves(self.moves):
            twin.follow(move)
            for screen in screens:
                screen.update()
                assert screen.view == ViewCache(table.rulebook).view(table.table, screen.viewer)
            if isinstance(move, Command) and move.action == "rewind":
                assert table.world == table.tables[landing(table, move.args["to"])].world

        assert refolded(table) == table.world
        check_with_the_rules(table)

    @pytest.mark.parametrize("seed", SEEDS)
    def test_rewinds_undos_and_overrides_in_one_encounter_spare_another(self, seed: int) -> None:
        table, twin = (Tabletop(self.ruleset, seed=seed, **self.options) for _ in range(2))
        demos = self.ruleset.demos
        party = SplitParty(table, twin, demos[seed % len(demos)].id, seed)

        for _ in range(self.moves):
            party.step()

        assert party.done["rewind"] and party.done["undo"]
        assert refolded(table) == table.world
        check_with_the_rules(table)

    @pytest.mark.parametrize("seed", SEEDS)
    def test_under_house_rules_each_effect_ends_on_time_and_once(self, seed: int) -> None:
        demos, random = self.ruleset.demos, Random(seed)
        table, seats = self.table(demos[seed % len(demos)].id, seed)
        lay_down_house_rules(table, random)
        screen, ended = Screen(table, seats[0]), 0

        for move in Bot(table, seed, whims=0.3).moves(self.moves):
            if isinstance(move, Command) and move.action == "rewind":
                assert table.world == table.tables[landing(table, move.args["to"])].world
            elif random.random() < 0.3:
                apply_some_effect(table, random)
            screen.update()
            ended = max(ended, check_effects(table))

        if table.scene().fighting:
            table.direct("end_fight")
        table.act("rest", who=[each.id for each in table.scene().cast][:30], long=True)
        assert max(ended, check_effects(table))
        assert screen.update() and refolded(table) == table.world

    @pytest.mark.parametrize("seed", SEEDS)
    def test_a_command_put_to_witnesses_makes_the_roll_that_was_called(self, seed: int) -> None:
        demos = self.ruleset.demos
        table = WitnessedTabletop(self.ruleset, seed=seed, **self.options)
        table.open_demo(demos[seed % len(demos)].id)
        table.join("Witness")

        Bot(table, seed, whims=0.8).play(self.moves // 2)

        check_with_the_rules(table)

    @pytest.mark.parametrize("board", [True, False])
    def test_suggestions_play_a_fight_to_its_end(self, demo: str, board: bool) -> None:
        table, _ = self.table(demo)
        if not board and table.encounter.board:
            table.direct("remove_board")

        assert Bot(table, 0, whims=0, meddling=0).play(self.longest_fight)

    def test_a_newcomer_alone_is_never_left_waiting_for_anyone_else(self, demo: str) -> None:
        table = Tabletop(self.ruleset, **self.options)
        table.open_demo(demo)
        seat = table.join("Newcomer")
        table.perform(PlayAlone(seat))
        bot = Bot(table, 0, whims=0, meddling=0)

        for _ in range(6):
            scene = table.scene(seat)
            hero = next(each for each in scene.cast if scene.controls(each))
            if table.view(seat)[f"character:{hero.id}"]["card"].get("down"):
                break
            if (move := bot.choose()) is None:
                break
            assert table.prompts(seat) or hero.id in scene.ruleset.up(scene)
            make(table, move)

    @pytest.mark.parametrize("seed", SEEDS)
    def test_tables_that_differ_in_a_secret_look_alike_until_an_outcome_differs(
        self, demo: str, seed: int
    ) -> None:
        _compare_enough(self._moves_that_look_alike, demo, seed, "a public outcome differs")

    @pytest.mark.parametrize("seed", SEEDS)
    def test_someone_hidden_is_never_named_until_they_show_themselves(
        self, demo: str, seed: int
    ) -> None:
        _compare_enough(
            self._moves_that_name_nobody_hidden, demo, seed, "the last NPC shows themselves"
        )

    @pytest.mark.parametrize("seed", SEEDS)
    def test_walls_hold_and_nothing_tells_of_an_unexplored_room(self, seed: int) -> None:
        demo = self.ruleset.demos[seed % len(self.ruleset.demos)].id
        (table, seats), (other, _) = self.table(demo, seed), self.table(demo, seed)
        vault = build_a_dungeon(table, Random(seed))
        build_a_dungeon(other, Random(seed), furnished=True)
        screen, other_screen = Screen(table, seats[0]), Screen(other, seats[0])
        assert screen.view == other_screen.view

        for move in Bot(table, seed, meddling=0).moves(self.moves // 3):
            make(other, move)
            assert screen.update() == other_screen.update()
            check_the_forecasts(table, other, seats[0], Random(table.seq))
            check_the_walls(table, vault)

        Latecomer(other, "Latecomer").check()

    @pytest.mark.parametrize("seed", SEEDS)
    def test_whoever_joins_late_replays_what_they_saw_and_nothing_still_hidden(
        self, demo: str, seed: int
    ) -> None:
        table, _ = self.table(demo, seed)
        bot, random = Bot(table, seed), Random(seed)
        latecomers, kept_back = [], 0

        for name in ("First", "Second", None):
            hide_someone(table, random)
            latecomers.append(Latecomer(table, name))
            kept_back += latecomers[-1].check()
            bot.play(random.randrange(20))

        assert kept_back, f"the demo {demo} has no NPC to hide"
        for latecomer in latecomers:
            latecomer.check()

    def test_every_form_has_words_and_defaults_that_are_accepted(self, demo: str) -> None:
        table, _ = self.table(demo)
        for kind in self.ruleset.sheets:
            table.act(f"add_character.{kind.kind()}", name="Plain")
        for character in table.scene().cast:
            worded(offers_about(table.scene(), character.id, None))
            Actor(table, character.id).manage("edit_character")
            assert table.world.characters[character.id] == character
        worded(offers_about(table.scene(), None, table.encounter_id))
        worded(offers_about(table.scene(), None, None))
        worded([self.ruleset.label, self.ruleset.blurb])
        worded([[each.label, each.blurb] for each in self.ruleset.demos])
        worded(self.ruleset.options.fields())

        table.begin()

        assert table.encounter.fight is not None

    def _moves_that_look_alike(self, demo: str, seed: int) -> Iterator[Move]:
        (table, seats), (other, _) = self.table(demo, seed), self.table(demo, seed)
        screen, other_screen = Screen(table, seats[0]), Screen(other, seats[0])
        self.plant_secret(table, 0)
        self.plant_secret(other, 1)
        assert table.world != other.world, "both variants of the secret are the same"
        assert screen.update() == other_screen.update()

        for move in self._moves_around_a_secret(table, seed):
            try:
                make(other, move)
            except Refusal:
                assert isinstance(move, Command) and move.seat == GM, "a refusal gave it away"
                _unmake(table)
                continue
            frame, other_frame = screen.update(), other_screen.update()
            if outcome(frame) == outcome(other_frame):
                assert frame == other_frame
                yield move
            else:
                _unmake(table, other)
                screen, other_screen = Screen(table, seats[0]), Screen(other, seats[0])

    def _moves_that_name_nobody_hidden(self, demo: str, seed: int) -> Iterator[Move]:
        table, seats = self.table(demo, seed)
        lurker = Actor(table, next(each.id for each in reversed(table.scene().cast) if not each.pc))
        lurker.manage("set_secrecy", hidden=True)
        lurker.manage("edit_character", name="Lurker")
        screen = Screen(table, seats[0])

        for move in self._moves_around_a_secret(table, seed):
            if table.world.conceals(lurker.state):
                frame = str(screen.update())
                assert "Lurker" not in frame
                assert repr(lurker.id) not in frame
                yield move
            else:
                _unmake(table)

    def _moves_around_a_secret(self, table: Tabletop, seed: int) -> Iterator[Move]:
        return Bot(table, seed, meddling=0).moves(max(self.moves // 2, _FEWEST_COMPARED + 10))


def _unmake(*tables: Tabletop) -> None:
    """Forgets a move by which a secret fairly came out, so that the bot goes on with another."""
    for table in tables:
        del table.entries[-1], table.tables[-1]
        while table.table.ledger.unfinished:
            del table.entries[-1], table.tables[-1]


def _compare_enough(
    fight: Callable[[str, int], Iterator[Move]], demo: str, seed: int, until: str
) -> None:
    """A fight may end early, or leave no way to keep the secret. Then another is played."""
    runs: list[int] = []
    while sum(runs) < _FEWEST_COMPARED or max(runs) < _SHORTEST_RUN:
        assert len(runs) < _MOST_FIGHTS, (
            f"too little was compared: {_FEWEST_COMPARED} moves are needed, {_SHORTEST_RUN} of "
            f"them in one fight, and the fight ends or {until} after {runs}"
        )
        runs.append(sum(1 for _ in fight(demo, seed * _MOST_FIGHTS + len(runs))))


class Twin:
    """A table that is restored from stored bytes before every command."""

    def __init__(self, table: Tabletop) -> None:
        self.original = table
        self.snapshot = encode(table.table)

    def follow(self, move: Move) -> None:
        """With each entry that goes on with it, if it is too much for one."""
        following: Move | GoOn | None = move
        while following:
            following = next_to_go_on(self._repeat(following).ledger)

    def _repeat(self, move: Move | GoOn) -> Table:
        read_remainder.cache_clear()
        table, host = decode(self.snapshot, Table), self.original.host()
        entry, _ = (
            decide(table, move, host) if isinstance(move, Command) else perform(table, move, host)
        )
        assert entry.data == self.original.entries[table.seq].data
        table = apply(table, read_entry(entry.data, table.head), host.past)
        self.snapshot = encode(table)
        return table


class Screen:
    """A client that is sent only updates."""

    def __init__(self, table: Tabletop, seat: str | None) -> None:
        self.table = table
        self.viewer = table.viewer(seat)
        self.views = ViewCache(table.rulebook)
        self.view = dict(self.views.view(table.table, self.viewer))
        self.seq = table.seq

    def update(self) -> dict[str, Any]:
        table = self.table
        changed, dropped = changes(self.view, self.views.view(table.table, self.viewer))
        told = [line for entry in table.entries[self.seq :] for line in lines(entry, self.viewer)]
        self.view = {
            name: each for name, each in self.view.items() if name not in dropped
        } | changed
        self.seq = table.seq
        frame = {
            "set": {name: msgspec.msgpack.decode(panel) for name, panel in changed.items()},
            "drop": dropped,
            "lines": msgspec.to_builtins(told),
        }
        check_words(frame)
        return frame


def outcome(frame: dict[str, Any]) -> object:
    """What happened in public: which things were told, what the dice showed, and who looks hurt.

    Any figure in a line, a panel, an offer or a prompt must follow from that alone.
    """
    told = [(keys_in(line), _result(line.get("roll", {}))) for line in frame["lines"]]
    cards = [panel["card"] for name, panel in frame["set"].items() if name.startswith("character:")]
    return told, told and [(keys_in(card.get("tags", [])), card.get("down")) for card in cards]


def _result(roll: dict[str, Any]) -> object:
    """A roll is public with its breakdown, which the total doesn't reflect if no die is left."""
    return roll.get("total"), None if roll.get("faces") else roll.get("modifiers")


def keys_in(shown: object) -> list[object]:
    if isinstance(shown, dict):
        return [shown.get("key"), *keys_in(list(shown.values()))]
    return (
        [key for item in shown for key in keys_in(item)] if isinstance(shown, list | tuple) else []
    )


def check_with_the_rules(table: Tabletop) -> None:
    """As `tirada audit --rules` does: from each entry's own command and seeds, with no key."""
    try:
        counts, _ = rerun(table.entries, table.rulebook, {})
    except Differs as fault:
        raise AssertionError(f"{fault}. {render(fault.how)}") from fault
    assert counts[Finding.SAME] >= sum(1 for entry in table.entries if entry.header.command)


def refolded(table: Tabletop) -> World:
    """The world, from the live entries alone."""
    world = World()
    for first, last in live_spans(table.table.ledger.rewinds, table.seq):
        for entry in table.entries[first - 1 : last]:
            world = evolve(world, entry)
    return world
