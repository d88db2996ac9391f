"""One order for many of the GM's characters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import islice
from typing import cast

from tirada_domain.kit import (
    Action,
    AtOnce,
    Board,
    Character,
    Directive,
    Event,
    Field,
    Group,
    Phrase,
    Play,
    Scene,
    SlowStep,
    Spot,
    Square,
    Steps,
    Target,
    Targets,
    Toggle,
    When,
    Who,
    derived,
    first_allowed,
    options_for,
    phrase,
    set_orders,
)
from tirada_domain.rules.d6.combat.cover import token_of
from tirada_domain.rules.d6.combat.declaring import ACTIONS, has_actions_left
from tirada_domain.rules.d6.combat.movement import Move, paces_left
from tirada_domain.rules.d6.combat.routes import route_toward
from tirada_domain.rules.d6.combat.targeting import AttackAction
from tirada_domain.rules.d6.combat.turns import Finish, up
from tirada_domain.rules.d6.craft.flight import Fly, run_along, squares_left
from tirada_domain.rules.d6.orders import REACTING, SPENDING, Reacting, Spending
from tirada_domain.rules.d6.rolls.crew import pilot_of
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.state.fight import is_down, is_exposed, people, vessel_of
from tirada_domain.rules.d6.tactics import attacks_on, nearest_foes

_MOST_PAIRS_CHECKED = 1000
_NOBODY_CAN = phrase("d6.squad.nobody_can")


@derived
def _squad(scene: Scene) -> list[Character]:
    """Those who are up, and whom no player plays."""
    played = scene.ledger.controllers
    return [each for each in up(scene) if each.id not in played] if scene.fighting else []


def _movers(scene: Scene) -> Iterator[Character]:
    """Those of them who are on the board, and the pilots of craft that are."""
    for member in _squad(scene):
        vessel = vessel_of(scene, member)
        if token_of(scene, member) and (vessel is None or pilot_of(scene, vessel) == member):
            yield member


def _members(squad: list[Character]) -> Field:
    everyone = tuple(each.id for each in squad)
    return Targets("members", label("members"), options_for(squad), everyone, fewest=1)


class _SquadOrder(Directive):
    members: tuple[str, ...]

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return len(_squad(scene)) > 1

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [_members(_squad(scene))]


def _targets(scene: Scene, member: Character) -> Iterator[Character]:
    foes = (each for each in scene.cast if each.side != member.side)
    return (each for each in foes if not is_down(each) and is_exposed(scene, each))


def _ideas(scene: Scene, member: Character, foes: Iterable[Character]) -> Iterator[AttackAction]:
    if scene.is_busy(member) or not has_actions_left(member):
        return
    for foe in foes:
        for attack in attacks_on(scene, member, foe):
            is_open = attack.applies(scene, member) and not scene.barred_from(member, attack.kind())
            if is_open and attack.may_attack(scene, member, foe):
                yield attack


def _is_too_large(scene: Scene, members: Sized) -> bool:
    """To check at once. The log then says instead that they held their fire."""
    return len(members) * len(scene.ids_seen()) > _MOST_PAIRS_CHECKED


class FireHeld(Event, tag="d6.fire_held/1"):
    members: tuple[Who, ...]

    def narrate(self) -> Phrase:
        return phrase("d6.squad.fire_held", members=self.members)


class OpenFire(SlowStep, tag="d6.open_fire/1"):
    """Until their actions run out. If the target falls or can't be hit, they keep the rest."""

    member: str
    target: str | None
    actions: int

    def attack(self, scene: Scene) -> AttackAction | None:
        member = scene.character(self.member)
        foes = [scene.character(self.target)] if self.target else nearest_foes(scene, member)
        return cast(AttackAction | None, first_allowed(scene, member, _ideas(scene, member, foes)))

    def workload(self, scene: Scene) -> int:
        return 3 + len(scene.cast) // 4

    def run(self, play: Play) -> Steps:
        attack = self.attack(play)
        return [attack.but(actions=self.actions), self] if attack else None


class PickTargets(SlowStep, tag="d6.pick_targets/1"):
    """Those with one target take turns, to hold their fire if it falls."""

    orders: tuple[OpenFire, ...]
    targets: tuple[str | None, ...] = ()
    """Of the first of them. None is for someone who has nobody to attack."""

    def workload(self, scene: Scene) -> int:
        return 1 + len(scene.cast) // 6

    def run(self, play: Play) -> Steps:
        if len(self.targets) < len(self.orders):
            order = self.orders[len(self.targets)]
            attack = order.attack(play) if play.has(order.member) else None
            return [self.but(targets=(*self.targets, attack.target if attack else None))]
        by_target: dict[str | None, list[OpenFire]] = defaultdict(list)
        for order, target in zip(self.orders, self.targets, strict=True):
            if play.has(order.member):
                by_target[target].append(order)
        if idle := by_target.pop(None, None):
            play.emit(FireHeld(tuple(play.character(each.member).who for each in idle)))
        return [AtOnce(tuple(map(tuple, by_target.values())))]


class SquadAttack(_SquadOrder, tag="d6.squad_attack/1"):
    target: str | None
    actions: int

    @classmethod
    def obstacle(cls, scene: Scene) -> Phrase | None:
        squad = _squad(scene)
        can_attack = (any(_ideas(scene, each, _targets(scene, each))) for each in squad)
        return None if _is_too_large(scene, squad) or any(can_attack) else _NOBODY_CAN

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        squad = _squad(scene)
        targets = options_for(list(_targets(scene, squad[0])))
        target = Target("target", label("target"), targets, optional=True, hint=label("nearest"))
        return [target, ACTIONS, _members(squad)]

    def objection(self, scene: Scene) -> Phrase | None:
        attacks = (each.attack(scene) for each in self._orders())
        return None if _is_too_large(scene, self.members) or any(attacks) else _NOBODY_CAN

    def run(self, play: Play) -> Steps:
        return [PickTargets(tuple(self._orders()))]

    def _orders(self) -> list[OpenFire]:
        return [OpenFire(each, self.target, self.actions) for each in self.members]


class StayedPut(Event, tag="d6.stayed_put/1"):
    who: Who

    def narrate(self) -> Phrase:
        return phrase("d6.squad.stayed_put", who=self.who)


class Advance(SlowStep, tag="d6.advance/1"):
    member: str
    square: Square
    running: bool
    actions: int

    def workload(self, scene: Scene) -> int:
        """A craft has far more squares to choose from."""
        return 12 + len(scene.cast) // 2 + 60 * bool(scene.character(self.member).aboard)

    def run(self, play: Play) -> Steps:
        member = play.character(self.member)
        vessel = vessel_of(play, member)
        moves = self._flying(play, vessel) if vessel else self._walking(play, member)
        move = None if play.is_busy(member) else first_allowed(play, member, moves)
        if move is None:
            play.emit(StayedPut(member.who))
        return [move] if move else None

    def _walking(self, scene: Scene, member: Character) -> list[Action]:
        paces = paces_left(member, running=self.running and has_actions_left(member))
        route = route_toward(scene, member, self.square, paces)
        return [Move(member.id, route, self.actions)] if route else []

    def _flying(self, scene: Scene, vessel: Character) -> list[Action]:
        """A craft that is too big for the way stops short of a collision."""
        route = route_toward(scene, vessel, self.square, squares_left(vessel))
        clear = run_along(scene.board, scene.cast, vessel, route).path if scene.board else ()
        return [Fly(self.member, clear)] if clear else []


class SquadMove(_SquadOrder, tag="d6.squad_move/1"):
    """Each goes as near to the square as they can, the nearest first."""

    square: Square
    running: bool
    actions: int = 1

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return any(islice(_movers(scene), 1, 2))

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        board = scene.board or Board(1, 1)
        return [
            Spot("square", phrase("field.square"), board.width, board.height),
            Toggle("running", label("running")),
            ACTIONS.but(when=When("running", (True,))),
            _members(list(_movers(scene))),
        ]

    def run(self, play: Play) -> Steps:
        def distance(member: str) -> int:
            token = token_of(play, play.character(member))
            return token.square.paces_to(self.square) if token else 0

        members = sorted(self.members, key=distance)
        return [Advance(each, self.square, self.running, self.actions) for each in members]


class SquadEnd(_SquadOrder, tag="d6.squad_end/1"):
    def run(self, play: Play) -> Steps:
        return [Finish(each) for each in self.members]


class SquadOrders(Directive, tag="d6.squad_orders/1"):
    """Gives many the standing orders that answer for them."""

    members: tuple[str, ...]
    reacting: Reacting
    spending: Spending

    menu = "more"

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return bool(cls._npcs(scene))

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [
            _members(cls._npcs(scene)),
            Group("reacting", Reacting.label(), tuple(REACTING), advanced=True),
            Group("spending", Spending.label(), tuple(SPENDING), advanced=True),
        ]

    @classmethod
    def _npcs(cls, scene: Scene) -> list[Character]:
        return [each for each in people(scene.cast) if not (each.pc or scene.seat_of(each))]

    def run(self, play: Play) -> None:
        for each in self.members:
            orders = play.ledger.orders.get(each, ())
            kept = (order for order in orders if not isinstance(order, Reacting | Spending))
            set_orders(play, each, [self.reacting, self.spending, *kept])
