"""The characters' panels, encoded. Viewers who are shown the same frame share one."""

from collections.abc import Iterable
from dataclasses import dataclass

from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import encode
from tirada_domain.stages import Staged
from tirada_domain.state.seats import Viewer
from tirada_domain.state.world import Character
from tirada_domain.views.character_panels import Frame, frame_of
from tirada_domain.views.layers import News
from tirada_domain.views.panels import CharacterPanel
from tirada_domain.views.staleness import Difference

_PANELS_AT_ONCE = 8


@dataclass(slots=True)
class _Look:
    """How one character looks to one or more viewers."""

    frame: Frame
    panel: CharacterPanel | None = None
    encoded: bytes = b""
    is_stale: bool = True


class Cast:
    """One table's. It must be told of every `Difference`."""

    def __init__(self) -> None:
        self._looks: dict[str, dict[Viewer, _Look | None]] = {}

    def outdate(self, difference: Difference) -> None:
        for each in difference.reframed:
            self._looks.pop(each, None)
        for each in difference.stale & self._looks.keys():
            for look in filter(None, self._looks[each].values()):
                look.is_stale = True

    def building(self, scene: Scene, ids: Iterable[str]) -> Staged[News]:
        news: News = {}
        for each in ids:
            character = scene.world.characters.get(each)
            if character and scene.focus.ruleset != character.ruleset:
                scene = scene.on(Focus(character.ruleset))
            news[f"character:{each}"] = self._panel(scene, character) if character else None
            if len(news) % _PANELS_AT_ONCE == 0:
                yield
        return news

    def _panel(self, scene: Scene, character: Character) -> bytes | None:
        looks = self._looks.setdefault(character.id, {})
        if scene.viewer not in looks:
            looks[scene.viewer] = _look_in(frame_of(scene, character), looks.values())
        if (look := looks[scene.viewer]) is None:
            return None
        # Many a change shows on nobody's card.
        if look.is_stale and (panel := look.frame.around(scene, character)) != look.panel:
            look.panel, look.encoded = panel, encode(panel)
        look.is_stale = False
        return look.encoded


def _look_in(frame: Frame | None, others: Iterable[_Look | None]) -> _Look | None:
    alike = (look for look in others if look and look.frame == frame)
    return next(alike, _Look(frame)) if frame else None
