"""The points that the GM is offered to rewind to, for the whole table and for each encounter."""

from tirada_domain.actions.encounters.fights import FightBegan
from tirada_domain.actions.history.forecast import moment_begun
from tirada_domain.actions.history.rewind import PartlyRewound, rewind_in
from tirada_domain.audit.landmarks import WayBack
from tirada_domain.log.traces import Trace
from tirada_domain.phrases import Label, Phrase
from tirada_domain.records import Record
from tirada_domain.state.world import World


class Way(Record):
    only: str | None
    """An encounter, or the whole table."""
    name: Label | None
    points: dict[str, int]


class Moment(Record):
    """The start of a round or a turn."""

    to: int
    encounter: str
    label: Phrase


class WaysBack:
    """Takes the traces of live entries, newest first."""

    def __init__(self, world: World) -> None:
        self.moments: list[Moment] = []
        self._encounters = world.encounters
        self._ways = {only: WayBack(only) for only in (*world.encounters, None)}
        self._undo: dict[str | None, int] = {}
        self._seqs: dict[str, list[int]] = {only: [] for only in world.encounters}
        self._fights = {each.id for each in world.encounters.values() if each.fight is not None}

    @property
    def has_every_fight(self) -> bool:
        """Whether it has been back to the beginning of each fight that is going on."""
        return not self._fights

    def add(self, traced: Trace) -> None:
        entry = traced.entry
        touched = sorted(traced.scopes & self._encounters.keys())
        for only in (*touched, None):
            self._ways[only].add(entry)
        if rewound := rewind_in(entry):
            for only in touched if isinstance(rewound, PartlyRewound) else [None]:
                self._undo.setdefault(only, entry.header.seq - 1)
        end = self._ways[None].end_of_move(entry)
        for only in touched:
            encounter = traced.touched.encounters.get(only)
            is_past = bool(self._seqs[only]) and self._seqs[only][0] > end
            if encounter and is_past and (label := moment_begun(entry, encounter)):
                self.moments.append(Moment(end, only, label))
            self._seqs[only].append(entry.header.seq)
        self._fights -= {it.encounter for it, _ in entry.events if isinstance(it, FightBegan)}

    def ways(self) -> list[Way]:
        alone = [Way(key, each.name, self._points(key)) for key, each in self._encounters.items()]
        return [*alone, Way(None, None, self._points(None))]

    def _points(self, only: str | None) -> dict[str, int]:
        """An encounter's fall on entries of its own, so that equal points have equal numbers."""
        own = self._seqs[only] if only else []
        points: dict[str, int] = {
            name: next((seq for seq in own if seq <= to), to)
            for name, to in self._ways[only].found.items()
        }
        if only in self._undo:
            points["undo"] = self._undo[only]
        return points
