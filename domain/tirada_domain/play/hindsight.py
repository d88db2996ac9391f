"""What a viewer may see of the past. Whatever shows an earlier entry or state goes through here.

From the entry in which they took their seat, a viewer sees the past as they saw it then. Of what
came before, they see what was public, less whatever is hidden from them still.
"""

from collections.abc import Iterator
from functools import cached_property

from tirada_domain.board.board import Board
from tirada_domain.board.walls import Door
from tirada_domain.dice.score import Die
from tirada_domain.log.entry import Entry, redact
from tirada_domain.log.events import Event, Told
from tirada_domain.log.table import Table
from tirada_domain.phrases import Label, Phrase
from tirada_domain.play.scene import Scene
from tirada_domain.records import Record
from tirada_domain.stages import Staged
from tirada_domain.state.last_hidden import is_secret
from tirada_domain.state.pictures import Use
from tirada_domain.state.seats import GM_ALONE, ONLOOKER, Role, Seat, Viewer, seated_in
from tirada_domain.state.world import Character, Encounter, World

_IN_FULL = Board(1, 1)


class Hindsight:
    """`now` is the whole table at its newest entry, as the viewer stands before it."""

    def __init__(self, now: Scene, arrival: int | None = None) -> None:
        self.viewer = now.viewer
        self._now = now
        self._arrival = _arrival(now.viewer, now.backdrop.seq) if arrival is None else arrival

    def in_public(self) -> "Hindsight":
        """For a story that anyone may read: what the players saw, and this viewer may repeat."""
        now = self._now
        players = (each.id for each in now.ledger.seats.values() if each.role is not Role.GM)
        first = min(map(seated_in, players), default=now.backdrop.seq + 1)
        return Hindsight(now.through(ONLOOKER), max(self._arrival, first))

    def entry(self, entry: Entry) -> Entry:
        """With the events that would give something away moved to the GM's audience."""
        if entry.header.seq >= self._arrival or not self._telltales:
            return entry
        told = tuple(
            _discreet(each, entry.placement(index).thread, self._telltales)
            for index, each in enumerate(entry.events)
        )
        return entry if told == entry.events else entry.but(events=told)

    def may_read(self, seq: int, text: Phrase) -> bool:
        """For something public from that entry which the state still holds."""
        return seq >= self._arrival or self._telltales.isdisjoint(_strings(text))

    def may_fetch(self, picture: str) -> bool:
        """Whether it belongs to something that the viewer may see, and all of it is in sight."""
        return any(not board.fog for board in self.boards_showing(picture))

    def boards_showing(self, picture: str) -> list[Board]:
        """The viewer may have the parts of a picture that are out of the fog on any of these.

        It is today's fog that counts, even for a replay.
        """
        uses = list(filter(self._may_see, self._now.ledger.pictures.get(picture, ())))
        if any(self.viewer.is_gm or not use.on_board for use in uses):
            return [_IN_FULL]
        return [board for use in uses if (board := self._showing(picture, use.owner or ""))]

    def stored(self, entry: Entry) -> bytes:
        """For an export. The chain covers whole parts, so one such event withholds its part."""
        return redact(entry, self.viewer, with_public=self.entry(entry) is entry)

    def table(self, then: Table) -> Staged[Table]:
        """An earlier state to build a view from, with what is hidden still hidden already."""
        if then.seq >= self._arrival:
            return then
        world = then.world
        characters = {key: self._character(each) for key, each in world.characters.items()}
        encounters = {}
        for key, each in world.encounters.items():
            yield
            encounters[key] = self._encounter(each)
        return then.but(world=World(characters, encounters, world.prompts))

    def _may_see(self, use: Use) -> bool:
        now, owner = self._now, use.owner or ""
        if self.viewer.is_gm or not use.audience.includes(self.viewer):
            return self.viewer.is_gm
        if character := now.world.characters.get(owner):
            return now.shares_secrets_of(character) if use.private else now.sees(character)
        hidden = self._hidden_characters, self._hidden_encounters, self._hidden_pages
        return not use.private and all(owner not in each for each in hidden)

    def _showing(self, picture: str, encounter: str) -> Board | None:
        """A picture that was taken off may be the same map as one that is under fog now."""
        boards = {key: it.board for key, it in self._now.world.encounters.items() if it.board}
        board, last_hidden = boards.get(encounter), self._now.ledger.last_hidden
        if board and board.background == picture:
            return board
        is_reused = any(each.fog and each.background == picture for each in boards.values())
        if is_reused or (board and board.fog):
            return None
        if left := last_hidden.pictures.get(encounter):
            return left if left.background == picture else None
        return None if encounter in last_hidden.fog else _IN_FULL

    def _character(self, then: Character) -> Character:
        if then.id in self._hidden_characters:
            return then.but(hidden=True)
        now = self._now.world.characters.get(then.id)
        if now and then.profile.notes_shown and not now.profile.notes_shown:
            then = then.but(profile=then.profile.but(notes_shown=False))
        return then.but(shown=False) if now and not self._now.may_read(now) else then

    def _encounter(self, then: Encounter) -> Encounter:
        if then.id in self._hidden_encounters:
            return then.but(hidden=True)
        if then.board is None:
            return then
        now = self._now.world.encounters.get(then.id)
        fog = self._now.ledger.last_hidden.fog.get(then.id, frozenset())
        if now and now.board:
            fog |= now.board.fog
        more = frozenset(filter(then.board.holds, fog - then.board.fog))
        board = then.board.but(fog=then.board.fog | more) if more else then.board
        secret = self._now.ledger.last_hidden.doors.get(then.id, frozenset())
        if now and now.board:
            secret |= now.board.secret_edges()
        if secret:
            doors = (
                each if secret.isdisjoint(each.edges) else Door(each.edges, secret=True)
                for each in board.doors
            )
            board = board.with_doors(tuple(doors))
        return then if board is then.board else then.but(board=board)

    @cached_property
    def _hidden_characters(self) -> dict[str, str]:
        now = self._now
        secret = (each for each in now.world.characters.values() if is_secret(now.world, each))
        unseen = (each for each in secret if not now.sees(each))
        return now.ledger.last_hidden.characters | {each.id: each.name for each in unseen}

    @cached_property
    def _hidden_encounters(self) -> dict[str, Label]:
        now = self._now
        unseen = (
            each for each in now.world.encounters.values() if not each.is_known_to(self.viewer)
        )
        return now.ledger.last_hidden.encounters | {each.id: each.name for each in unseen}

    @cached_property
    def _hidden_pages(self) -> set[str]:
        return {it.id for it in self._now.ledger.pages.values() if not it.is_for(self.viewer)}

    @cached_property
    def _telltales(self) -> frozenset[str]:
        """The ids of what is hidden, and those of its names that nothing in sight shares."""
        hidden: dict[str, Label] = {**self._hidden_characters, **self._hidden_encounters}
        world, ledger = self._now.world, self._now.ledger
        named: list[Character | Encounter | Seat]
        named = [*world.in_play(), *world.encounters.values(), *ledger.seats.values()]
        in_sight = {_spelling(each.name) for each in named if each.id not in hidden}
        former = (name for key in hidden for name in ledger.former_names.get(key, ()))
        names = set(map(_spelling, (*hidden.values(), *former))) - in_sight - {ledger.title}
        return frozenset((*hidden, *names, *self._hidden_pages))


def _arrival(viewer: Viewer, newest: int) -> int:
    """The link for watching may have come into anyone's hands a moment ago."""
    if viewer.is_gm:
        return 0
    return seated_in(viewer.seat) if viewer.seat else newest + 1


def _discreet(told: Told, thread: str, telltales: frozenset[str]) -> Told:
    event, audience = told
    if audience.public and thread in telltales:
        return Told(event, GM_ALONE)
    if not audience.public or telltales.isdisjoint(_mentions(event)):
        return told
    nameless = event.without_character()
    return Told(nameless, audience) if nameless else Told(event, GM_ALONE)


def _spelling(name: Label) -> str:
    return name.key if isinstance(name, Phrase) else name


def _mentions(event: Event) -> Iterator[str]:
    """A phrase holds a character's name without their id, so every string has to count."""
    return _strings((event, event.narrate()))


def _strings(value: object) -> Iterator[str]:
    match value:
        case str():
            yield value
        case Record():
            for name in value.__struct_fields__:
                yield from _strings(getattr(value, name))
        case dict():
            yield from _strings(tuple(value.values()))
        case [Die(), *_]:  # there may be thousands, and none names anyone
            pass
        case [*items]:
            for item in items:
                yield from _strings(item)
