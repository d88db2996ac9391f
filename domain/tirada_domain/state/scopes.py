"""The parts of a world that can be rewound apart from one another.

A scope is an encounter with its characters and prompts, or one character who is in no encounter.
It goes by that encounter's or character's id. Everything here compares whole records, so whatever
is kept on one of them rewinds with it.
"""

import re
from collections.abc import Container
from typing import Any

from msgspec.structs import astuple

from tirada_domain.state.world import Character, Encounter, Prompt, World

_TABLE = "table"
"""The scope of play that is about no encounter and no character."""
_NUMBER = re.compile(r"\d+")


def scope_of(world: World, thing: Character | Encounter | Prompt) -> str:
    if isinstance(thing, Character):
        return thing.encounter or thing.aboard or thing.id
    if isinstance(thing, Encounter):
        return thing.id
    return scope_of_play(world, thing.encounter, thing.actor or thing.character)


def scope_of_play(world: World, encounter: str | None, actor: str | None) -> str:
    owner = world.characters.get(actor or "")
    return encounter or (scope_of(world, owner) if owner else _TABLE)


def scope_by_id(world: World, thing_id: str) -> str | None:
    things = (each[thing_id] for each in _collections(world) if thing_id in each)
    return next((scope_of(world, thing) for thing in things), None)


def changed_scopes(before: World, after: World) -> set[str]:
    """Someone who moves from one scope to another changes both."""
    scopes = set()
    for old, new in zip(_collections(before), _collections(after), strict=True):
        if old is new:
            continue
        is_same_cast = new is after.characters and after.lineup is before.lineup
        for key in after.replaced_since(before) if is_same_cast else old | new:
            if (was := old.get(key)) is not (thing := new.get(key)) and was != thing:
                if was:
                    scopes.add(scope_of(before, was))
                if thing:
                    scopes.add(scope_of(after, thing))
    return scopes


def with_scopes_from(now: World, then: World, scopes: Container[str]) -> World:
    """The present world, with those scopes as they were."""
    merged: list[Any] = []
    for present, earlier in zip(_collections(now), _collections(then), strict=True):
        things = [each for each in present.values() if scope_of(now, each) not in scopes]
        things += [each for each in earlier.values() if scope_of(then, each) in scopes]
        merged.append({each.id: each for each in sorted(things, key=_age)})
    return World(*merged)


def _collections(world: World) -> tuple[dict[str, Any], ...]:
    return astuple(world)


def _age(thing: Character | Encounter | Prompt) -> list[int]:
    """A world lists things in the order that they were made, which their ids give."""
    return [int(number) for number in _NUMBER.findall(thing.id)]
