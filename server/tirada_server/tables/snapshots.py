"""Snapshots of a table's state: a cache, which is checked before it is believed."""

import zlib
from itertools import islice

import msgspec

from tirada_domain.log.table import Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.records import decode, encode
from tirada_domain.stages import Staged
from tirada_domain.state.world import World
from tirada_server.rulesets import code_version
from tirada_server.stores.store import Snapshot

INTERVAL = 200
"""Entries between snapshots. Opening a table or seeking in it folds at most this many."""

_CHARACTERS_A_PIECE = 50


def is_due(table: Table) -> bool:
    """One after each rewind spares later readers from following its jump."""
    rewinds = table.ledger.rewinds
    return table.seq % INTERVAL == 0 or bool(rewinds and rewinds[-1].seq == table.seq)


def packing(table: Table) -> Staged[Snapshot]:
    """The table without its characters and encounters, and then those, a few at a time."""
    world, characters = table.world, iter(table.world.characters.items())
    pieces: list[Table | World] = [table.but(world=World(prompts=world.prompts))]
    while some := dict(islice(characters, _CHARACTERS_A_PIECE)):
        pieces.append(World(characters=some))
    pieces += (World(encounters={name: each}) for name, each in world.encounters.items())
    packed = []
    for piece in pieces:
        encoded = encode(piece)
        yield
        packed.append(zlib.compress(encoded, level=1))
        yield
    return Snapshot(table.seq, encode(packed))


def unpacking(snapshot: Snapshot) -> Staged[Table | None]:
    """None if it is damaged, which zlib's checksums tell."""
    characters, encounters = {}, {}
    try:
        first, *others = decode(snapshot.data, list[bytes])
        table = decode(zlib.decompress(first), Table)
        for packed in others:
            yield
            piece = decode(zlib.decompress(packed), World)
            characters.update(piece.characters)
            for name, each in piece.encounters.items():
                yield
                encounters[name] = each.but(board=each.board and each.board.with_shared_squares())
    except (zlib.error, msgspec.DecodeError, ValueError):
        return None
    world = World(characters, encounters, table.world.prompts)
    return table.but(world=world) if table.seq == snapshot.seq else None


def state_version(rulebook: Rulebook) -> str:
    """A hash of the code that makes states, so that nobody has to remember to change a number."""
    return code_version(*sorted(each.words for each in rulebook.rulesets.values()))
