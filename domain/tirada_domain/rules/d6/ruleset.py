"""Star Wars D6, by house rules made for play by post. docs/rules/d6.md states them."""

from collections.abc import Sequence

from tirada_domain.kit import (
    WALL,
    Action,
    Card,
    Character,
    Play,
    Queued,
    Ruleset,
    Scene,
    Steps,
    Values,
    Widget,
)
from tirada_domain.rules.d6 import cards, tactics
from tirada_domain.rules.d6.combat import queueing, turns
from tirada_domain.rules.d6.combat.cover import COVERS, MURKS, SetConditions, SetCover
from tirada_domain.rules.d6.combat.declaring import Declare
from tirada_domain.rules.d6.combat.hands import Draw, Reload, Stow
from tirada_domain.rules.d6.combat.initiative import Begin
from tirada_domain.rules.d6.combat.melee import Strike
from tirada_domain.rules.d6.combat.movement import GetUp, Move
from tirada_domain.rules.d6.combat.reactions import ReactFully
from tirada_domain.rules.d6.combat.shooting import Aim, Shoot
from tirada_domain.rules.d6.demos import DEMOS
from tirada_domain.rules.d6.options import HouseRules
from tirada_domain.rules.d6.rolls.force import SpendForcePoint
from tirada_domain.rules.d6.rolls.pools import read_amount
from tirada_domain.rules.d6.sheets.craft import Craft
from tirada_domain.rules.d6.sheets.person import Person
from tirada_domain.rules.d6.wild_die import WILD


class StarWarsD6(Ruleset):
    id = "d6"
    words = "tirada_domain.rules.d6"
    options = HouseRules
    sheets = (Person, Craft)
    opening = Begin
    actions = (
        Shoot,
        Strike,
        Move,
        GetUp,
        turns.EndTurn,
        Aim,
        Draw,
        Stow,
        Reload,
        ReactFully,
        SpendForcePoint,
        Declare,
        SetCover,
    )
    directives = (SetConditions,)
    demos = DEMOS
    scoring = WILD
    terrain = (WALL, *COVERS.values(), *MURKS.values())
    diagonals = "alternate"

    def card(self, character: Character, options: HouseRules, insider: bool) -> Card:
        show = cards.craft_card if character.sheet.vessel else cards.person_card
        return show(character, insider)

    def read_amount(self, typed: str) -> str:
        return read_amount(typed)

    def overview(self, scene: Scene) -> Sequence[Widget]:
        return list(cards.overview(scene))

    def up(self, scene: Scene) -> Sequence[str]:
        return [each.id for each in turns.up(scene)]

    def proceed(self, scene: Scene) -> Steps:
        return turns.proceed(scene)

    def pass_turn(self, scene: Scene, character: Character) -> Steps:
        return [turns.Finish(character.id)]

    def before_next_turn(self, scene: Scene, character: Character) -> Character:
        return queueing.before_next_turn(character)

    def implied_by(self, scene: Scene, character: Character, queue: Sequence[Queued]) -> Values:
        return queueing.declaration(character, queue)

    def suggest(self, scene: Scene, character: Character) -> Action | None:
        return tactics.suggest(scene, character)

    def close(self, play: Play) -> None:
        turns.judge_the_force(play)


RULESET = StarWarsD6()
