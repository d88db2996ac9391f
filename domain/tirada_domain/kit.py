"""All that a ruleset is made with. This is the public interface of the package."""

# Loading the kernel's actions also makes their events readable.
import tirada_domain.engine.catalog  # noqa: F401
from tirada_domain.actions.characters.control import set_orders
from tirada_domain.actions.characters.editing import MakeCharacter, Recipe, check_capacity, enrol
from tirada_domain.actions.characters.hiding import conceal, expose
from tirada_domain.actions.characters.naming import unused_name
from tirada_domain.actions.characters.placing import Management, move, note
from tirada_domain.actions.encounters.boards import paint, put_marker, size_board, take_marker
from tirada_domain.actions.encounters.fights import EndFight, begin_fight, begin_round, begin_turn
from tirada_domain.actions.encounters.initiative import (
    CloseTurn,
    InitiativeFight,
    InitiativeRuleset,
    InitiativeSet,
    InitiativeStance,
    NextTurn,
    TurnPassed,
)
from tirada_domain.actions.table.secrets import keep_secret
from tirada_domain.board.board import DIFFICULT, WALL, Board, Marker, Terrain, Token
from tirada_domain.board.distances import Distances
from tirada_domain.board.regions import Region
from tirada_domain.board.routes import find_route, routes_from
from tirada_domain.board.squares import Facing, Square
from tirada_domain.dice.bounds import highest_total
from tirada_domain.dice.formula import Dice, Formula, Node, addends, dice_in
from tirada_domain.dice.limits import MOST_EXPLOSIONS
from tirada_domain.dice.notation import parse
from tirada_domain.dice.roll import Modifier, Origin, Roll
from tirada_domain.dice.score import Die, Draw, Mark, Outcome, Score
from tirada_domain.dice.scoring import PLAIN, Scoring
from tirada_domain.dice.throw import Throw
from tirada_domain.importing.cells import list_items
from tirada_domain.importing.drafts import Draft, Excerpt, SheetReader, check_count, quoted
from tirada_domain.importing.lexicon import Lexicon, fold
from tirada_domain.log.events import Event, FightEvent, SheetEvent, StanceEvent
from tirada_domain.phrases import Code, Label, Phrase, Refusal, Who, phrase
from tirada_domain.play.counters import cannot_spend, change_counter
from tirada_domain.play.deeds import Action, Directive, Menu, TableDirective
from tirada_domain.play.effects import apply_effect, clearable, end_effect
from tirada_domain.play.moments import rest, turn_ends, turn_starts
from tirada_domain.play.orders import StandingOrder
from tirada_domain.play.play import Play
from tirada_domain.play.rolls import NextDifficultySet
from tirada_domain.play.ruleset import Demo, Queued, Ruleset
from tirada_domain.play.scene import Gone, Scene, Tally
from tirada_domain.play.sight import until_a_foe_shows
from tirada_domain.play.steps import Ask, AtOnce, CharacterQuestion, Question, SlowStep, Step, Steps
from tirada_domain.play.tactics import first_allowed
from tirada_domain.play.targets import foes_first, obstacle_to_all, options_for
from tirada_domain.records import Exact, Record, Stored, derived, exact
from tirada_domain.state.counters import Counter, Refill
from tirada_domain.state.effects import ANY_ROLL, ActiveEffect, Effect, Ends, RollKind
from tirada_domain.state.seats import EVERYONE, GM_ALONE, Audience
from tirada_domain.state.sheets import Fight, Options, Sheet, Stance
from tirada_domain.state.world import Character, Side, World
from tirada_domain.ui.fields import (
    Area,
    Choice,
    Choices,
    DiceCode,
    Field,
    Group,
    Number,
    Option,
    Path,
    Rows,
    Spot,
    Target,
    Targets,
    Text,
    Toggle,
    Transfer,
    Transfers,
    Values,
    When,
    fill,
)
from tirada_domain.ui.terms import Term
from tirada_domain.ui.widgets import (
    Card,
    Dial,
    Meter,
    Note,
    Preview,
    Sector,
    Shortcut,
    Stat,
    Stats,
    Tag,
    Tags,
    Turn,
    TurnOrder,
    Widget,
)

__all__ = [
    "ANY_ROLL",
    "DIFFICULT",
    "EVERYONE",
    "GM_ALONE",
    "MOST_EXPLOSIONS",
    "PLAIN",
    "WALL",
    "Action",
    "ActiveEffect",
    "Area",
    "Ask",
    "AtOnce",
    "Audience",
    "Board",
    "Card",
    "Character",
    "CharacterQuestion",
    "Choice",
    "Choices",
    "CloseTurn",
    "Code",
    "Counter",
    "Demo",
    "Dial",
    "Dice",
    "DiceCode",
    "Die",
    "Directive",
    "Distances",
    "Draft",
    "Draw",
    "Effect",
    "EndFight",
    "Ends",
    "Event",
    "Exact",
    "Excerpt",
    "Facing",
    "Field",
    "Fight",
    "FightEvent",
    "Formula",
    "Gone",
    "Group",
    "InitiativeFight",
    "InitiativeRuleset",
    "InitiativeSet",
    "InitiativeStance",
    "Label",
    "Lexicon",
    "MakeCharacter",
    "Management",
    "Mark",
    "Marker",
    "Menu",
    "Meter",
    "Modifier",
    "NextDifficultySet",
    "NextTurn",
    "Node",
    "Note",
    "Number",
    "Option",
    "Options",
    "Origin",
    "Outcome",
    "Path",
    "Phrase",
    "Play",
    "Preview",
    "Question",
    "Queued",
    "Recipe",
    "Record",
    "Refill",
    "Refusal",
    "Region",
    "Roll",
    "RollKind",
    "Rows",
    "Ruleset",
    "Scene",
    "Score",
    "Scoring",
    "Sector",
    "Sheet",
    "SheetEvent",
    "SheetReader",
    "Shortcut",
    "Side",
    "SlowStep",
    "Spot",
    "Square",
    "Stance",
    "StanceEvent",
    "StandingOrder",
    "Stat",
    "Stats",
    "Step",
    "Steps",
    "Stored",
    "TableDirective",
    "Tag",
    "Tags",
    "Tally",
    "Target",
    "Targets",
    "Term",
    "Terrain",
    "Text",
    "Throw",
    "Toggle",
    "Token",
    "Transfer",
    "Transfers",
    "Turn",
    "TurnOrder",
    "TurnPassed",
    "Values",
    "When",
    "Who",
    "Widget",
    "World",
    "addends",
    "apply_effect",
    "begin_fight",
    "begin_round",
    "begin_turn",
    "cannot_spend",
    "change_counter",
    "check_capacity",
    "check_count",
    "clearable",
    "conceal",
    "derived",
    "dice_in",
    "end_effect",
    "enrol",
    "exact",
    "expose",
    "fill",
    "find_route",
    "first_allowed",
    "foes_first",
    "fold",
    "highest_total",
    "keep_secret",
    "list_items",
    "move",
    "note",
    "obstacle_to_all",
    "options_for",
    "paint",
    "parse",
    "phrase",
    "put_marker",
    "quoted",
    "rest",
    "routes_from",
    "set_orders",
    "size_board",
    "take_marker",
    "turn_ends",
    "turn_starts",
    "until_a_foe_shows",
    "unused_name",
]
