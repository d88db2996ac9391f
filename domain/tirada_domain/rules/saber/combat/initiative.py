"""The order of a fight (SB-6)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate

from tirada_domain.kit import (
    EVERYONE,
    Audience,
    Fight,
    FightEvent,
    Modifier,
    Play,
    Record,
    Roll,
    Scene,
    Step,
    Steps,
    phrase,
)
from tirada_domain.rules.saber.rolls.abilities import printed
from tirada_domain.rules.saber.rolls.kinds import Kind
from tirada_domain.rules.saber.sheets.person import SaberSheet
from tirada_domain.rules.saber.state.duellist import Duellist


class Place(Record):
    character: str
    adept: bool
    initiative: int
    reaction: int
    tie_breaks: tuple[int, ...]
    last_roll: str

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.adept, self.initiative, self.reaction, *self.tie_breaks)


class Duel(Fight, tag="saber.fight/1"):
    order: tuple[Place, ...] = ()
    lap: int = 1
    """Which of the round's two passes this is."""
    current: str | None = None
    done: tuple[str, ...] = ()
    """Those whose turn has come in this pass."""

    @property
    def characters(self) -> list[str]:
        return [place.character for place in self.order]


class OrderSet(FightEvent, tag="saber.order_set/1"):
    order: tuple[Place, ...]

    def change(self, fight: Duel) -> Duel:
        return fight.but(order=self.order)


class RollInitiative(Step, tag="saber.roll_initiative/1"):
    """For everyone who has no place yet. The others keep their rolls."""

    so_far: tuple[Place, ...] = ()
    """What an earlier entry had room for."""

    def run(self, play: Play) -> Steps:
        known = (*play.fight(Duel).order, *self.so_far)
        places = {it.character: _regrouped(play, it) for it in known if play.has(it.character)}
        for place in _rolled(play, places):
            places[place.character] = place
            if play.wants_a_pause:
                return [RollInitiative(tuple(places.values()))]
        order = sorted(places.values(), key=lambda place: place.rank, reverse=True)
        play.emit(OrderSet(play.encounter.id, tuple(order)))
        return None


def _rolled(play: Play, places: Mapping[str, Place]) -> Iterator[Place]:
    """Someone's place after each roll, until `places` has everyone's and no ties."""
    yield from (_first_roll(play, each.id) for each in play.cast if each.id not in places)
    while ties := _ties(places.values()):
        yield from (_untie(play, place, rivals) for place, rivals in ties)


def is_order_stale(scene: Scene) -> bool:
    """Whether someone has no place, or has since become an adept or ceased to be one."""
    adepts = {place.character: place.adept for place in scene.fight(Duel).order}
    return any(adepts.get(each.id) != each.sheet_as(SaberSheet).adept for each in scene.cast)


def _regrouped(scene: Scene, place: Place) -> Place:
    return place.but(adept=Duellist.of(scene, place.character).sheet.adept)


def _ties(places: Collection[Place]) -> list[tuple[Place, list[Place]]]:
    """Those who tie, and with whom. For a latecomer that includes the parties to an earlier tie."""
    beginning_with: defaultdict[tuple[int, ...], list[Place]] = defaultdict(list)
    for place in places:
        for start in accumulate((figure,) for figure in place.rank):
            beginning_with[start].append(place)
    tied = (place for place in places if len(beginning_with[place.rank]) > 1)
    return [(place, [it for it in beginning_with[place.rank] if it is not place]) for place in tied]


def _first_roll(play: Play, character_id: str) -> Place:
    duellist = Duellist.of(play, character_id)
    roll = _roll(play, duellist, printed(duellist, "reaction").modifiers())
    sheet = duellist.sheet
    return Place(character_id, sheet.adept, roll.total, sheet.reaction, (), roll.id)


def _untie(play: Play, place: Place, rivals: Sequence[Place]) -> Place:
    """Only those who can see all the rivals are shown the roll, or it would give one away."""
    audience = play.witnesses(*(play.character(rival.character) for rival in rivals))
    roll = _roll(play, Duellist.of(play, place.character), (), place.last_roll, audience)
    return place.but(tie_breaks=(*place.tie_breaks, roll.total), last_roll=roll.id)


def _roll(
    play: Play,
    duellist: Duellist,
    modifiers: Sequence[Modifier],
    repeats: str | None = None,
    audience: Audience = EVERYONE,
) -> Roll:
    return play.roll(
        "2d6",
        phrase("saber.roll.tie_break" if repeats else "saber.roll.initiative", who=duellist.who),
        by=duellist.character,
        plus=[*modifiers, *duellist.character.modifiers(Kind.INITIATIVE)],
        kinds=[Kind.INITIATIVE],
        rule="SB-6",
        audience=audience,
        repeats=repeats,
    )
