"""Each viewer's view, encoded. What viewers share is built once, and the unchanged is kept."""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse

from tirada_domain.board.board import Board
from tirada_domain.engine.decide import survey
from tirada_domain.log.table import NO_PAST, Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.play.sight import look_ahead
from tirada_domain.records import Record, derived, encode
from tirada_domain.state.seats import ALL_SEEING, ONLOOKER, Viewer
from tirada_domain.state.world import Encounter
from tirada_domain.views import form_panels, table_panels
from tirada_domain.views.menus import Menu
from tirada_domain.views.panels import CharacterPanel, EncounterPanel
from tirada_domain.views.sight_panel import sight_panel
from tirada_domain.views.staleness import ANYTHING, difference
from tirada_domain.views.subscriptions import EVERYTHING, Subscription

View = Mapping[str, bytes]
"""Panels by id, each as msgpack."""

_Building = Generator[None, None, dict[str, bytes]]

_WITHHELD = encode(None)
_PANELS_AT_ONCE = 8


class Layers(Record):
    """A view in two parts, each of which is the very same dictionary until it may have changed."""

    shared: dict[str, bytes]
    """With all players, or with all GMs."""
    own: dict[str, bytes]

    def merged(self) -> View:
        return self.shared | self.own


def changes(old: View, new: View) -> tuple[dict[str, bytes], list[str]]:
    """The panels to set, and the ids of those to drop."""
    return (
        {name: panel for name, panel in new.items() if old.get(name) != panel},
        [] if old.keys() <= new.keys() else [name for name in old if name not in new],
    )


_CharacterPanels = dict[str, tuple[str, bytes]]
"""For each character's id, the id of their panel and the panel."""


class _Setting(Record):
    """What changes for a viewer only with the ledger or an encounter."""

    known: list[Encounter]
    private: list[Encounter]
    """Those among them that an onlooker doesn't know of."""


class _Scenery(Record):
    """What all players are shown alike, or all GMs."""

    panels: dict[str, bytes]
    characters: _CharacterPanels


class _Own(Record):
    """What one viewer is shown besides the scenery."""

    panels: dict[str, bytes]
    setting: _Setting
    fixed: dict[tuple[str, ...], View]
    """The table's panel and the boards, by the ids of the encounters being looked at."""
    menu: Menu
    characters: _CharacterPanels
    rests_on: set[str]
    """What it was built from, as a `Difference` names that."""


class ViewCache:
    """Keep one for each table. It gives the same view as a new one would, only sooner."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._table = Table()
        self._difference = difference(self._table, self._table)
        self._scenery: dict[bool, _Scenery] = {}
        """By whether it is the GM's, or an onlooker's."""
        self._scenery_before = self._scenery
        self._own: dict[tuple[Viewer, Subscription], _Own] = {}
        self._own_before = self._own
        self._boards: dict[tuple[str, bool], tuple[Board, bytes]] = {}
        self._boards_before = self._boards
        self._encoded: dict[str, list[tuple[object, bytes]]] = {}
        """By the id of a character or an encounter: the latest of their panels, for any viewer."""
        self._sights: dict[str, bytes] = {}

    def view(self, table: Table, viewer: Viewer, wanted: Subscription = EVERYTHING) -> View:
        for _ in self.building(table, viewer, wanted):
            pass
        return self.built(viewer, wanted).merged()

    def building(self, table: Table, viewer: Viewer, wanted: Subscription) -> Iterator[None]:
        """Gets it `built`, a few panels at a time. Ask about no other table until it ends."""
        if table is not self._table and not table.looks_like(self._table):
            self._move_to(table)
        if viewer.is_gm not in self._scenery:
            peers = self._scene(ALL_SEEING if viewer.is_gm else ONLOOKER)
            self._scenery[viewer.is_gm] = yield from self._build_scenery(peers)
        if (name := (viewer, wanted)) not in self._own:
            own = self._own_before.pop(name, None)
            if own is None or self._difference.touches(own.rests_on):
                own = yield from self._build_own(self._scene(viewer), wanted, own)
            self._own[name] = own

    def built(self, viewer: Viewer, wanted: Subscription) -> Layers:
        return Layers(self._scenery[viewer.is_gm].panels, self._own[viewer, wanted].panels)

    def looking_ahead(self, view: Layers) -> Iterator[None]:
        """For a view that was just built. A command can't give way, so this is best done before."""
        for each in self._table.world.encounters.values():
            if f"sight:{each.id}" in view.own:
                yield from look_ahead(self._scene(ALL_SEEING).on(Focus(each.ruleset, each.id)))

    def _move_to(self, table: Table) -> None:
        self._difference = difference(self._table, table)
        self._table = table
        self._scenery_before, self._scenery = self._scenery, {}
        self._own_before, self._own = self._own, {}
        if not self._difference.keeps_boards:
            self._boards_before, self._boards, self._sights = self._boards, {}, {}
            world = table.world
            for gone in self._encoded.keys() - world.characters.keys() - world.encounters.keys():
                del self._encoded[gone]

    def _scene(self, viewer: Viewer) -> Scene:
        return survey(self._table, viewer, self._rulebook, NO_PAST)

    def _build_scenery(self, scene: Scene) -> Generator[None, None, _Scenery]:
        before = self._scenery_before.pop(scene.viewer.is_gm, None)
        characters = before.characters if before else {}
        panels = yield from self._character_panels(scene, scene.world.characters, characters)
        panels |= yield from self._encounter_panels(scene, _known_encounters(scene))
        return _Scenery(panels, characters)

    def _build_own(
        self, scene: Scene, wanted: Subscription, before: _Own | None
    ) -> Generator[None, None, _Own]:
        viewer, since = scene.viewer, self._difference
        setting = before.setting if before and since.is_same_setting else _setting(scene)
        fixed = before.fixed if before and since.keeps_boards else {}
        menu = before.menu if before and since.keeps_menus else Menu(wanted)
        known, private = setting.known, setting.private
        looked_at = wanted.among(known, scene)
        if looked_at not in fixed:
            fixed[looked_at] = yield from self._fixed_panels(scene, known, looked_at)
        panels, characters = dict(fixed[looked_at]), before.characters if before else {}
        if private:
            panels |= yield from self._encounter_panels(scene, private)
        if closer := _known_better(scene, private):
            panels |= yield from self._character_panels(scene, closer, characters)
        else:
            characters.clear()
        prompts = form_panels.prompt_forms(scene, with_forecast=wanted.menu)
        panels["prompts"] = encode(prompts)
        panels["offers"] = yield from menu.building(scene, looked_at, since.changed)
        if scene.ledger.disputes and (disputes := table_panels.dispute_rows(scene)):
            panels["disputes"] = encode(disputes)
        follows_all = viewer.is_gm or private or prompts or scene.ledger.disputes
        rests_on = {ANYTHING} if follows_all else menu.rests_on.union(closer, characters)
        return _Own(panels, setting, fixed, menu, characters, rests_on)

    def _fixed_panels(
        self, scene: Scene, known: Iterable[Encounter], looked_at: Collection[str]
    ) -> _Building:
        panels = {"table": _table_panel(scene.through(ONLOOKER))}
        for encounter in known:
            if encounter.board:
                is_sent = encounter.id in looked_at
                panel = self._board(scene, encounter, encounter.board) if is_sent else _WITHHELD
                panels[f"board:{encounter.id}"] = panel
                if is_sent and encounter.sight:
                    panels[f"sight:{encounter.id}"] = self._sight(encounter)
                yield
        return panels

    def _board(self, scene: Scene, encounter: Encounter, board: Board) -> bytes:
        name = (encounter.id, scene.viewer.is_gm)
        if encounter.sight:
            board = (board if scene.viewer.is_gm else board.as_players_know_it()).but(
                fog=frozenset()
            )
        kept = self._boards.get(name) or self._boards_before.get(name)
        if kept is None or (kept[0] is not board and kept[0] != board):
            ruleset = self._rulebook.rulesets[encounter.ruleset]
            kept = board, encode(table_panels.board_panel(board, ruleset, scene.viewer.is_gm))
        self._boards[name] = kept
        return kept[1]

    def _sight(self, encounter: Encounter) -> bytes:
        assert encounter.board and encounter.sight
        if encounter.id not in self._sights:
            self._sights[encounter.id] = encode(sight_panel(encounter.board, encounter.sight))
        return self._sights[encounter.id]

    def _character_panels(
        self, scene: Scene, ids: Collection[str], panels: _CharacterPanels
    ) -> _Building:
        """It brings `panels` up to date."""
        viewer = scene.viewer
        for outdated in self._difference.stale.intersection(panels):
            del panels[outdated]
        for count, missing in enumerate(filterfalse(panels.get, ids), start=1):
            character = scene.world.characters[missing]
            if scene.sees(character) and (viewer.seat or not character.shelved):
                panel = table_panels.character_panel(_under(character.ruleset, scene), character)
                panels[character.id] = f"character:{character.id}", self._encode(panel)
            if count % _PANELS_AT_ONCE == 0:
                yield
        return dict(filter(None, map(panels.get, ids)))

    def _encounter_panels(self, scene: Scene, encounters: Iterable[Encounter]) -> _Building:
        panels: dict[str, bytes] = {}
        for encounter in encounters:
            if panels:
                yield
            panel = table_panels.encounter_panel(scene.on(Focus(encounter.ruleset, encounter.id)))
            panels[f"encounter:{encounter.id}"] = self._encode(panel)
        return panels

    def _encode(self, panel: CharacterPanel | EncounterPanel) -> bytes:
        """Many a change shows on nobody's card, and many a card looks the same to all."""
        latest = self._encoded.setdefault(panel.id, [])
        for earlier, encoded in latest:
            if earlier == panel:
                return encoded
        latest[:] = (panel, encode(panel)), *latest[:2]
        return latest[0][1]


@derived
def _table_panel(scene: Scene) -> bytes:
    return encode(table_panels.table_panel(scene.ledger))


def _under(ruleset: str, scene: Scene) -> Scene:
    return scene if scene.focus.ruleset == ruleset else scene.on(Focus(ruleset))


def _known_encounters(scene: Scene) -> list[Encounter]:
    return [each for each in scene.world.encounters.values() if each.is_known_to(scene.viewer)]


def _setting(scene: Scene) -> _Setting:
    known = _known_encounters(scene)
    private = [] if scene.viewer.is_gm else [each for each in known if not each.members.public]
    return _Setting(known, private)


def _known_better(scene: Scene, private: Sequence[Encounter]) -> list[str]:
    """Those of whom a player knows more than an onlooker does."""
    ids: list[str] = []
    if scene.viewer.is_gm or not scene.viewer.seat:
        return ids
    for character in scene.played:
        ids += (character.id, character.aboard) if character.aboard else (character.id,)
    for encounter in private:
        ids += (each.id for each in scene.world.cast(encounter.id))
    return ids
