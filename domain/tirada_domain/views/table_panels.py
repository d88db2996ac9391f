"""The panels that show the table. Each is built from nothing: all is private until shown here."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import TypeVar

from tirada_domain.actions.table.rolling import seq_of
from tirada_domain.board.board import Board
from tirada_domain.board.squares import Square
from tirada_domain.board.walls import Edge
from tirada_domain.phrases import phrase
from tirada_domain.play.hindsight import Hindsight
from tirada_domain.play.ruleset import Ruleset
from tirada_domain.play.scene import Scene
from tirada_domain.play.waits import awaited_posts, held_up, turn_id
from tirada_domain.records import derived
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import ALL_SEEING
from tirada_domain.ui.widgets import Turn, TurnOrder, Widget
from tirada_domain.views.panels import (
    BoardPanel,
    DisputeRow,
    EncounterPanel,
    Patch,
    PinRow,
    SeatRow,
    TablePanel,
    Wait,
)

_Place = TypeVar("_Place", Square, Edge)


def table_panel(ledger: Ledger) -> TablePanel:
    seats = tuple(
        SeatRow(seat.id, seat.name, seat.role, seat.id in ledger.former_gms)
        for seat in ledger.seats.values()
    )
    pins = tuple(PinRow(pin, text) for pin, text in ledger.pins.items())
    return TablePanel(
        ledger.title,
        ledger.ruleset,
        seats,
        ledger.archived,
        pins,
        physical_dice=ledger.physical_dice,
        witnessing=ledger.witnessing,
    )


def dispute_rows(scene: Scene) -> list[DisputeRow]:
    hindsight = Hindsight(scene)
    return [
        DisputeRow(dispute.roll, dispute.what, dispute.name, dispute.reason)
        for dispute in scene.ledger.disputes.values()
        if dispute.audience.includes(scene.viewer)
        and hindsight.may_read(seq_of(dispute.roll), dispute.what)
    ]


def overview(scene: Scene) -> tuple[Widget, ...]:
    if not scene.fighting:
        return ()
    seen = set(scene.ids_seen())
    return tuple([_among(seen, widget) for widget in scene.ruleset.overview(scene)])


def encounter_panel(scene: Scene, widgets: tuple[Widget, ...]) -> EncounterPanel:
    """The widgets are those of its `overview`."""
    encounter = scene.encounter
    is_fighting = encounter.fight is not None
    waits = _waits(scene.through(ALL_SEEING))
    return EncounterPanel(
        id=encounter.id,
        name=encounter.name,
        ruleset=encounter.ruleset,
        round=encounter.round,
        waits=waits if scene.viewer.is_gm else _waits_among(set(scene.ids_seen()), waits),
        widgets=widgets,
        fighting=is_fighting,
        hidden=encounter.hidden,
        members=None if encounter.members.public else tuple(sorted(encounter.members.seats)),
        finished=encounter.finished and not is_fighting,
    )


@derived
def _waits(scene: Scene) -> tuple[Wait, ...]:
    ledger, encounter = scene.ledger, scene.encounter
    waits = [Wait(each.character, "prompt", ledger.deadline(each.id)) for each in scene.pending]
    if scene.fighting:
        held = held_up(scene)
        for character in scene.ruleset.up(scene):
            deadline = ledger.deadline(turn_id(encounter, character)) if ledger.clocks else None
            waits.append(Wait(character, "turn", deadline, character in held))
    for post in awaited_posts(scene, encounter.id):
        waits.append(Wait(None, "post", ledger.deadline(post.id), seat=post.seat))
    return tuple(dict.fromkeys(waits))


def _waits_among(seen: set[str], waits: tuple[Wait, ...]) -> tuple[Wait, ...]:
    """Waiting for someone unseen looks like waiting for the GM."""
    if seen.issuperset(map(attrgetter("character"), waits)):
        return waits
    known = [it if it.character in seen or it.seat else Wait(None, it.reason) for it in waits]
    return tuple(dict.fromkeys(known))


def _among(seen: set[str], widget: Widget) -> Widget:
    if not isinstance(widget, TurnOrder):
        return widget
    turns = []
    for turn in widget.turns:
        if turn.characters and seen.issuperset(turn.characters):
            turns.append(turn)
        elif known := tuple(filter(seen.__contains__, turn.characters)):
            turns.append(turn.but(characters=known))
        elif turn.current and turn.characters:
            turns.append(Turn(phrase("turn.unseen"), (), current=True))
    return TurnOrder(tuple(turns))


def board_panel(board: Board, ruleset: Ruleset, is_gm: bool) -> BoardPanel:
    board = board if is_gm else board.as_players_know_it()
    painted: defaultdict[str, list[Square]] = defaultdict(list)
    for square, kind in board.terrain.items():
        painted[kind].append(square)
    return BoardPanel(
        width=board.width,
        height=board.height,
        square=ruleset.square,
        diagonals=ruleset.diagonals,
        patches=tuple(
            Patch(terrain, _in_order(painted[terrain.id]))
            for terrain in ruleset.terrain
            if terrain.id in painted
        ),
        fog=tuple(filter(board.fog.__contains__, board.squares())) if board.fog else (),
        markers=board.markers,
        background=board.background,
        edges=_in_order(sorted(board.edges, key=itemgetter(2))),
        doors=tuple(sorted(board.doors, key=attrgetter("edges"))),
        space=board.space or ruleset.in_space,
    )


def _in_order(places: Iterable[_Place]) -> tuple[_Place, ...]:
    """Two sorts by a number take a third of the time of one by a pair."""
    return tuple(sorted(sorted(places, key=itemgetter(1)), key=itemgetter(0)))
