"""The `offers` panel, of which only the entries that a change can have touched are built again.

An entry is built in a world that notes what is read. So no rule has to declare what it
depends on, and none can get that wrong.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import compress
from operator import attrgetter

from msgspec import Raw, Struct

from tirada_domain.actions.encounters.editing import AddDemo
from tirada_domain.play import offers
from tirada_domain.play.deeds import DeedType
from tirada_domain.play.offers import Offered, Wanted
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import encode
from tirada_domain.state.world import Character, Encounter
from tirada_domain.views.form_panels import full_offer, is_in_play, menu_entry
from tirada_domain.views.panels import MenuEntry
from tirada_domain.views.subscriptions import Subscription
from tirada_domain.views.watching import watching

_Shape = Callable[[Offered], object]
_Subject = Character | Encounter | None
"""With neither, it is the table."""

_SECTIONS_AT_ONCE = 3


class _Section(Struct):
    """One subject's entries, as one viewer is offered them."""

    entries: list[Raw | None]
    """None for a deed that doesn't apply."""
    readings: dict[int, set[str]]
    """By place: what an entry has read besides its subject, if anything."""


class Menu:
    """One viewer's, for as long as each `Difference` `keeps_menus`."""

    __slots__ = ("_sections", "_shape", "_wants_more", "rests_on")

    def __init__(self, wanted: Subscription) -> None:
        self._shape: _Shape = menu_entry if wanted.menu else full_offer
        self._wants_more = wanted.more
        self._sections: dict[tuple[str, bool, Wanted], _Section] = {}
        self.rests_on: set[str] = set()
        """What it was built from, as a `Difference` names that."""

    def building(
        self, scene: Scene, looked_at: Iterable[str], changed: set[str]
    ) -> Generator[None, None, bytes]:
        """`changed` is what differs from last time.

        Offers for a whole cast would be most of every update, so a GM gets those of one character
        in each fight, and asks for the others' with `offers_about`.
        """
        encounters = list(map(scene.world.encounters.__getitem__, looked_at))
        is_brief = not self._wants_more and any(map(attrgetter("fight"), encounters))
        earlier, self._sections, self.rests_on, entries = self._sections, {}, set(), []
        watched, read = watching(scene)
        for subject in (None, *encounters, *_in_hand(scene, encounters)):
            is_actor = type(subject) is Character
            busy = type(subject) is Character and scene.is_busy(subject)
            wanted = _is_foremost if is_brief and (is_actor or scene.viewer.is_gm) else is_in_play
            name = (key := subject.id if subject else ""), busy, wanted
            section = None if key in changed else earlier.get(name)
            if section is None:
                listed = _listed(watched, subject, busy, wanted)
                section = _Section([None] * len(listed), {})
                self._build(section, listed, range(len(listed)), read)
            elif places := _outdated(section, changed):
                self._build(section, _listed(watched, subject, busy, wanted), places, read)
            self._sections[name] = section
            self.rests_on.update((key,), *section.readings.values())
            entries += section.entries
            if len(self._sections) > _SECTIONS_AT_ONCE:
                yield
        return encode(list(filter(None, entries)))

    def _build(
        self, section: _Section, listed: list[Offered], places: Iterable[int], read: set[str]
    ) -> None:
        for place in places:
            read.clear()
            offered = listed[place]
            entry = Raw(encode(self._shape(offered))) if offered.applies() else None
            section.entries[place] = entry
            if read or place in section.readings:
                section.readings[place] = read.copy()


def _outdated(section: _Section, changed: set[str]) -> list[int]:
    readings = section.readings
    return list(compress(readings, map(changed.intersection, readings.values())))


def menu_about(
    scene: Scene, actor: str | None, encounter: str | None, *, more: bool = True
) -> list[MenuEntry]:
    """What the `offers` panel would hold for a character, an encounter or else the table."""
    listed = offers.about(scene, actor, encounter, is_in_play if more else _is_foremost)
    return list(map(menu_entry, listed))


def _listed(scene: Scene, subject: _Subject, busy: bool, wanted: Wanted) -> list[Offered]:
    if isinstance(subject, Character):
        return offers.for_character(scene, subject, busy=busy, wanted=wanted)
    if subject:
        return offers.for_encounter(scene, subject, wanted)
    demos = [] if scene.world.encounters else offers.for_table(scene, _is_a_demo)
    return offers.for_table(scene, wanted) + demos


def _is_foremost(deed: DeedType) -> bool:
    return is_in_play(deed) and deed.menu != "more"


def _is_a_demo(deed: DeedType) -> bool:
    return deed is AddDemo


def _in_hand(scene: Scene, encounters: Sequence[Encounter]) -> list[Character]:
    if not scene.viewer.is_gm:
        return scene.played
    return [first for encounter in encounters if (first := _first_up(scene, encounter))]


def _first_up(scene: Scene, encounter: Encounter) -> Character | None:
    if encounter.fight is None:
        return None
    scene = scene.on(Focus(encounter.ruleset, encounter.id))
    for each in scene.ruleset.up(scene):
        if scene.player_of(each) in (None, scene.viewer.seat):
            return scene.character(each)
    return None
