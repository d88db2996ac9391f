"""The wound and stun track, as a sheet keeps it."""

from functools import cached_property

from tirada_domain.kit import Record, Term
from tirada_domain.rules.d6.sheets.codes import Code

ROUNDS_IN_A_MINUTE = 12


class Wound(Term, words="d6.wound"):
    """From best to worst."""

    HEALTHY = "healthy"
    WOUNDED = "wounded"
    WOUNDED_TWICE = "wounded_twice"
    INCAPACITATED = "incapacitated"
    MORTAL = "mortally_wounded"
    DEAD = "dead"

    @cached_property
    def disables(self) -> bool:
        return self.rank >= Wound.INCAPACITATED.rank


class Health(Record, omit_defaults=True):
    wound: Wound = Wound.HEALTHY
    stuns: int = 0
    out_for: int = 0
    """Rounds until a stun weapon wears off."""
    dying_for: int = 0
    """Rounds spent mortally wounded."""
    prone: bool = False

    @property
    def wound_penalty(self) -> Code:
        return Code.of(min(self.wound.rank, Wound.WOUNDED_TWICE.rank))

    @property
    def stun_penalty(self) -> Code:
        return Code.of(self.stuns)

    def overwhelms(self, strength: Code) -> bool:
        """D6-31."""
        penalty = self.wound_penalty + self.stun_penalty
        return bool(penalty) and penalty >= strength

    def leaves_awake(self, strength: Code) -> bool:
        return not (self.wound.disables or self.out_for or self.overwhelms(strength))
