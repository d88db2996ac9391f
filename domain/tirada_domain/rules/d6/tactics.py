"""What someone does when nobody is playing them."""

from collections.abc import Iterator

from tirada_domain.kit import Action, Character, Scene, Side
from tirada_domain.rules.d6.combat.cover import sight
from tirada_domain.rules.d6.combat.declaring import has_actions_left
from tirada_domain.rules.d6.combat.hands import Draw, Reload, why_unusable
from tirada_domain.rules.d6.combat.melee import BARE_HANDS, Strike
from tirada_domain.rules.d6.combat.movement import Move, paces_left, way_toward
from tirada_domain.rules.d6.combat.shooting import Shoot, missiles
from tirada_domain.rules.d6.combat.state import is_able, is_down, this_round
from tirada_domain.rules.d6.combat.targeting import AttackAction
from tirada_domain.rules.d6.combat.turns import EndTurn
from tirada_domain.rules.d6.sheets.gear import Kind
from tirada_domain.rules.d6.sheets.person import person


def suggest(scene: Scene, actor: Character) -> Action | None:
    if not (foes := nearest_foes(scene, actor)):
        return EndTurn(actor.id) if actor.side is Side.BYSTANDERS else None
    return first_allowed(scene, actor, _ideas(scene, actor, foes)) or EndTurn(actor.id)


def nearest_foes(scene: Scene, actor: Character) -> list[Character]:
    """Those who can still fight, and the craft that they are in."""

    def is_a_threat(each: Character) -> bool:
        crew = scene.world.crew(each.id) if each.sheet.vessel else [each]
        return not is_down(each) and any(is_able(scene, member) for member in crew)

    foes = [
        each
        for each in AttackAction.targets(scene, actor)
        if each.side not in (actor.side, Side.BYSTANDERS) and is_a_threat(each)
    ]
    return sorted(foes, key=lambda each: sight(scene, actor, each).distance or 0)


def first_allowed(scene: Scene, actor: Character, ideas: Iterator[Action]) -> Action | None:
    for idea in ideas:
        if idea.applies(scene, actor) and not (
            idea.obstacle(scene, actor) or idea.objection(scene)
        ):
            return idea
    return None


def attacks_on(scene: Scene, actor: Character, foe: Character) -> Iterator[AttackAction]:
    """With what is in hand, the likeliest first."""
    for place, weapon in person(actor).weapons_of(Kind.MELEE).items():
        if weapon.is_ready:
            yield Strike(actor.id, place, target=foe.id)
    for place, weapon in missiles(actor).items():
        if not why_unusable(weapon):
            yield Shoot(actor.id, place, target=foe.id)


def _ideas(scene: Scene, actor: Character, foes: list[Character]) -> Iterator[Action]:
    weapons = person(actor).weapons
    for foe in foes:
        yield from attacks_on(scene, actor, foe)
    for place, weapon in enumerate(weapons):
        if weapon.held and weapon.ammunition == 0:
            yield Reload(actor.id, place)
    if not any(weapon.held for weapon in weapons):
        stowed = (place for place, weapon in enumerate(weapons) if not weapon.is_ready)
        yield from (Draw(actor.id, place, actions=2) for place in stowed)
    yield from (Strike(actor.id, BARE_HANDS, target=foe.id) for foe in foes)
    if foes[0].token:
        running = this_round(actor).paces > 0 and has_actions_left(actor)
        paces = paces_left(actor, running=running)
        if paces and (way := way_toward(scene, actor, foes[0].token.square, paces, near_enough=1)):
            yield Move(actor.id, way)
