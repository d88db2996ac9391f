"""Notes what a rule reads, in the names that a `Difference` uses, so its result can be kept."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec.structs import astuple

from tirada_domain.board.board import Board
from tirada_domain.board.sight import Sight
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import Record
from tirada_domain.state.seats import Viewer
from tirada_domain.state.world import Character, Encounter, Lineup, World
from tirada_domain.views.staleness import ANYTHING, LINEUP, MENUS

T = TypeVar("T")

_CHARACTER = attrgetter("character")


class _Glance(Record):
    character: str
    at: Callable[[Scene, Character], object]
    viewer: Viewer
    focus: Focus
    seen: object


class Kept(Record, Generic[T]):
    """A value, and what it was built from."""

    value: T
    rests_on: set[str]
    glances: list[_Glance]

    def concerns(self) -> set[str]:
        """Unless a `Difference` names one of these, it is sure to hold."""
        return self.rests_on.union(map(_CHARACTER, self.glances))


class Watch:
    """On the table as it now stands, where `changed` is what differs from last time.

    The ledger and the encounters seldom change, so all that is kept rests on the `MENUS` instead.
    Only a board with sight is watched.
    """

    __slots__ = ("_scene", "_world", "changed")

    def __init__(self, scene: Scene, changed: set[str]) -> None:
        real, read = scene.world, set[str]()
        characters: Any = _WatchedCharacters(real.characters, read)
        prompts: Any = _Watched(real.prompts, read)
        encounters = dict(real.encounters)
        for each in real.encounters.values():
            if each.sight:
                encounters[each.id] = _WatchedEncounter(*astuple(each), real=each, read=read)
        self._world = _WatchedWorld(characters, encounters, prompts, real=real, read=read)
        self._scene = scene
        self.changed = changed

    def keep(self, build: Callable[..., T], scene: Scene, *arguments: object) -> Kept[T]:
        """Calls `build(scene, *arguments)`."""
        value = build(self._begin(scene.viewer, scene.focus), *arguments)
        return Kept(value, {MENUS, *self._world.read}, self._world.glances.copy())

    def renew(
        self, earlier: Kept[T] | None, build: Callable[..., T], scene: Scene, *arguments: object
    ) -> Kept[T]:
        """What was kept last time if it still holds, and otherwise as `keep`."""
        if earlier and self.confirms(earlier):
            return earlier
        return self.keep(build, scene, *arguments)

    def confirms(self, kept: Kept[Any]) -> bool:
        """Whether what was kept last time would come out the same now."""
        if not self.changed.isdisjoint(kept.rests_on):
            return False
        for glance in kept.glances:
            if glance.character in self.changed and not self._sees_again(glance, kept.rests_on):
                return False
        return True

    def _sees_again(self, glance: _Glance, rests_on: set[str]) -> bool:
        """It must also read nothing new, or the next change to that would go unnoticed."""
        world, scene = self._world, self._begin(glance.viewer, glance.focus)
        seen = glance.at(scene, world.real.characters[glance.character])
        return seen == glance.seen and world.read <= rests_on and not world.glances

    def _begin(self, viewer: Viewer, focus: Focus) -> Scene:
        self._world.read.clear()
        self._world.glances.clear()
        return Scene(self._scene.backdrop, self._world, self._scene.ledger, viewer, focus)


class _Watched(Mapping[str, T]):
    __slots__ = ("_read", "_real")

    def __init__(self, real: dict[str, T], read: set[str]) -> None:
        self._real = real
        self._read = read

    def __getitem__(self, key: str) -> T:
        self._read.add(key)
        return self._real[key]

    def get(self, key: str, default: Any = None) -> Any:
        self._read.add(key)
        return self._real.get(key, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def values(self) -> ValuesView[T]:
        return self._whole().values()

    def _whole(self) -> dict[str, T]:
        self._read.add(ANYTHING)
        return self._real


class _WatchedCharacters(_Watched[Character]):
    def __contains__(self, key: object) -> bool:
        """Nothing is kept once a character has come or gone."""
        return key in self._real


class _WatchedEncounter(Encounter, kw_only=True):
    real: Encounter
    read: set[str]

    @property  # type: ignore[misc]
    def board(self) -> Board | None:
        self.read.add(LINEUP)
        return self.real.board

    @property  # type: ignore[misc]
    def sight(self) -> Sight | None:
        self.read.add(LINEUP)
        return self.real.sight


class _WatchedWorld(World, kw_only=True):
    real: World
    read: set[str]
    glances: list[_Glance] = []

    def glance(self, character_id: str, at: Callable[[Any, Character], T], scene: Any) -> T:
        seen = at(scene, self.real.characters[character_id])
        self.glances.append(_Glance(character_id, at, scene.viewer, scene.focus, seen))
        return seen

    @property
    def lineup(self) -> Lineup:
        self.read.add(LINEUP)
        return self.real.lineup

    @property
    def derived(self) -> dict[object, Any]:
        self.read.add(ANYTHING)
        return self.real.derived

    def cast(self, encounter_id: str) -> list[Character]:
        self.read.add(ANYTHING)
        return self.real.cast(encounter_id)

    def is_busy(self, character_id: str) -> bool:
        self.read.add(character_id)
        return self.real.is_busy(character_id)

    def but(self, **changes: object) -> Any:
        self.read.add(ANYTHING)
        return self.real.but(**changes)
