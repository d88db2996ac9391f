"""What it takes to hit a ship (ST-3, ST-13, ST-16)."""

from tirada_domain.kit import Character, Label
from tirada_domain.rules.starship.crew import hull
from tirada_domain.rules.starship.options import StarshipOptions
from tirada_domain.rules.starship.stance import Evasion, stance_of


def defence_bonuses(ship: Character, options: StarshipOptions) -> list[tuple[Label, int]]:
    """These can be seen from outside, unlike the figure that they are added to."""
    worth = {Evasion.BARREL_ROLL: options.barrel_roll_defence, Evasion.JINK: options.jink_defence}
    speed = hull(ship).speed
    bonuses: list[tuple[Label, int]] = [(speed.label, speed.handling.defence)]
    bonuses += [(evasion.label, worth[evasion]) for evasion in stance_of(ship).evasions]
    return [(label, amount) for label, amount in bonuses if amount]


def defence(ship: Character, options: StarshipOptions) -> int:
    return hull(ship).defence + sum(amount for _, amount in defence_bonuses(ship, options))
