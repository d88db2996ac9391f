"""What each entry keeps, in the GM's part, so that an audit can decide it again."""

from collections.abc import Mapping
from typing import Any

from tirada_domain.actions.by_post.deadlines import CorrectClocks, MeetDeadlines
from tirada_domain.actions.by_post.notifying import SetNotifying
from tirada_domain.actions.by_post.reminders import Remind, SetReminding
from tirada_domain.actions.encounters.editing import AddDemo, PlayAlone
from tirada_domain.actions.history.restoring import TakeOver
from tirada_domain.actions.table.seating import IssuePass, TakeSeat
from tirada_domain.actions.table.settings import BeginEpoch, Found
from tirada_domain.actions.table.witnessing import CallOff
from tirada_domain.play.going_on import GiveUp, GoOn
from tirada_domain.records import Record
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.world import World

ServersStep = (
    Found
    | AddDemo
    | PlayAlone
    | TakeSeat
    | IssuePass
    | BeginEpoch
    | TakeOver
    | CorrectClocks
    | MeetDeadlines
    | Remind
    | SetReminding
    | SetNotifying
    | GoOn
    | GiveUp
    | CallOff
)
"""All that a server does unasked. With any step at all, a host could account for anything."""

StepBetween = GoOn | GiveUp | BeginEpoch | TakeOver | CallOff
"""Those that may follow an entry which has ended halfway through a move."""


class Cause(Record, omit_defaults=True):
    """A command, less what the header has, or else a step. Only its own version reads it."""

    rules: str = ""
    action: str = ""
    args: dict[str, Any] = {}
    actor: str | None = None
    encounter: str | None = None
    force: bool = False
    faces: tuple[int, ...] | None = None
    after: int = 0
    step: ServersStep | None = None
    first: bytes = b""
    """In a call: the `FirstRoll` that it fixes."""


def rules_version(versions: Mapping[str, str], world: World, ledger: Ledger) -> str:
    """Of the rulesets in use, so that an audit needs no others. Tirada's own have one version."""
    in_use = {ledger.ruleset, *[each.ruleset for each in world.encounters.values()]}
    return "+".join(sorted({versions.get(each, "") for each in in_use}))
