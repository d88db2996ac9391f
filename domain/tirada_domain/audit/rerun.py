"""Deciding every entry of a GM's copy again, to see whether the rules give what the log holds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import msgspec

from tirada_domain.actions.by_post.deadlines import MeetDeadlines
from tirada_domain.actions.table.secrets import Contents, SecretKept
from tirada_domain.actions.table.witnessing import FirstRoll
from tirada_domain.audit.differences import Differs, difference
from tirada_domain.audit.export import Fault
from tirada_domain.audit.recollection import Recollection
from tirada_domain.dice.lanes import Secrets
from tirada_domain.dice.roll import Origin
from tirada_domain.engine.calls import (
    FIRST_ROLL,
    call_for,
    call_off,
    deciding_again,
    may_witness,
    needs_witnesses,
    settle,
)
from tirada_domain.engine.causes import Cause, rules_version
from tirada_domain.engine.decide import Host
from tirada_domain.log.entry import Entry
from tirada_domain.log.fold import apply
from tirada_domain.log.table import Table
from tirada_domain.phrases import Refusal, phrase
from tirada_domain.play.going_on import GoOn, next_to_go_on
from tirada_domain.play.rolls import Rolled, Unsealed
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.steps import Step
from tirada_domain.play.timekeeping import overdue
from tirada_domain.records import Record, decode
from tirada_domain.stages import finish

_UNDISCLOSED = bytes(32)
"""For a lane that the rules draw on and the entry didn't. The two then differ whatever falls."""


class Finding(StrEnum):
    SAME = "same"
    OTHER_VERSION = "other_version"
    NO_COMMAND = "no_command"


class Comparison(NamedTuple):
    counts: Counter[Finding]
    gaps: list[int]
    """Entries that weren't comparable, though an earlier one was. An upgrade makes none."""


def rerun(entries: Iterable[Entry], rulebook: Rulebook, versions: Mapping[str, str]) -> Comparison:
    """Raises the first `Differs`. The entries must have passed `verify`, for their seeds."""
    table, past, found = Table(), Recollection(), Comparison(Counter(), [])
    for entry in entries:
        after = _folded(table, entry, past)
        version = rules_version(versions, after.world, after.ledger)
        finding = _why_not_comparable(entry, version, rulebook) or Finding.SAME
        if finding is Finding.SAME:
            _compare(table, entry, _host(entry, rulebook, past))
        elif found.counts[Finding.SAME]:
            found.gaps.append(after.seq)
        found.counts[finding] += 1
        past.add(entry, table, after)
        table = after
    return found


def _folded(table: Table, entry: Entry, past: Recollection) -> Table:
    try:
        return apply(table, entry, past)
    except Exception as error:  # a file can pass `verify` and hold any event at all
        raise Fault("its events make no sense after those before it", entry.header.seq) from error


class _Version(Record):
    rules: str = ""


def _why_not_comparable(entry: Entry, version: str, rulebook: Rulebook) -> Finding | None:
    if not entry.cause:
        return Finding.NO_COMMAND
    try:
        if decode(entry.cause, _Version).rules != version:
            return Finding.OTHER_VERSION
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Differs(phrase("rerun.unreadable"), entry.header.seq) from None
    # A free roll may be under rules that the table doesn't otherwise use.
    scorings = {event.roll.scoring for event, _ in entry.events if isinstance(event, Rolled)}
    is_known = not scorings or scorings <= rulebook.scorings.keys()
    return None if is_known else Finding.OTHER_VERSION


def _compare(table: Table, entry: Entry, host: Host) -> None:
    try:
        how = difference(entry, _decided(table, entry, host))
    except Refusal as refusal:
        how = phrase("rerun.refused", reason=refusal.reason)
    except Exception as error:  # as the server would have, which then writes no entry
        raise Differs(phrase("rerun.unreadable"), entry.header.seq) from error
    if how:
        raise Differs(how, entry.header.seq)


def _decided(table: Table, entry: Entry, host: Host) -> Entry:
    header, cause = entry.header, decode(entry.cause, Cause)
    if table.call and header.settles:
        if header.source is None:
            return call_off(table, table.call, host).entry
        return settle(table, table.call, header.links, host).entry
    if cause.step and not _is_due(cause.step, table, header.time):
        raise Refusal(phrase("rerun.not_due"))
    if header.call is None:
        again = deciding_again(table, cause, header.seat, header.command, header.nonce, host)
        return finish(again).entry
    trial = finish(deciding_again(table, cause, header.seat, header.call.command, b"", host)).entry
    asked = header.call.asked
    are_players = all(may_witness(table.ledger, each.seat) for each in asked)
    if not (are_players and needs_witnesses(table.ledger, trial.header)):
        raise Refusal(phrase("rerun.no_call"))
    return call_for(table, trial, asked, host).entry


def _is_due(step: Step, table: Table, time: int) -> bool:
    if isinstance(step, MeetDeadlines):
        return set(step.waits) <= set(overdue(table.ledger, time))
    return not isinstance(step, GoOn) or step == next_to_go_on(table.ledger)


class _Disclosed(Secrets, kw_only=True):
    """The seeds and salts that an entry holds, in place of those of the table's key."""

    seeds: dict[Origin, bytes | None]
    salts: dict[int | str, bytes]

    def seed(self, origin: Origin) -> bytes:
        return self.seeds.get(origin) or _UNDISCLOSED

    def salt(self, purpose: int | str) -> bytes:
        return self.salts.get(purpose, b"")


def _host(entry: Entry, rulebook: Rulebook, past: Recollection) -> Host:
    seeds = {Origin.OPEN: entry.header.seed}
    salts: dict[int | str, bytes] = {}
    for event, _ in entry.events:
        if isinstance(event, Unsealed):
            seeds[event.origin] = event.seed
        elif isinstance(event, SecretKept):
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                salts[event.secret] = decode(event.contents, Contents).salt
    if entry.header.call:
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            salts[FIRST_ROLL] = decode(decode(entry.cause, Cause).first, FirstRoll).salt
    secrets = partial(_Disclosed, seeds=seeds, salts=salts)
    return Host(rulebook, b"", entry.header.time, past, secrets=secrets)
