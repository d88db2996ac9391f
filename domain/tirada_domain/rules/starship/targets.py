"""Choosing another ship."""

from collections.abc import Callable, Iterable

from tirada_domain.kit import Character, Option, Phrase, Scene, Target, phrase
from tirada_domain.rules.starship.crew import distance, other_ships

Fault = Callable[[Character], Phrase | None]


def foes(scene: Scene, ship: Character) -> list[Character]:
    return [other for other in other_ships(scene, ship) if other.side is not ship.side]


def target_field(ships: Iterable[Character], fault: Fault) -> Target:
    options = (Option(other.id, other.name, unavailable=fault(other)) for other in ships)
    return Target("target", phrase("starship.field.target"), tuple(options))


def no_target(field: Target) -> Phrase | None:
    """If none can be chosen: why not the nearest."""
    if not field.options:
        return phrase("starship.no_ship_in_sight")
    faults = [option.unavailable for option in field.options]
    return faults[0] if all(faults) else None


def out_of_reach(ship: Character, other: Character, reach: int) -> Phrase | None:
    squares = distance(ship, other)
    if squares is None or squares <= reach:
        return None
    return phrase("starship.out_of_reach", who=other.who, count=squares, reach=reach)
