"""A table's story as plain text, as Markdown, or as BBCode for a forum."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tirada_domain.dice.roll import Origin
from tirada_domain.dice.score import Mark
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.views.panels import Line, RollShown
from tirada_server.words import render

StyleName = Literal["text", "markdown", "bbcode"]

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*\*?)(?=[^\s*])([^*\n]+?)(?<=\S)\1")


class Markup(NamedTuple):
    """Templates, each with one `{}`."""

    bold: str
    italic: str
    struck: str
    encounter: str
    round: str
    line_break: str


class _Text:
    def line(self, line: Line, language: str) -> str:
        words = _printable(_wording(line, language)).replace("\n", "\n" + " " * 8)
        roll = f": {_printable(_result(line.roll, language))}" if line.roll else ""
        undone = f" [{render(phrase('transcript.undone'), language)}]" if _is_undone(line) else ""
        return f"{line.seq:>6}  {words}{roll}{undone}\n"


class _Marked:
    markup: Markup

    def escaped(self, text: str) -> str:
        raise NotImplementedError

    def line(self, line: Line, language: str) -> str:
        markup, wording = self.markup, _printable(_wording(line, language))
        words = self._post(wording) if line.kind == "chat" else self.escaped(wording)
        if line.roll:
            words += ": " + self.escaped(_printable(_result(line.roll, language)))
        if _is_undone(line):
            return markup.struck.format(words.replace("\n", " ")) + "\n\n"
        headings = {"encounter": markup.encounter, "round": markup.round, "turn": markup.bold}
        return headings.get(line.kind, "{}").format(words.replace("\n", markup.line_break)) + "\n\n"

    def _post(self, text: str) -> str:
        """Keeps a writer's bold and italics, and nothing else that could be read as markup."""
        pieces, end = [], 0
        for match in _EMPHASIS.finditer(text):
            template = self.markup.bold if match[1] == "**" else self.markup.italic
            pieces += [
                self.escaped(text[end : match.start()]),
                template.format(self.escaped(match[2])),
            ]
            end = match.end()
        return "".join(pieces) + self.escaped(text[end:])


class _Markdown(_Marked):
    markup = Markup("**{}**", "*{}*", "~~{}~~", "## {}", "### {}", "  \n")

    def escaped(self, text: str) -> str:
        unindented = re.sub(r"\n[ \t]+", "\n", text)
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", unindented)


class _BBCode(_Marked):
    markup = Markup("[b]{}[/b]", "[i]{}[/i]", "[s]{}[/s]", "[b][u]{}[/u][/b]", "[u]{}[/u]", "\n")

    def escaped(self, text: str) -> str:
        """BBCode has no escape that all forums share, but none reads a tag that is split so."""
        return text.replace("[", "[\N{ZERO WIDTH SPACE}")


_STYLES: dict[StyleName, _Text | _Marked] = {
    "text": _Text(),
    "markdown": _Markdown(),
    "bbcode": _BBCode(),
}
STYLES = tuple(_STYLES)


def write_line(line: Line, style: StyleName, language: str) -> str:
    return _STYLES[style].line(line, language)


class Round:
    """Picks one round's lines. It may begin and end in the middle of an entry."""

    def __init__(self, number: int, *, has_begun: bool = False) -> None:
        self._number = number
        self._has_begun = has_begun
        self.is_over = False

    def pick(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            if line.kind in ("round", "encounter") and not line.void:
                self.is_over = self.is_over or self._has_begun
                self._has_begun = self._has_begun or line.args.get("round") == self._number
            if self._has_begun and not self.is_over:
                yield line


def _is_undone(line: Line) -> bool:
    return line.void and not line.lasting


def _wording(line: Line, language: str) -> str:
    args = line.args
    if speaker := args.get("speaker"):
        args = args | {"name": f"{speaker} ({args.get('name')})"}
    words = render(Phrase(line.key, args), language)
    if aside := args.get("aside"):
        words += "\n" + render(phrase("transcript.aside", text=aside), language)
    return words


def _result(roll: RollShown, language: str) -> str:
    faces = " ".join(
        f"({die.face})" if Mark.DROPPED in die.marks else str(die.face) for die in roll.dice
    )
    notes = [f"{each.amount} {render(each.label, language)}" for each in roll.modifiers]
    if roll.outcome:
        notes.insert(0, render(phrase(f"transcript.{roll.outcome}"), language))
    if roll.origin not in (Origin.OPEN, Origin.SEALED):
        notes.insert(0, render(phrase(f"transcript.{roll.origin}"), language))
    result = (
        f"{roll.formula} → {faces} = {roll.total}" if faces else f"{roll.formula} = {roll.total}"
    )
    return f"{result} ({'; '.join(notes)})" if notes else result


def _printable(text: str) -> str:
    """A file may come from anyone, and a control character could drive the terminal."""
    if text.isprintable():
        return text
    return "".join(
        " " if each != "\n" and unicodedata.category(each) in ("Cc", "Cs") else each
        for each in text
    )
