"""Going back. A rewind is one more entry, so nothing is ever erased, and redo is another rewind."""

from collections.abc import Sequence

from tirada_domain.forms.fields import Field, Number, Text
from tirada_domain.log.events import LedgerEvent
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.table.ledger import Ledger, Rewind
from tirada_domain.table.seats import EVERYONE
from tirada_domain.table.timeline import Spans, difference, live_spans


class Rewound(LedgerEvent, tag="rewound/1"):
    """The world is now as it was after entry `rewind.to`."""

    rewind: Rewind
    name: str
    reason: str
    voided: Spans
    restored: Spans

    line_kind = "gm"

    def rewinds_to(self) -> int:
        return self.rewind.to

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(rewinds=(*ledger.rewinds, self.rewind))

    def narrate(self) -> Phrase:
        return phrase(
            "rewind.done_because" if self.reason else "rewind.done",
            name=self.name,
            reason=self.reason,
            to=self.rewind.to,
            voided=self.voided,
            restored=self.restored,
        )


def rewind(play: Play, to: int, reason: str) -> None:
    before = live_spans(play.ledger.rewinds, play.backdrop.seq)
    after = live_spans(play.ledger.rewinds, to)
    voided, restored = difference(before, after), difference(after, before)
    jump = Rewind(play.seq, to, play.time)
    play.emit(Rewound(jump, play.sender_name, reason, voided, restored), EVERYONE)


class GoBack(TableDirective, tag="rewind"):
    to: int
    reason: str

    listed = False

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [
            Number("to", phrase("field.rewind_to"), 1, scene.backdrop.seq),
            Text("reason", phrase("field.reason"), longest=500, optional=True),
        ]

    def run(self, play: Play) -> None:
        rewind(play, self.to, self.reason)
