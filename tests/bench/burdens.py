"""Fights of 100 in which everyone has all the modifiers, effects and triggers that they may."""

import json
from functools import partial

import msgspec

from tests.bench.extremes import battle, begun, case
from tirada_domain.actions.characters.modifiers import MOST_RULINGS, RulingMade
from tirada_domain.kit import ANY_ROLL, Effect, Ends, apply_effect, enrol
from tirada_domain.play.effects import MOST_EFFECTS
from tirada_domain.play.triggers import MOST_IN_A_CHAIN
from tirada_domain.rules.d6.combat.wounds import set_health
from tirada_domain.rules.d6.sheets.health import Health, Wound
from tirada_domain.state.world import Ruling
from tirada_server.rulesets import installed
from tirada_testing import Tabletop

_LARGEST_MODIFIER = {
    "d6": "20d2!",
    "fifth": "60d2!",
    "freeform": "10d2!",
    "saber": "20d6",
    "starship": "20d2!",
}


def crowd(ruleset, size=100):
    if ruleset != "starship":
        return battle(ruleset, size, 40, walls=0)
    table = Tabletop(installed()[ruleset])
    table.join("Player")
    table.open_demo("starship.blockade")
    model = next(each for each in table.scene().cast if each.aboard)

    def man_the_ship(play):
        for number in range(size - len(play.cast)):
            ship = play.character(model.aboard)
            enrol(play, f"Hand {number}", model.sheet, model.side, aboard=ship)

    table.arrange(man_the_ship)
    return table


def burdened(ruleset, size=100):
    table = crowd(ruleset, size)
    large, small = map(table.ruleset.read_amount, (_LARGEST_MODIFIER[ruleset], "10d6"))
    effects = [
        Effect(f"e{number}", "ж" * 40, (ANY_ROLL,), small, ends=Ends.ROUNDS, rounds=9)
        for number in range(MOST_EFFECTS)
    ]

    def burden(play):
        for each in play.cast:
            for _ in range(MOST_RULINGS):
                ruling = Ruling(play.new_id("m"), "ж" * 60, large, lasting=True)
                play.emit(RulingMade(each.who, ruling, "GM"))
            for effect in effects:
                apply_effect(play, each.id, effect)

    table.arrange(burden)
    add_triggers(table)
    if ruleset == "freeform":
        options = msgspec.to_builtins(table.scene().options(table.ruleset.options).to_form())
        table.act("set_options.freeform", **options | {"sample": "", "initiative": "200d2!"})
    return table


def add_triggers(table):
    """Nearly every roll then draws as many of the longest rows as it may."""
    trigger = {"roll": ANY_ROLL, "shows": "natural", "low": 1, "high": 20, "table": "Omens"}
    rules = {
        "tirada_house_rules": 1,
        "tables": [{"name": "Omens", "rows": f"1: {'ж' * 1000}\n2: {'ю' * 1000}"}],
        "triggers": [{"name": f"Omen {number}", **trigger} for number in range(MOST_IN_A_CHAIN)],
    }
    table.act("import_house_rules", file=json.dumps(rules))


def blast(table):
    """A command that makes everyone else save, and then take damage."""
    user, *others = (each.id for each in table.scene().cast)
    damage = [{"dice": "1d4+1", "type": "thunder"}]
    effect = {"name": "Blast", "delivery": "save", "range": 600, "damage": damage, "half": True}
    return {"actor": user, "force": True, "effect": effect, "targets": others}


def dying(table):
    """All but the first two."""

    def wound(play):
        for each in play.cast[2:]:
            set_health(play, each, Health(wound=Wound.MORTAL), "", "")

    table.arrange(wound)
    return table


def open_both(visit):
    visit.open(1, offers="menu")
    gm = visit.open(offers="menu")
    visit.start_measuring()
    return gm


def begin_and_end(visit):
    gm = open_both(visit)
    gm.act(visit.table.ruleset.opening.kind())
    gm.act("end_fight")


for _ruleset in ("fifth", "freeform", "saber"):
    _name = f"beginning and ending a fight of 100 with every burden, in `{_ruleset}`"
    case(_name, partial(burdened, _ruleset))(begin_and_end)


@case("a spell that 99 with every burden save against", lambda: begun(burdened("fifth")))
def spell(visit):
    open_both(visit).act("fifth.improvise", **blast(visit.table))


@case("an hour passes for 98 who are dying, in `d6`", lambda: dying(crowd("d6")))
def time_passes(visit):
    open_both(visit).act("d6.pass_time", minutes=60)
