"""The kernel's deeds, in the order that they are offered."""

from collections.abc import Mapping

# These have no deed, but their events and steps must be readable.
import tirada_domain.actions.by_post.notifying
import tirada_domain.actions.by_post.reminders
import tirada_domain.actions.history.restoring
import tirada_domain.play.going_on  # noqa: F401
from tirada_domain.actions.by_post.asking import AskForPost, StopAsking
from tirada_domain.actions.by_post.deadlines import SetDeadlines
from tirada_domain.actions.by_post.queueing import QueueTurn, UnqueueTurn
from tirada_domain.actions.characters.control import (
    Claim,
    DropOrder,
    HandOver,
    SetOrder,
    SetSecrecy,
)
from tirada_domain.actions.characters.editing import (
    AddCharacter,
    CopyCharacter,
    RemoveCharacter,
)
from tirada_domain.actions.characters.importing import ImportCharacters
from tirada_domain.actions.characters.modifiers import AddModifier, DropModifier
from tirada_domain.actions.characters.placing import Embark, Place, Transfer
from tirada_domain.actions.characters.profiles import Describe
from tirada_domain.actions.characters.sheet_edits import EditCharacter, HoldEdits
from tirada_domain.actions.characters.shelf import Shelve, TakeFromShelf
from tirada_domain.actions.encounters.boards import Fog, Paint, RemoveBoard, SetBackground, SetBoard
from tirada_domain.actions.encounters.doors import SetDoor, UseDoor
from tirada_domain.actions.encounters.editing import (
    AddDemo,
    AddEncounter,
    EditEncounter,
    RemoveEncounter,
)
from tirada_domain.actions.encounters.fights import EndFight
from tirada_domain.actions.encounters.maps import HideEverything, RevealRoom, SetMap
from tirada_domain.actions.encounters.members import FinishEncounter, ResumeEncounter, SetMembers
from tirada_domain.actions.encounters.moving import MoveCharacters
from tirada_domain.actions.encounters.sight import SetSight
from tirada_domain.actions.encounters.walls import Build
from tirada_domain.actions.history.disputes import Contest, Uphold
from tirada_domain.actions.history.override import Override
from tirada_domain.actions.history.rewind import GoBack, Undo
from tirada_domain.actions.history.take_back import TakeBack
from tirada_domain.actions.house_rules.applying import ApplyEffect, RemoveEffect, RollOnTable
from tirada_domain.actions.house_rules.counting import (
    ChangeCounter,
    EditCounters,
    GiveCounter,
    Rest,
)
from tirada_domain.actions.house_rules.defining import DeleteHouseRule
from tirada_domain.actions.house_rules.definitions import DefineEffect, DefineTable, DefineTrigger
from tirada_domain.actions.house_rules.sharing import ImportHouseRules
from tirada_domain.actions.table.answers import Abandon, Answer
from tirada_domain.actions.table.chat import Say
from tirada_domain.actions.table.corrections import Correct
from tirada_domain.actions.table.pages import RemovePage, WritePage
from tirada_domain.actions.table.pins import Pin, Unpin
from tirada_domain.actions.table.rolling import AllowPhysicalDice, Reveal, RollDice
from tirada_domain.actions.table.seating import RemoveSeat, RemoveSeats, SetRole
from tirada_domain.actions.table.secrets import RevealSecret
from tirada_domain.actions.table.settings import Archive, Configure, SetOptions
from tirada_domain.actions.table.witnessing import SetWitnessing
from tirada_domain.play.deeds import DeedType
from tirada_domain.play.orders import Autopilot, StandingOrder, TakeDefaults
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.ruleset import Ruleset


def _setting(order: type[StandingOrder]) -> DeedType:
    return SetOrder.specialised(f"set_order.{order.kind()}", order_kind=order)


_COMMON: tuple[DeedType, ...] = (
    Say,
    Correct,
    RollDice,
    Reveal,
    Answer,
    Abandon,
    GoBack,
    Undo,
    TakeBack,
    Contest,
    Uphold,
    Override,
    RevealSecret,
    Claim,
    AddEncounter,
    AddDemo,
    Pin,
    Unpin,
    WritePage,
    RemovePage,
    RollOnTable,
    Rest,
    DefineTable,
    DeleteHouseRule,
    ImportHouseRules,
    SetDeadlines,
    Configure,
    AllowPhysicalDice,
    SetWitnessing,
    HoldEdits,
    SetRole,
    RemoveSeat,
    RemoveSeats,
    Archive,
    EndFight,
    AskForPost,
    StopAsking,
    MoveCharacters,
    SetMembers,
    EditEncounter,
    FinishEncounter,
    ResumeEncounter,
    RemoveEncounter,
    SetBoard,
    Paint,
    Build,
    SetDoor,
    SetSight,
    UseDoor,
    Fog,
    HideEverything,
    RevealRoom,
    SetBackground,
    SetMap,
    RemoveBoard,
    TakeFromShelf,
    EditCharacter,
    Describe,
    AddModifier,
    DropModifier,
    ApplyEffect,
    RemoveEffect,
    EditCounters,
    ChangeCounter,
    GiveCounter,
    QueueTurn,
    UnqueueTurn,
    _setting(TakeDefaults),
    _setting(Autopilot),
    DropOrder,
    Place,
    Embark,
    Transfer,
    SetSecrecy,
    HandOver,
    CopyCharacter,
    Shelve,
    RemoveCharacter,
)


def make_rulebook(rulesets: Mapping[str, Ruleset]) -> Rulebook:
    return Rulebook(rulesets, _COMMON, _made_for)


def _made_for(ruleset: Ruleset) -> list[DeedType]:
    """The deeds that take their form from a ruleset."""
    return [
        *(
            AddCharacter.specialised(f"add_character.{sheet.kind()}", sheet_kind=sheet)
            for sheet in ruleset.sheets
        ),
        ImportCharacters.specialised(f"import_characters.{ruleset.id}"),
        SetOptions.specialised(f"set_options.{ruleset.id}", rules=ruleset.label),
        DefineEffect.specialised(f"define_effect.{ruleset.id}", rules=ruleset.label),
        DefineTrigger.specialised(f"define_trigger.{ruleset.id}", rules=ruleset.label),
        *map(_setting, ruleset.orders),
    ]
