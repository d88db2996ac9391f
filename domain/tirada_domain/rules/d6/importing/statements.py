"""A stat block as a run of statements, which is the same whether lines or commas part them."""

import re
from bisect import bisect
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tirada_domain.kit import Lexicon, Option, Phrase, fold, phrase
from tirada_domain.rules.d6.importing.spellings import CODE, FIND_CODE, rollable
from tirada_domain.rules.d6.sheets.forms import label

_LONGEST = 300
"""Anything longer is prose."""

_PIECE = re.compile(r"(?:\([^()]{0,250}\)|\.(?=\S)|[^,;.|\n])+")
_ORNAMENTS = " \t\xa0*_#•·>=~-–—"
_PAIR = re.compile(
    rf"((?:\([^()\d]*\)|[^()]){{1,60}}?)[ :=]*({CODE})(?: ?(\([^()]*\)))? ?", re.IGNORECASE
)
_HEADING = re.compile(r"(?:skills|attributes|habilidades|atributos|навыки)\b:? ?", re.IGNORECASE)
_ALL_ATTRIBUTES = re.compile(
    rf"(?:all|todos los|todas las) (?:stat|attribute|atributo|característica)s?(?: are| son| a)?"
    rf":? ({CODE})(?: (?:except|excepto|salvo):? ?)?",
    re.IGNORECASE,
)
_EXCEPT = re.compile(r"(?:except|excepto|salvo)\b:? ?", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"[^():]+:")
_COUNTERS = ("force_points", "character_points", "dark_side_points", "move", "medpacs")
_LABELS = (
    Option("name", phrase("field.name")),
    Option("type", label("template")),
    *(
        Option(each, label(each))
        for each in (*_COUNTERS, "equipment", "weapons", "armour", "notes")
    ),
)


class Topic(Enum):
    NAME = auto()
    TYPE = auto()
    CODE = auto()
    """An attribute or a skill, with its die code."""
    EVERY_ATTRIBUTE = auto()
    COUNTER = auto()
    ITEM = auto()
    NOTE = auto()
    UNKNOWN = auto()


class Statement(NamedTuple):
    topic: Topic
    subject: str
    value: str
    span: slice


class Passage:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self._lexicon = text, lexicon
        self._lines = [0, *(each.end() for each in re.finditer("\n", text))]
        self._section = Topic.UNKNOWN
        """What the last label makes of text that has none."""

    def statements(self) -> Iterator[Statement]:
        for piece in _PIECE.finditer(self.text):
            if text := " ".join(piece[0].replace("**", "").strip(_ORNAMENTS).split()):
                start = piece.end() - len(piece[0].lstrip(_ORNAMENTS))
                span = slice(start, piece.end())
                if self.opens_paragraph(span):
                    self._section = Topic.UNKNOWN
                yield from (Statement(*each, span) for each in self._read(text))

    def line(self, span: slice) -> int:
        return bisect(self._lines, span.start)

    def place(self, span: slice) -> Phrase:
        line = self.line(span)
        return phrase("sheets.column", line=line, column=span.start - self._lines[line - 1] + 1)

    def opens_line(self, span: slice) -> bool:
        start = self._lines[self.line(span) - 1]
        return span.start - start < _LONGEST and not fold(self.text[start : span.start])

    def opens_paragraph(self, span: slice) -> bool:
        line = self.line(span)
        if not self.opens_line(span):
            return False
        return line == 1 or not fold(self.text[self._lines[line - 2] : self._lines[line - 1]])

    def _read(self, text: str) -> list[tuple[Topic, str, str]]:
        if len(text) > _LONGEST:
            return [(Topic.NOTE if self._section is Topic.NOTE else Topic.UNKNOWN, "", text)]
        if heading := _HEADING.match(text) or _EXCEPT.match(text):
            self._section = Topic.UNKNOWN
            return self._read(rest) if (rest := text[heading.end() :]) else []
        if every := _ALL_ATTRIBUTES.match(text):
            rest = text[every.end() :].strip()
            return [(Topic.EVERY_ATTRIBUTE, "", every[1]), *(self._read(rest) if rest else [])]
        labelled = self._labelled(text)
        return self._unlabelled(text) if labelled is None else labelled

    def _labelled(self, text: str) -> list[tuple[Topic, str, str]] | None:
        """`Move: 10`. Only a name or a number may do without the colon."""
        head, colon, value = (part.strip() for part in text.partition(":"))
        if not colon and fold(text.partition(" ")[0]) in ("name", "nombre"):
            head, colon, value = text.partition(" ")
        if not colon and (number := re.search(r" (?=\d+$)", text)):
            head, value = text[: number.start()], text[number.end() :]
        option = self._lexicon.option(head, _LABELS)
        name = str(option.value) if option else None
        if name in _COUNTERS and (colon or value):
            self._section = Topic.UNKNOWN
            return [(Topic.COUNTER, name, value)]
        if name is None or name in _COUNTERS or (value and not colon):
            return None
        if name in ("name", "type"):
            return [(Topic[name.upper()], "", value)] if colon else None
        self._section = Topic.NOTE if name == "notes" else Topic.ITEM
        return [(self._section, "", text if name == "notes" else value)] if value else []

    def _unlabelled(self, text: str) -> list[tuple[Topic, str, str]]:
        pairs = self._pairs(text)
        is_known = bool(pairs) and rollable(pairs[0][1], self._lexicon) is not None
        has_dice_within = bool(FIND_CODE.search(text.partition("(")[2].replace("+", " ")))
        if pairs and (is_known or self._section is Topic.UNKNOWN):
            self._section = Topic.UNKNOWN
            return pairs
        if self._section is Topic.ITEM and _OTHER_LABEL.match(text) and not FIND_CODE.search(text):
            self._section = Topic.UNKNOWN
        if self._section is Topic.UNKNOWN and has_dice_within:
            self._section = Topic.ITEM
        if self._section is Topic.UNKNOWN and (slip := self._miswritten(text)):
            return [slip]
        return [(self._section, "", text)]

    def _pairs(self, text: str) -> list[tuple[Topic, str, str]]:
        """`DEX 3D+1 blaster 5D`, unless anything else is among them."""
        pairs: list[tuple[Topic, str, str]] = []
        position = 0
        while pair := _PAIR.match(text, position):
            name, position = pair[1].strip(_ORNAMENTS + ":/"), pair.end()
            if not name or FIND_CODE.search(name):
                return []
            pairs.append((Topic.CODE, name, pair[2]))
            if pair[3]:
                pairs.append((Topic.UNKNOWN, "", f"{name} {pair[3]}"))
        if not pairs or position < len(text):
            return []
        before, _, last = pairs[0][1].rpartition(" ")
        if before and rollable(last, self._lexicon) == "dexterity":
            name = before.strip(_ORNAMENTS + ":")
            return [(Topic.UNKNOWN, "", name), (Topic.CODE, last, pairs[0][2]), *pairs[1:]]
        return pairs

    def _miswritten(self, text: str) -> tuple[Topic, str, str] | None:
        """`Blaster 5D+` is a code gone wrong, which the sheet's form will refuse."""
        figure = re.search(r"[ :]+(?=[-+]?\d|[dD]\d)", text)
        if figure and rollable(text[: figure.start()], self._lexicon):
            return (Topic.CODE, text[: figure.start()], text[figure.end() :])
        return None
