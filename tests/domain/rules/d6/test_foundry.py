"""Actors as Foundry exports them. All the figures are made up."""

import json
import random
from contextlib import suppress

import pytest

from tests.domain.importing.files import only, read, remarks
from tests.domain.rules.d6.cantina import skills
from tirada_domain.phrases import Refusal


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def foundry_guard():
    pips = {"agi": 10, "str": 8, "mec": 6, "kno": 6, "per": 7, "tec": 3, "met": 0}
    attributes = {key: {"base": base, "mod": 0, "max": 15} for key, base in pips.items()}
    ranges = {"short": "7", "medium": 25, "long": 50}
    actor = item(
        "Guard", "npc", attributes=attributes, fatepoints={"value": 2}, credits={"value": 9}
    )
    actor["items"] = [
        item("Blaster", "skill", attribute="agi", base=3),
        item("Dodge", "skill", attribute="agi", base=0),
        item("DL-9", "specialization", skill="Blaster", attribute="agi", base=6),
        item("Sense", "skill", attribute="met", base=6),
        item("DL-9 pistol", "weapon", subtype="OD6S.RANGED", damage={"score": 15}, range=ranges),
        item("Lightsaber", "weapon", subtype="OD6S.MELEE", damage={"score": 15, "str": False}),
        item("Vest", "armor", pr=3, er=1),
        item("Medpac", "gear", quantity=2),
        item("Debt", "disadvantage", description="<p>Owes &amp; hides</p>"),
    ]
    return actor


def test_a_foundry_actor():
    actor = foundry_guard()

    guard = only(json.dumps(actor))

    assert " ".join(map(str, guard.attributes.values())) == "3D+1 2D 2D 2D+1 2D+2 1D"
    assert skills(guard) == {"blaster": "4D+1", "blaster: DL-9": "5D+1", "sense": "2D"}
    pistol, saber = guard.weapons
    assert (guard.skill_with(pistol), str(pistol.ranges)) == ("blaster: DL-9", "3-7/25/50")
    assert (saber.is_a_lightsaber, saber.flat, str(saber.damage)) == (True, True, "5D")
    assert (str(guard.armour.energy), guard.medpacs, guard.force_points) == ("+1", 2, 2)
    assert guard.notes == "Debt: Owes & hides\ncredits.value: 9"
    assert len(remarks(json.dumps(actor))) == 2


def foundry_ship():
    ship = item("Wren", "starship", toughness={"score": 11}, scale={"score": 18}, move={"value": 7})
    ranges = {"short": 3, "medium": 12, "long": 25}
    ship["items"] = [item("Laser", "starship-weapon", damage={"score": 12}, range=ranges)]
    return ship


def test_a_foundry_starship():
    wren = only(json.dumps(foundry_ship()))

    assert (wren.scale, str(wren.hull), str(wren.guns[0].damage)) == ("starfighter", "3D+2", "4D")


def places_in(value):
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in pairs:
        yield value, key
        yield from places_in(each) if isinstance(each, dict | list) else ()


@pytest.mark.parametrize("make", [foundry_guard, foundry_ship])
def test_a_damaged_foundry_export_is_read_or_refused(make):
    chance = random.Random(1)
    for _ in range(150):
        actor = make()
        holder, key = chance.choice(list(places_in(actor)))
        holder[key] = chance.choice([None, -4, 10**9, 1.5, "", "x" * 99, [1], {"a": []}, True])
        with suppress(Refusal):
            reading = read(json.dumps(actor))
            assert reading.found or reading.faults
