"""Free rolls, the revealing of hidden ones, and whether real dice are allowed."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tirada_domain.dice.notation import parse
from tirada_domain.dice.roll import Roll
from tirada_domain.dice.scoring import PLAIN, Scoring
from tirada_domain.log.events import Event, LedgerEvent, Told
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.hindsight import Hindsight
from tirada_domain.play.play import Play
from tirada_domain.play.rolls import Rolled, seed_among
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Scene
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import EVERYONE, GM_ALONE, Audience
from tirada_domain.ui.fields import Choice, DiceCode, Field, Option, Text, Toggle
from tirada_domain.ui.terms import Term
from tirada_domain.ui.widgets import Note, Preview

_ROLL_ID = re.compile(r"[rh]([1-9][0-9]{0,15})\.[0-9]+")

ROLL = Text("roll", phrase("field.roll"), longest=32)


class Visibility(Term, words="visibility"):
    PUBLIC = "public"
    GM = "gm"
    """The roller and the GM."""
    BLIND = "blind"
    """The GM alone."""

    def audience(self, roller: str | None) -> Audience:
        if self is Visibility.PUBLIC:
            return EVERYONE
        return Audience.of(roller) if self is Visibility.GM else GM_ALONE


class RolledUnseen(Event, tag="rolled_unseen/1"):
    name: str

    def narrate(self) -> Phrase:
        return phrase("roll.unseen", name=self.name)


class Revealed(LedgerEvent, tag="revealed/1"):
    rolled: Rolled
    seed: bytes | None
    """With the nonce and the commitment already in the log, it proves a sealed roll's faces."""
    seq: int

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.with_sequel(self.rolled.roll.id, self.seq)

    def narrate(self) -> Phrase:
        return phrase("roll.revealed", what=self.rolled.label)

    def roll_shown(self) -> Roll:
        return self.rolled.roll


class RollDice(TableDirective, tag="roll"):
    formula: str
    rules: str | None
    visibility: Visibility

    gm_only = False
    has_thread = True
    runs_again = False
    takes_exact_faces = True

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return _roll_form(scene.backdrop.rulebook)

    def objection(self, scene: Scene) -> None:
        self._scoring(scene).check(parse(self.formula))

    def run(self, play: Play) -> None:
        formula, name = parse(self.formula), play.sender_name
        if formula.comment:
            label = phrase("roll.free_for", name=name, comment=formula.comment)
        else:
            label = phrase("roll.free", name=name)
        audience = self.visibility.audience(play.sender.seat)
        if not audience.public:
            play.announce(RolledUnseen(name))
        play.roll(formula.canonical, label, scoring=self._scoring(play), audience=audience)

    def _scoring(self, scene: Scene) -> Scoring:
        return (self.rules and scene.backdrop.rulebook.rulesets[self.rules].scoring) or PLAIN


@lru_cache(maxsize=8)
def _roll_form(rulebook: Rulebook) -> tuple[Field, ...]:
    rulesets = sorted(rulebook.rulesets.values(), key=lambda ruleset: ruleset.id)
    rules = tuple(Option(each.id, each.label) for each in rulesets if each.scoring)
    return (
        DiceCode("formula", phrase("field.formula")),
        Choice("rules", phrase("field.ruleset"), rules, optional=True),
        Choice("visibility", phrase("field.visibility"), Visibility.options()),
    )


class Reveal(TableDirective, tag="reveal"):
    """One seed made all of an entry's hidden rolls, so showing one shows them all."""

    roll: str

    listed = False

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [ROLL]

    def objection(self, scene: Scene) -> None:
        self._disclosures(scene)

    def preview(self, scene: Scene) -> Preview:
        labels = [each.rolled.label for each, _ in self._disclosures(scene)]
        return Preview((Note(phrase("roll.reveals", count=len(labels), rolls=labels), "warning"),))

    def run(self, play: Play) -> None:
        for revealed, thread in self._disclosures(play):
            play.turn_to(thread)
            play.emit(revealed, EVERYONE)

    def _disclosures(self, scene: Scene) -> list[tuple[Revealed, str]]:
        """Each with its thread: a roll of a private scene is shown to that scene alone."""
        find_roll(scene, self.roll)
        if _shown_to(scene, self.roll):
            raise Refusal(phrase("roll.already_revealed"))
        entry, seq = scene.backdrop.past.entry(seq_of(self.roll)), scene.backdrop.seq + 1
        events = [event for event, _ in entry.events]
        disclosures = [
            (
                Revealed(event, seed_among(events, event.roll.origin), seq),
                entry.placement(at).thread,
            )
            for at, event in enumerate(events)
            if isinstance(event, Rolled) and entry.is_secret(at)
        ]
        if all(each.rolled.roll.id != self.roll for each, _ in disclosures):
            raise Refusal(phrase("roll.not_hidden"))
        return disclosures


class PhysicalDiceAllowed(LedgerEvent, tag="physical_dice_allowed/1"):
    allowed: bool
    gm: str
    line_kind = "gm"

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(physical_dice=self.allowed)

    def narrate(self) -> Phrase:
        return phrase("physical.allowed" if self.allowed else "physical.stopped", name=self.gm)


class AllowPhysicalDice(TableDirective, tag="allow_physical_dice"):
    allowed: bool

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        label, hint = phrase("field.physical_dice"), phrase("field.physical_dice.hint")
        return [Toggle("allowed", label, not scene.ledger.physical_dice, hint=hint)]

    def run(self, play: Play) -> None:
        play.emit(PhysicalDiceAllowed(self.allowed, play.sender_name), EVERYONE)


def seq_of(roll_id: str) -> int:
    """The entry that a roll's id points to, or 0."""
    match = _ROLL_ID.fullmatch(roll_id)
    return int(match[1]) if match else 0


def find_roll(scene: Scene, roll_id: str) -> tuple[Rolled, Audience]:
    """A roll, and who may see it by now. One that the viewer may not see is no roll at all."""
    seq = seq_of(roll_id)
    for event, audience in _told(scene, seq) if 0 < seq <= scene.backdrop.seq else ():
        if isinstance(event, Rolled) and event.roll.id == roll_id:
            if not audience.public and (shown_to := _shown_to(scene, roll_id)):
                audience |= shown_to
            if audience.includes(scene.viewer):
                return event, audience
    raise Refusal(phrase("roll.unknown"), Code.BAD_REQUEST, "roll")


def _shown_to(scene: Scene, roll_id: str) -> Audience | None:
    """Those to whom a hidden roll has been revealed."""
    audiences = (
        audience
        for seq in scene.ledger.sequels.get(roll_id, ())
        for event, audience in _told(scene, seq)
        if isinstance(event, Revealed) and event.rolled.roll.id == roll_id
    )
    return next(audiences, None)


def _told(scene: Scene, seq: int) -> Sequence[Told]:
    return Hindsight(scene).entry(scene.backdrop.past.entry(seq)).events
