"""A scene that notes what is read of it, in the names that a `Difference` uses."""

from collections.abc import Iterator, Mapping, ValuesView
from typing import Any, TypeVar

from msgspec.structs import astuple

from tirada_domain.board.board import Board
from tirada_domain.board.sight import Sight
from tirada_domain.play.scene import Scene
from tirada_domain.state.world import Character, Encounter, Lineup, World
from tirada_domain.views.staleness import ANYTHING, LINEUP

T = TypeVar("T")


def watching(scene: Scene) -> tuple[Scene, set[str]]:
    """The same scene, and the set in which it takes its notes.

    The ledger and the encounters seldom change, and aren't watched. Only a board with sight is.
    """
    real = scene.world
    read: set[str] = set()
    characters: Any = _WatchedCharacters(real.characters, read)
    prompts: Any = _Watched(real.prompts, read)
    encounters = dict(real.encounters)
    for each in real.encounters.values():
        if each.sight:
            encounters[each.id] = _WatchedEncounter(*astuple(each), real=each, read=read)
    world = _WatchedWorld(characters, encounters, prompts, real=real, read=read)
    return Scene(scene.backdrop, world, scene.ledger, scene.viewer, scene.focus), read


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
        """No menu is kept once a character has come or gone."""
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
