"""House rules of every sort for any ruleset, and a watch on the effects that they bring."""

from collections import Counter
from random import Random
from typing import Any

from tirada_domain.actions.house_rules.forms import action_options
from tirada_domain.kit import ANY_ROLL, Ends, Refill
from tirada_domain.log.timeline import live_spans
from tirada_domain.play.effect_events import EffectEnded, EffectSet
from tirada_domain.state.house_rules import EffectRule, all_of
from tirada_testing.tabletop import Actor, Tabletop

_ROUNDS = 2


def lay_down_house_rules(table: Tabletop, random: Random) -> None:
    """An effect for each end, two tables that set each other off, and counters for everyone."""
    scene, rules = table.scene(), table.ruleset.id
    kinds = [ANY_ROLL, *(each.id for each in table.ruleset.roll_kinds(scene)[:6])]
    actions = [each.value for each in action_options(scene)]
    edges = [each.value for each in table.ruleset.edges]
    for ends in Ends:
        table.act(
            f"define_effect.{rules}",
            name=ends.value,
            rolls=random.sample(kinds, min(2, len(kinds))),
            amount=random.choice(["+1", "-2"]),
            edge=random.choice([None, *edges]),
            forbids=actions[:1] if ends is Ends.ACTION else [],
            ends=ends,
            rounds=_ROUNDS,
            for_players=True,
        )
    for name in ("Omens", "Portents"):
        table.act("define_roll_table", name=name, rows="1-5 Worse\n6 Calm", for_players=True)
    triggers: list[dict[str, Any]] = [
        {"roll": ANY_ROLL, "low": 1, "high": 3, "effect": Ends.ROUNDS, "table": "Omens"},
        {"roll": "table:Omens", "low": 1, "high": 5, "table": "Portents"},
        {"roll": "table:Portents", "low": 1, "high": 5, "table": "Omens"},
    ]
    for number, trigger in enumerate(triggers):
        table.act(f"define_trigger.{rules}", name=f"Rule {number}", shows="natural", **trigger)
    for character in scene.cast:
        refill, spent_by = random.choice(list(Refill)), random.sample(actions, min(2, len(actions)))
        grit = {"name": "Grit", "value": 2, "most": 3, "refill": refill, "spent_by": spent_by}
        Actor(table, character.id).manage("edit_counters", counters=[grit])


def apply_some_effect(table: Tabletop, random: Random) -> None:
    scene = table.scene()
    if scene.cast:
        effect = random.choice(all_of(EffectRule, scene.ledger.house_rules))
        Actor(table, random.choice(scene.cast).id).manage("apply_effect", effect=effect.id)


def check_effects(table: Tabletop) -> int:
    """In the log that counts, each has ended once or is in force and not overdue.

    Returns how many have ended.
    """
    began: dict[str, tuple[str, int]] = {}
    ended: Counter[str] = Counter()
    for first, last in live_spans(table.table.ledger.rewinds, table.seq):
        for entry in table.entries[first - 1 : last]:
            for event, _ in entry.events:
                if isinstance(event, EffectEnded):
                    ended[event.id] += 1
                elif isinstance(event, EffectSet):
                    began[event.active.id] = event.who.id, entry.header.seq
    assert set(ended.values()) <= {1}, "an effect ended twice"
    for active_id, (bearer_id, seq) in began.items():
        if bearer := table.world.characters.get(bearer_id):
            active = next((each for each in bearer.effects if each.id == active_id), None)
            assert bool(active) != bool(ended[active_id]), "an effect went without ending"
            if active and active.effect.ends is Ends.ROUNDS:
                assert _rounds_since(table, bearer_id, seq) <= _ROUNDS, "an effect is overdue"
    return ended.total()


def _rounds_since(table: Tabletop, bearer_id: str, seq: int) -> int:
    """0 if they have changed encounters."""
    then, now = table.tables[seq].world, table.world
    place = then.characters[bearer_id].encounter
    if place is None or place != now.characters[bearer_id].encounter:
        return 0
    return now.encounters[place].round - then.encounters[place].round
