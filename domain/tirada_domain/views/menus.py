"""The `offers` panel, of which only the sections that a change can have touched are built again.

A section is built in a world that notes what is read. So no rule has to declare what it
depends on, and none can get that wrong.
"""

from collections.abc import Iterable, Sequence

from tirada_domain.actions.encounters.editing import AddDemo
from tirada_domain.play import offers
from tirada_domain.play.deeds import DeedType
from tirada_domain.play.offers import Wanted
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import encode
from tirada_domain.stages import Staged
from tirada_domain.state.world import Encounter
from tirada_domain.views.form_panels import full_offer, is_in_play, menu_entry
from tirada_domain.views.panels import MenuEntry, Offer
from tirada_domain.views.subscriptions import Subscription
from tirada_domain.views.watching import Kept, Watch

_Subject = tuple[str | None, str | None]
"""A character's id or an encounter's. With neither, it is the table."""

_SECTIONS_AT_ONCE = 3


class Menu:
    """One viewer's. It must be asked about every change to the table."""

    __slots__ = ("_concerns", "_encoded", "_sections", "_shape", "_wants_more")

    def __init__(self, wanted: Subscription) -> None:
        self._shape = menu_entry if wanted.menu else full_offer
        self._wants_more = wanted.more
        self._sections: dict[tuple[_Subject, Wanted], Kept[list[MenuEntry | Offer]]] = {}
        self._concerns: set[str] | None = None
        self._encoded = b""

    def holds(self, watch: Watch) -> bool:
        """Whether its sections are still right. Which there should be is another matter."""
        if self._concerns is None:
            self._concerns = set().union(*map(Kept.concerns, self._sections.values()))
        is_untouched = watch.changed.isdisjoint(self._concerns)
        return is_untouched or all(map(watch.confirms, self._sections.values()))

    def building(self, scene: Scene, looked_at: Sequence[str], watch: Watch) -> Staged[bytes]:
        fights = [it for each in looked_at if (it := scene.world.encounters[each]).fight]
        foremost = _is_foremost if fights and not self._wants_more else is_in_play
        general = foremost if scene.viewer.is_gm else is_in_play
        names: list[tuple[_Subject, Wanted]] = [((None, None), general)]
        names += [((None, each), general) for each in looked_at]
        names += [((each, None), foremost) for each in _in_hand(scene, fights)]
        earlier, self._sections = self._sections, {}
        for name in names:
            self._sections[name] = watch.renew(earlier.get(name), self._section, scene, *name)
            if len(self._sections) > _SECTIONS_AT_ONCE:
                yield
        if list(self._sections.values()) != list(earlier.values()):
            entries = [entry for section in self._sections.values() for entry in section.value]
            self._encoded, self._concerns = encode(entries), None
        return self._encoded

    def _section(self, scene: Scene, subject: _Subject, wanted: Wanted) -> list[MenuEntry | Offer]:
        listed = offers.about(scene, *subject, wanted)
        if not (any(subject) or scene.world.encounters):
            listed += offers.for_table(scene, _is_a_demo)
        return list(map(self._shape, listed))


def menu_about(
    scene: Scene, actor: str | None, encounter: str | None, *, more: bool = True
) -> list[MenuEntry]:
    """What the `offers` panel would hold for a character, an encounter or else the table."""
    listed = offers.about(scene, actor, encounter, is_in_play if more else _is_foremost)
    return list(map(menu_entry, listed))


def _is_foremost(deed: DeedType) -> bool:
    return is_in_play(deed) and deed.menu != "more"


def _is_a_demo(deed: DeedType) -> bool:
    return deed is AddDemo


def _in_hand(scene: Scene, fights: Iterable[Encounter]) -> Iterable[str]:
    """Offers for a whole cast would be most of every update, so a GM gets those of one character
    in each fight, and asks for the others' with `offers_about`.
    """
    if not scene.viewer.is_gm:
        return scene.ids_played()
    return [first for fight in fights if (first := _first_up(scene, fight))]


def _first_up(scene: Scene, encounter: Encounter) -> str | None:
    scene = scene.on(Focus(encounter.ruleset, encounter.id))
    for each in scene.ruleset.up(scene):
        if scene.player_of(each) in (None, scene.viewer.seat):
            return each
    return None
