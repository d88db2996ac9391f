"""Standing orders: what a character does when their player isn't asked."""

from collections.abc import Sequence

from tirada_domain.play.deeds import Action
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.play.steps import Question, Steps
from tirada_domain.state.sheets import Order
from tirada_domain.state.world import Character
from tirada_domain.ui.fields import Field, Values


class StandingOrder(Order):
    """A record of its form's values. A character has at most one order of each kind.

    Its scene is its player's: a condition on something secret would give the secret away.
    """

    @classmethod
    def applies(cls, scene: Scene, character: Character) -> bool:
        return True

    @classmethod
    def fields(cls, scene: Scene, character: Character) -> Sequence[Field]:
        return ()

    def answer(self, question: Question, scene: Scene) -> Values | None:
        """None leaves the question to the next order, or to the player."""
        return None

    def act(self, scene: Scene, character: Character) -> Action | None:
        """What to do when they are up."""
        return None


class TakeDefaults(StandingOrder, tag="defaults/1"):
    def answer(self, question: Question, scene: Scene) -> Values:
        return question.default(scene)


class PassTurn(Action, tag="pass_turn/1"):
    """What autopilot does in place of something that a house rule forbids."""

    def run(self, play: Play) -> Steps:
        return play.ruleset.pass_turn(play, play.character(self.actor))


class Autopilot(TakeDefaults, tag="autopilot/1"):
    def act(self, scene: Scene, character: Character) -> Action | None:
        action = scene.ruleset.suggest(scene, character)
        is_barred = action and scene.barred_from(character, action.kind())
        return PassTurn(character.id) if is_barred else action


def orders_in_force(scene: Scene, holder: str) -> list[StandingOrder]:
    """An order of one ruleset rests while its character is under another."""
    if holder not in scene.ledger.orders:
        return []
    kinds: tuple[type[StandingOrder], ...] = (TakeDefaults, *scene.ruleset.orders)
    return [order for order in scene.ledger.orders[holder] if isinstance(order, kinds)]
