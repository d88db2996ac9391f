"""The kernel's deeds, in the order that they are offered."""

from tirada_domain.actions import (
    answers,
    boards,
    characters,
    chat,
    control,
    corrections,
    deadlines,
    disputes,
    encounters,
    fights,
    importing,
    override,
    pins,
    placing,
    queueing,
    reminders,  # noqa: F401 (it has no deed, but its events must be readable)
    restoring,  # noqa: F401 (likewise)
    rewind,
    rolling,
    rulings,
    sealing,
    seating,
    table,
    take_back,
)
from tirada_domain.play.deeds import DeedType
from tirada_domain.play.orders import Autopilot, StandingOrder, TakeDefaults
from tirada_domain.play.ruleset import Ruleset


def _setting(order: type[StandingOrder]) -> DeedType:
    return control.SetOrder.specialised(f"set_order.{order.kind()}", order_kind=order)


COMMON: tuple[DeedType, ...] = (
    chat.Say,
    corrections.Correct,
    rolling.RollDice,
    rolling.Reveal,
    answers.Answer,
    answers.Abandon,
    rewind.GoBack,
    take_back.TakeBack,
    disputes.Contest,
    disputes.Uphold,
    override.Override,
    sealing.RevealSecret,
    control.Claim,
    encounters.AddEncounter,
    encounters.AddDemo,
    pins.Pin,
    pins.Unpin,
    deadlines.SetDeadlines,
    table.Configure,
    rolling.AllowPhysicalDice,
    seating.SetRole,
    seating.RemoveSeat,
    table.Archive,
    fights.EndFight,
    encounters.EditEncounter,
    encounters.RemoveEncounter,
    boards.SetBoard,
    boards.Paint,
    boards.Fog,
    boards.SetBackground,
    boards.RemoveBoard,
    characters.EditCharacter,
    rulings.AddModifier,
    rulings.DropModifier,
    queueing.QueueTurn,
    queueing.UnqueueTurn,
    _setting(TakeDefaults),
    _setting(Autopilot),
    control.DropOrder,
    placing.Place,
    placing.Embark,
    placing.Transfer,
    control.SetSecrecy,
    control.HandOver,
    characters.CopyCharacter,
    characters.RemoveCharacter,
)


def made_for(ruleset: Ruleset) -> list[DeedType]:
    """The deeds that take their form from a ruleset."""
    return [
        *(
            characters.AddCharacter.specialised(f"add_character.{sheet.kind()}", sheet_kind=sheet)
            for sheet in ruleset.sheets
        ),
        importing.ImportCharacters.specialised(f"import_characters.{ruleset.id}"),
        table.SetOptions.specialised(f"set_options.{ruleset.id}", rules=ruleset.label),
        *map(_setting, ruleset.orders),
    ]
