"""Figures that a stat block gives only in its sentences."""

import re
from typing import Any

from tirada_domain.rules.fifth.terms import SQUARE, Ability, Condition, DamageType

Row = dict[str, Any]

_LONGEST = 4000
_ROUNDS_IN = {"minute": 10, "hour": 600}
_MOST_ROUNDS = 600
_MANY = 100
_TYPESET = str.maketrans("−–—’", "---'")

_AMOUNT = rf"(\d+)(?: \(([\dd +-]+)\))? ({'|'.join(DamageType)})(?: or \w+)? damage"
_FIRST_DAMAGE = re.compile(rf"^{_AMOUNT}")
_MORE_DAMAGE = re.compile(rf"plus {_AMOUNT}")
_TWO_HANDS = re.compile(rf"{_AMOUNT} if \w+ with two hands")
_SAVE = re.compile(rf"dc (\d+) ({'|'.join(Ability)}) saving throw")
_SAVED_DAMAGE = re.compile(
    rf"^(?:, taking| or take|\. on a fail\w+(?: save)?, \D+ takes) {_AMOUNT}"
)
_SAVED_CONDITION = re.compile(
    rf"^(?: against [\w ]+?)?(?: or|[^.]* and) (?:be|become|fall)(?: knocked| magically)? "
    rf"({'|'.join(Condition)})(?: for (\d+) (minute|hour))?( until)?"
)
_GRAPPLE = re.compile(r"(?:the target|the creature|it) is grappled \(escape dc (\d+)\)(?! if)")
_DISTANCE = re.compile(r"(\d+)[- ](?:foot|feet|ft)")
_UNCONDITIONAL = re.compile(r"(?:^|, and |\. )(?:if the target is a creature, )?$")
_CIRCUMSTANCE = re.compile(r"saving throw|grappled|choice|shillelagh|\bif (?!\w+ with two hands)")
_SAVER = re.compile(r"(?:the target|it) must (?:succeed on|make) an? (?=dc \d)")


def plain(text: str) -> str:
    return " ".join(text[:_LONGEST].lower().translate(_TYPESET).split())


def distances(text: str) -> Row | None:
    """None for something that isn't an attack."""
    aim = text.partition("hit:")[0]
    reach = re.search(r"reach (\d+)", aim)
    ranges = re.search(r"ranged? (\d+)(?: ft\.)?(?:/(\d+))?", aim)
    if not reach and not ranges:
        return None
    return {
        # A swarm's reach of 0 is its own space, which a board doesn't let it share.
        "reach": max(int(reach[1]), SQUARE) if reach else 0,
        "range": int(ranges[1]) if ranges else 0,
        "long_range": int(ranges[2] or ranges[1]) if ranges else 0,
    }


def on_a_hit(text: str) -> str:
    return text.partition("hit:")[2].strip()


def damage_of(hit: str) -> list[Row]:
    """What every hit does: not what a save or a circumstance adds."""
    sentence = hit.partition(". ")[0]
    first = _FIRST_DAMAGE.match(sentence)
    return [_damage(each) for each in (first, *_MORE_DAMAGE.finditer(sentence))] if first else []


def two_handed_dice(hit: str) -> str:
    found = _TWO_HANDS.search(hit)
    return _damage(found)["dice"] if found else ""


def rider(hit: str) -> Row | None:
    """A save or a grapple that follows every hit. One that depends on the target is the GM's."""
    found = _SAVER.search(hit) or _GRAPPLE.search(hit)
    if not found or not _UNCONDITIONAL.search(hit[: found.start()]):
        return None
    if found.re is _SAVER:
        return saving_throw(hit[found.end() :])
    return {"delivery": "automatic", "conditions": ["grappled"], "escape_dc": int(found[1])}


def says_more(hit: str) -> bool:
    """Than its damage and its rider."""
    sentences = hit.rstrip(".").split(". ")
    if rider(hit):
        return not rider(sentences[-1])
    return len(sentences) > 1 or bool(_CIRCUMSTANCE.search(hit))


def area_effect(text: str) -> Row | None:
    """A breath, a gaze or the like."""
    effect, distance = saving_throw(text), _DISTANCE.search(text)
    if not effect or not distance:
        return None
    targets = _MANY if re.search(r"each (?:[\w-]+ )?creature", text) else 1
    farthest = re.search(r"can see within (\d+)", text) or distance
    return effect | {"range": max(int(farthest[1]), SQUARE), "targets": targets}


def saving_throw(text: str) -> Row | None:
    save = _SAVE.search(text)
    if not save:
        return None
    outcome = text[save.end() :]
    effect: Row = {"delivery": "save", "dc": int(save[1]), "save": save[2]}
    if damage := _SAVED_DAMAGE.match(outcome):
        more = _MORE_DAMAGE.finditer(outcome.partition(". ")[0])
        effect |= {"damage": [*map(_damage, (damage, *more))], "half": "half" in outcome}
    if condition := _SAVED_CONDITION.match(outcome):
        effect |= _condition(condition, outcome)
    return effect if "damage" in effect or "conditions" in effect else None


def _condition(found: re.Match[str], outcome: str) -> Row:
    name, amount, unit, until = found.groups()
    repeats = "repeat the saving throw at the end of each of its turns" in outcome
    effect: Row = {"conditions": [name], "save_ends": repeats}
    if amount and (rounds := int(amount) * _ROUNDS_IN[unit]) <= _MOST_ROUNDS:
        return effect | {"duration": "rounds", "rounds": rounds}
    turn = re.match(r" the (start|end) of (its|the \D+?'s) next turn", outcome[found.end() :])
    if until and turn and turn[2] != "its":
        return effect | {"duration": f"source_turn_{turn[1]}"}
    return effect | {"duration": "target_turn_end"} if until and turn else effect


def _damage(found: re.Match[str]) -> Row:
    return {"dice": (found[2] or found[1]).replace(" ", ""), "type": found[3]}
