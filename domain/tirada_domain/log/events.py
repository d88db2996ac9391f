"""Events: past-tense facts that record outcomes, so that a rule fix never changes history."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec.structs import astuple

from tirada_domain.dice.roll import Roll
from tirada_domain.phrases import Phrase, Who
from tirada_domain.records import Tagged, missing_hook
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.pictures import Uses
from tirada_domain.state.seats import Audience
from tirada_domain.state.sheets import Fight, Sheet, Stance
from tirada_domain.state.world import World

LineKind = Literal["play", "chat", "table", "gm", "encounter", "round", "turn"]
"""The last three mark the timeline; `gm` is a step that the GM took over the rules."""

WorldAt = Callable[[int], World]
"""Gives the world as it was after an entry."""


class Event(Tagged):
    rule: ClassVar[str] = ""
    """The id of the rule that its line cites."""
    line_kind: ClassVar[LineKind] = "play"
    reveals: ClassVar[bool] = False
    """It gives away something hidden, so a player can't take back the move that led to it."""

    def evolve(self, world: World) -> World:
        return world

    def narrate(self) -> Phrase | None:
        """Its line in the log, made from its own fields alone."""
        return None

    def roll_shown(self) -> Roll | None:
        return None

    def rule_cited(self) -> str:
        return self.rule

    def rewinds_to(self) -> int | None:
        return None

    def go_back(self, world: World, world_at: WorldAt) -> World:
        """The world that it evolves, which for a rewind comes from the past."""
        return world

    def outlasts_rewinds(self) -> bool:
        """Whether its line is still true once its entry is void."""
        return False

    def corrects(self) -> int | None:
        """The entry of the post whose text it replaces."""
        return None

    def renames(self) -> str | None:
        """The id of the character or the encounter whose name it sets."""
        return None

    def pictures(self, audience: Audience) -> Uses:
        """Those that it puts to use, given its own audience."""
        return ()

    def without_character(self) -> "Event | None":
        """What is left for someone who mustn't learn of the character in it. Usually nothing."""
        return None

    def named(self) -> list[Who]:
        """The characters in its fields, whom it would give away if they were hidden."""
        named, nested = [], []
        for value in astuple(self):
            if type(value) is Who:
                named.append(value)
            elif isinstance(value, tuple):
                nested += [item for item in value if isinstance(item, Who)]
        return named + nested


class LedgerEvent(Event):
    """A fact that no rewind takes back."""

    line_kind: ClassVar[LineKind] = "table"

    def record(self, ledger: Ledger) -> Ledger:
        return ledger

    def outlasts_rewinds(self) -> bool:
        return True


class SheetEvent(Event):
    who: Who

    def change(self, sheet: Any) -> Sheet:
        raise missing_hook(type(self), "change")

    def evolve(self, world: World) -> World:
        sheet = world.characters[self.who.id].sheet
        return world.with_character(self.who.id, sheet=self.change(sheet))


class StanceEvent(Event):
    who: Who
    blank: ClassVar[Stance]
    """The stance of someone who has done nothing yet."""

    def change(self, stance: Any) -> Stance:
        raise missing_hook(type(self), "change")

    def evolve(self, world: World) -> World:
        stance = world.characters[self.who.id].stance or self.blank
        return world.with_character(self.who.id, stance=self.change(stance))


class FightEvent(Event):
    encounter: str

    def change(self, fight: Any) -> Fight:
        raise missing_hook(type(self), "change")

    def evolve(self, world: World) -> World:
        fight = world.encounters[self.encounter].fight
        return world.with_encounter(self.encounter, fight=self.change(fight))


class Told(NamedTuple):
    """An event, and the audience that it was given when it was written."""

    event: Event
    audience: Audience
