"""Free rolls, in the open or hidden, and the revealing of hidden ones."""

import re
from collections.abc import Sequence
from enum import StrEnum

from tirada_domain.dice.notation import parse
from tirada_domain.dice.roll import Origin, Roll
from tirada_domain.dice.scoring import PLAIN, Scoring
from tirada_domain.forms.fields import Choice, DiceCode, Field, Option, Text
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.play import Play
from tirada_domain.play.rolls import Rolled, Unsealed
from tirada_domain.play.scene import Scene
from tirada_domain.table.seats import EVERYONE, GM_ALONE, Audience
from tirada_domain.views.widgets import Note, Preview

_ROLL_ID = re.compile(r"[rh]([1-9][0-9]*)\.[0-9]+")


class Visibility(StrEnum):
    PUBLIC = "public"
    GM = "gm"
    """The roller and the GM."""
    BLIND = "blind"
    """The GM alone."""


class RolledUnseen(Event, tag="rolled_unseen/1"):
    name: str

    def narrate(self) -> Phrase:
        return phrase("roll.unseen", name=self.name)


class Revealed(LedgerEvent, tag="revealed/1"):
    rolled: Rolled
    seed: bytes
    """With the nonce and the commitment already in the log, it proves the faces."""

    def narrate(self) -> Phrase:
        return phrase("roll.revealed", what=self.rolled.label)

    def roll_shown(self) -> Roll:
        return self.rolled.roll


class RollDice(TableDirective, tag="roll"):
    formula: str
    rules: str | None
    visibility: Visibility

    gm_only = False

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        rulesets = scene.backdrop.rulebook.rulesets.values()
        rules = tuple(Option(each.id, each.label) for each in rulesets if each.scoring)
        return [
            DiceCode("formula", phrase("field.formula")),
            Choice("rules", phrase("field.ruleset"), rules, optional=True),
            _VISIBILITY,
        ]

    def objection(self, scene: Scene) -> None:
        self._scoring(scene).check(parse(self.formula))

    def run(self, play: Play) -> None:
        formula, name = parse(self.formula), play.sender_name
        if formula.comment:
            label = phrase("roll.free_for", name=name, comment=formula.comment)
        else:
            label = phrase("roll.free", name=name)
        audience = {
            Visibility.PUBLIC: EVERYONE,
            Visibility.GM: Audience.of(play.sender.seat),
            Visibility.BLIND: GM_ALONE,
        }[self.visibility]
        if not audience.public:
            play.emit(RolledUnseen(name), EVERYONE)
        play.roll(formula.canonical, label, scoring=self._scoring(play), audience=audience)

    def _scoring(self, scene: Scene) -> Scoring:
        return (self.rules and scene.backdrop.rulebook.rulesets[self.rules].scoring) or PLAIN


_VISIBILITY = Choice(
    "visibility",
    phrase("field.visibility"),
    tuple(Option(each.value, phrase(f"visibility.{each}")) for each in Visibility),
)


class Reveal(TableDirective, tag="reveal"):
    """One seed made all of a command's hidden rolls, so showing one shows them all."""

    roll: str

    listed = False

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [Text("roll", phrase("field.roll"), longest=32)]

    def objection(self, scene: Scene) -> None:
        self._disclosures(scene)

    def preview(self, scene: Scene) -> Preview:
        labels = [each.rolled.label for each in self._disclosures(scene)]
        return Preview((Note(phrase("roll.reveals", count=len(labels), rolls=labels), "warning"),))

    def run(self, play: Play) -> None:
        for revealed in self._disclosures(play):
            play.emit(revealed, EVERYONE)

    def _disclosures(self, scene: Scene) -> list[Revealed]:
        events = [event for event, _ in scene.backdrop.past.entry(seq_of(self.roll, scene)).events]
        rolls = [event for event in events if isinstance(event, Rolled)]
        hidden = [rolled for rolled in rolls if rolled.roll.origin is Origin.SEALED]
        if not any(rolled.roll.id == self.roll for rolled in rolls):
            raise _no_such_roll()
        if not any(rolled.roll.id == self.roll for rolled in hidden):
            raise Refusal(phrase("roll.not_hidden"))
        seed = next(event.seed for event in events if isinstance(event, Unsealed))
        return [Revealed(rolled, seed) for rolled in hidden]


def seq_of(roll_id: str, scene: Scene) -> int:
    """The entry that a roll's id points to."""
    match = _ROLL_ID.fullmatch(roll_id)
    if match is None or int(match[1]) > scene.backdrop.seq:
        raise _no_such_roll()
    return int(match[1])


def _no_such_roll() -> Refusal:
    return Refusal(phrase("roll.unknown"), Code.BAD_REQUEST, "roll")
