"""Going back. A rewind is one more entry, so nothing is ever erased, and redo is another rewind."""

from collections.abc import Container, Sequence
from typing import Literal

from tirada_domain.actions.history.disputes import REASON, follow_rewind
from tirada_domain.actions.history.forecast import forecast_with_landing, why_not
from tirada_domain.actions.history.reach import Reach, whole_table, within
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import LedgerEvent, WorldAt
from tirada_domain.log.timeline import Spans, covers, live_spans
from tirada_domain.log.traces import ScopesRestored
from tirada_domain.log.unfinished import move_continued
from tirada_domain.phrases import Code, Label, Phrase, Refusal, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.records import Record
from tirada_domain.state.ledger import Ledger, Partial, Rewind
from tirada_domain.state.seats import EVERYONE, GM_ALONE, ONLOOKER, Audience
from tirada_domain.state.world import World
from tirada_domain.ui.fields import Field, Number, Text
from tirada_domain.ui.widgets import Preview

Cause = Literal[
    "done", "taken_back", "overridden", "brought_back", "undone", "override_undone", "undo_undone"
]

_UNDOING: dict[Cause, Cause] = {
    "overridden": "override_undone",
    "undone": "undo_undone",
    "override_undone": "undo_undone",
}

_MOST_BETWEEN = 20
"""Of the server's entries between two of a move's, such as an epoch and a call."""


class Jump(Record, array_like=True):
    seq: int
    to: int
    time: int


class Rewound(LedgerEvent, tag="rewound/1"):
    """The world is now as it was after entry `rewind.to`."""

    rewind: Jump
    name: str
    reason: str
    voided: Spans
    restored: Spans
    cause: Cause = "done"

    line_kind = "gm"

    @property
    def on_the_timeline(self) -> Rewind:
        return Rewind(self.rewind.seq, self.rewind.to, self.rewind.time)

    def is_sound_in(self, entry: Entry) -> bool:
        """Whether all that it names came before it, which a file may get wrong."""
        spans = ((self.rewind.to, self.rewind.to), *self.voided, *self.restored)
        seq = entry.header.seq
        return self.rewind.seq == seq and all(0 < first <= last < seq for first, last in spans)

    def rewinds_to(self) -> int:
        return self.rewind.to

    def go_back(self, world: World, world_at: WorldAt) -> World:
        return world_at(self.rewind.to)

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(rewinds=(*ledger.rewinds, self.on_the_timeline))

    def without_character(self) -> "Rewound":
        return self.but(reason="")

    def narrate(self) -> Phrase:
        return self._telling(self.cause)

    def _telling(self, what: str, **more: object) -> Phrase:
        return phrase(
            f"rewind.{what}_because" if self.reason else f"rewind.{what}",
            name=self.name,
            reason=self.reason,
            to=self.rewind.to,
            voided=self.voided,
            restored=self.restored,
            **more,
        )


class PartlyRewound(Rewound, tag="partly_rewound/1"):
    """What everyone is told of a `ScopesRestored`: just the entries that it lists change sides."""

    encounter: Label | None = None
    """Its name, unless it is hidden."""

    @property
    def on_the_timeline(self) -> Rewind:
        return super().on_the_timeline.but(partial=Partial(self.voided, self.restored))

    def go_back(self, world: World, world_at: WorldAt) -> World:
        return world

    def without_character(self) -> "PartlyRewound":
        return self.but(encounter=None, reason="")

    def narrate(self) -> Phrase:
        if self.cause != "done":
            return super().narrate()
        return self._telling("alone", encounter=self.encounter or phrase("rewind.some_part"))


class ReasonGiven(LedgerEvent, tag="rewind_reason/1"):
    """Everyone is told of a rewind, but why it was made can be a private scene's business."""

    name: str
    reason: str

    line_kind = "gm"

    def narrate(self) -> Phrase:
        return phrase("rewind.reason", name=self.name, reason=self.reason)


def rewind_in(entry: Entry) -> Rewound | None:
    return next((event for event, _ in entry.events if isinstance(event, Rewound)), None)


def entry_before(entry: Entry) -> int:
    """The entry whose world this one's rolls were made in."""
    rewound = rewind_in(entry)
    return rewound.rewind.to if rewound else entry.header.seq - 1


def rewind(
    play: Play,
    reach: Reach,
    reason: str,
    cause: Cause,
    kept: Container[str] = (),
    concerned: Audience = EVERYONE,
) -> None:
    """Disputes follow the rolls that it voids or brings back, but for rolls that are `kept`."""
    if reach.crossing:
        raise Refusal(why_not(reach.crossing))
    follow_rewind(play, reach.voided, reach.restored, kept)
    jump = Jump(play.seq, reach.to, play.time)
    for scope in reach.scopes or ():
        concerned &= GM_ALONE if play.world.is_backstage(scope) else play.world.members(scope)
    public_reason = reason if concerned.public else ""
    told = jump, play.sender_name, public_reason, reach.voided, reach.restored, cause
    if reach.scopes is None:
        play.emit(Rewound(*told), EVERYONE)
    else:
        name = _public_name(play.world, reach.scopes)
        play.emit(ScopesRestored(tuple(sorted(reach.scopes)), reach.to, play.seq))
        play.emit(PartlyRewound(*told, name), EVERYONE)
    if reason != public_reason:
        play.emit(ReasonGiven(play.sender_name, reason), concerned)


def _public_name(world: World, scopes: Container[str]) -> Label | None:
    seen = (each for each in world.encounters.values() if each.id in scopes)
    return next((each.name for each in seen if each.is_known_to(ONLOOKER)), None)


def _cause(scene: Scene, reach: Reach) -> Cause:
    """Going back to just before a rewind is undoing it, however that was asked for."""
    following = reach.to + 1
    if covers(reach.voided, following) and (
        undone := rewind_in(scene.backdrop.past.entry(following))
    ):
        return _UNDOING.get(undone.cause, "undone")
    return "brought_back" if reach.restored and reach.scopes is None else "done"


def _between_moves(scene: Scene, to: int) -> int:
    """If that entry ended halfway through a move, the one before the move."""
    for seq in range(to + 1, min(to + 1 + _MOST_BETWEEN, scene.backdrop.seq) + 1):
        entry = scene.backdrop.past.entry(seq)
        if rewind_in(entry):
            break
        if since := move_continued(entry):
            return since - 1
        if entry.header.seat or not all(isinstance(it, LedgerEvent) for it, _ in entry.events):
            break
    return to


class GoingBack(TableDirective):
    listed = False

    def reach(self, scene: Scene) -> Reach:
        raise NotImplementedError


class _Rewinding(GoingBack):
    reason: str

    def preview(self, scene: Scene) -> Preview:
        return forecast_with_landing(scene, self.reach(scene))

    def run(self, play: Play) -> None:
        reach = self.reach(play)
        rewind(play, reach, self.reason, _cause(play, reach))


class GoBack(_Rewinding, tag="rewind"):
    to: int
    only: str = ""

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [
            Number("to", phrase("field.rewind_to"), 1, scene.backdrop.seq),
            REASON,
            Text("only", phrase("field.rewind_only"), longest=32, optional=True),
        ]

    def reach(self, scene: Scene) -> Reach:
        to = _between_moves(scene, self.to)
        if not self.only:
            return whole_table(scene, to)
        if self.only not in scene.world.encounters | scene.backdrop.past.world(to).encounters:
            raise Refusal(phrase("rewind.no_such_encounter"), Code.BAD_REQUEST, "only")
        return within(scene, to, frozenset([self.only]))


class Undo(_Rewinding, tag="undo"):
    """Takes back a rewind or an override, and reaches no further than that did."""

    seq: int

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [Number("seq", phrase("field.undo_seq"), 1, scene.backdrop.seq), REASON]

    def reach(self, scene: Scene) -> Reach:
        past, live = scene.backdrop.past, live_spans(scene.ledger.rewinds, scene.backdrop.seq)
        undone = rewind_in(past.entry(self.seq))
        if undone is None or not covers(live, self.seq):
            raise Refusal(phrase("undo.nothing"))
        if not isinstance(undone, PartlyRewound):
            return whole_table(scene, self.seq - 1)
        [traced] = past.traces(self.seq, self.seq)
        return within(scene, self.seq - 1, traced.scopes)
