"""Which scopes an entry touched. It is found by comparing worlds, whatever the entry's events."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tirada_domain.log.entry import Entry
from tirada_domain.log.events import LedgerEvent, WorldAt
from tirada_domain.log.unfinished import scope_of_run
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.scopes import changed_scopes, scope_by_id, with_scopes_from
from tirada_domain.state.world import World

MOST_TRACED = 5_000
"""How many entries a part of the table can go back, since each of them has to be read."""


class ScopesRestored(LedgerEvent, tag="scopes_restored/1"):
    """These scopes are as they were after entry `to`. Only the GM is told: some may be hidden."""

    scopes: tuple[str, ...]
    to: int
    seq: int

    def go_back(self, world: World, world_at: WorldAt) -> World:
        return with_scopes_from(world, world_at(self.to), self.scopes)

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(last_rewound=ledger.last_rewound | dict.fromkeys(self.scopes, self.seq))


class Trace(NamedTuple):
    entry: Entry
    scopes: frozenset[str]
    touched: World
    """The scopes' own characters and encounters, after the entry. They are without their boards,
    since thousands of traces are held at once, and each move can make a new fog."""


def trace(world: World, entry: Entry, world_at: WorldAt) -> tuple[Trace, World]:
    """Also gives the world after the entry.

    An entry that changes nothing belongs with the characters that it is about. One that is about
    nobody, such as a free roll, is a scope of its own.
    """
    start = world
    scopes: set[str] = set()
    for event, _ in entry.events:
        if (earlier := event.go_back(world, world_at)) is not world:
            start = world = earlier
        if isinstance(event, ScopesRestored):
            scopes.update(event.scopes)
        elif scope := scope_of_run(event):
            scopes.add(scope)
        world = event.evolve(world)
    scopes |= changed_scopes(start, world)
    if not scopes and len(named := set(_named_scopes(entry, world))) == 1:
        scopes = named
    return Trace(entry, frozenset(scopes or [f"#{entry.header.seq}"]), _only(scopes, world)), world


def traces(world: World, entries: Iterable[Entry], world_at: WorldAt) -> Iterator[Trace]:
    """`world` is the one before the first entry."""
    for entry in entries:
        traced, world = trace(world, entry, world_at)
        yield traced


def _only(scopes: set[str], world: World) -> World:
    characters, encounters = world.characters, world.encounters
    return World(
        {each: characters[each] for each in scopes if each in characters},
        {each: encounters[each].but(board=None) for each in scopes if each in encounters},
    )


def _named_scopes(entry: Entry, world: World) -> Iterator[str]:
    for event, _ in entry.events:
        if not isinstance(event, LedgerEvent):
            yield from filter(None, (scope_by_id(world, who.id) for who in event.named()))
