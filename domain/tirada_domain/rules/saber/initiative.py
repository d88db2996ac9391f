"""The order of a fight (SB-6)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Fight,
    FightEvent,
    Modifier,
    Play,
    Record,
    Roll,
    Step,
    phrase,
)
from tirada_domain.rules.saber.abilities import printed
from tirada_domain.rules.saber.duellist import Duellist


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
    """For everyone who has no place yet."""

    def run(self, play: Play) -> None:
        duel = play.fight(Duel)
        placed = duel.characters
        places = [place for place in duel.order if play.has(place.character)]
        places += [_first_roll(play, each.id) for each in play.cast if each.id not in placed]
        while tied := [place for place in places if _is_tied(place, places)]:
            places = [_roll_again(play, place) if place in tied else place for place in places]
        order = sorted(places, key=lambda place: place.rank, reverse=True)
        play.emit(OrderSet(play.encounter.id, tuple(order)))


def _is_tied(place: Place, places: Sequence[Place]) -> bool:
    """A latecomer also ties with someone who has already won a tie at the same figures."""
    rank = place.rank
    return any(other is not place and other.rank[: len(rank)] == rank for other in places)


def _first_roll(play: Play, character_id: str) -> Place:
    duellist = Duellist.of(play, character_id)
    roll = _roll(play, duellist, printed(duellist, "reaction").modifiers())
    sheet = duellist.sheet
    return Place(character_id, sheet.adept, roll.total, sheet.reaction, (), roll.id)


def _roll_again(play: Play, place: Place) -> Place:
    roll = _roll(play, Duellist.of(play, place.character), (), repeats=place.last_roll)
    return place.but(tie_breaks=(*place.tie_breaks, roll.total), last_roll=roll.id)


def _roll(
    play: Play, duellist: Duellist, modifiers: Sequence[Modifier], repeats: str | None = None
) -> Roll:
    return play.roll(
        "2d6",
        phrase("saber.roll.tie_break" if repeats else "saber.roll.initiative", who=duellist.who),
        by=duellist.character,
        plus=[*modifiers, *duellist.character.gm_modifiers],
        rule="SB-6",
        repeats=repeats,
    )
