"""Queueing a turn. Its form is a list of rows, each of them one of the character's own forms."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from tirada_domain.actions.placing import Management
from tirada_domain.forms.echo import as_given, in_words
from tirada_domain.forms.fields import Choice, Field, Group, Option, Rows, Values, When
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.offers import Opening, for_character
from tirada_domain.play.plans import arguments, fields_ahead, plan_of, set_plan
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.records import encode
from tirada_domain.table.plans import Plan, PlannedAction
from tirada_domain.table.world import Character

MOST_QUEUED = 8


class QueueTurn(Management, tag="queue_turn"):
    actions: tuple[PlannedAction, ...]

    gm_only = False
    needs_fight = True

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not actor.sheet.vessel and bool(_openings(scene, actor))

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        is_up = actor.id in scene.ruleset.up(scene)
        hint = phrase("field.queued.hint_now" if is_up else "field.queued.hint")
        row = tuple(_row(_openings(scene, actor)))
        return [Rows("actions", phrase("field.queued"), row, MOST_QUEUED, fewest=1, hint=hint)]

    @classmethod
    def values(cls, scene: Scene, actor: Character) -> Values | None:
        plan = plan_of(scene, actor)
        if plan is None or not plan.actions:
            return None
        rows = [
            {"action": each.action, _group(each.action): arguments(each)} for each in plan.actions
        ]
        return {"actions": rows}

    @classmethod
    def from_form(cls, values: Any, scene: Scene) -> Self:
        openings = _openings(scene, scene.character(values["actor"]))
        planned = (_planned(openings[row["action"]], row) for row in values["actions"])
        return cls(values["actor"], tuple(planned))

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        summaries = [planned.summary for planned in self.actions]
        note = phrase("plan.queued", who=actor.who, actions=summaries)
        set_plan(play, actor, Plan(play.seat_of(actor), self.actions), note)


class UnqueueTurn(Management, tag="unqueue_turn"):
    gm_only = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return plan_of(scene, actor) is not None

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        set_plan(play, actor, None, phrase("plan.withdrawn", who=actor.who))


def _openings(scene: Scene, actor: Character) -> dict[str, Opening]:
    """The actions of play, as the character's own player will have them."""
    scene = scene.as_played_by(actor.id)
    return {
        opening.deed.kind(): opening
        for opening in for_character(scene, actor)
        if opening.deed.menu in ("play", "more") and opening.deed.listed and opening.applies()
    }


def _row(openings: dict[str, Opening]) -> Iterator[Field]:
    options = tuple(Option(action, opening.deed.label()) for action, opening in openings.items())
    yield Choice("action", phrase("field.action"), options)
    for action, opening in openings.items():
        if fields := tuple(fields_ahead(opening)):
            yield Group(
                _group(action), opening.deed.label(), fields, when=When("action", (action,))
            )


def _group(action: str) -> str:
    """A dot in a field's name would be read as a step in its path."""
    return action.replace(".", "_")


def _planned(opening: Opening, row: Any) -> PlannedAction:
    """Defaults are fixed now, so that a target who has gone is never swapped for another."""
    action, fields = opening.deed.kind(), fields_ahead(opening)
    values = row.get(_group(action), {})
    return PlannedAction(
        action, encode(as_given(fields, values)), _summary(opening, fields, values)
    )


def _summary(opening: Opening, fields: Sequence[Field], values: Values) -> Phrase:
    label, choices = opening.deed.label(), in_words(fields, values)
    return phrase("plan.action", action=label, choices=choices) if choices else label
