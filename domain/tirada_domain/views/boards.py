"""The panels that only a new ledger or a changed board outdates: the table's, and the boards."""

from collections.abc import Collection

from tirada_domain.board.board import Board
from tirada_domain.play.scene import Scene
from tirada_domain.records import derived, encode
from tirada_domain.stages import Staged
from tirada_domain.state.seats import ONLOOKER
from tirada_domain.state.world import Encounter
from tirada_domain.views.sight_panel import sight_panel
from tirada_domain.views.table_panels import board_panel, table_panel

_WITHHELD = encode(None)


class Boards:
    """One table's. A board is slow to encode, so it is kept for as long as it looks the same."""

    def __init__(self) -> None:
        self._encoded: dict[tuple[str, bool], tuple[Board, bytes]] = {}
        """By encounter, and by whether it is the GM's."""
        self._encoded_before = self._encoded

    def forget_the_unused(self) -> None:
        self._encoded_before, self._encoded = self._encoded, {}

    def building(
        self, scene: Scene, known: Collection[Encounter], looked_at: Collection[str]
    ) -> Staged[dict[str, bytes]]:
        anyones = scene.through(ONLOOKER)
        panels = {"table": _table(anyones)}
        for encounter in known:
            if encounter.board:
                is_sent = encounter.id in looked_at
                panel = self._board(scene, encounter, encounter.board) if is_sent else _WITHHELD
                panels[f"board:{encounter.id}"] = panel
                if is_sent and encounter.sight:
                    panels[f"sight:{encounter.id}"] = _sight(anyones, encounter.id)
                yield
        return panels

    def _board(self, scene: Scene, encounter: Encounter, board: Board) -> bytes:
        is_gm = scene.viewer.is_gm
        if encounter.sight:
            board = (board if is_gm else board.as_players_know_it()).but(fog=frozenset())
        name = encounter.id, is_gm
        kept = self._encoded.get(name) or self._encoded_before.get(name)
        if kept is None or (kept[0] is not board and kept[0] != board):
            ruleset = scene.backdrop.rulebook.rulesets[encounter.ruleset]
            kept = board, encode(board_panel(board, ruleset, is_gm))
        self._encoded[name] = kept
        return kept[1]


@derived
def _table(scene: Scene) -> bytes:
    return encode(table_panel(scene.ledger))


@derived
def _sight(scene: Scene, encounter_id: str) -> bytes:
    encounter = scene.world.encounters[encounter_id]
    assert encounter.board and encounter.sight
    return encode(sight_panel(encounter.board, encounter.sight))
