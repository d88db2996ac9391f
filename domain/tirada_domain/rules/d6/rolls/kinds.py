"""The kinds of roll that effects and triggers can name."""

from enum import auto

from tirada_domain.kit import Mark, Roll, RollKind, Scene, Term, derived
from tirada_domain.rules.d6.sheets.person import Person
from tirada_domain.rules.d6.sheets.skills import ATTRIBUTE_OF, skill_label

_MOST_OWN_SKILLS = 100


class Use(Term, words="d6.kind"):
    """What a roll is for."""

    ATTACK = auto()
    DAMAGE = auto()
    DEFENCE = auto()
    SOAK = auto()
    INITIATIVE = auto()
    CHECK = auto()
    """Any other roll of a skill or an attribute."""


@derived
def roll_kinds(scene: Scene) -> list[RollKind]:
    """With the skills of their own that the players' characters have."""
    sheets = (each.sheet for each in scene.world.characters.values() if each.pc)
    own = {skill.name for each in sheets if isinstance(each, Person) for skill in each.skills}
    others = sorted(own.difference(ATTRIBUTE_OF, Use))[:_MOST_OWN_SKILLS]
    return [
        *(RollKind(each.value, each.label, has_natural=each is not Use.DAMAGE) for each in Use),
        *(RollKind(name, skill_label(name)) for name in (*ATTRIBUTE_OF, *others)),
    ]


def wild_face(roll: Roll) -> int | None:
    return next((die.face for die in roll.dice if Mark.WILD in die.marks), None)
