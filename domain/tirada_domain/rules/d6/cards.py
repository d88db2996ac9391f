"""How characters, craft and the turn order are shown."""

from collections.abc import Iterator
from functools import lru_cache

from tirada_domain.kit import (
    Card,
    Character,
    Dial,
    Facing,
    Label,
    Meter,
    Note,
    Scene,
    Sector,
    Shortcut,
    Side,
    Stat,
    Stats,
    Tag,
    Turn,
    TurnOrder,
    Widget,
    derived,
    phrase,
)
from tirada_domain.rules.d6.combat.movement import paces_left
from tirada_domain.rules.d6.sheets.codes import Code
from tirada_domain.rules.d6.sheets.craft import SIDES, Craft, Damage, Gun, Repair, craft
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Kind, Weapon
from tirada_domain.rules.d6.sheets.gear_form import blast_text
from tirada_domain.rules.d6.sheets.health import Wound
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.sheets.skills import ATTRIBUTES, Attribute, Skill, skill_label
from tirada_domain.rules.d6.state.fight import (
    Battle,
    Cover,
    D6Stance,
    Murk,
    battle,
    is_able,
    stance_of,
)


def overview(scene: Scene) -> Iterator[Widget]:
    fight = battle(scene)
    yield _turn_order(fight, scene.sides(), scene.viewer.is_gm)
    if fight.murk is not Murk.NONE:
        yield Note(fight.murk.label, "warning")
    if fight.distance is not None and scene.board is None:
        yield Note(phrase("d6.overview.distance", distance=fight.distance))
    if side := _last_standing(scene):
        yield Note(phrase("d6.overview.last_standing", side=side.label), "good")


def _turn_order(fight: Battle, members: dict[Side, tuple[str, ...]], is_gm: bool) -> TurnOrder:
    totals: dict[Side, int | None] = dict.fromkeys(fight.order)
    for each in fight.ranking:
        totals[each.side] = each.total if each.public or is_gm else None
    turns = [
        Turn(side.label, members.get(side, ()), total, side is fight.turn)
        for side, total in totals.items()
    ]
    return TurnOrder(tuple(turns))


def _last_standing(scene: Scene) -> Side | None:
    """Of two or more, as far as a viewer can see."""
    seen, present, standing = set(scene.ids_seen()), 0, []
    for side, members in scene.sides().items():
        present += not seen.isdisjoint(members)
        for member in filter(seen.__contains__, members):
            if scene.glance(member, is_able):
                standing.append(side)
                break
    return standing[0] if len(standing) == 1 < present else None


def person_card(character: Character, insider: bool) -> Card:
    sheet = person(character)
    card = _card_of_a_sheet(sheet, insider)
    tags = (*card.tags, *_stance_tags(stance_of(character)))
    return Card(tags, tuple(_status(character)) if insider else (), card.sheet, card.down)


@derived
def _card_of_a_sheet(sheet: Person, insider: bool) -> Card:
    note = (Note(phrase("d6.card.has_points")),) if sheet.character_points else ()
    figures = tuple(_figures(sheet)) if insider else note
    return Card(tuple(_health_tags(sheet)), (), figures, not sheet.is_awake)


def _health_tags(sheet: Person) -> Iterator[Tag]:
    health = sheet.health
    if health.wound is not Wound.HEALTHY:
        yield Tag(health.wound.label, "bad")
    if health.wound.disables:
        return
    if health.stuns:
        yield Tag(phrase("d6.tag.stunned", dice=health.stuns), "warning")
    if health.out_for:
        yield Tag(phrase("d6.tag.out_for", count=health.out_for), "bad")
    elif not sheet.is_awake:
        yield Tag(phrase("d6.tag.unconscious"), "bad")
    elif health.prone:
        yield Tag(label("prone"), "warning")


def _stance_tags(stance: D6Stance) -> Iterator[Tag]:
    if stance.surprised:
        yield Tag(phrase("d6.tag.surprised"), "warning")
    if stance.cover is not Cover.NONE:
        yield Tag(stance.cover.label)
    if stance.difficulty is not None:
        yield Tag(phrase("d6.tag.difficulty", number=stance.difficulty))
    if stance.ionised:
        yield Tag(phrase("d6.tag.ionised", dice=len(stance.ionised)), "warning")
    if stance.aimed_in is not None:
        yield Tag(phrase("d6.tag.aiming"), "good")
    if stance.readied:
        yield Tag(phrase("d6.tag.readied"), "good")
    if stance.round.full_reaction:
        yield Tag(phrase("d6.tag.full_reaction"), "good")
    if stance.round.force:
        yield Tag(phrase("d6.tag.force"), "good")


def _status(character: Character) -> Iterator[Widget]:
    sheet, stance = person(character), stance_of(character)
    so_far = stance.round
    counts = {
        "character_points": sheet.character_points,
        "force_points": sheet.force_points,
        "dark_side_points": sheet.dark_side_points,
        "reactions": so_far.reactions,
    }
    stats = [Stat(label(name), count) for name, count in counts.items() if count]
    if so_far.paces and not so_far.finished:
        stats.append(Stat(label("metres_left"), paces_left(character, running=False)))
    if stats:
        yield Stats(None, tuple(stats))
    if so_far.declared and not so_far.finished:
        yield Meter(
            label("actions_left"), max(so_far.declared - so_far.actions, 0), so_far.declared
        )
    if stance.readied:
        yield Note(stance.readied.trigger, title=label("trigger"))


def _figures(sheet: Person) -> Iterator[Widget]:
    yield Stats(sheet.type or None, _codes(tuple(sheet.attributes.items()), sheet.skills))
    if force := [each for each in sheet.skills if each.attribute is Attribute.FORCE]:
        yield Stats(skill_label(Attribute.FORCE), tuple(map(_rollable, force)))
    if gear := tuple(_gear(sheet)):
        yield Stats(label("weapons_and_armour"), gear)
    if sheet.equipment:
        yield Note(sheet.equipment, title=label("equipment"))
    if sheet.notes:
        yield Note(sheet.notes, title=label("notes"))


@lru_cache(maxsize=4096)
def _codes(
    attributes: tuple[tuple[Attribute, Code], ...], skills: tuple[Skill, ...]
) -> tuple[Stat, ...]:
    """These are most of a card, and stay the same through a fight."""
    return tuple(_each_code(Person(dict(attributes), skills)))


def _each_code(sheet: Person) -> Iterator[Stat]:
    for attribute in ATTRIBUTES:
        skills = (each.name for each in sheet.skills if each.attribute is attribute)
        for name in (attribute.value, *skills):
            yield _rollable(sheet.skill(name), minor=name != attribute)


def _rollable(skill: Skill, *, minor: bool = False) -> Stat:
    roll = Shortcut("d6.check", {"skill": skill.name})
    return Stat(skill_label(skill.name), str(skill.code), roll, minor)


def _gear(sheet: Person) -> Iterator[Stat]:
    for place, weapon in enumerate(sheet.weapons):
        yield _weapon(place, weapon.but(ammunition=None))
        if weapon.ammunition is not None:
            yield Stat(label("ammunition"), weapon.ammunition, minor=True)
    armour = sheet.armour
    if armour.physical or armour.energy:
        codes = {"physical": armour.physical.signed, "energy": armour.energy.signed}
        yield Stat(armour.label, phrase("d6.card.armour", **codes))
    if armour.penalty:
        yield Stat(skill_label(Attribute.DEXTERITY), (-armour.penalty).signed, minor=True)
    if sheet.medpacs:
        yield Stat(label("medpacs"), sheet.medpacs, Shortcut("d6.first_aid"))


@lru_cache(maxsize=1024)
def _weapon(place: int, weapon: Weapon) -> Stat:
    action = _USED_BY.get(weapon.kind) if weapon.is_ready else "d6.draw"
    shortcut = Shortcut(action, {"weapon": place}) if action else None
    name = phrase("d6.card.in_hand", weapon=weapon.label) if weapon.held else weapon.label
    return Stat(name, _weapon_figures(weapon), shortcut)


_USED_BY = {
    Kind.RANGED: "d6.shoot",
    Kind.THROWN: "d6.shoot",
    Kind.MELEE: "d6.strike",
    Kind.GRENADE: "d6.grenade",
}


def _weapon_figures(weapon: Weapon) -> Label:
    if weapon.kind is Kind.RANGED:
        return f"{weapon.damage} · {weapon.ranges}"
    if weapon.kind is Kind.GRENADE:
        return blast_text(weapon.blast)
    if weapon.flat:
        return str(weapon.damage)
    return "" if weapon.kind is Kind.SHIELD else phrase("d6.card.melee", code=weapon.damage.signed)


def craft_card(vessel: Character, insider: bool) -> Card:
    sheet = craft(vessel)
    tags = [Tag(sheet.damage.label, "bad")] if sheet.damage is not Damage.NONE else []
    if not sheet.is_destroyed:
        tags += _stance_tags(stance_of(vessel))
        tags += [Tag(label("adrift"), "bad")] if sheet.adrift else []
    status: list[Widget] = [Stats(None, (Stat(label("speed"), sheet.present_speed.label),))]
    if insider and sheet.shields:
        status.append(_shields(sheet, vessel.token.facing if vessel.token else Facing.NORTH))
    if insider and sheet.doomed_in and not sheet.is_destroyed:
        status.append(Note(phrase("d6.card.doomed", count=sheet.doomed_in), "bad"))
    figures = tuple(_craft_figures(sheet)) if insider else ()
    return Card(tuple(tags), tuple(status), figures, sheet.is_destroyed, faces=True)


def _shields(sheet: Craft, facing: Facing) -> Widget:
    """A dial has room only for whole dice."""
    up = sheet.shields_up
    if any(code.pips % 3 for code in up.values()):
        return Stats(label("shields"), tuple(Stat(arc.label, str(up[arc])) for arc in SIDES))
    sectors = tuple(
        Sector(arc.value, arc.label, 90 * quarter, up[arc].dice)
        for quarter, arc in enumerate(SIDES)
    )
    spare = sheet.shields_left.dice - sum(code.dice for code in up.values())
    return Dial(label("shields"), sectors, facing, spare or None)


def _craft_figures(sheet: Craft) -> Iterator[Widget]:
    stats = [
        Stat(label("scale"), sheet.scale.label),
        Stat(label("hull"), str(sheet.hull)),
        Stat(label("manoeuvrability"), str(sheet.manoeuvrability.less(sheet.manoeuvrability_lost))),
        Stat(label("shields"), str(sheet.shields_left)),
        Stat(label("move"), sheet.move),
    ]
    if sheet.speeds_lost:
        stats.append(Stat(label("speeds_lost"), sheet.speeds_lost))
    if sheet.hyperdrive is not Repair.WORKING:
        stats.append(Stat(label("hyperdrive"), sheet.hyperdrive.label))
    if sheet.astrogation_penalty:
        stats.append(Stat(label("astrogation_penalty"), sheet.astrogation_penalty))
    yield Stats(None, tuple(stats))
    if sheet.guns:
        yield Stats(label("weapons"), tuple(map(_gun, sheet.guns)))
    if sheet.notes:
        yield Note(sheet.notes, title=label("notes"))


def _gun(gun: Gun) -> Stat:
    name = phrase("d6.card.gun", gun=gun.label, arc=gun.arc.label)
    if gun.state is not Repair.WORKING:
        return Stat(name, gun.state.label)
    return Stat(name, f"{gun.damage} · {gun.ranges}")
