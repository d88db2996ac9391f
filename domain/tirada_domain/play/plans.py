"""Carrying out queued turns. Each action meets the checks that it would if it were sent now."""

from collections.abc import Container, Sequence

from tirada_domain.log.events import Event
from tirada_domain.phrases import Phrase, Refusal, Who, phrase
from tirada_domain.play.deeds import Deed
from tirada_domain.play.offers import Offered, find
from tirada_domain.play.play import Play
from tirada_domain.play.runner import begin
from tirada_domain.play.scene import Scene
from tirada_domain.play.unfinished import workload_of_an_action
from tirada_domain.play.waits import fights, turn_id
from tirada_domain.records import decode
from tirada_domain.state.plans import Plan, PlannedAction
from tirada_domain.state.seats import Audience
from tirada_domain.state.world import Character, World
from tirada_domain.ui.fields import Field, Values, fill


class PlanSet(Event, tag="plan_set/1"):
    who: Who
    plan: Plan | None
    note: Phrase | None = None

    def evolve(self, world: World) -> World:
        return world.with_character(self.who.id, plan=self.plan)

    def narrate(self) -> Phrase | None:
        return self.note


def set_plan(
    play: Play, character: Character, plan: Plan | None, note: Phrase | None = None
) -> None:
    seat = None if play.world.is_backstage(character.encounter) else play.seat_of(character)
    play.emit(PlanSet(character.who, plan, note), Audience.of(seat))


def arguments(planned: PlannedAction) -> Values:
    return decode(planned.args, dict[str, object])


def fields_ahead(offered: Offered) -> Sequence[Field]:
    """A form in which what is unavailable now can be chosen, since by then it may not be."""
    return [field.waived() for field in offered.fields()]


def follow_a_plan(play: Play, scopes: Container[str] | None) -> bool:
    """Moves one plan on, if any can be, and says whether it did."""
    if not play.world.lineup.planners:
        return False
    for fight in fights(play, scopes):
        for character in fight.cast:
            plan = fight.plan_of(character)
            if plan and not fight.is_busy(character) and _follow(play, fight, character, plan):
                play.workload += workload_of_an_action(fight) // 2  # it was chosen already
                play.earlier_bulk = 0  # and someone sent it, like any other command
                return True
            if character.plan and not plan and character.id in fight.ruleset.up(fight):
                play.emit(PlanSet(character.who, None))  # its turn has come in other hands
                return True
    return False


def _follow(play: Play, fight: Scene, character: Character, plan: Plan) -> bool:
    scene = fight.as_played_by(character.id)
    is_up = character.id in fight.ruleset.up(fight)
    turn = turn_id(fight.encounter, character.id)
    if _is_over(plan, fight.encounter.round, turn if is_up else None):
        left = [planned.summary for planned in plan.actions if not plan.snag]
        note = phrase("plan.cut_short", who=character.who, actions=left) if left else None
        set_plan(play, character, None, note)
        return True
    if not is_up or plan.snag:
        return False
    if plan.actions:
        return _take_next(play, scene, character, plan.but(turn=turn))
    if fight.pending:
        return False
    set_plan(play, character, None)
    play.acted_unasked.add(character.id)
    begin(play, scene.focus, fight.ruleset.pass_turn(scene, character) or (), character.id)
    return True


def _is_over(plan: Plan, round_now: int, turn_now: str | None) -> bool:
    """What is left of a plan may wait for a later phase of its round, but never for another."""
    if plan.round is None:
        return False
    if plan.actions and not plan.snag:
        return plan.round != round_now
    return plan.turn != turn_now


def _take_next(play: Play, scene: Scene, character: Character, plan: Plan) -> bool:
    taken_up = plan.but(round=scene.encounter.round)
    try:
        deed = _checked(scene, character, plan)
    except _Snag as snag:
        if scene.pending:  # an answer may yet clear the way
            return False
        reason = phrase("plan.snag", action=snag.planned.summary, reason=snag.reason)
        note = phrase("plan.stopped", who=character.who, snag=reason)
        set_plan(play, character, taken_up.but(snag=reason), note)
        return True
    note = phrase("plan.followed", who=character.who, action=plan.actions[0].summary)
    set_plan(play, character, taken_up.but(actions=plan.actions[1:]), note)
    play.acted_unasked.add(character.id)
    begin(play, scene.focus, [deed], character.id)
    return True


class _Snag(Exception):
    def __init__(self, planned: PlannedAction, reason: Phrase) -> None:
        self.planned = planned
        self.reason = reason


def _checked(scene: Scene, character: Character, plan: Plan) -> Deed:
    first, *later = plan.actions
    try:
        deed, _ = find(scene, first.action, character.id, None).take(arguments(first))
    except Refusal as refusal:
        raise _Snag(first, refusal.reason) from None
    if plan.round is None:
        for planned in later:
            _look_ahead(scene, character, planned)
    return deed


def _look_ahead(scene: Scene, character: Character, planned: PlannedAction) -> None:
    """Nothing is spent on a plan whose later action has lost its target, or the like.

    Whatever else is in that action's way, those before it may yet clear.
    """
    try:
        offered = find(scene, planned.action, character.id, None)
    except Refusal:
        return
    try:
        fill(fields_ahead(offered), arguments(planned))
    except Refusal as refusal:
        raise _Snag(planned, refusal.reason) from None
