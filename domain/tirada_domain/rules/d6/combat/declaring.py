"""Declaring a number of actions, and what it costs them and one's reactions (D6-15, D6-25)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Action,
    Character,
    Field,
    Number,
    Phrase,
    Play,
    Scene,
    Side,
    derived,
    phrase,
)
from tirada_domain.rules.d6.rolls.pools import Part
from tirada_domain.rules.d6.sheets.codes import Code
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.state.fight import (
    D6Stance,
    D6StanceEvent,
    Round,
    RoundEvent,
    battle,
    is_able,
    stance_of,
    this_round,
    why_unable,
)

MOST_ACTIONS = 10
ACTIONS = Number("actions", label("actions"), 1, MOST_ACTIONS, 1, hint=label("actions.hint"))
_SPELLED_OUT = (2, 3)


class Declared(RoundEvent, tag="d6.declared/1"):
    actions: int
    rule = "D6-15"

    def note(self, so_far: Round) -> Round:
        return so_far.but(declared=self.actions)

    def narrate(self) -> Phrase:
        return phrase("d6.declared", who=self.who, count=self.actions)


class ActionTaken(RoundEvent, tag="d6.action_taken/1"):
    actions: int
    lingering: bool

    def note(self, so_far: Round) -> Round:
        return so_far.but(actions=self.actions, lingering=self.lingering)


class AimSet(D6StanceEvent, tag="d6.aim_set/1"):
    """With no round, the aim was used or lost."""

    round: int | None
    rule = "D6-16"

    def change(self, stance: D6Stance) -> D6Stance:
        return stance.but(aimed_in=self.round)

    def narrate(self) -> Phrase | None:
        return None if self.round is None else phrase("d6.aim.taken", who=self.who)


def end_aim(play: Play, character_id: str) -> None:
    character = play.character(character_id)
    if stance_of(character).aimed_in is not None:
        play.announce(AimSet(character.who, None))


def take_action(play: Play, actor: Character, declaring: int, *, lingering: bool) -> None:
    """Uses up one action, first declaring that many if they haven't declared."""
    so_far = this_round(actor)
    if so_far.declared is None:
        play.announce(Declared(actor.who, declaring))
    play.emit(ActionTaken(actor.who, so_far.actions + 1, lingering))


def action_penalties(actor: Character, declared: int) -> list[Part]:
    parts = [Part(_actions(declared), Code.of(1 - declared), "D6-15")] if declared > 1 else []
    if count := this_round(actor).reactions:
        parts.append(Part(phrase("d6.part.reactions", count=count), Code.of(-count), "D6-25"))
    return parts


def reaction_penalties(actor: Character, declaring: int) -> list[Part]:
    so_far = this_round(actor)
    if so_far.finished:
        actions, rule = so_far.actions, "D6-24"
    else:
        actions, rule = declaring if so_far.declared is None else so_far.declared, "D6-25"
    reactions = so_far.reactions
    return [
        Part(_actions(actions), Code.of(-actions), rule),
        Part(phrase("d6.part.reactions", count=reactions), Code.of(-reactions), "D6-24"),
    ]


def _actions(count: int) -> Phrase:
    if count in _SPELLED_OUT:
        return phrase(f"d6.part.actions.{count}")
    return phrase("d6.part.actions", count=count)


def has_actions_left(actor: Character) -> bool:
    return this_round(actor).has_actions_left


def why_not_up(scene: Scene, actor: Character) -> Phrase | None:
    if not is_able(scene, actor):
        return why_unable(actor)
    return _why_not_up(actor, battle(scene).turn)


def why_no_action(scene: Scene, actor: Character) -> Phrase | None:
    if not is_able(scene, actor):
        return why_unable(actor)
    return _why_no_action(actor, battle(scene).turn)


def _why_not_up(actor: Character, turn: Side | None) -> Phrase | None:
    so_far = this_round(actor)
    if so_far.full_reaction:
        return phrase("d6.no.full_reaction", who=actor.who)
    if turn != actor.side:
        return phrase("d6.no.not_their_turn", who=actor.who)
    return phrase("d6.no.finished", who=actor.who) if so_far.finished else None


@derived
def _why_no_action(actor: Character, turn: Side | None) -> Phrase | None:
    if reason := _why_not_up(actor, turn):
        return reason
    if has_actions_left(actor):
        return None
    return phrase("d6.no.actions_left", who=actor.who, declared=this_round(actor).declared)


class Declare(Action, tag="d6.declare/1"):
    """Seldom needed, since the first action or reaction carries the declaration."""

    actions: int

    menu = "more"

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return this_round(actor).declared is None and not why_not_up(scene, actor)

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return [ACTIONS]

    def run(self, play: Play) -> None:
        play.announce(Declared(play.character(self.actor).who, self.actions))
