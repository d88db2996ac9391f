"""Gaining and losing conditions, and how long they last (FE-6).

What each one does is with the rule that it changes: `d20`, `attack_roll`, `costs` and `paths`.
"""

from tirada_domain.kit import Character, Event, Phrase, Play, Scene, SheetEvent, Who, phrase
from tirada_domain.rules.fifth.combat.belongings import drop_what_is_held
from tirada_domain.rules.fifth.sheets.clauses import Says, clause_of
from tirada_domain.rules.fifth.sheets.creature import DEADLY_EXHAUSTION, Creature, sheet_of
from tirada_domain.rules.fifth.sheets.effects import Duration
from tirada_domain.rules.fifth.state.fight import (
    Cause,
    FifthStance,
    FifthStanceEvent,
    Moment,
    is_turn_of,
    stance_of,
)
from tirada_domain.rules.fifth.state.holds import effect_behind
from tirada_domain.rules.fifth.state.space import distance
from tirada_domain.rules.fifth.terms import SQUARE, Condition


class ConditionGained(SheetEvent, tag="fifth.condition_gained/1"):
    condition: Condition
    rule = "FE-6"

    def change(self, sheet: Creature) -> Creature:
        return sheet.but(conditions=(*sheet.conditions, self.condition))

    def narrate(self) -> Phrase:
        if self.condition is Condition.PRONE:
            return phrase("fifth.falls_prone", who=self.who)
        return phrase("fifth.condition_gained", who=self.who, state=self.condition.label)


class ConditionLost(SheetEvent, tag="fifth.condition_lost/1"):
    condition: Condition
    rule = "FE-6"

    def change(self, sheet: Creature) -> Creature:
        kept = tuple(each for each in sheet.conditions if each is not self.condition)
        return sheet.but(conditions=kept)

    def narrate(self) -> Phrase:
        if self.condition is Condition.PRONE:
            return phrase("fifth.stands_up", who=self.who)
        return phrase("fifth.condition_lost", who=self.who, state=self.condition.label)


class ExhaustionChanged(SheetEvent, tag="fifth.exhaustion_changed/1"):
    level: int
    dead: bool
    rule = "FE-6"

    def change(self, sheet: Creature) -> Creature:
        return sheet.but(exhaustion=self.level, dead=self.dead)

    def narrate(self) -> Phrase:
        key = "fifth.dies_exhausted" if self.dead else "fifth.exhausted"
        return phrase(key, who=self.who, level=self.level)


class HitPointsCapped(SheetEvent, tag="fifth.hit_points_capped/1"):
    """What is above a halved maximum is lost, and doesn't come back with the maximum."""

    damage_taken: int

    def change(self, sheet: Creature) -> Creature:
        return sheet.but(damage_taken=self.damage_taken)


class ShruggedOff(Event, tag="fifth.shrugged_off/1"):
    who: Who
    condition: Condition
    rule = "FE-6"

    def narrate(self) -> Phrase:
        return phrase("fifth.shrugged_off", who=self.who, state=self.condition.label)


class CausesChanged(FifthStanceEvent, tag="fifth.causes_changed/1"):
    causes: tuple[Cause, ...]

    def change(self, stance: FifthStance) -> FifthStance:
        return stance.but(causes=self.causes)


def causes_of(character: Character, condition: Condition | None = None) -> list[Cause]:
    """Leaves out those of a condition that the GM has struck from the sheet."""
    if not (causes := stance_of(character).causes):  # as with nearly everyone
        return []
    present = sheet_of(character).conditions
    return [it for it in causes if it.condition in present and condition in (None, it.condition)]


def caused_by(character: Character, condition: Condition, source: Character) -> bool:
    sources = [each.source for each in causes_of(character, condition)]
    return source.id in sources and sheet_of(character).has(condition)


def timed(scene: Scene, cause: Cause, target: Character, duration: Duration, rounds: int) -> Cause:
    """Rounds are counted at the start of the source's turn."""
    if duration is Duration.UNTIL_REMOVED:
        return cause
    if duration is Duration.THIS_TURN_END:
        return cause.but(
            clock=next(iter(scene.ruleset.up(scene)), target.id) if scene.fighting else target.id,
            turns_left=1,
        )
    by_target = (
        duration in (Duration.TARGET_TURN_END, Duration.TARGET_TURN_START) or not cause.source
    )
    clock = target if by_target else scene.character(cause.source or target.id)
    if duration in (Duration.ROUNDS, Duration.SOURCE_TURN_START, Duration.TARGET_TURN_START):
        turns = rounds if duration is Duration.ROUNDS else 1
        return cause.but(clock=clock.id, moment=Moment.START, turns_left=turns)
    return cause.but(clock=clock.id, turns_left=2 if is_turn_of(scene, clock) else 1)


def inflict(play: Play, target_id: str, cause: Cause) -> None:
    target, condition = play.character(target_id), cause.condition
    sheet = sheet_of(target)
    if condition is Condition.PRONE:
        cause = Cause(condition)  # Neither time nor a save stands anyone up.
    if condition is Condition.GRAPPLED and cause.source:
        gap = distance(play.character(cause.source), target) or 0
        cause = cause.but(reach=gap if gap > SQUARE else 0)
    if sheet.is_immune_to(condition):
        play.announce(ShruggedOff(target.who, condition))
    elif condition is Condition.EXHAUSTION:
        _tire(play, target, sheet.exhaustion + 1)
    elif condition not in sheet.conditions:
        _keep(play, target, [*causes_of(target), cause])
        play.announce(ConditionGained(target.who, condition))
        if condition is Condition.UNCONSCIOUS:
            collapse(play, target_id)
    elif causes_of(target, condition) and cause not in causes_of(target):
        _keep(play, target, [*causes_of(target), cause])


def collapse(play: Play, character_id: str) -> None:
    sheet = sheet_of(play.character(character_id))
    if Condition.PRONE not in (*sheet.conditions, *sheet.condition_immunities):
        inflict(play, character_id, Cause(Condition.PRONE))
    drop_what_is_held(play, character_id)


def cure(play: Play, character_id: str, condition: Condition) -> None:
    """Whatever caused it. Exhaustion goes down by one level."""
    character = play.character(character_id)
    sheet = sheet_of(character)
    if condition is Condition.EXHAUSTION and sheet.exhaustion:
        _tire(play, character, sheet.exhaustion - 1)
    elif condition in sheet.conditions:
        others = [each for each in causes_of(character) if each.condition is not condition]
        _keep(play, character, others)
        play.announce(ConditionLost(character.who, condition))


def end(play: Play, character_id: str, cause: Cause) -> None:
    character = play.character(character_id)
    if causes_of(character, cause.condition) == [cause]:
        cure(play, character_id, cause.condition)
    else:
        _keep(play, character, [each for each in causes_of(character) if each != cause])


def count_down(play: Play, clock_id: str, moment: Moment) -> None:
    """Shortest first, or a cause that was counted down could be taken for one that is ending."""
    for character in filter(causes_of, play.cast):
        for cause in sorted(causes_of(character), key=lambda each: each.turns_left or 0):
            due = cause.moment is moment and _clock_of(play, character, cause) == clock_id
            if not due or cause.turns_left is None:
                continue
            if cause.turns_left == 1:
                end(play, character.id, cause)
            else:
                others = [each for each in causes_of(play.character(character.id)) if each != cause]
                shorter = cause.but(turns_left=cause.turns_left - 1)
                _keep(play, character, list(dict.fromkeys([*others, shorter])))


def reappear(play: Play, character_id: str) -> None:
    """Ends an invisibility that lasts until its user strikes."""
    for cause in causes_of(play.character(character_id), Condition.INVISIBLE):
        effect = effect_behind(play, cause)
        if effect and clause_of(effect.clauses, Says.UNTIL_IT_STRIKES):
            end(play, character_id, cause)


def wear_off(play: Play) -> None:
    """When a fight ends, so does all that turns or saves would have ended."""
    for character in play.cast:
        for cause in causes_of(character):
            if cause.turns_left or cause.save:
                end(play, character.id, cause)


def _clock_of(scene: Scene, sufferer: Character, cause: Cause) -> str:
    if cause.clock and scene.has(cause.clock) and not sheet_of(scene.character(cause.clock)).dead:
        return cause.clock
    return sufferer.id


def _keep(play: Play, character: Character, causes: list[Cause]) -> None:
    if not play.fighting:
        causes = [each for each in causes if each.is_kept]
    if play.fighting or tuple(causes) != stance_of(character).causes:
        play.emit(CausesChanged(character.who, tuple(causes)))


def _tire(play: Play, character: Character, level: int) -> None:
    before = sheet_of(character)
    dead = before.dead or level >= DEADLY_EXHAUSTION
    play.announce(ExhaustionChanged(character.who, min(level, DEADLY_EXHAUSTION), dead))
    most = min(before.most_hit_points, before.but(exhaustion=level).most_hit_points)
    if before.hit_points - before.damage_taken > most:
        play.confide(HitPointsCapped(character.who, before.hit_points - most), character)
