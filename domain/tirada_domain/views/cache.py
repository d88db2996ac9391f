"""Each viewer's view, encoded. What viewers share is built once, and the unchanged is kept."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from tirada_domain.engine.decide import survey
from tirada_domain.log.table import NO_PAST, Table
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.play.sight import look_ahead
from tirada_domain.records import Record, encode
from tirada_domain.stages import Staged, finish
from tirada_domain.state.seats import ALL_SEEING, ONLOOKER, Viewer
from tirada_domain.state.world import Encounter, World
from tirada_domain.ui.widgets import Widget
from tirada_domain.views.boards import Boards
from tirada_domain.views.cast import Cast
from tirada_domain.views.form_panels import prompt_forms
from tirada_domain.views.layers import Layer, Layers, News, View
from tirada_domain.views.menus import Menu
from tirada_domain.views.staleness import ANYTHING, BOARDS, LINEUP, difference
from tirada_domain.views.subscriptions import EVERYTHING, Subscription
from tirada_domain.views.table_panels import dispute_rows, encounter_panel, overview
from tirada_domain.views.watching import Kept, Watch

_Overviews = dict[str, Kept[tuple[Widget, ...]]]
"""By encounter."""


class _Shared(Record):
    """What all players are shown alike, or all GMs."""

    layer: Layer
    overviews: _Overviews


class _Outlook(Record):
    """What a viewer's own panels are about. It is the same until someone moves, at least."""

    looked_at: tuple[str, ...]
    boards: Layer
    private: list[str]
    """The encounters that they know of, and an onlooker doesn't."""
    closer: dict[str, None]
    """The characters of whom they know more than an onlooker does."""
    rests_on: set[str]
    """What their panels are built from, besides the menu, when no prompt or dispute is open."""


class _Own(Record):
    """What one viewer is shown besides."""

    layer: Layer
    overviews: _Overviews
    outlook: _Outlook
    menu: Menu
    rests_on: set[str]
    """What all but its menu was built from, as a `Difference` names that."""


class ViewCache:
    """Keep one for each table. It gives the same view as a new one would, only sooner."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._table = Table()
        self._scene = survey(self._table, ALL_SEEING, rulebook, NO_PAST)
        self._difference = difference(self._table, self._table)
        self._watch = Watch(self._scene, self._difference.changed)
        self._shared: dict[bool, _Shared] = {}
        """By whether it is the GM's, or an onlooker's."""
        self._shared_before = self._shared
        self._own: dict[tuple[Viewer, Subscription], _Own] = {}
        self._own_before = self._own
        self._boards = Boards()
        self._cast = Cast()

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
            if not (own and self._holds(own)):
                own = yield from self._build_own(self._scene.through(viewer), wanted, own)
                yield
            self._own[name] = own
        return Layers(shared.layer, own.layer)

    def keep_only(self, watched: Container[tuple[Viewer, Subscription]]) -> None:
        """Or a socket that looks at one thing after another would leave a view behind each time."""
        for kept in (self._own, self._own_before):
            for name in [each for each in kept if each not in watched]:
                del kept[name]

    def has_shown_a_gm(self, table: Table) -> bool:
        return True in self._shared and table.looks_like(self._table)

    def looking_ahead(self, view: Layers) -> Staged[None]:
        """For a view that was just built. A rule can't give way, so this is best done before."""
        for each in self._table.world.encounters.values():
            if view.get(f"sight:{each.id}"):
                yield from look_ahead(self._scene.on(Focus(each.ruleset, each.id)))

    def _move_to(self, table: Table) -> None:
        self._difference = difference(self._table, table)
        self._table = table
        self._scene = survey(table, ALL_SEEING, self._scene.backdrop.rulebook, NO_PAST)
        self._watch = Watch(self._scene, self._difference.changed)
        self._shared_before, self._shared = self._shared, {}
        self._own_before, self._own = self._own, {}
        self._cast.outdate(self._difference)
        if BOARDS in self._difference.changed:
            self._boards.forget_the_unused()

    def _holds(self, own: _Own) -> bool:
        return self._difference.concerned.isdisjoint(own.rests_on) and own.menu.holds(self._watch)

    def _build_shared(self, is_gm: bool) -> Staged[_Shared]:
        scene = self._scene if is_gm else self._scene.through(ONLOOKER)
        before = self._shared_before.pop(is_gm, None)
        ids = self._difference.stale if before else scene.world.characters
        news = yield from self._cast.building(scene, ids)
        overviews = yield from self._add_encounters(news, scene, _known_encounters(scene), before)
        yield
        layer = before.layer if before else Layer()
        return _Shared(layer.updated(news, _in_order(scene.world)), overviews)

    def _build_own(self, scene: Scene, wanted: Subscription, before: _Own | None) -> Staged[_Own]:
        ids: Collection[str]
        if before and self._difference.changed.isdisjoint((LINEUP, BOARDS)):
            outlook, layer = before.outlook, before.layer
            ids = outlook.closer.keys() & self._difference.stale
        else:
            outlook = yield from self._look_around(scene, wanted, before)
            layer, ids = outlook.boards, outlook.closer
        news = (yield from self._cast.building(scene, ids)) if ids else {}
        overviews: _Overviews = {}
        if outlook.private:
            private = map(scene.world.encounters.__getitem__, outlook.private)
            overviews = yield from self._add_encounters(news, scene, private, before)
        prompts = prompt_forms(scene, with_forecast=wanted.menu)
        news["prompts"] = encode(prompts)
        menu = before.menu if before else Menu(wanted)
        news["offers"] = yield from menu.building(scene, outlook.looked_at, self._watch)
        if scene.ledger.disputes:
            news["disputes"] = encode(rows) if (rows := dispute_rows(scene)) else None
        rests_on = {ANYTHING} if prompts or scene.ledger.disputes else outlook.rests_on
        return _Own(layer.updated(news), overviews, outlook, menu, rests_on)

    def _look_around(
        self, scene: Scene, wanted: Subscription, before: _Own | None
    ) -> Staged[_Outlook]:
        known = _known_encounters(scene)
        looked_at, has_changed = wanted.among(known, scene), BOARDS in self._difference.changed
        if before and before.outlook.looked_at == looked_at and not has_changed:
            boards = before.outlook.boards
        else:
            boards = Layer((yield from self._boards.building(scene, known, looked_at)))
        private = [each.id for each in known if not (each.members.public or scene.viewer.is_gm)]
        closer = _known_better(scene, private)
        rests_on = {ANYTHING} if scene.viewer.is_gm or private else {BOARDS, *closer}
        return _Outlook(looked_at, boards, private, closer, rests_on)

    def _add_encounters(
        self,
        news: News,
        scene: Scene,
        encounters: Iterable[Encounter],
        before: _Shared | _Own | None,
    ) -> Staged[_Overviews]:
        earlier, overviews = before.overviews if before else {}, {}
        for encounter in encounters:
            yield
            inside = scene.on(Focus(encounter.ruleset, encounter.id))
            kept = self._watch.renew(earlier.get(encounter.id), overview, inside)
            overviews[encounter.id] = kept
            news[f"encounter:{encounter.id}"] = encode(encounter_panel(inside, kept.value))
        for gone in earlier.keys() - overviews.keys():
            news[f"encounter:{gone}"] = None
        return overviews


def _in_order(world: World) -> Iterator[str]:
    yield from (f"character:{each}" for each in world.characters)
    yield from (f"encounter:{each}" for each in world.encounters)


def _known_encounters(scene: Scene) -> list[Encounter]:
    return [each for each in scene.world.encounters.values() if each.is_known_to(scene.viewer)]


def _known_better(scene: Scene, private: Sequence[str]) -> dict[str, None]:
    ids: list[str] = []
    if scene.viewer.is_gm or not scene.viewer.seat:
        return {}
    for character in scene.played:
        ids += (character.id, character.aboard) if character.aboard else (character.id,)
    for encounter in private:
        ids += scene.world.lineup.cast(encounter)
    return dict.fromkeys(ids)
