"""A post's bold and italics, read as the browser reads them in `writing/markdown.ts`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

_DEEPEST = 4
_BLANK_LINES = re.compile(r"(\n\s*\n)")
_SPECIAL = re.compile(r"(\\[\\*_>]|\[\[(?:[^\[\]\n]|\[[^\[\]\n]*\])+\]\]|\*+|_+)")
"""An escape, an inline roll (whose stars multiply), or a run of one mark."""
_ESCAPE = re.compile(r"\\[\\*_>]")


class Stressed(NamedTuple):
    is_bold: bool
    inside: list["Span"]


Span = str | Stressed


@dataclass
class _Opener:
    """Marks that may yet be closed, and where they stand among what has been read."""

    marks: str
    place: int


def read_emphasis(text: str) -> list[Span]:
    return _joined([span for part in _BLANK_LINES.split(text) for span in _read_paragraph(part)])


def _read_paragraph(text: str) -> list[Span]:
    read: list[Span] = []
    openers: list[_Opener] = []
    for before, piece, after in _pieces(text):
        if piece[0] not in "*_":
            read.append(piece[1] if _ESCAPE.fullmatch(piece) else piece)
            continue
        may_close = not before.isspace() and not after.isalnum()
        may_open = not after.isspace() and not before.isalnum()
        marks = _close(piece, openers, read) if may_close else piece
        if may_open and 0 < len(marks) <= 3 and len(openers) < _DEEPEST:
            openers.append(_Opener(marks, len(read)))
        read.append(marks)
    return read


def _pieces(text: str) -> Iterator[tuple[str, str, str]]:
    """Each with the character on either side of it."""
    pieces = [" ", *filter(None, _SPECIAL.split(text)), " "]
    for place in range(1, len(pieces) - 1):
        yield pieces[place - 1][-1], pieces[place], pieces[place + 1][0]


def _close(marks: str, openers: list[_Opener], read: list[Span]) -> str:
    """Wraps what these marks close, and returns those that are left over."""
    while marks and any(each.marks[0] == marks[0] for each in openers):
        while openers[-1].marks[0] != marks[0]:
            openers.pop()
        opener = openers[-1]
        used = min(len(opener.marks), len(marks), 2)
        opener.marks, marks = opener.marks[used:], marks[used:]
        read[opener.place :] = opener.marks, Stressed(used == 2, _joined(read[opener.place + 1 :]))
        if not opener.marks:
            openers.pop()
    return marks


def _joined(spans: list[Span]) -> list[Span]:
    """Text is escaped by what stands beside it, so it has to be in one piece."""
    joined: list[Span] = []
    for is_text, run in groupby(spans, key=lambda span: isinstance(span, str)):
        alike = list(run)
        joined += ["".join(map(str, alike))] if is_text else alike
    return joined
