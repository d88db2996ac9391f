"""Queueing a turn. Its form is a list of rows, each of them one of the character's own forms."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from tirada_domain.actions.characters.placing import Management
from tirada_domain.phrases import phrase
from tirada_domain.play.deeds import Deed
from tirada_domain.play.offers import for_character
from tirada_domain.play.plans import arguments, fields_ahead, set_plan
from tirada_domain.play.play import Play
from tirada_domain.play.ruleset import Queued
from tirada_domain.play.scene import Scene
from tirada_domain.records import encode
from tirada_domain.state.plans import Plan, PlannedAction
from tirada_domain.state.world import Character
from tirada_domain.ui.echo import as_given, in_words
from tirada_domain.ui.fields import Choice, Field, Group, Option, Rows, Values, When

MOST_QUEUED = 8


class QueueTurn(Management, tag="queue_turn"):
    actions: tuple[PlannedAction, ...]

    gm_only = False
    needs_fight = True

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not actor.sheet.vessel and bool(_Ahead(scene, actor).all_offered)

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        is_up = actor.id in scene.ruleset.up(scene)
        hint = phrase("field.queued.hint_now" if is_up else "field.queued.hint")
        label = phrase("field.queued_now" if is_up else "field.queued")
        row = tuple(_Ahead(scene, actor).row())
        return [Rows("actions", label, row, MOST_QUEUED, fewest=1, hint=hint)]

    @classmethod
    def values(cls, scene: Scene, actor: Character) -> Values | None:
        plan = scene.plan_of(actor)
        return as_rows(plan) if plan and plan.actions else None

    @classmethod
    def from_form(cls, values: Any, scene: Scene) -> Self:
        actor = scene.character(values["actor"])
        return cls(actor.id, _Ahead(scene, actor).planned(values["actions"]))

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        summaries = [planned.summary for planned in self.actions]
        note = phrase("plan.queued", who=actor.who, actions=summaries)
        set_plan(play, actor, Plan(play.seat_of(actor), self.actions), note)


class UnqueueTurn(Management, tag="unqueue_turn"):
    gm_only = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return scene.plan_of(actor) is not None

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        set_plan(play, actor, None, phrase("plan.withdrawn", who=actor.who))


class _Ahead:
    """A character's actions of play, as their own player will have them when the turn comes."""

    def __init__(self, scene: Scene, actor: Character) -> None:
        scene = scene.as_played_by(actor.id)
        if actor.id not in scene.ruleset.up(scene):
            actor = scene.ruleset.before_next_turn(scene, actor)
            scene = scene.imagining(actor)
        self._scene = scene
        self._actor = actor
        self._implied = scene.ruleset.implied_by(scene, actor, ())
        self.all_offered = {
            offered.deed.kind(): offered
            for offered in for_character(scene, actor, busy=False, wanted=_can_be_queued)
        }

    def row(self) -> Iterator[Field]:
        labels = {action: offered.deed.label() for action, offered in self.all_offered.items()}
        options = tuple(Option(action, label) for action, label in labels.items())
        yield Choice("action", phrase("field.action"), options)
        for action, label in labels.items():
            if fields := self._fields(action):
                yield Group(_group(action), label, fields, when=When("action", (action,)))

    def planned(self, rows: Sequence[Any]) -> tuple[PlannedAction, ...]:
        queue = [
            Queued(self.all_offered[row["action"]].deed, row.get(_group(row["action"]), {}))
            for row in rows
        ]
        implied = self._scene.ruleset.implied_by(self._scene, self._actor, queue)
        return tuple(self._fixed(queued, implied) for queued in queue)

    def _fixed(self, queued: Queued, implied: Values) -> PlannedAction:
        """Defaults are fixed now, so that a target who has gone is never swapped for another."""
        action, label = queued.action.kind(), queued.action.label()
        fields = self._fields(action)
        choices = in_words(fields, queued.values)
        summary = phrase("plan.action", action=label, choices=choices) if choices else label
        return PlannedAction(
            action, encode({**as_given(fields, queued.values), **implied}), summary
        )

    def _fields(self, action: str) -> tuple[Field, ...]:
        fields = fields_ahead(self.all_offered[action])
        return tuple(field for field in fields if field.name not in self._implied)


def as_rows(plan: Plan) -> Values:
    """What its owner would put in the form."""
    rows = [{"action": each.action, _group(each.action): arguments(each)} for each in plan.actions]
    return {"actions": rows}


def _can_be_queued(deed: type[Deed]) -> bool:
    return deed.menu in ("play", "more") and deed.listed and not deed.gm_only


def _group(action: str) -> str:
    """A dot in a field's name would be read as a step in its path."""
    return action.replace(".", "_")
