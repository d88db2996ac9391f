"""The `offers` panel, of which only the sections that a change can have touched are built again.

A section is built in a world that notes what is read. So no rule has to declare what it
depends on, and none can get that wrong.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from tirada_domain.actions.encounters.editing import AddDemo
from tirada_domain.play import offers
from tirada_domain.play.deeds import DeedType
from tirada_domain.play.offers import Offered, Wanted
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import Record, encode
from tirada_domain.stages import Staged
from tirada_domain.state.world import Character, Encounter
from tirada_domain.views.form_panels import full_offer, is_in_play, menu_entry
from tirada_domain.views.panels import MenuEntry, Offer
from tirada_domain.views.subscriptions import Subscription
from tirada_domain.views.watching import watching

_Subject = Character | Encounter | None
"""With neither, it is the table."""

_SECTIONS_AT_ONCE = 3


class _Section(Record):
    """One subject's entries, as one viewer is offered them."""

    entries: list[MenuEntry | Offer]
    rests_on: set[str]


class Menu:
    """One viewer's, for as long as no `Difference` names the `MENUS`."""

    __slots__ = ("_sections", "_shape", "_wants_more", "rests_on")

    def __init__(self, wanted: Subscription) -> None:
        self._shape = menu_entry if wanted.menu else full_offer
        self._wants_more = wanted.more
        self._sections: dict[tuple[str, Wanted], _Section] = {}
        self.rests_on: set[str] = set()
        """What it was built from, as a `Difference` names that."""

    def building(self, scene: Scene, looked_at: Iterable[str], changed: set[str]) -> Staged[bytes]:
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
            wanted = _is_foremost if is_brief and (is_actor or scene.viewer.is_gm) else is_in_play
            name = (key := subject.id if subject else ""), wanted
            section = earlier.get(name)
            if section is None or not changed.isdisjoint(section.rests_on):
                read.clear()
                built = [self._shape(each) for each in _listed(watched, subject, wanted)]
                section = _Section(built, {key, *read})
            self._sections[name] = section
            self.rests_on |= section.rests_on
            entries += section.entries
            if len(self._sections) > _SECTIONS_AT_ONCE:
                yield
        return encode(entries)


def menu_about(
    scene: Scene, actor: str | None, encounter: str | None, *, more: bool = True
) -> list[MenuEntry]:
    """What the `offers` panel would hold for a character, an encounter or else the table."""
    listed = offers.about(scene, actor, encounter, is_in_play if more else _is_foremost)
    return list(map(menu_entry, listed))


def _listed(scene: Scene, subject: _Subject, wanted: Wanted) -> list[Offered]:
    if isinstance(subject, Character):
        return offers.for_character(scene, subject, busy=scene.is_busy(subject), wanted=wanted)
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
