"""A roll table from text as people type or paste it: numbered lines, columns, or a plain list."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from tirada_domain.importing import grid
from tirada_domain.importing.drafts import quoted
from tirada_domain.phrases import Code, Phrase, Refusal, phrase

MOST_ROWS = 200
LONGEST_ROW = 1000

_NUMBER = r"[-−]?\d{1,6}"
_DASH = r"(?:[-‐‑‒–—−~…]|\.\.\.?)"
_UPWARDS = r"\+|\s(?:or (?:more|higher)|and up|o más|(?:или|и) (?:больше|выше|более))"
_DOWNWARDS = r"\s(?:or (?:less|lower)|o menos|(?:или|и) (?:меньше|ниже|менее))"


def _numbers(to: str) -> str:
    rest = rf"{to}(?P<high>{_NUMBER})|(?P<up>{_UPWARDS})|(?P<down>{_DOWNWARDS})"
    return rf"(?P<low>{_NUMBER})(?:{rest})?"


_TO = rf"(?:\s?{_DASH}\s?|\s(?:to|a|до)\s)"
_SPACED = _numbers(_TO)
_RANGE = re.compile(rf"[(\[]?{_NUMBER}{_TO}{_NUMBER}", re.I)
_TEXT = r"(?:[)\]]|[.:]+(?!\d)|\s|$)[\s:|]*(?:[-–—=]\s)?(?P<text>.*)"
_LINE_PATTERNS = [re.compile(rf"[(\[]?{each}{_TEXT}", re.I) for each in (_SPACED, _numbers(_DASH))]
"""In "1 - 3 goblins" the dash may make a range, or stand between a number and its text."""
_CELL = re.compile(rf"{_SPACED}[.)]?", re.I)
_BULLET = re.compile(r"^(?:[-*•·–—]\s|•)\s*")
_DICE_HEADING = re.compile(r"(?<!\w)(\d{0,2})[dкд](\d{1,4}|%)(?!\w)", re.I)
_BOLD_NUMBERS = re.compile(r"\*\*(\d[^*\n]{0,20})\*\*")
_SPACES = re.compile(r"[^\S\t\n]+")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad]")


class Line(NamedTuple):
    number: int
    """In the text, from 1."""
    text: str
    is_row: bool = False
    low: int = 0
    high: int = 0
    open_above: bool = False
    open_below: bool = False


class Reading(NamedTuple):
    rows: list[Line]
    headings: list[str]
    joined: list[int]
    """The lines without a number that were taken for more of the row above."""

    @property
    def remarks(self) -> list[Phrase]:
        headings = [phrase("roll_table.heading", text=each) for each in self.headings]
        joined = [phrase("roll_table.joined", lines=self.joined)] if self.joined else []
        return joined + headings

    @property
    def dice_named(self) -> str:
        """As in a heading "d20, Result"."""
        found = next(filter(None, map(_DICE_HEADING.search, self.headings)), None)
        return f"{found[1] or 1}d{found[2].replace('%', '100')}" if found else ""


def readings(text: str) -> list[Reading]:
    """Each way of numbering its lines, the likeliest first. The caller sees which makes sense."""
    text = _SPACES.sub(" ", _INVISIBLE.sub("", _BOLD_NUMBERS.sub(r"\1", text)))
    text = _with_numbers_first(text)
    lines = [
        Line(number, line.strip())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t|:-–—=_,;"')
    ]
    if len(lines) > 5 * MOST_ROWS:
        raise _too_many()
    lines = _without_needless_bullets(lines)
    ways = [*_by_columns(text, lines)] or _by_patterns(lines)
    found = [_gathered(way) for way in ways if _is_numbered(way)] or [_plain(lines)]
    return [_checked(each) for place, each in enumerate(found) if each not in found[:place]]


def _with_numbers_first(text: str) -> str:
    """Moves a last column to the front, if it has the numbers and isn't just prices or the like."""
    lines = text.split("\n", 5 * MOST_ROWS)
    numbered = (line for line in lines if _LINE_PATTERNS[0].match(line.lstrip(' |"')))
    if len(list(islice(numbered, 2))) > 1:
        return text
    for separator in grid.SEPARATORS:
        parts = [line.strip(" |").rpartition(separator) for line in lines]
        cells = (_CELL.fullmatch(last.strip(' "')) for _, cut, last in parts if cut)
        rows = [_line(0, cell, "") for cell in cells if cell]
        if len(rows) > 1 and all(a.high + 1 == b.low for a, b in pairwise(rows)):
            return "\n".join(last + cut + rest for rest, cut, last in parts)
    return text


def _without_needless_bullets(lines: list[Line]) -> list[Line]:
    """Bullets mark a plain list, unless its items are all numbered, from 1."""
    if not any(_BULLET.search(line.text) for line in lines):
        return lines
    bare = [line._replace(text=_BULLET.sub("", line.text)) for line in lines]
    items = [_numbered(a, _LINE_PATTERNS[0]) for a, b in zip(bare, lines, strict=True) if a != b]
    return bare if items and items[0].low == 1 and all(each.is_row for each in items) else lines


def _by_patterns(lines: Sequence[Line]) -> list[list[Line]]:
    """They can differ only on a line that the first reads as a range."""
    spaced, tight = _LINE_PATTERNS
    ways = [[_numbered(line, spaced) for line in lines]]
    if any(_RANGE.match(line.text) for line in lines):
        ways.append([_numbered(line, tight) for line in lines])
    return ways


def _by_columns(text: str, lines: Sequence[Line]) -> Iterator[list[Line]]:
    for separator in filter(text.__contains__, grid.SEPARATORS):
        first_cells = (line.text.lstrip("|").partition(separator) for line in lines)
        fitting = sum(
            bool(cut and _CELL.fullmatch(cell.strip(' "'))) for cell, cut, _ in first_cells
        )
        if fitting < 2 or any(_is_typed_row(line, separator) for line in lines):
            continue
        rows = [
            (row.line, [" ".join(cell.split()) for cell in row.cells if cell])
            for row in grid.rows(text, separator)
        ]
        joint = f"{separator} " if separator in ",;" else " · "
        ranged = [_from_and_to(number, cells, joint) for number, cells in rows]
        lines_read = [_from_cells(number, cells, joint) for number, cells in rows]
        _check_first_column(lines_read, rows)
        yield from (ranged, lines_read)
        return


def _is_typed_row(line: Line, separator: str) -> bool:
    return separator not in line.text and _numbered(line, _LINE_PATTERNS[0]).is_row


def _check_first_column(lines: Sequence[Line], rows: Sequence[tuple[int, list[str]]]) -> None:
    """A spreadsheet turns "1-3" into a date, which must not pass for a heading or more text."""
    has_begun = False
    for line, (_, cells) in zip(lines, rows, strict=True):
        has_begun |= line.is_row
        has_figures = re.search(r"\d", cells[0]) and not _DICE_HEADING.search(cells[0])
        if not line.is_row and cells[1:] and (has_begun or has_figures):
            raise Refusal(phrase("roll_table.not_numbers", line=line.number, text=quoted(cells[0])))


def _from_cells(number: int, cells: Sequence[str], joint: str) -> Line:
    if match := _CELL.fullmatch(cells[0]):
        return _line(number, match, joint.join(cells[1:]))
    return Line(number, joint.join(cells))


def _from_and_to(number: int, cells: Sequence[str], joint: str) -> Line:
    if cells[2:] and (match := _CELL.fullmatch(f"{cells[0]}-{cells[1]}")):
        return _line(number, match, joint.join(cells[2:]))
    return _from_cells(number, cells, joint)


def _numbered(line: Line, pattern: re.Pattern[str]) -> Line:
    match = pattern.fullmatch(line.text)
    return _line(line.number, match, match["text"]) if match else line


def _line(number: int, match: re.Match[str], text: str) -> Line:
    """On percentile dice 00 is a hundred, unless a range begins with it."""
    first, last = match["low"], match["high"] or match["low"]
    high = 100 if last == "00" else int(last.replace("−", "-"))
    low = int(first.replace("−", "-")) if match["high"] else high
    return Line(number, text.strip(), True, low, high, bool(match["up"]), bool(match["down"]))


def _is_numbered(lines: Sequence[Line]) -> bool:
    """A plain list may have a "3 goblins" in it, and a numbered one lines that were wrapped."""
    lows = [line.low for line in lines if line.is_row]
    if 2 * len(lows) > len(lines) or any(line.low != line.high for line in lines):
        return True
    return len(lows) > 1 and lows == list(range(1, len(lows) + 1))


def _gathered(lines: Sequence[Line]) -> Reading:
    reading = Reading([], [], [])
    for line in lines:
        if line.is_row:
            reading.rows.append(line)
        elif reading.rows:
            reading.joined.append(line.number)
            last = reading.rows[-1]
            reading.rows[-1] = last._replace(text=f"{last.text} {line.text}".strip())
        else:
            reading.headings.append(line.text)
    if reading.rows[0].low == 100 and [row.low for row in reading.rows[1:2]] == [1]:
        reading.rows[0] = reading.rows[0]._replace(low=0, high=0)
    return reading


def _plain(lines: Sequence[Line]) -> Reading:
    """Where the items have bullets, what stands above the first is a heading."""
    first = next((place for place, line in enumerate(lines) if _BULLET.match(line.text)), 0)
    if lines and _DICE_HEADING.fullmatch(lines[0].text):
        first = max(first, 1)
    rows = [
        Line(line.number, _BULLET.sub("", line.text), True, place, place)
        for place, line in enumerate(lines[first:], 1)
    ]
    return Reading(rows, [line.text for line in lines[:first]], [])


def _checked(reading: Reading) -> Reading:
    if len(reading.rows) > MOST_ROWS:
        raise _too_many()
    if len(reading.rows) < 2:
        raise Refusal(phrase("roll_table.too_short"))
    for row in reading.rows:
        if len(row.text) > LONGEST_ROW:
            reason = phrase("roll_table.long_row", line=row.number, count=LONGEST_ROW)
            raise Refusal(reason, Code.TOO_LARGE)
    return reading


def _too_many() -> Refusal:
    return Refusal(phrase("roll_table.too_long", count=MOST_ROWS), Code.TOO_LARGE)
