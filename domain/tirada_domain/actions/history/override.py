"""The GM's total in place of a roll's: a rewind of what it touched, and its command again."""

from collections import deque
from collections.abc import Container, Sequence

import msgspec

from tirada_domain.actions.history.disputes import REASON, DisputeCarried, Settled, Verdict
from tirada_domain.actions.history.forecast import forecast
from tirada_domain.actions.history.reach import Reach, traces_reached, whole_table, within
from tirada_domain.actions.history.requeueing import requeue
from tirada_domain.actions.history.rewind import GoingBack, entry_before, rewind
from tirada_domain.actions.table.rolling import ROLL, RolledUnseen, find_roll, seq_of
from tirada_domain.dice.cup import Drawn
from tirada_domain.dice.formula import Formula
from tirada_domain.dice.roll import Origin, Roll
from tirada_domain.dice.scoring import Scoring, score_faces
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import LedgerEvent
from tirada_domain.log.timeline import difference
from tirada_domain.log.traces import MOST_TRACED
from tirada_domain.phrases import Refusal, phrase
from tirada_domain.play.auto_advance import carrying_on
from tirada_domain.play.commands import Commanded, Performed, carry_out
from tirada_domain.play.offers import find
from tirada_domain.play.physical import FacesUnused
from tirada_domain.play.play import Play
from tirada_domain.play.rolls import Rolled, Unsealed
from tirada_domain.play.runner import begin
from tirada_domain.play.scene import Scene
from tirada_domain.play.steps import Step
from tirada_domain.play.timekeeping import LapsesCounted
from tirada_domain.records import Record, Stored, convert
from tirada_domain.stages import finish
from tirada_domain.state.seats import ALL_SEEING
from tirada_domain.ui.fields import Field, Number, Toggle
from tirada_domain.ui.widgets import Note, Preview

LARGEST_TOTAL = 10**9

_WITHOUT_CONSEQUENCE = (Rolled, RolledUnseen, Unsealed, FacesUnused, LedgerEvent)


class Override(GoingBack, tag="override"):
    """The command's earlier rolls are kept, and its later ones are fresh."""

    roll: str
    total: int
    keep_outcome: bool
    reason: str
    whole_table: bool = False

    runs_again = False

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [
            ROLL,
            Number("total", phrase("field.total"), -LARGEST_TOTAL, LARGEST_TOTAL),
            Toggle("keep_outcome", phrase("field.keep_outcome")),
            REASON,
            Toggle("whole_table", phrase("field.whole_table")),
        ]

    def objection(self, scene: Scene) -> None:
        entry = self._entry(scene)
        is_free = all(isinstance(event, _WITHOUT_CONSEQUENCE) for event, _ in entry.events)
        if _cause(entry) is None and not is_free:
            raise _cannot_repeat()

    def reach(self, scene: Scene) -> Reach:
        entry = self._entry(scene)
        seq, to, encounters = entry.header.seq, entry_before(entry), scene.world.encounters.keys()
        if self.whole_table:
            return whole_table(scene, to)
        [traced] = scene.backdrop.past.traces(seq, seq)
        reach = within(scene, to, traced.scopes)
        if reach.crossing and traced.scopes >= encounters:  # there is no other to spare
            return whole_table(scene, to)
        if len(traced.scopes & encounters) > 1:
            return reach._replace(crossing=traced)
        return reach

    def preview(self, scene: Scene) -> Preview:
        rolled, _ = find_roll(scene, self.roll)
        reach = self.reach(scene)
        is_alone = reach.scopes is not None and _cause(self._entry(scene)) is None
        key = "override.summary_free" if is_alone else "override.summary"
        summary = phrase(key, what=rolled.label, was=rolled.roll.total, total=self.total)
        undone = () if is_alone and not reach.crossing else forecast(scene, reach)
        return Preview((Note(summary, "warning"), *undone))

    def run(self, play: Play) -> None:
        entry, reach, gm = self._entry(play), self.reach(play), play.sender_name
        rolled, audience = find_roll(play, self.roll)
        rolls = [event for event, _ in entry.events if isinstance(event, Rolled)]
        place = rolls.index(rolled)
        rolls[place] = rolled.but(roll=self._ruled(rolled.roll))
        cause = _cause(entry)
        kept = rolls[: place + 1] if cause else rolls
        since = _played_since(play, entry, reach)
        kept_ids = {each.roll.id for each in kept}
        play.public_rolls = {each for each in kept_ids if find_roll(play, each)[1].public}

        verdict = Settled(self.roll, rolled.label, gm, Verdict.OVERRIDDEN, "", play.seq, self.total)
        play.emit(verdict, audience)
        rewind(play, reach, self.reason, "overridden", kept_ids, audience)

        if cause:
            play.cup.stand_in = _Repeat(play, kept, play.world.characters)
            _run_again(play, cause)
            finish(carrying_on(play, reach.scopes))
        else:
            play.cup.stand_in = _Repeat(play, kept)
            _roll_again(play, entry)
        requeue(play, entry, since)

    def _entry(self, scene: Scene) -> Entry:
        find_roll(scene, self.roll)
        return scene.backdrop.past.entry(seq_of(self.roll))

    def _ruled(self, roll: Roll) -> Roll:
        outcome = roll.outcome if self.keep_outcome else None
        return roll.but(origin=Origin.OVERRIDDEN, exact_total=self.total, outcome=outcome)


def _played_since(scene: Scene, entry: Entry, reach: Reach) -> list[Entry]:
    """The later entries that an override voids, as far back as a queued turn is looked for."""
    first = max(entry.header.seq, scene.backdrop.seq - MOST_TRACED) + 1
    later = reach._replace(voided=difference(reach.voided, ((1, first - 1),)), restored=())
    return [each.entry for each in traces_reached(scene, later)]


class _Repeat:
    """Gives a command the rolls that it made before, as long as it asks for the same ones."""

    def __init__(self, play: Play, rolls: Sequence[Rolled], cast: Container[str] = ()) -> None:
        self._play = play
        self._rolls = deque(rolls)
        self._cast = cast
        """Those who must make their own rolls again. Anyone whom the command adds gets a new id."""
        play.may_pause = False  # an entry of an earlier release may have gone on for longer

    def throw(self, formula: Formula, scoring: Scoring, by: str | None) -> Drawn | None:
        if not self._rolls:
            return None
        rolled = self._rolls.popleft()
        self._play.may_pause = not self._rolls
        roll, who = rolled.roll, rolled.who
        if who and who.id in self._cast and who.id != by:
            raise _cannot_repeat()
        # The stored total stands, so an earlier version of the same scoring will do.
        is_same_scoring = roll.scoring.partition("/")[0] == scoring.tag.partition("/")[0]
        if roll.formula != formula.shown or not is_same_scoring:
            raise _cannot_repeat()
        score = score_faces(scoring, formula, roll.faces)
        ruled = score.but(total=roll.total, outcome=roll.outcome)
        return Drawn(ruled, roll.origin.carried_over, roll.id)

    def finish(self) -> None:
        if self._rolls:
            raise _cannot_repeat()
        play = self._play
        for roll in [event.roll for event, _ in play.events if isinstance(event, Rolled)]:
            if dispute := play.ledger.disputes.get(roll.replaces or ""):
                carried = DisputeCarried(dispute.roll, dispute.but(roll=roll.id), play.seq)
                play.emit_exactly(carried, dispute.audience)


class _StoredStep(Record):
    step: Stored[Step]


def _cause(entry: Entry) -> Commanded | Performed | None:
    causes = (event for event, _ in entry.events if isinstance(event, Commanded | Performed))
    return next(causes, None)


def _run_again(play: Play, cause: Commanded | Performed) -> None:
    gm = play.sender
    play.emit(cause)
    play.bulk = 0  # so that it pauses where it did, and its triggers roll in the same order
    if play.ledger.lapses:  # or a deadline that is met again could be the one that stops them all
        play.emit(LapsesCounted(0))
    try:
        if isinstance(cause, Commanded):
            _command_again(play, cause)
        else:
            play.sender = ALL_SEEING
            stored = convert({"step": msgspec.msgpack.decode(cause.step)}, _StoredStep)
            begin(play, play.focus, [stored.step])
    except (Refusal, msgspec.DecodeError):
        raise _cannot_repeat() from None
    play.sender, play.halfway_since = gm, None


def _command_again(play: Play, command: Commanded) -> None:
    """As its sender, unless they have left or could no longer send it: then as the GM."""
    senders = [play.sender]
    if command.seat in play.ledger.seats:
        senders.insert(0, play.ledger.viewer(command.seat))
    for sender in senders:
        try:
            offered = find(play.through(sender), command.action, command.actor, command.encounter)
            deed, waived = offered.take(command.args, waive=command.force)
        except Refusal:
            continue
        play.sender = sender
        return carry_out(play, offered, deed, waived)
    raise _cannot_repeat()


def _roll_again(play: Play, entry: Entry) -> None:
    """Free rolls lead to nothing, and a message that they were part of must not be said twice."""
    scorings = play.backdrop.rulebook.scorings
    for index, (event, audience) in enumerate(entry.events):
        if isinstance(event, Rolled):
            play.turn_to(entry.placement(index).thread)
            if event.roll.scoring not in scorings:
                raise _cannot_repeat()
            scoring = scorings[event.roll.scoring]
            play.roll(event.roll.formula, event.label, scoring=scoring, audience=audience)


def _cannot_repeat() -> Refusal:
    return Refusal(phrase("override.cannot_repeat"))
