"""What was hidden when it left the world. Removing a secret doesn't tell it, nor does a rewind."""

from tirada_domain.board.board import Board
from tirada_domain.board.squares import Square
from tirada_domain.board.walls import Edge
from tirada_domain.phrases import Label
from tirada_domain.records import Record
from tirada_domain.state.seats import ONLOOKER
from tirada_domain.state.world import Character, World

_NO_BOARD = Board(0, 0)


class LastHidden(Record, omit_defaults=True):
    characters: dict[str, str] = {}
    """Their names, by id."""
    encounters: dict[str, Label] = {}
    fog: dict[str, frozenset[Square]] = {}
    """By encounter: the squares that went with a board, or with a part of one."""
    doors: dict[str, frozenset[Edge]] = {}
    """By encounter: where secret doors were, until a door is there again."""
    pictures: dict[str, Board] = {}
    """By encounter: the last picture to go while it was under fog, with that fog."""

    def after(self, old: World, new: World) -> "LastHidden":
        """The very same record, unless something hidden has gone or has come back."""
        noted = self
        if old.characters.keys() != new.characters.keys():
            noted = noted.but(characters=self._characters(old, new))
        if old.encounters is not new.encounters:
            noted = noted.but(encounters=self._encounters(old, new), fog=self._fog(old, new))
            noted = noted.but(doors=self._doors(old, new), pictures=self._pictures(old, new))
        return self if noted == self else noted

    def _characters(self, old: World, new: World) -> dict[str, str]:
        gone = (each for each in old.characters.values() if each.id not in new.characters)
        known = self.characters | {each.id: each.name for each in gone if is_secret(old, each)}
        return {key: name for key, name in known.items() if key not in new.characters}

    def _encounters(self, old: World, new: World) -> dict[str, Label]:
        unseen = (each for each in old.encounters.values() if not each.is_known_to(ONLOOKER))
        known = self.encounters | {each.id: each.name for each in unseen}
        return {key: name for key, name in known.items() if key not in new.encounters}

    def _fog(self, old: World, new: World) -> dict[str, frozenset[Square]]:
        fog = self.fog
        for encounter in old.encounters.values():
            before, later = encounter.board, new.encounters.get(encounter.id)
            after = later.board if later else None
            if before and before.fog and not (after and after.fog is before.fog):
                lost = _lost(fog.get(encounter.id, frozenset()), before, after)
                fog = {key: each for key, each in (fog | {encounter.id: lost}).items() if each}
        return fog

    def _doors(self, old: World, new: World) -> dict[str, frozenset[Edge]]:
        doors = self.doors
        for key in (*old.encounters, *doors):
            before, after = (_board(each, key) for each in (old, new))
            if before.doors is not after.doors:
                secret = doors.get(key, frozenset()) | before.secret_edges()
                lost = frozenset(edge for edge in secret if not after.door_at(edge))
                doors = {name: each for name, each in (doors | {key: lost}).items() if each}
        return doors

    def _pictures(self, old: World, new: World) -> dict[str, Board]:
        pictures = self.pictures
        for key in old.encounters:
            was = _board(old, key)
            if was.background and was.fog and _board(new, key).background != was.background:
                kept = Board(was.width, was.height, fog=was.fog, background=was.background)
                pictures = pictures | {key: kept}
        return pictures


def _board(world: World, encounter_id: str) -> Board:
    encounter = world.encounters.get(encounter_id)
    return (encounter and encounter.board) or _NO_BOARD


def is_secret(world: World, character: Character) -> bool:
    """A PC's past is no secret just because they have gone into a private scene. An NPC's is."""
    if character.shelved:  # no line names them, and the copies that share their name are no secret
        return False
    return world.conceals(character) or not (
        character.pc or world.members(character.encounter).public
    )


def _lost(earlier: frozenset[Square], before: Board, after: Board | None) -> frozenset[Square]:
    if after is None:
        return earlier | before.fog if earlier else before.fog
    if not earlier and before.width <= after.width and before.height <= after.height:
        return earlier
    cleared = before.fog - after.fog
    lifted = frozenset(filter(after.holds, cleared))
    return (earlier | cleared) - lifted
