"""Who flies a craft, and what its controls add to their rolls (D6-38)."""

from tirada_domain.kit import Character, Gone, Scene, phrase
from tirada_domain.rules.d6.codes import Code
from tirada_domain.rules.d6.combat.state import is_able, posture, vessel_of
from tirada_domain.rules.d6.rolls.pools import Part
from tirada_domain.rules.d6.sheets.craft import craft
from tirada_domain.rules.d6.sheets.forms import label

_IONISED = phrase("d6.part.ionised")


def own_vessel(scene: Scene, character: Character) -> Character:
    if (vessel := vessel_of(scene, character)) is None:
        raise Gone(character.aboard)
    return vessel


def pilot_of(scene: Scene, vessel: Character) -> Character | None:
    """Whoever flew it last, or failing them the first aboard who is able."""
    crew = [each for each in scene.world.crew(vessel.id) if is_able(scene, each)]
    last = (each for each in crew if each.id == posture(vessel).pilot)
    return next(last, crew[0] if crew else None)


def through_the_controls(vessel: Character, system: Part) -> tuple[Part, Part]:
    """One of the craft's own codes, and what ionisation takes from it (D6-40)."""
    lost = min(Code.of(len(posture(vessel).ionised)), system.code)
    return system, Part(_IONISED, -lost, "D6-40")


def handling(vessel: Character) -> tuple[Part, Part]:
    sheet = craft(vessel)
    code = sheet.manoeuvrability.less(sheet.manoeuvrability_lost)
    return through_the_controls(vessel, Part(label("manoeuvrability"), code, "D6-38"))
