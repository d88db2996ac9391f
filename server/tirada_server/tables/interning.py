"""Decoding makes a new string for each mention of an id, and play compares those all the time."""

from sys import intern
from typing import TypeVar

from tirada_domain.log.table import Table
from tirada_domain.records import Record

RecordT = TypeVar("RecordT", bound=Record)


def interned(table: Table) -> Table:
    """An equal table, in which the ids that are most used are each one object."""
    world, ledger = table.world, _interned(table.ledger, "ruleset")
    characters = _by_id(world.characters, "ruleset", "encounter")
    controllers = {intern(each): intern(seat) for each, seat in ledger.controllers.items()}
    return table.but(
        world=world.but(characters=characters, encounters=_by_id(world.encounters, "ruleset")),
        ledger=ledger.but(controllers=controllers, seats=_by_id(ledger.seats)),
    )


def _by_id(records: dict[str, RecordT], *fields: str) -> dict[str, RecordT]:
    return {intern(key): _interned(each, "id", *fields) for key, each in records.items()}


def _interned(record: RecordT, *fields: str) -> RecordT:
    return record.but(**{name: intern(text) for name in fields if (text := getattr(record, name))})
