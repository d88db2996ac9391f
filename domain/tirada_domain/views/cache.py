"""Each viewer's view, encoded. What viewers share is built once, and the unchanged is kept."""

from collections.abc import Collection, Iterable, Sequence

from tirada_domain.engine.decide import survey
from tirada_domain.log.table import NO_PAST, Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.play.sight import look_ahead
from tirada_domain.records import Record, encode
from tirada_domain.stages import Staged, finish
from tirada_domain.state.seats import ALL_SEEING, ONLOOKER, Viewer
from tirada_domain.state.world import Encounter
from tirada_domain.views import form_panels, table_panels
from tirada_domain.views.boards import Boards
from tirada_domain.views.layers import Layers, View
from tirada_domain.views.menus import Menu
from tirada_domain.views.panels import CharacterPanel, EncounterPanel
from tirada_domain.views.staleness import ANYTHING, BOARDS, MENUS, difference
from tirada_domain.views.subscriptions import EVERYTHING, Subscription

_Panels = dict[str, bytes]

_PANELS_AT_ONCE = 8


class _Shared(Record):
    """What all players are shown alike, or all GMs."""

    panels: _Panels
    characters: _Panels


class _Own(Record):
    """What one viewer is shown besides."""

    panels: _Panels
    characters: _Panels
    boards: dict[tuple[str, ...], _Panels]
    """By the ids of the encounters being looked at."""
    menu: Menu
    rests_on: set[str]
    """What it was built from, as a `Difference` names that."""


class ViewCache:
    """Keep one for each table. It gives the same view as a new one would, only sooner."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._table = Table()
        self._scene = survey(self._table, ALL_SEEING, rulebook, NO_PAST)
        self._difference = difference(self._table, self._table)
        self._shared: dict[bool, _Shared] = {}
        """By whether it is the GM's, or an onlooker's."""
        self._shared_before = self._shared
        self._own: dict[tuple[Viewer, Subscription], _Own] = {}
        self._own_before = self._own
        self._boards = Boards()
        self._encoded: dict[str, list[tuple[object, bytes]]] = {}
        """By the id of a character or an encounter: the latest of their panels, for any viewer."""

    def view(self, table: Table, viewer: Viewer, wanted: Subscription = EVERYTHING) -> View:
        return finish(self.building(table, viewer, wanted)).merged()

    def building(self, table: Table, viewer: Viewer, wanted: Subscription) -> Staged[Layers]:
        """Ask about no other table until it ends."""
        if not table.looks_like(self._table):
            self._move_to(table)
            yield
        if (shared := self._shared.get(viewer.is_gm)) is None:
            shared = self._shared[viewer.is_gm] = yield from self._build_shared(viewer.is_gm)
        if (own := self._own.get(name := (viewer, wanted))) is None:
            own = self._own_before.pop(name, None)
            if own is None or not self._difference.concerned.isdisjoint(own.rests_on):
                own = yield from self._build_own(self._scene.through(viewer), wanted, own)
                yield
            self._own[name] = own
        return Layers(shared.panels, own.panels)

    def looking_ahead(self, view: Layers) -> Staged[None]:
        """For a view that was just built. A rule can't give way, so this is best done before."""
        for each in self._table.world.encounters.values():
            if f"sight:{each.id}" in view.own:
                yield from look_ahead(self._scene.on(Focus(each.ruleset, each.id)))

    def _move_to(self, table: Table) -> None:
        self._difference = difference(self._table, table)
        self._table = table
        self._scene = survey(table, ALL_SEEING, self._scene.backdrop.rulebook, NO_PAST)
        self._shared_before, self._shared = self._shared, {}
        self._own_before, self._own = self._own, {}
        if BOARDS in self._difference.changed:
            self._boards.forget_the_unused()
            world = table.world
            for gone in self._encoded.keys() - world.characters.keys() - world.encounters.keys():
                del self._encoded[gone]

    def _build_shared(self, is_gm: bool) -> Staged[_Shared]:
        scene = self._scene if is_gm else self._scene.through(ONLOOKER)
        before = self._shared_before.pop(is_gm, None)
        characters = yield from self._character_panels(scene, scene.world.characters, before)
        encounters = yield from self._encounter_panels(scene, _known_encounters(scene))
        yield
        return _Shared(characters | encounters, characters)

    def _build_own(self, scene: Scene, wanted: Subscription, before: _Own | None) -> Staged[_Own]:
        changed, is_gm = self._difference.changed, scene.viewer.is_gm
        boards = before.boards if before and BOARDS not in changed else {}
        menu = before.menu if before and MENUS not in changed else Menu(wanted)
        known = _known_encounters(scene)
        private = [] if is_gm else [each for each in known if not each.members.public]
        if (looked_at := wanted.among(known, scene)) not in boards:
            boards[looked_at] = yield from self._boards.building(scene, known, looked_at)
        closer = _known_better(scene, private)
        characters = (yield from self._character_panels(scene, closer, before)) if closer else {}
        panels = boards[looked_at] | characters
        if private:
            panels |= yield from self._encounter_panels(scene, private)
        prompts = form_panels.prompt_forms(scene, with_forecast=wanted.menu)
        panels["prompts"] = encode(prompts)
        panels["offers"] = yield from menu.building(scene, looked_at, changed)
        if scene.ledger.disputes and (disputes := table_panels.dispute_rows(scene)):
            panels["disputes"] = encode(disputes)
        follows_all = is_gm or private or prompts or scene.ledger.disputes
        rests_on = {ANYTHING} if follows_all else menu.rests_on.union(closer, (BOARDS, MENUS))
        return _Own(panels, characters, boards, menu, rests_on)

    def _character_panels(
        self, scene: Scene, ids: Collection[str], before: _Shared | _Own | None
    ) -> Staged[_Panels]:
        """Whoever joins or leaves those ids, or comes into view or goes out of it, is stale."""
        panels = dict(before.characters) if before else {}
        has_newcomers = False
        for count, each in enumerate(self._difference.stale if before else ids, start=1):
            name = f"character:{each}"
            character = scene.world.characters[each] if each in ids else None
            if character and scene.sees(character) and (scene.viewer.seat or not character.shelved):
                if scene.focus.ruleset != character.ruleset:
                    scene = scene.on(Focus(character.ruleset))
                has_newcomers |= name not in panels
                panels[name] = self._encode(table_panels.character_panel(scene, character))
            else:
                panels.pop(name, None)
            if count % _PANELS_AT_ONCE == 0:
                yield
        if not has_newcomers:
            return panels
        return {name: panels[name] for each in ids if (name := f"character:{each}") in panels}

    def _encounter_panels(self, scene: Scene, encounters: Iterable[Encounter]) -> Staged[_Panels]:
        panels: _Panels = {}
        for encounter in encounters:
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


def _known_encounters(scene: Scene) -> list[Encounter]:
    return [each for each in scene.world.encounters.values() if each.is_known_to(scene.viewer)]


def _known_better(scene: Scene, private: Sequence[Encounter]) -> dict[str, None]:
    """Those of whom a player knows more than an onlooker does."""
    ids: list[str] = []
    if scene.viewer.is_gm or not scene.viewer.seat:
        return {}
    for character in scene.played:
        ids += (character.id, character.aboard) if character.aboard else (character.id,)
    for encounter in private:
        ids += scene.world.lineup.cast(encounter.id)
    return dict.fromkeys(ids)
