"""Applying effects, and ending each when its moment comes."""

from collections.abc import Container

from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.effect_events import EffectBegan, EffectCounted, EffectEnded, EffectSet
from tirada_domain.play.play import Play
from tirada_domain.state.effects import ActiveEffect, Effect, Ends
from tirada_domain.state.world import Character
from tirada_domain.ui.fields import Option

MOST_EFFECTS = 20
"""On one character. One more ends the oldest."""

ENDING_WITH_A_FIGHT = frozenset(
    {Ends.TURN_START, Ends.TURN_END, Ends.NEXT_TURN_END, Ends.ROUNDS, Ends.FIGHT}
)


def apply_effect(
    play: Play,
    character_id: str,
    effect: Effect,
    *,
    source: str | None = None,
    against: str | None = None,
    timed_by: str | None = None,
    by: str = "",
) -> None:
    """The same effect from the same source starts afresh, and never counts twice."""
    bearer = play.world.characters[character_id]
    same = (it.id for it in bearer.effects if (it.effect.id, it.source) == (effect.id, source))
    renewed = next(same, None)
    if not renewed and len(bearer.effects) >= MOST_EFFECTS:
        end_one(play, bearer, bearer.effects[0])
    if effect.ends is Ends.ROUNDS and timed_by is None and play.fighting and play.encounter.round:
        timed_by = next(iter(play.ruleset.up(play)), None)
    active = ActiveEffect(renewed or play.new_id("x"), effect, source, against, timed_by)
    play.emit(EffectSet(bearer.who, active))
    play.announce(EffectBegan(bearer.who, effect.name, until(effect), by, effect.rule))


def end_effect(
    play: Play, effect_id: str, *, on: str | None = None, source: str | None = None
) -> None:
    """On that character, or else on all who have it. With a `source`, only what is theirs."""
    characters = play.world.characters
    for bearer in [characters[on]] if on else characters.values():
        for active in bearer.effects:
            if active.effect.id == effect_id and source in (None, active.source):
                end_one(play, bearer, active)


def end_one(play: Play, bearer: Character, active: ActiveEffect, by: str = "") -> None:
    play.announce(EffectEnded(bearer.who, active.id, active.effect.name, by))


def end_all(play: Play, bearer: Character, ending: Container[Ends]) -> None:
    for active in bearer.effects:
        if active.effect.ends in ending:
            end_one(play, bearer, active)


def clearable(character: Character) -> tuple[Option, ...]:
    """The effects that an action of theirs would end, for the ruleset's action that does so."""
    effects = (each.effect for each in character.effects)
    return tuple(Option(each.id, each.name) for each in effects if each.ends is Ends.ACTION)


def until(effect: Effect) -> Phrase:
    if effect.ends is not Ends.ROUNDS:
        return phrase(f"until.{effect.ends}")
    return phrase("until.rounds", count=effect.rounds) if effect.rounds else phrase("until.soon")


def count_a_round(play: Play) -> None:
    """At 0, an effect waits for the turn in which it began. If that never comes, it ends here."""
    for bearer in play.cast:
        for active in bearer.effects:
            if active.effect.ends is Ends.ROUNDS and (rounds := active.effect.rounds):
                play.emit(EffectCounted(bearer.who, active.id, Ends.ROUNDS, rounds - 1))
            elif active.effect.ends is Ends.ROUNDS:
                end_one(play, bearer, active)


def count_a_turns_start(play: Play, character_id: str) -> None:
    for bearer, active in _timed_by(play, character_id):
        match active.effect:
            case Effect(ends=Ends.NEXT_TURN_END):
                play.emit(EffectCounted(bearer.who, active.id, Ends.TURN_END, active.effect.rounds))
            case Effect(ends=Ends.TURN_START):
                end_one(play, bearer, active)
            case Effect(ends=Ends.ROUNDS, rounds=0) if active.timed_by == character_id:
                end_one(play, bearer, active)


def count_a_turns_end(play: Play, character_id: str) -> None:
    for bearer, active in _timed_by(play, character_id):
        if active.effect.ends is Ends.TURN_END:
            end_one(play, bearer, active)


def _timed_by(play: Play, character_id: str) -> list[tuple[Character, ActiveEffect]]:
    """What went by the turns of someone who has left goes by its bearer's, or by its crew's."""
    if not play.world.lineup.may_have_effects:
        return []
    theirs = character_id, play.character(character_id).aboard if play.has(character_id) else None
    return [
        (bearer, active)
        for bearer in play.cast
        for active in bearer.effects
        if (by if (by := active.timed_by) and play.has(by) else bearer.id) in theirs
    ]
