"""Snapshots of a table's state: a cache, which is checked before it is believed."""

import zlib
from collections.abc import Iterator
from itertools import chain, islice

import msgspec

from tirada_domain.board.board import Board
from tirada_domain.board.layout import LONGEST_SIDE, Grid, Rows, squares_of
from tirada_domain.board.squares import Square
from tirada_domain.log.table import Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.records import Record, decode, encode
from tirada_domain.stages import Staged
from tirada_domain.state.world import Character, Encounter, World
from tirada_server.rulesets import code_version
from tirada_server.stores.store import Snapshot

INTERVAL = 200
"""Entries between snapshots. Opening a table or seeking in it folds at most this many."""

_CHARACTERS_A_PIECE = 50
_ANY_BOARD = Grid(LONGEST_SIDE, LONGEST_SIDE)
_NO_FOG = frozenset[Square]()


class _Piece(Record, omit_defaults=True):
    """Some of what a table can have a great deal of."""

    characters: dict[str, Character] = {}
    encounters: dict[str, Encounter] = {}
    lost_fog: dict[str, frozenset[Square]] = {}
    lost_pictures: dict[str, Board] = {}
    fog: Rows = ()
    """That of its one board. As a list of squares it would be most of a snapshot."""


def is_due(table: Table) -> bool:
    """One after each rewind spares later readers from following its jump."""
    rewinds = table.ledger.rewinds
    return table.seq % INTERVAL == 0 or bool(rewinds and rewinds[-1].seq == table.seq)


def packing(table: Table) -> Staged[Snapshot]:
    """The table without all that goes in pieces, and then those."""
    packed = []
    for piece in chain([_holding(table, _Piece())], _pieces(table)):
        encoded = encode(piece)
        yield
        packed.append(zlib.compress(encoded, level=1))
        yield
    return Snapshot(table.seq, encode(packed))


def unpacking(snapshot: Snapshot) -> Staged[Table | None]:
    """None if it is damaged, which zlib's checksums tell."""
    whole = _Piece()
    try:
        first, *others = decode(snapshot.data, list[bytes])
        table = decode(zlib.decompress(first), Table)
        for packed in others:
            yield
            piece = decode(zlib.decompress(packed), _Piece)
            yield
            _add(piece, to=whole)
    except (zlib.error, msgspec.DecodeError, ValueError):
        return None
    return _holding(table, whole) if table.seq == snapshot.seq else None


def _pieces(table: Table) -> Iterator[_Piece]:
    characters, lost = iter(table.world.characters.items()), table.ledger.last_hidden
    while some := dict(islice(characters, _CHARACTERS_A_PIECE)):
        yield _Piece(characters=some)
    for name, each in table.world.encounters.items():
        bare = each.but(board=each.board and each.board.but(fog=_NO_FOG))
        yield _Piece(encounters={name: bare}, fog=_rows(each.board.fog) if each.board else ())
    for name, fog in lost.fog.items():
        yield _Piece(lost_fog={name: _NO_FOG}, fog=_rows(fog))
    for name, board in lost.pictures.items():
        yield _Piece(lost_pictures={name: board.but(fog=_NO_FOG)}, fog=_rows(board.fog))


def _rows(fog: frozenset[Square]) -> Rows:
    return _ANY_BOARD.rows(_ANY_BOARD.bits(fog)) if fog else ()


def _add(piece: _Piece, to: _Piece) -> None:
    fog = frozenset(squares_of(piece.fog))
    to.characters.update(piece.characters)
    for name, each in piece.encounters.items():
        board = each.board and each.board.with_shared_terrain().but(fog=fog)
        to.encounters[name] = each.but(board=board)
    to.lost_fog.update(dict.fromkeys(piece.lost_fog, fog))
    to.lost_pictures.update({name: it.but(fog=fog) for name, it in piece.lost_pictures.items()})


def _holding(table: Table, piece: _Piece) -> Table:
    world = World(piece.characters, piece.encounters, table.world.prompts)
    lost = table.ledger.last_hidden.but(fog=piece.lost_fog, pictures=piece.lost_pictures)
    return table.but(world=world, ledger=table.ledger.but(last_hidden=lost))


def state_version(rulebook: Rulebook) -> str:
    """A hash of the code that makes states, so that nobody has to remember to change a number."""
    return code_version(*sorted(each.words for each in rulebook.rulesets.values()))
