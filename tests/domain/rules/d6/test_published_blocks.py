"""Stat blocks in the layouts of the books and of the web. All the figures are made up."""

import random
import re

import pytest

from tests.domain.importing.files import only, read, remarks, sheets
from tests.domain.rules.d6.cantina import skills
from tirada_domain.importing.drafts import quoted
from tirada_domain.phrases import Refusal
from tirada_server.words import render

ALL = "DEXTERITY 3D\nKNOWLEDGE 2D\nMECHANICAL 3D\nPERCEPTION 2D+1\nSTRENGTH 4D\nTECHNICAL 2D\n"
JEDI = """Ana Voss
Type: Failed Jedi
DEXTERITY 3D+1
Blaster 5D, blaster: blaster rifle 6D, brawling
parry 4D, lightsaber 7D, bowcaster 5D
KNOWLEDGE 2D
Alien species 4D, scholar: Jedi lore 5D
MECHANICAL 3D
Starfighter piloting 5D, starfighter piloting: X-wing 7D, starship gunnery 5D+1
PERCEPTION 3D
STRENGTH 3D
TECHNICAL 2D
First aid 4D, droid repair 3D
Special Abilities:
Force Skills: Control 3D+1, sense 4D
Force Powers:
Control: Accelerate healing, concentration
Force Points: 3
Move: 11
Equipment: Lightsaber (5D), blaster rifle, bowcaster (4D, 3-10/30/50), 2 medpacs, 1,000 credits
Capsule: She left, sadly.
"""
BEAST = """Reed Stalker
Planet of Origin: Oss
DEXTERITY 2D
PERCEPTION 2D
STRENGTH 5D
Brawling 6D
Special Abilities:
Tusks: Do STR+2D damage. Whoever is wounded, or
worse, is dragged under.
Shell: Adds +1 to resist damage from energy and +2D to resist damage from physical attacks.
Camouflage: +2D to sneak in reeds.
Move: 16 (swimming), 4 (crawling)
Orneriness: 4D
"""
SHIP = """Wren
Craft: Orrin W-2
Type: Courier
Scale: Starfighter
Crew Skill: Space transports 4D,
shields 3D
Maneuverability: 1D+2
Space: 7
Atmosphere: 330; 950 kmh
Hull: 3D+2
Shields: 1D
Weapons:
2 Ion Cannons (fire-linked)
Fire Arc: Turret
Fire Control: 2D
Space Range: 1-3/7/36
Atmosphere Range: 100-300/700/3.6 km
Damage: 4D
"""
VERTICAL = (
    "Tam Orro\n4\nCharacter Points\n12\nMove\n\nDexterity\n3D+1\n\nName\nDice\nBlaster\n4D+2\n"
    "Dodge\n5D+0\n\nStrength\n2D+2\n\nName\nDice\nBrawling\n3D\n"
)
BLOCKS = [JEDI, BEAST, SHIP, VERTICAL]


def carrying(items):
    return f"Han\n{ALL}Equipment: {items}"


def test_a_jedi():
    ana = only(JEDI)

    assert skills(ana) == {
        "blaster": "5D",
        "blaster: blaster rifle": "6D",
        "brawling_parry": "4D",
        "lightsaber": "7D",
        "bowcaster": "5D",
        "Alien species": "4D",
        "scholar: Jedi lore": "5D",
        "piloting": "5D",
        "piloting: X-wing": "7D",
        "gunnery": "5D+1",
        "first_aid": "4D",
        "droid repair": "3D",
        "control": "3D+1",
        "sense": "4D",
    }
    assert [ana.skill_with(each) for each in ana.weapons] == [
        "lightsaber",
        "blaster: blaster rifle",
        "bowcaster",
    ]
    assert ana.skill("sense").attribute == "force"
    assert (ana.medpacs, ana.equipment) == (2, "1,000 credits")
    assert remarks(JEDI) == [
        "Line 17, column 1: “Control: Accelerate healing, concentration” is kept only as text."
    ]


def test_the_spanish_books():
    text = (
        f"Rosa\n{ALL}Parar con armas 4D, Artillería naval 4D, Pilotaje naval 5D, Burocracia 3D\n"
        "Blásters: pistola bláster pesada 6D\nHabilidades de la Fuerza: Sentir 1D\n"
        "Habilidades especiales:\nGarras: causan FOR+1D de daño\nPiel: +1D contra ataques físicos\n"
        "Equipo: pistola bláster pesada, dos medpacs"
    )
    rosa = only(text)

    assert {"melee_parry", "gunnery", "piloting", "sense"} < skills(rosa).keys()
    assert rosa.skill("Burocracia").attribute == "knowledge"
    assert [str(rosa.skill(rosa.skill_with(each)).code) for each in rosa.weapons] == ["6D", "4D"]
    assert (str(rosa.armour.physical), rosa.medpacs, remarks(text)) == ("1D", 2, [])


def test_of_several_kinds_of_piloting_the_best_is_rolled_and_the_others_are_kept():
    text = f"Han\n{ALL}Swoop operation 4D, repulsorlift op. 6D"

    assert skills(only(text)) == {"piloting": "6D", "Swoop operation": "4D"}
    assert "one skill, piloting" in remarks(text)[0]


def test_a_skill_that_nobody_knows_is_said_to_be_a_guess():
    assert "“blastr” is no skill that we know" in remarks(f"Han\n{ALL}blastr 5D")[0]


def test_a_creature():
    beast = only(BEAST)

    [tusks] = beast.weapons
    assert (tusks.name, str(tusks.damage), tusks.rolled_with) == ("Tusks", "2D", "brawling")
    assert (str(beast.armour.physical), str(beast.armour.energy), beast.move) == ("2D", "+1", 16)
    assert skills(beast) == {"brawling": "6D"}
    assert "Whoever is wounded, or worse, is dragged under." in beast.notes


@pytest.mark.parametrize(
    ("ability", "damage", "flat"),
    [
        ("Tail: Does STR+1D+1 damage", "1D+1", False),
        ("Trample: STR damage", "0D", False),
        ("Claws: Do +2 damage.", "+2", False),
        ("Horns: Males only. STR+1D damage", "1D", False),
        ("claws (STR+1D)", "1D", False),
        ("Razor teeth: 6D damage", "6D", True),
        ("Horns: STR-1D damage", "3D", True),
    ],
)
def test_natural_weapons(ability, damage, flat):
    [weapon] = only(f"Beast\n{ALL}Special Abilities:\n{ability}").weapons

    assert (str(weapon.damage), weapon.flat, weapon.is_ready) == (damage, flat, True)


@pytest.mark.parametrize(
    "ability", ["Venom: 4D damage each round", "Rage: +2D to Strength", "Skin: +1D to resist cold"]
)
def test_other_abilities_are_left_to_the_gm(ability):
    text = f"Beast\n{ALL}Special Abilities:\n{ability}"

    assert only(text) == only(f"Beast\n{ALL}").but(notes=ability)
    assert remarks(text) == [f"Line 9, column 1: “{ability}” is kept only as text."]


@pytest.mark.parametrize(
    ("item", "kind", "damage", "count", "is_a_guess"),
    [
        ("lightsaber (5D)", "melee", "5D", None, False),
        ("three grenades (5D/4D/3D/2D)", "grenade", "5D", 3, False),
        ("gas grenade (4D/2D, blast radius 0-2/5/9)", "grenade", "4D", 1, True),
        ("throwing knife x2", "thrown", "1D", 2, False),
        ("2 spears (STR+1D, 2-5/10/20)", "thrown", "1D", 2, False),
        ("K-7 blaster rifle", "ranged", "5D", 100, True),
        ("Corvan thermal detonator (6D)", "grenade", "6D", 1, True),
        ("sword (5D)", "melee", "5D", None, True),
        ("zapper (5D)", "ranged", "5D", None, True),
    ],
)
def test_a_weapon_is_known_by_its_name(item, kind, damage, count, is_a_guess):
    [weapon] = only(carrying(item)).weapons

    assert (weapon.kind, str(weapon.damage), weapon.ammunition) == (kind, damage, count)
    assert any("guessed" in each for each in remarks(carrying(item))) == is_a_guess


@pytest.mark.parametrize(
    "text",
    [
        "Weapons:\nBowcaster, 4D, 3-10/30/50\nArmor: none",
        "Bowcaster\nDamage: 4D\nRange: 3-10/30/50",
        "Weapons: Bowcaster: Damage 4D, Range 3-10/30/50",
    ],
)
def test_figures_may_follow_a_weapon(text):
    assert only(f"Han\n{ALL}{text}") == only(carrying("Bowcaster (4D, 3-10/30/50)"))


def test_what_is_given_but_unreadable_is_not_said_to_be_missing():
    text = "Han\n" + ALL.replace("TECHNICAL 2D", "Technical: varies")

    assert "Technical was not found or not understood" in remarks(text)[0]


@pytest.mark.parametrize("item", ["blaster rifle power pack", "personal shield", "battle droid"])
def test_but_not_what_only_mentions_one(item):
    assert only(carrying(item)) == only(f"Han\n{ALL}").but(equipment=item)


@pytest.mark.parametrize("item", ["2 medpacs", "medpac x2", "Medpacs (2)", "medpac, a medpac"])
def test_medpacs_are_counted(item):
    assert only(carrying(item)).medpacs == only(f'Name;Equipment\nHan;"{item}"').medpacs == 2


@pytest.mark.parametrize("between", ["", "\n"])
def test_a_ship_after_its_pilot(between):
    cast = sheets(between.join((f"Tavi\n{ALL}Move: 10\n", SHIP, BEAST)))

    assert cast == {"Tavi": only(f"Tavi\n{ALL}"), "Wren": only(SHIP), "Reed Stalker": only(BEAST)}
    wren, [gun] = cast["Wren"], cast["Wren"].guns
    assert " ".join(map(str, (wren.hull, wren.manoeuvrability, wren.shields))) == "3D+2 1D+2 1D"
    assert (wren.move, gun.arc, gun.ion, str(gun.ranges)) == (7, "turret", True, "1-3/7/36")
    assert (str(gun.damage), str(gun.fire_control)) == ("4D", "2D")


def test_a_vehicle_on_one_line():
    bike = only(
        "Dust Runner. Speeder, maneuverability 3D, move 175, body strength 2D. Cover: 1/4. "
        "Weapons: laser cannon (front, fire control 1D, 50-300/800/1.5 km, damage 3D)."
    )

    assert (bike.scale, bike.move, bike.open_topped, str(bike.shields)) == (
        "speeder",
        175,
        True,
        "0D",
    )
    assert str(bike.guns[0].ranges) == "50-300/800/1500"


def test_one_value_to_a_line():
    usual = "Tam Orro. DEX 3D+1, blaster 4D+2, dodge 5D, STR 2D+2, brawling 3D. CP: 4. Move: 12"

    assert sheets(VERTICAL) == sheets(usual)
    assert list(sheets(f"{VERTICAL}\n{VERTICAL.replace('Tam', 'Pim')}")) == ["Tam Orro", "Pim Orro"]


def test_markdown_tables():
    block = "## Han\n| DEX | STR |\n|---|---|\n| 3D | 4D |\n\n| Starship gunnery | 5D |"
    roster = "| Name | DEX | STR | Skills |\n|-|-|-|-|\n| **Han** | 3D | 4D | starship gunnery 5D |"
    columns = "Name,DEX,STR,Starship gunnery\nHan,3D,4D,5D"

    for text in (block, roster, columns):
        han = sheets(text)["Han"]
        assert (str(han.strength), skills(han)) == ("4D", {"gunnery": "5D"})


def each_line(change):
    return lambda text: "\n".join(change(line) if line else line for line in text.split("\n"))


RETYPINGS = {
    "windows": lambda text: text.replace("\n", "\r\n"),
    "upper": str.upper,
    "lower": str.lower,
    "spaced": each_line(lambda line: f"  {line.replace(' ', '  ')}\t"),
    "unbreakable": lambda text: text.replace(" ", "\xa0"),
    "bold": each_line(lambda line: f"**{line}**"),
    "italic": each_line(lambda line: f"_{line}_"),
    "bold labels": each_line(lambda line: re.sub(r"^([^:]+:)", r"**\1**", line)),
    "bold before the colon": each_line(lambda line: re.sub(r"^([^:]+):", r"__\1__:", line)),
    "bold codes": lambda text: re.sub(r"(?<= )(\dD(?:\+\d)?)", r"**\1**", text),
    "forum": each_line(lambda line: f"[b]{line}[/b]"),
    "quoted": each_line(lambda line: f"> {line}"),
}


@pytest.mark.parametrize("text", BLOCKS, ids=["jedi", "beast", "ship", "vertical"])
@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_how_a_block_is_typed_changes_nothing(text, retype):
    assert repr(sheets(retype(text))).lower() == repr(sheets(text)).lower()


STRAYS = ["zqx", "Zqx: zqx", "zqx 4D", "Zqx (zqx 2D)", "zqx, zqx.", "+1D zqx", "Zqx: STR+1D zqx"]


def spoiled(chance):
    """Blocks with lines lost, swapped and added, and each stray word numbered."""
    lines = "\n".join(chance.sample(BLOCKS, 2)).split("\n")
    for _ in range(chance.randint(1, 4)):
        here, there = chance.randrange(len(lines)), chance.randrange(len(lines))
        match chance.randrange(5):
            case 0:
                del lines[here]
            case 1:
                lines[here], lines[there] = lines[there], lines[here]
            case 2:
                lines[here] += chance.choice([" ", ", ", ". "]) + chance.choice(STRAYS)
            case _:
                lines.insert(here, chance.choice(STRAYS))
    letters = iter(f"zq{one}{two}" for one in "abcdef" for two in "abcdef")
    return re.sub("(?i)zqx", lambda _: next(letters), "\n".join(lines))


@pytest.mark.parametrize("seed", range(60))
def test_every_word_is_understood_or_kept_and_named_in_a_remark(seed):
    text = spoiled(random.Random(seed))
    try:
        reading = read(text)
    except Refusal:
        return
    if reading.faults:
        return

    quotations = " ".join(each.text for found in reading.found for each in found.excerpts)
    assert re.sub(r"\W", "", quotations) == re.sub(r"\W", "", text)
    on_the_sheets = repr([(found.name, found.sheet) for found in reading.found])
    assert [word for word in re.findall(r"zq\w\w", text) if word not in on_the_sheets] == []
    for found in reading.found:
        said = " ".join(map(render, found.remarks))
        kept = f"{found.sheet.notes} {getattr(found.sheet, 'equipment', '')}"
        for excerpt in (each for each in found.excerpts if not each.is_understood):
            assert quoted(excerpt.text) in said
            assert excerpt.text in kept
