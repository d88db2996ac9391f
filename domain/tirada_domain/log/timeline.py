"""Which entries count.

Walk back, and jump from each rewind of the whole table to its `to`. A partial rewind that is
reached in that way lists the entries that it voids and restores.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from tirada_domain.state.ledger import Rewind

Spans = tuple[tuple[int, int], ...]
"""Inclusive ranges of seqs, in order, that don't overlap."""


def lineage(rewinds: Sequence[Rewind], seq: int) -> Spans:
    """The entries to fold for the world after `seq`. Each span but the first starts at a jump."""
    spans = []
    for rewind in reversed(rewinds):
        if rewind.seq <= seq and not rewind.partial:
            spans.append((rewind.seq, seq))
            seq = rewind.to
    return ((1, seq), *reversed(spans))


def live_spans(rewinds: Sequence[Rewind], seq: int) -> Spans:
    """The entries that count after `seq`."""
    spans = lineage(rewinds, seq)
    partials = [each.partial for each in rewinds if each.partial and covers(spans, each.seq)]
    if not partials:
        return spans
    flags = _flags(spans, seq)
    for partial in partials:
        _mark(flags, partial.voided, b"\0")
        _mark(flags, partial.restored, b"\1")
    return _runs(flags)


def covers(spans: Spans, seq: int) -> bool:
    after = bisect_right(spans, seq, key=lambda span: span[0])
    return after > 0 and seq <= spans[after - 1][1]


def difference(spans: Spans, others: Spans) -> Spans:
    """The seqs of `spans` that aren't in `others`."""
    flags = _flags(spans, max((last for _, last in (*spans, *others)), default=0))
    _mark(flags, others, b"\0")
    return _runs(flags)


def spans_of(seqs: Iterable[int]) -> Spans:
    single = tuple((seq, seq) for seq in seqs)
    return difference(single, ())


def seqs_in(spans: Spans) -> Iterator[int]:
    return (seq for first, last in spans for seq in range(first, last + 1))


def _flags(spans: Spans, newest: int) -> bytearray:
    """A byte for each entry, since encounters that are played at once leave thousands of spans."""
    flags = bytearray(newest + 1)
    _mark(flags, spans, b"\1")
    return flags


def _mark(flags: bytearray, spans: Spans, flag: bytes) -> None:
    for first, last in spans:
        flags[first : last + 1] = flag * (last - first + 1)


def _runs(flags: bytearray) -> Spans:
    """`find` passes over a long log far faster than a pattern does."""
    runs, end, closed = [], 0, flags + b"\0"
    while (first := closed.find(1, end)) >= 0:
        end = closed.find(0, first)
        runs.append((first, end - 1))
    return tuple(runs)
