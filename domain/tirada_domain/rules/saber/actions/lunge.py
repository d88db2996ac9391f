"""Makashi's way of striking and closing in, or breaking away, in one action (SB-24)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Character,
    Field,
    Phrase,
    Play,
    Preview,
    Scene,
    Square,
    Stats,
    Step,
    Steps,
    Toggle,
    phrase,
)
from tirada_domain.rules.saber.actions.flurry import Flurry
from tirada_domain.rules.saber.combat.force import price, shortfall
from tirada_domain.rules.saber.combat.movement import (
    Gait,
    Ground,
    arrival,
    hemmed_in,
    is_waived,
    path_fields,
    travel,
)
from tirada_domain.rules.saber.combat.targeting import out_of_reach, targets
from tirada_domain.rules.saber.options import SaberOptions
from tirada_domain.rules.saber.state.duellist import Duellist, is_standing
from tirada_domain.rules.saber.terms.forms import Knack


class BreakAway(Step, tag="saber.break_away/1"):
    mover: str
    start: Square | None
    path: tuple[Square, ...]
    waived: bool

    def run(self, play: Play) -> None:
        mover = play.character(self.mover)
        is_still_there = (mover.token and mover.token.square) == self.start
        if is_standing(mover) and is_still_there:
            travel(play, self.mover, self.path, Gait.ON_FOOT, waived=self.waived)


def _way(scene: Scene, actor: Character, target: Character) -> tuple[Square, ...]:
    """A move that goes with a strike: away from a target in reach, and up to any other."""
    board, here, there = scene.known_board, actor.token, target.token
    if board is None or here is None or there is None:
        return ()
    if here.steps_to(there) > Gait.ON_FOOT.allowance(scene.options(SaberOptions)) + 1:
        return ()
    ground = Ground(scene, actor)
    if out_of_reach(scene, actor, target):
        beside = there.square.neighbours()
        return ground.route_to(each for each in beside if board.allows_step(each, there.square))
    around = here.square.neighbours()
    away = [each for each in around if each.steps_to(there.square) > 1]
    return ground.route_to(away) or ground.route_to(around)


def _beyond_a_move(scene: Scene, actor: Character, target: Character) -> Phrase | None:
    if actor.token is None or target.token is None or _way(scene, actor, target):
        return None
    if out_of_reach(scene, actor, target):
        return phrase("saber.reach.too_far", who=target.who)
    return phrase("saber.move.no_room", who=actor.who)


class Lunge(Flurry, tag="saber.lunge/1"):
    path: tuple[Square, ...] = ()
    strike_first: bool = False

    knack = Knack.LUNGE
    within = _beyond_a_move

    @classmethod
    def own_obstacle(cls, scene: Scene, duellist: Duellist) -> Phrase | None:
        cheapest = min(price(duellist, form, striking=True) for form in cls.forms(duellist))
        actor = duellist.character
        obstacle = hemmed_in(scene, actor) or super().own_obstacle(scene, duellist)
        return obstacle or shortfall(duellist, cheapest)

    @classmethod
    def own_fields(cls, scene: Scene, attacker: Duellist) -> Sequence[Field]:
        """They start as a move that suits the first target on offer."""
        actor = attacker.character
        in_range = (each for each in targets(scene, actor) if not cls.within(scene, actor, each))
        target = next(in_range, None)
        is_engaged = target is not None and not out_of_reach(scene, actor, target)
        return [
            Toggle("strike_first", phrase("saber.field.strike_first"), is_engaged),
            *path_fields(scene, actor, _way(scene, actor, target) if target else ()),
            *super().own_fields(scene, attacker),
        ]

    def objection(self, scene: Scene) -> Phrase | None:
        mover, striker = scene.character(self.actor), self._striker(scene)
        struck = (scene.character(assault.target) for assault in self.assaults())
        too_far = next(filter(None, (out_of_reach(scene, striker, each) for each in struck)), None)
        return Ground(scene, mover).objection(self.path) or too_far or super().objection(scene)

    def preview(self, scene: Scene) -> Preview:
        mover = scene.character(self.actor)
        striker = Duellist.of(scene, self.actor).but(character=self._striker(scene))
        distance = (Stats(None, (Ground(scene, mover).stat(self.path),)),) if self.path else ()
        widgets = (*distance, *self.widgets(scene, striker))
        return Preview(widgets, arrival(mover, self.path), self.path)

    def run(self, play: Play) -> Steps:
        self.begin(play)
        mover, assaults = play.character(self.actor), self.assaults()
        waived = is_waived(play, mover, self.path, Gait.ON_FOOT)
        if self.strike_first:
            start = mover.token.square if mover.token else None
            return [*self.strike(play, assaults), BreakAway(self.actor, start, self.path, waived)]
        if not travel(play, self.actor, self.path, Gait.ON_FOOT, waived=waived):
            mover = play.character(self.actor)
            assaults = [
                assault
                for assault in assaults
                if not out_of_reach(play, mover, play.character(assault.target))
            ]
        return self.strike(play, assaults)

    def _striker(self, scene: Scene) -> Character:
        """The actor, on the square that they strike from."""
        actor = scene.character(self.actor)
        return actor if self.strike_first else actor.but(token=arrival(actor, self.path))
