"""What the books and their readers call things, besides the labels of our own forms."""

import re

from tirada_domain.kit import Lexicon, Option
from tirada_domain.rules.d6.sheets.skills import ATTRIBUTE_OF, skill_label

ALIASES = {
    "dexterity": "dex, des, лов",
    "knowledge": "kno, know, kn, cono, conoc, зна, знание",
    "mechanical": "mec, mech, mechanics, мех",
    "perception": "per, perc, вос",
    "strength": "str, for, fort, fue, fuerza, сила, сил",
    "technical": "tec, tech, тех",
    "blaster": "бластеры",
    "dodge": "esquiva",
    "melee_combat": "melee, cuerpo a cuerpo, armas cuerpo a cuerpo",
    "brawling": "brawl, pelea, pelear",
    "piloting": "pilot, pilotaje",
    "sneak": "hide/sneak, sigilo, esconderse/furtivo",
    "climbing": "climbing/jumping, trepar/saltar",
    "first_aid": "1st aid",
    "computers": "computer programming/repair, ordenadores",
    "type": "template, template type, plantilla, arquetipo, тип",
    "character_points": "cp, char points, pp",
    "force_points": "fp, pf",
    "dark_side_points": "dsp, dark side, puntos de lado oscuro",
    "move": "movement, mov",
    "equipment": "gear, equipamiento",
    "armour": "armadura, protección",
    "notes": (
        "description, capsule, background, personality, quote, special abilities, "
        "descripción, trasfondo, personalidad, habilidades especiales, описание"
    ),
    "damage": "dmg, dam",
    "ranges": "rango, distancia",
    "ammunition": "ammo, shots, disparos",
    "physical": "phys, física, físicos, физ",
    "energy": "energético, энерг, энергия",
    "holdout_blaster": "holdout",
    "heavy_blaster_pistol": "heavy blaster, bláster pesado",
    "blaster_rifle": "fusil bláster",
    "frag_grenade": "grenade, frag, granada, граната",
    "blast_vest": "vest, chaleco, chaleco protector",
}

CODE = r"(?<![\w+-])\d{1,3} ?[dдк]6?(?: ?\+ ?\d{1,2})?(?![\w+−–-]| [-+−–] ?\d)"
"""Not the beginning of something longer, such as `3D+`, `3D-1` or `3D8`."""
FIND_CODE = re.compile(CODE, re.IGNORECASE)

_ROLLABLE = tuple(Option(name, skill_label(name)) for name in ATTRIBUTE_OF)


def rollable(text: str, lexicon: Lexicon) -> str | None:
    """The attribute or the common skill that it names."""
    option = lexicon.option(text, _ROLLABLE)
    return str(option.value) if option else None
