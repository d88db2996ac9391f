"""All that can be checked of an entry from the commitments that stand before it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from tirada_domain.actions.history.rewind import PartlyRewound, Rewound, rewind_in
from tirada_domain.actions.table.rolling import PhysicalDiceAllowed, Revealed, seq_of
from tirada_domain.actions.table.seating import SeatRemoved, SeatTaken
from tirada_domain.actions.table.secrets import SecretShown
from tirada_domain.actions.table.settings import EpochBegan
from tirada_domain.audit.calls import Calls
from tirada_domain.audit.claims import Claims
from tirada_domain.audit.export import Fault
from tirada_domain.audit.findings import Count
from tirada_domain.audit.rolls import check_faces, check_total
from tirada_domain.dice.lanes import commitment_to, lane_name
from tirada_domain.dice.roll import Origin, Roll
from tirada_domain.dice.scoring import Scoring
from tirada_domain.log.entry import Entry, Header, Source
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.traces import ScopesRestored
from tirada_domain.play.rolls import Rolled, Unsealed
from tirada_domain.state.ledger import Rewind

NONCE_BYTES = 16

_LANES = (Origin.OPEN, Origin.SEALED)
_SHOWN = (Revealed, SecretShown)
"""These may be for one scene's members alone."""


class Auditor:
    """Takes a copy's entries in order. `whole` says that the copy is a GM's, and `seat` whose."""

    def __init__(
        self, scorings: Mapping[str, Scoring], *, whole: bool, seat: str | None = None
    ) -> None:
        self.counts: Counter[Count] = Counter()
        self.claims = Claims(self.counts)
        self.rewinds: list[Rewind] = []
        self._calls = Calls(self.counts, whole=whole)
        self._scorings = scorings
        self._whole = whole
        self._seat = seat
        self._commitments: dict[str, bytes] = {}
        self._seats: set[str | None] = {None}
        self._physical_dice = False

    def check(self, entry: Entry) -> None:
        header = entry.header
        self._calls.check(entry)
        if entry.lacks_public_part:
            self._pass_over(entry)
            return
        rolls: list[Roll] = []
        renewed: set[str] = set()
        seeds: dict[Origin, bytes] = {}
        for event, audience in entry.events:
            if isinstance(event, Rolled):
                _check_place(event.roll, audience.public, header.seq)
                rolls.append(event.roll)
            elif isinstance(event, Unsealed):
                seeds[event.origin] = event.seed
            elif _rewinds_in_secret(event, audience.public, entry):
                raise Fault("it rewinds the game in secret", header.seq)
            elif isinstance(event, LedgerEvent) and (audience.public or isinstance(event, _SHOWN)):
                renewed |= self._note(event, entry)
        if rolls or header.commitments or header.seed or seeds:
            self._check_lanes(header, rolls, seeds, header.commitments.keys() - renewed)
            self._commitments.update(header.commitments)
        for roll in rolls:
            check_total(roll, self._scorings, self.counts, header.seq)
            if roll.origin.lane not in _LANES:
                self._check_stand_in(roll, entry)

    def _pass_over(self, entry: Entry) -> None:
        """A seat has had lanes since it was taken, and from then on has seen all that is public."""
        header = entry.header
        if self._seat and lane_name(self._seat, Origin.OPEN) in self._commitments:
            raise Fault("its part 0 is withheld", header.seq)
        self.counts[Count.WITHHELD_ENTRIES] += 1
        if rewound := rewind_in(entry):
            self._note(rewound, entry)
        self._commitments.update(header.commitments)
        self._seats = {None}  # it may have removed any of them

    def _note(self, event: LedgerEvent, entry: Entry) -> set[str]:
        """Returns the lanes that it gives a first seed, or a new one though the last is unused."""
        header = entry.header
        match event:
            case EpochBegan():
                self._check_epoch(header)
                return set(header.commitments)
            case SeatRemoved():
                self._seats.discard(event.seat.id)
            case SeatTaken():
                self._seats.add(event.seat.id)
                return {
                    lane_name(event.seat.id, lane) for lane in _LANES
                } - self._commitments.keys()
            case Rewound():
                if not event.is_sound_in(entry):
                    raise Fault("it rewinds to an entry that isn't before it", header.seq)
                self.counts[Count.REWINDS] += 1
                self.rewinds.append(event.on_the_timeline)
            case PhysicalDiceAllowed():
                self._physical_dice = event.allowed
            case Revealed():
                check_total(event.rolled.roll, self._scorings, self.counts, header.seq)
                self.claims.add(event, header.seq)
            case SecretShown():
                self.claims.add(event, header.seq)
        return set()

    def _check_epoch(self, header: Header) -> None:
        """An old seed may have been seen, so it must not go on under a new epoch's name."""
        self.counts[Count.EPOCHS] += 1
        for name in sorted(lane_name(seat, lane) for seat in self._seats for lane in _LANES):
            if header.commitments.get(name) in (None, self._commitments.get(name)):
                raise Fault(f"it begins an epoch, and doesn't renew the lane {name}", header.seq)

    def _check_lanes(
        self, header: Header, rolls: Sequence[Roll], seeds: Mapping[Origin, bytes], spent: set[str]
    ) -> None:
        names = _lanes_of(header.seat)
        if strange := spent.difference(names.values()):
            raise Fault(f"it replaces the unused seed of the lane {min(strange)}", header.seq)
        known = {Origin.OPEN: header.seed, **seeds}
        by_origin: dict[Origin, list[Roll]] = {}
        for roll in rolls:
            by_origin.setdefault(roll.origin, []).append(roll)
        for origin in _origins_to_check({*seeds, *by_origin}):
            lane, seed, drawn = origin.lane, known.get(origin), by_origin.get(origin, ())
            if names[lane] in spent:
                self._check_draw(header, origin, seed, drawn)
            elif drawn or seed is not None:
                raise Fault(f"it draws on its {lane} lane, and commits to no next seed", header.seq)
        if spent:
            self._check_nonce(header)

    def _check_draw(
        self, header: Header, origin: Origin, seed: bytes | None, rolls: Sequence[Roll]
    ) -> None:
        lane = origin.lane
        seq, name = header.seq, lane_name(header.seat, lane)
        if header.commitments[name] == self._commitments.get(name):
            raise Fault(f"it commits its {lane} lane to the same seed again", seq)
        if seed is None:
            if self._whole or lane is Origin.OPEN:
                raise Fault(f"it uses up a seed of its {lane} lane without disclosing it", seq)
            self.counts[Count.WITHHELD_ROLLS] += 1
            return
        if commitment_to(seed, origin) != self._commitments.get(name):
            raise Fault(f"the seed of its {lane} lane is not the one that was committed to", seq)
        if not rolls or sorted([roll.index for roll in rolls]) != list(range(len(rolls))):
            raise Fault(f"a roll from its {lane} lane is withheld", seq)
        for roll in rolls:
            check_faces(roll, seed, header.nonce, seq)
        self.counts[Count.PROVED] += len(rolls)

    def _check_nonce(self, header: Header) -> None:
        if header.source is Source.CALLED:  # it has been checked against its call
            return
        unattended = header.source is Source.UNATTENDED
        is_sound = len(header.nonce) == (0 if unattended else NONCE_BYTES)
        if header.source is None or not is_sound or unattended != (header.command is None):
            raise Fault("its nonce doesn't fit what it says of the sender", header.seq)
        self.counts[Count[header.source.name]] += 1

    def _check_stand_in(self, roll: Roll, entry: Entry) -> None:
        seq = entry.header.seq
        self.counts[Count[roll.origin.name]] += 1
        if roll.replaces is not None:
            if not any(event.rewinds_to() for event, _ in entry.events):
                raise Fault(f"roll {roll.id} replaces another without a rewind", seq)
            self.claims.add(roll, seq)
        elif roll.origin is not Origin.PHYSICAL:
            raise Fault(f"roll {roll.id} is {roll.origin}, and names no original", seq)
        elif not self._physical_dice:
            raise Fault(f"roll {roll.id} uses physical dice, which weren't allowed", seq)


@lru_cache(maxsize=128)
def _lanes_of(seat: str | None) -> dict[Origin, str]:
    return {lane: lane_name(seat, lane) for lane in _LANES}


def _origins_to_check(used: set[Origin]) -> Sequence[Origin]:
    """An entry may use up a sealed seed for its inner rolls alone."""
    if Origin.INNER not in used:
        return _LANES
    return [Origin.OPEN, *(each for each in (Origin.SEALED, Origin.INNER) if each in used)]


def _rewinds_in_secret(event: Event, is_public: bool, entry: Entry) -> bool:
    if not isinstance(event, ScopesRestored):
        return not is_public and event.rewinds_to() is not None
    told = rewind_in(entry)
    return not (isinstance(told, PartlyRewound) and told.rewind.to == event.to)


def _check_place(roll: Roll, is_public: bool, seq: int) -> None:
    if seq_of(roll.id) != seq:
        raise Fault(f"roll {roll.id} belongs to another entry", seq)
    if roll.origin is Origin.OPEN and not is_public:
        raise Fault(f"the public roll {roll.id} is withheld from the public part", seq)
    if roll.origin.lane is Origin.SEALED and is_public:
        raise Fault(f"the public roll {roll.id} is drawn from the sealed lane", seq)
