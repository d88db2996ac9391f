"""Making characters, changing them and removing them."""

from collections.abc import Sequence
from typing import ClassVar, Self

from tirada_domain.actions.characters.control import give_control
from tirada_domain.actions.characters.hiding import has_own_cover, keeping_hidden
from tirada_domain.actions.characters.naming import new_names, numbered
from tirada_domain.actions.characters.placing import (
    Management,
    check_room,
    find_room,
    note,
    put_ashore,
)
from tirada_domain.actions.characters.profiles import Described
from tirada_domain.board.board import Token
from tirada_domain.board.squares import Facing, Square
from tirada_domain.log.events import Event
from tirada_domain.phrases import Code, Phrase, Refusal, Who, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.effect_events import CountersSet
from tirada_domain.play.offers import is_in_use
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import Record, Stored, convert, missing_hook
from tirada_domain.state.sheets import Sheet
from tirada_domain.state.world import Character, Profile, Side, World
from tirada_domain.ui.fields import NAME, Choice, Field, Group, Number, Option, Toggle, Values, When

MOST_CHARACTERS = 1000
MOST_FOR_A_PLAYER = 30
"""That they add themselves. The GM may hand them more."""

SIDE = Choice("side", phrase("field.side"), Side.options())
PC = Toggle("pc", phrase("field.pc"))
COUNT = Number("count", phrase("field.count"), 1, 30, default=1)
_IN_PLAY = When("shelved", (False, None))


class CharacterAdded(Event, tag="character_added/1"):
    id: str
    name: str
    ruleset: str
    sheet: Stored[Sheet]
    side: Side
    pc: bool
    encounter: str | None
    token: Token | None
    aboard: str | None
    hidden: bool
    shown: bool

    def evolve(self, world: World) -> World:
        character = Character(**{name: getattr(self, name) for name in self.__struct_fields__})
        return world.but(characters={**world.characters, self.id: character})


class CharacterEdited(Event, tag="character_edited/1"):
    who: Who
    sheet: Stored[Sheet]
    side: Side
    pc: bool

    def evolve(self, world: World) -> World:
        return world.with_character(
            self.who.id, name=self.who.name, sheet=self.sheet, side=self.side, pc=self.pc
        )

    def renames(self) -> str:
        return self.who.id


class CharacterRemoved(Event, tag="character_removed/1"):
    who: Who

    def evolve(self, world: World) -> World:
        return world.without_character(self.who.id)


class Shelved(Event, tag="shelved/1"):
    who: Who
    line_kind = "gm"

    def evolve(self, world: World) -> World:
        return world.with_character(self.who.id, shelved=True, hidden=True)

    def narrate(self) -> Phrase:
        return phrase("shelf.added", who=self.who)


def enrol(
    play: Play,
    name: str,
    sheet: Sheet,
    side: Side,
    *,
    pc: bool = False,
    at: Square | None = None,
    facing: Facing = Facing.NORTH,
    aboard: Character | None = None,
    hidden: bool = False,
) -> Character:
    """Adds a character to the scene. Without a square or a vessel, room is found for them."""
    added = CharacterAdded(
        id=play.new_id("c"),
        name=name,
        ruleset=play.focus.ruleset,
        sheet=sheet,
        side=side,
        pc=pc,
        encounter=play.focus.encounter,
        token=Token(at, facing, sheet.squares_across()) if at else None,
        aboard=aboard.id if aboard else None,
        hidden=hidden,
        shown=pc,
    )
    play.emit(added)
    if at is None:
        find_room(play, added.id)
    return play.character(added.id)


def enrol_copy(play: Play, model: Character, name: str, *, hidden: bool) -> Character:
    copy = enrol(play, name, model.sheet, model.side, pc=model.pc, hidden=hidden)
    if model.added_counters:
        play.emit(CountersSet(copy.who, model.added_counters))
    if model.profile != Profile():
        play.emit(Described(copy.who, model.profile))
    return play.character(copy.id)


def check_capacity(world: World, encounter: str | None, newcomers: int) -> None:
    check_room(world, encounter, newcomers)
    if len(world.characters) + newcomers > MOST_CHARACTERS:
        raise Refusal(phrase("character.too_many", count=MOST_CHARACTERS), Code.TOO_LARGE)


def check_quota(scene: Scene, newcomers: int) -> None:
    """Those that a player has added count for as long as they exist, even once handed over."""
    if scene.viewer.is_gm:
        return
    added = scene.world.characters.keys() & scene.ledger.added_by.get(scene.viewer.seat or "", ())
    if len(added.union(scene.ids_played())) + newcomers > MOST_FOR_A_PLAYER:
        raise Refusal(phrase("character.quota", count=MOST_FOR_A_PLAYER), Code.TOO_LARGE)


def joining_fields(scene: Scene) -> list[Field]:
    """Where a newcomer goes, and as what. A player may join only a calm encounter that they see."""
    is_gm = scene.viewer.is_gm
    encounters = tuple(
        Option(each.id, each.name)
        for each in scene.world.encounters.values()
        if each.ruleset == scene.focus.ruleset
        and (is_gm or (each.is_known_to(scene.viewer) and not each.fight))
    )
    where = Choice("encounter", phrase("field.encounter"), encounters, optional=True)
    if not is_gm:
        return [where] if encounters else []
    return [
        PC,
        SIDE.but(default=Side.HEROES.value, when=When("pc", (True,))),
        SIDE.but(default=Side.FOES.value, when=When("pc", (False,))),
        Toggle("shelved", phrase("field.shelved"), when=When("pc", (False,))),
        where.but(default=encounters[-1].value if encounters else None, when=_IN_PLAY),
        Toggle("hidden", phrase("field.hidden"), when=_IN_PLAY),
    ]


def sheet_form(scene: Scene, kind: type[Sheet]) -> Group:
    fields = kind.fields(scene.options(scene.ruleset.options))
    return Group("sheet", phrase("field.sheet"), tuple(fields))


def with_sheet(values: Values, kind: type[Sheet]) -> Values:
    try:
        return {**values, "sheet": kind.from_form(convert(values["sheet"], dict[str, object]))}
    except Refusal as refusal:
        raise refusal.within("sheet") from None


class AddCharacter(TableDirective):
    """A player's new character is a PC of their own."""

    name: str
    sheet: Stored[Sheet]
    side: Side = Side.HEROES
    pc: bool = True
    count: int = 1
    encounter: str | None = None
    hidden: bool = False
    shelved: bool = False

    gm_only = False
    sheet_kind: ClassVar[type[Sheet]]

    @classmethod
    def label(cls) -> Phrase:
        return phrase("action.add_character", kind=phrase(f"sheet.{cls.sheet_kind.kind()}"))

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return is_in_use(scene)

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        count = [COUNT.but(when=_IN_PLAY)] if scene.viewer.is_gm else []
        return [NAME, *joining_fields(scene), *count, sheet_form(scene, cls.sheet_kind)]

    @classmethod
    def from_form(cls, values: Values, scene: Scene) -> Self:
        return convert(with_sheet(values, cls.sheet_kind), cls)

    def objection(self, scene: Scene) -> Phrase | None:
        check_capacity(scene.world, self.encounter, self.count)
        check_quota(scene, self.count)
        return self.sheet.objection(self.pc, scene.options(scene.ruleset.options))

    def run(self, play: Play) -> None:
        play.focus = Focus(play.focus.ruleset, self.encounter)
        if self.shelved:
            play.emit(Shelved(enrol(play, self.name, self.sheet, self.side, hidden=True).who))
            return
        for name in new_names(play, self.name, self.count):
            self.enrol_as(play, name)

    def enrol_as(self, play: Play, name: str) -> None:
        character = enrol(play, name, self.sheet, self.side, pc=self.pc, hidden=self.hidden)
        if not play.sender.is_gm:
            give_control(play, character, play.sender.seat)
        note(play, character, "character.added")


class Recipe(Record):
    """The few choices that a whole sheet follows from, such as a class and a level."""

    def sheet(self) -> Sheet:
        """May raise a `Refusal` whose `field` is one of its own."""
        raise missing_hook(type(self), "sheet")


class MakeCharacter(AddCharacter):
    """Adds a character whose sheet is made by a recipe. It is a PC, unless the GM says not."""

    recipe: ClassVar[type[Recipe]]

    @classmethod
    def recipe_fields(cls, scene: Scene) -> Sequence[Field]:
        raise missing_hook(cls, "recipe_fields")

    @classmethod
    def label(cls) -> Phrase:
        return phrase(f"action.{cls.kind()}")

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        joining = (PC.but(default=True) if each is PC else each for each in joining_fields(scene))
        recipe = Group("sheet", phrase("field.sheet"), tuple(cls.recipe_fields(scene)))
        return [NAME, *joining, recipe]

    @classmethod
    def from_form(cls, values: Values, scene: Scene) -> Self:
        try:
            sheet = convert(values["sheet"], cls.recipe).sheet()
        except Refusal as refusal:
            raise refusal.within("sheet") from None
        return convert({**values, "sheet": sheet}, cls)


class CopyCharacter(Management, tag="copy_character"):
    count: int

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return [COUNT]

    def objection(self, scene: Scene) -> None:
        check_capacity(scene.world, scene.focus.encounter, self.count)

    def run(self, play: Play) -> None:
        model = play.character(self.actor)
        hidden = has_own_cover(play.world, model)
        for name in numbered(play, model.name, self.count):
            note(play, enrol_copy(play, model, name, hidden=hidden), "character.added")


class RemoveCharacter(Management, tag="remove_character"):
    on_shelf = True

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        note(play, actor, "character.removed")
        crew = play.world.crew(actor.id)
        with keeping_hidden(play, crew):
            for passenger in crew:
                put_ashore(play, passenger)
        play.emit(CharacterRemoved(actor.who))
