"""Rounds and the sides' turns (D6-10), and what happens as each begins and ends."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Action,
    Character,
    EndFight,
    FightEvent,
    Phrase,
    Play,
    Record,
    Scene,
    Side,
    Step,
    Steps,
    begin_round,
    begin_turn,
    derived,
    turn_ends,
    turn_starts,
)
from tirada_domain.rules.d6.combat.declaring import why_not_up
from tirada_domain.rules.d6.combat.initiative import RollForSide, unranked_sides
from tirada_domain.rules.d6.combat.interrupts import ReadinessEnded
from tirada_domain.rules.d6.combat.time_passing import LiveThrough, changes_with_time
from tirada_domain.rules.d6.combat.wounds import shed_stun
from tirada_domain.rules.d6.rolls.force import JudgeForce
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.state.fight import (
    Battle,
    D6Stance,
    D6StanceEvent,
    Round,
    RoundEvent,
    battle,
    is_able,
    people,
    stance_of,
    this_round,
)


class TurnPassed(FightEvent, tag="d6.turn_passed/1"):
    order: tuple[Side, ...]
    turn: Side | None

    def change(self, fight: Battle) -> Battle:
        return fight.but(order=self.order, turn=self.turn)


class Finished(RoundEvent, tag="d6.finished/1"):
    def note(self, so_far: Round) -> Round:
        return so_far.but(finished=True)


class Refreshed(D6StanceEvent, tag="d6.refreshed/1", rename={"stance": "posture"}):
    """What they take into a new round."""

    stance: D6Stance

    def change(self, stance: D6Stance) -> D6Stance:
        return self.stance.but(next_difficulty=None)  # which only old logs hold


class _Unfinished(Record):
    """Those of the side whose turn it is who have yet to finish theirs."""

    up: list[Character]
    spent: list[Character]
    unable: list[Character]


def up(scene: Scene) -> list[Character]:
    return _unfinished(scene.as_played_by(None)).up


@derived
def _unfinished(scene: Scene) -> _Unfinished:
    turn, has_board, found = battle(scene).turn, scene.board is not None, _Unfinished([], [], [])
    members = scene.sides().get(turn, ()) if turn else ()
    for each in map(scene.world.characters.__getitem__, members):
        if (so_far := this_round(each)).finished:
            continue
        may_linger = so_far.lingering and has_board
        if so_far.full_reaction or not (may_linger or so_far.has_actions_left):
            found.spent.append(each)
        else:
            (found.up if is_able(scene, each) else found.unable).append(each)
    return found


def proceed(scene: Scene) -> Steps:
    if scene.encounter.round and not scene.ids_seen():
        return [EndFight()]
    if sides := unranked_sides(scene):
        return [RollForSide(side) for side in sides]
    unfinished = _unfinished(scene)
    if unfinished.spent:
        return [Finish(each.id) for each in unfinished.spent]
    if unfinished.up or not any(_will_act(scene, each) for each in people(scene.cast)):
        return None
    return [*(Finish(each.id) for each in unfinished.unable), NextTurn()]


def _will_act(scene: Scene, character: Character) -> bool:
    """Whether they can act, or will once their stuns wear off. If nobody will, the fight rests."""
    sheet = person(character)
    rested = character.but(sheet=sheet.but(health=sheet.health.but(stuns=0)))
    return is_able(scene, rested)


class Finish(Step, tag="d6.finish/1"):
    character: str

    def run(self, play: Play) -> None:
        character = play.character(self.character)
        if not this_round(character).finished:
            play.emit(Finished(character.who))
            turn_ends(play, character.id)
            if person(character).health.stuns > this_round(character).fresh_stuns:
                shed_stun(play, character)


class NextTurn(Step, tag="d6.next_turn/1"):
    round_is_over: bool = False

    def run(self, play: Play) -> Steps:
        fight = battle(play)
        order = fight.order
        waiting = order[order.index(fight.turn) + 1 :] if fight.turn else ()
        if not waiting and play.encounter.round and not self.round_is_over:
            judge_the_force(play, play.cast)
            ailing = filter(changes_with_time, play.cast)
            return [*(LiveThrough(each.id, 1) for each in ailing), NextTurn(round_is_over=True)]
        if not waiting:
            _turn_the_round(play)
            ranked = [each.side for each in fight.ranking]
            fallen = (each.side for each in people(play.cast))
            order = waiting = tuple(dict.fromkeys((*ranked, *fallen)))
        side = waiting[0]
        play.emit(TurnPassed(play.encounter.id, order, side))
        members = [each for each in play.cast if each.side == side]
        in_sight = (each for each in members if not play.world.conceals(each))
        if any(is_able(play, each) for each in in_sight):
            begin_turn(play, side.label)
        for each in members:
            turn_starts(play, each.id)
            if stance_of(each).readied:
                play.announce(ReadinessEnded(each.who, used=False))
        return None


def _turn_the_round(play: Play) -> None:
    ended = play.encounter.round
    for each in play.cast:
        old = stance_of(each)
        fresh = old.but(
            round=Round(force=old.round.force and not ended),
            surprised=old.surprised and not ended,
            initiative=None,
            aimed_in=old.aimed_in if old.aimed_in == ended else None,
            ionised=tuple(last for last in old.ionised if last > ended),
        )
        if fresh != old:
            play.emit(Refreshed(each.who, fresh))
    begin_round(play)


def judge_the_force(play: Play, characters: Sequence[Character]) -> None:
    for each in characters:
        if this_round(each).force:
            play.aside(JudgeForce(each.id))


class EndTurn(Action, tag="d6.end_turn/1"):
    always_open = True

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return isinstance(actor.sheet, Person)

    @classmethod
    def obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        return why_not_up(scene, actor)

    def run(self, play: Play) -> Steps:
        return [Finish(self.actor)]
