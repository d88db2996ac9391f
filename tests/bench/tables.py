"""Tables made ahead by the real kernel and put into Redis: fresh ones, fights and campaigns."""

import copy
import secrets

import msgspec

from tirada_domain.actions.table.seating import IssuePass
from tirada_domain.engine.decide import decide
from tirada_server.rulesets import installed
from tirada_server.stores.redis.store import RedisStore
from tirada_server.tables.journal import as_stored
from tirada_server.tables.passes import issue_seat, new_table_id
from tirada_testing import Actor, Bot, Tabletop
from tirada_testing.bot import Scripted, make

PLAYERS = 5
COMBATANTS = 20


def six_seats():
    table = Tabletop(installed()["d6"])
    for number in range(PLAYERS):
        table.join(f"Player {number}")
    return table


def firefight():
    """The demo on foot, with its cast copied up to five played PCs and fifteen opponents."""
    table = six_seats()
    table.open_demo(table.ruleset.demos[0].id)
    for is_pc, wanted in ((True, PLAYERS), (False, COMBATANTS - PLAYERS)):
        cast = [each for each in table.scene().cast if each.pc == is_pc]
        Actor(table, cast[0].id).manage("copy_character", count=wanted - len(cast))
    pcs = [each for each in table.scene().cast if each.pc]
    for character, seat in zip(pcs, seats_of(table)[1:], strict=True):
        Actor(table, character.id).manage("hand_over", seat=seat)
    assert len(table.scene().cast) == COMBATANTS
    return table


def with_boards_removed(count, side):
    """Each was all in fog when its encounter went."""
    table = Tabletop(installed()["d6"])
    for number in range(count):
        table.open_encounter(f"Level {number}", board=(side, side))
        table.direct("hide_everything")
        table.direct("remove_encounter")
    return table


def seats_of(table):
    return list(table.table.ledger.seats)


def issued(table):
    """A copy with an id and links of its own. Its dice are the same, since its key is."""
    table = copy.copy(table)
    table.entries, table.tables = list(table.entries), list(table.tables)
    table.link = {"id": new_table_id(secrets.token_bytes), "tokens": []}
    for seat in seats_of(table):
        token, kept = issue_seat(table.link["id"], secrets.token_bytes)
        table.perform(IssuePass(seat, kept))
        table.link["tokens"].append(token)
    return table


async def store_all(redis, tables):
    """Returns each table's id and tokens."""
    store = RedisStore.from_url(redis.url)
    await store.start()
    for table in tables:
        await store.create(table.link["id"], table.key, [*map(as_stored, table.entries)])
    await store.close()
    return [table.link for table in tables]


def fight_on(table, commands):
    """Plays the ruleset's suggestions, each as the command that its player would send."""
    bot = Bot(table, 0, whims=0, meddling=0)
    for _ in range(commands):
        move = bot.choose()
        assert move, f"the fight doesn't last for {commands} commands: ask for fewer rounds"
        if isinstance(move, Scripted):
            (action,) = move.steps
            args = msgspec.to_builtins(action)
            del args["$"], args["actor"]
            seat = Actor(table, move.actor).seat
            move = table.command(action.kind(), args, seat, actor=move.actor)
        make(table, move)
        yield move


def campaign(entries, round_of=40):
    """Rolls and chat from every seat, and then the first `round_of` commands of a firefight."""
    table = issued(firefight())
    seats, host = seats_of(table), table.host()
    talk = {"text": "We take the long way round, by the loading docks, and keep out of the light."}
    while table.seq < entries - round_of:
        action, args = ("say", talk) if table.seq % 3 == 0 else ("roll", {"formula": "5d6"})
        command = table.command(action, args, seats[table.seq % 5])
        entry, decided = decide(table.table, command, host)
        table.entries.append(entry)
        table.tables[-1:] = [None, decided]  # keeping every state would take gigabytes
    table.round_began = table.seq
    list(fight_on(table, round_of))
    return table
