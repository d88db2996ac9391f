"""One command's record: a public header, and one part for each audience.

The chain hashes headers, and a header holds its parts' digests. So a copy with some parts withheld
still verifies.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache, reduce
from hashlib import sha256
from itertools import accumulate, compress, count, islice
from operator import attrgetter, or_
from typing import Generic, TypeVar

import msgspec

from tirada_domain.log.calls import Call, Links
from tirada_domain.log.events import Event, Told
from tirada_domain.log.threads import UNPLACED, Placement, Runs, as_runs, from_runs
from tirada_domain.records import Record, encode, latest, read_tagged, when_tags_change
from tirada_domain.state.seats import EVERYONE, GM_ALONE, Audience, Viewer

FORMAT = 1
CALL_FORMAT = 2
"""Of a call and its ending, which a reader of format 1 would take for faulty."""
GENESIS = bytes(32)
"""The head before the first entry."""

_COVER_FORMAT = 2
_THREADS = attrgetter("threads")

EventT = TypeVar("EventT")


class Unreadable(Exception):
    """An entry that is damaged."""


class TooNew(Unreadable):
    """An entry that is whole, but from a later version or a ruleset that isn't installed."""


class Source(StrEnum):
    """What a command's rolls prove against the host."""

    BOUND = "bound"
    """The sender had seen the commitment before choosing the nonce."""
    UNBOUND = "unbound"
    UNATTENDED = "unattended"
    """Nobody sent the command, so there is no nonce."""
    CALLED = "called"
    """The nonce comes from a call and its witnesses' links."""


class Header(Record, omit_defaults=True):
    format: int
    seq: int
    time: int
    seat: str | None = None
    command: str | None = None
    nonce: bytes = b""
    source: Source | None = None
    """Present if the command drew on a lane."""
    seed: bytes | None = None
    """The open lane's seed, if it was used."""
    commitments: dict[str, bytes] = {}
    digests: tuple[bytes, ...] = ()
    call: Call | None = None
    settles: int = 0
    """The seq of the call that it ends. With no `source`, it calls that off."""
    links: Links = ()

    @property
    def is_witnessed(self) -> bool:
        """An epoch after the call would have let the host pick a seed to suit the links."""
        return self.source is Source.CALLED and self.seq == self.settles + 1 and all(self.links)


class Part(Record, Generic[EventT], omit_defaults=True):
    events: tuple[EventT, ...] = ()
    salt: bytes = b""
    seats: tuple[str, ...] = ()
    order: tuple[int, ...] = ()
    """In the GM's part: which part each event is in, unless they simply follow part by part."""
    threads: Runs = ()
    cause: bytes = b""
    """In the GM's part: what was asked for. It is no event, so an earlier release reads past it."""


class _Cover(Record):
    """Takes the header's place in a copy whose holder came later, and may not see the public part.

    A reader of format 1 then calls the entry newer, where it would have called it tampered with.
    """

    format: int
    covers: bytes = b""
    """The header."""
    rewinds: bytes = b""
    """A part with the entry's rewind, if it has one. No digest vouches for it."""


class _Envelope(Record, array_like=True, forbid_unknown_fields=True):
    header: bytes
    parts: tuple[bytes | None, ...]
    """The public part, the GM's, and then any others. One that is withheld is None."""


class Entry(Record):
    header: Header
    header_bytes: bytes
    head: bytes
    events: tuple[Told, ...]
    data: bytes
    """The entry as it is stored."""
    lacks_public_part: bool = False
    placements: tuple[Placement, ...] = ()
    """One for each event, unless none is in a thread."""
    cause: bytes = b""

    def placement(self, index: int) -> Placement:
        return self.placements[index] if self.placements else UNPLACED

    def is_secret(self, index: int) -> bool:
        """Whether that event was kept from some of those who could read its thread."""
        return not (self.events[index].audience.public or self.placement(index).to_members)


def chain(previous_head: bytes, header_bytes: bytes) -> bytes:
    return sha256(previous_head + header_bytes).digest()


def write_entry(
    header: Header,
    events: Sequence[Told],
    previous_head: bytes,
    salt: Callable[[int], bytes],
    placements: Sequence[Placement] = (),
    cause: bytes = b"",
) -> Entry:
    """Fills in the header's digests, and stores the events. `salt` takes a part's index."""
    indexes = {EVERYONE: 0, GM_ALONE: 1}
    shares: list[list[Event]] = [[], []]
    order = []
    for event, audience in events:
        index = indexes.setdefault(audience, len(shares))
        if index == len(shares):
            shares.append([])
        shares[index].append(event)
        order.append(index)
    placed = tuple(placements) if any(map(attrgetter("thread"), placements)) else ()
    threads = [_runs_of(index, order, placed) for index in range(len(shares))]
    parts = [encode(Part(tuple(shares[0]), salt(0), threads=threads[0]))]
    for audience, index in list(indexes.items())[1:]:
        kept_order = tuple(order) if index == 1 and order != sorted(order) else ()
        seats = tuple(sorted(audience.seats))
        part = Part(tuple(shares[index]), salt(index), seats, kept_order, threads[index])
        parts.append(encode(part.but(cause=cause) if index == 1 else part))
    header = header.but(digests=tuple([sha256(part).digest() for part in parts]))
    header_bytes = encode(header)
    data = encode(_Envelope(header_bytes, tuple(parts)))
    head = chain(previous_head, header_bytes)
    return Entry(header, header_bytes, head, tuple(events), data, placements=placed, cause=cause)


def _runs_of(part: int, order: Sequence[int], placed: Sequence[Placement]) -> Runs:
    if not placed:
        return ()
    return as_runs(compress(placed, map(part.__eq__, order)))


def read_entry(data: bytes, previous_head: bytes, *, whole: bool = True) -> Entry:
    """Checks an entry against its own digests. Unless `whole`, parts may be withheld."""
    envelope, header, cover = _open(data, whole)
    parts = list(map(_read_part, envelope.parts))
    if cover.covers:
        parts[0] = _rewinds_under(cover)
    events = []
    for index, part in enumerate(parts):
        audience = (EVERYONE, GM_ALONE)[index] if index < 2 else Audience.of(*part.seats)
        for event in part.events:
            events.append(Told(latest(event), audience))
    placed = _placements(parts) if any(map(_THREADS, parts)) else []
    if parts[1].order:
        order = _written_order(parts)
        events, placed = [events[at] for at in order], placed and [placed[at] for at in order]
    head, cause = chain(previous_head, envelope.header), parts[1].cause
    is_covered = bool(cover.covers)
    return Entry(header, envelope.header, head, (*events,), data, is_covered, (*placed,), cause)


def head_after(data: bytes, previous_head: bytes, *, whole: bool = True) -> bytes:
    """Checks as `read_entry` does, but reads no event, and so needs no ruleset."""
    return chain(previous_head, _open(data, whole)[0].header)


def _open(data: bytes, whole: bool) -> tuple[_Envelope, Header, _Cover]:
    try:
        envelope = _read_envelope(data)
        cover = _read_cover(envelope.header)
        found = cover.format
        if cover.covers and found == _COVER_FORMAT:
            envelope, found = envelope.but(header=cover.covers), _read_cover(cover.covers).format
        if found > CALL_FORMAT:
            raise TooNew(f"it is in format {found}, and this version reads up to {CALL_FORMAT}")
        header = _read_header(envelope.header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"its header can't be decoded: {error}") from error
    _check_parts(envelope.parts, header.digests, whole, is_covered=bool(cover.covers))
    return envelope, header, cover


def _rewinds_under(cover: _Cover) -> Part[Event]:
    events = _read_part(cover.rewinds).events
    if any(event.rewinds_to() is None for event in events):
        raise Unreadable("its cover holds an event that is no rewind")
    return Part(events)


def redact(entry: Entry, viewer: Viewer, *, with_public: bool = True) -> bytes:
    """The entry as stored, without the parts that this viewer may not see."""
    if viewer.is_gm:
        return entry.data
    public, _, *others = _read_envelope(entry.data).parts
    theirs = [part if part and viewer.seat in _read_part(part).seats else None for part in others]
    if with_public:
        return encode(_Envelope(entry.header_bytes, (public, None, *theirs)))
    told = (event for event, audience in entry.events if audience.public and event.rewinds_to())
    rewinds = tuple(filter(None, (event.without_character() for event in told)))
    cover = _Cover(_COVER_FORMAT, entry.header_bytes, encode(Part(rewinds)) if rewinds else b"")
    return encode(_Envelope(encode(cover), (None, None, *theirs)))


def _check_parts(
    parts: Sequence[bytes | None], digests: Sequence[bytes], whole: bool, *, is_covered: bool
) -> None:
    if len(parts) != len(digests) or len(parts) < 2:
        raise Unreadable("its parts are not those that its header lists")
    for index, part in enumerate(parts):
        if part is None or (index == 0 and is_covered):
            if whole or (index == 0 and not is_covered):
                raise Unreadable(f"its part {index} is withheld")
        elif sha256(part).digest() != digests[index]:
            raise Unreadable(f"its part {index} doesn't match its digest")


def _read_part(part: bytes | None) -> Part[Event]:
    """One that is withheld is read as empty."""
    try:
        return part_decoder().decode(part) if part else Part()
    except msgspec.ValidationError as error:
        raise TooNew(f"it holds an event that this version doesn't know: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"one of its parts can't be decoded: {error}") from error


def _placements(parts: Sequence[Part[Event]]) -> list[Placement]:
    return [each for part in parts for each in islice(from_runs(part.threads), len(part.events))]


def _written_order(parts: Sequence[Part[Event]]) -> list[int]:
    """Each event's place when they are read part by part, as they stay without the GM's part."""
    if sorted(parts[1].order) != [index for index, part in enumerate(parts) for _ in part.events]:
        raise Unreadable("the order of its events doesn't fit its parts")
    places = list(map(count, accumulate((len(part.events) for part in parts), initial=0)))
    return [next(places[index]) for index in parts[1].order]


_read_envelope = msgspec.msgpack.Decoder(_Envelope).decode
_read_cover = msgspec.msgpack.Decoder(_Cover).decode
_read_header = msgspec.msgpack.Decoder(Header).decode


@cache
def part_decoder() -> msgspec.msgpack.Decoder[Part[Event]]:
    any_event = reduce(or_, Event.family())
    return msgspec.msgpack.Decoder(Part[any_event], dec_hook=read_tagged)  # type: ignore[valid-type]


when_tags_change(part_decoder.cache_clear)
