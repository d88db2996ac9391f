"""A table's story as plain text, as Markdown, or as BBCode for a forum."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from tirada_domain.actions.encounters.fights import RoundBegan
from tirada_domain.actions.table.corrections import Corrected
from tirada_domain.dice.roll import Origin
from tirada_domain.dice.score import Die, Mark, verdict
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import Event
from tirada_domain.log.timeline import Spans
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.state.seats import Viewer
from tirada_domain.ui.markdown import Marks, rewrite
from tirada_domain.views.lines import told_lines
from tirada_domain.views.panels import Line, RollShown
from tirada_server.words import render

StyleName = Literal["text", "markdown", "bbcode"]

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)
_BEGINS_A_BLOCK = re.compile(r"([-+*>]|\d+[.)]) ")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Markup(NamedTuple):
    """Templates, each with one `{}`."""

    bold: str
    undone: str
    encounter: str
    round: str


class _Text:
    def line(self, line: Line, language: str) -> str:
        words = _printable(_wording(line, language)).replace("\n", "\n" + " " * 8)
        roll = f": {_printable(_result(line.roll, language))}" if line.roll else ""
        undone = f" [{_undone(language)}]" if _is_undone(line) else ""
        return f"{line.seq:>6}  {words}{roll}{undone}\n"


class _Marked:
    markup: Markup
    marks: Marks

    def escaped(self, text: str) -> str:
        raise NotImplementedError

    def quoted(self, words: str) -> str:
        raise NotImplementedError

    def line(self, line: Line, language: str) -> str:
        """A post is a quotation and all else is one line, so no text can pass for a roll."""
        if line.kind == "chat":
            return self.quoted(self._post(line, language)) + "\n\n"
        markup, wording = self.markup, _printable(_wording(line, language))
        if line.roll:
            wording += ": " + _printable(_result(line.roll, language))
        words = self.escaped(wording.replace("\n", " "))
        if _is_undone(line):
            return f"{markup.undone.format(words)} ({_undone(language)})\n\n"
        headings = {"encounter": markup.encounter, "round": markup.round, "turn": markup.bold}
        return headings.get(line.kind, "{}").format(words) + "\n\n"

    def _post(self, line: Line, language: str) -> str:
        """Keeps a writer's formatting, and nothing else that could be read as markup."""
        marks = self.marks._replace(escaped=self.escaped)
        who = _sentence(line.but(args={**line.args, "text": ""}), language)
        typed = str(line.args.get("text", "")), *_notes(line, language)
        text, *notes = (rewrite(_printable(each), marks) for each in typed)
        gap = "\n" if _BEGINS_A_BLOCK.match(text) else ""
        return "\n".join([self.escaped(_printable(who)) + gap + text, *notes])


class _Markdown(_Marked):
    markup = Markup("**{}**", "~~{}~~", "## {}", "### {}")
    marks = Marks(("**", "**"), ("*", "*"), ("~~", "~~"), ("||", "||"))

    def escaped(self, text: str) -> str:
        unindented = re.sub(r"\n[ \t]+", "\n", text)
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", unindented)

    def quoted(self, words: str) -> str:
        return "  \n".join(f"> {row}".rstrip() for row in words.split("\n"))


class _BBCode(_Marked):
    # Only tags that every forum has: phpBB comes without one for striking through.
    # Where there is none for a spoiler either, it still warns the reader.
    markup = Markup("[b]{}[/b]", "[i]{}[/i]", "[b][u]{}[/u][/b]", "[u]{}[/u]")
    marks = Marks(("[b]", "[/b]"), ("[i]", "[/i]"), ("~", "~"), ("[spoiler]", "[/spoiler]"))

    def escaped(self, text: str) -> str:
        """BBCode has no escape that all forums share, but none reads a tag that is split so."""
        return text.replace("[", "[\N{ZERO WIDTH SPACE}")

    def quoted(self, words: str) -> str:
        return f"[quote]{words}[/quote]"


_STYLES: dict[StyleName, _Text | _Marked] = {
    "text": _Text(),
    "markdown": _Markdown(),
    "bbcode": _BBCode(),
}
STYLES = tuple(_STYLES)


def write_line(line: Line, style: StyleName, language: str) -> str:
    return _STYLES[style].line(line, language)


def as_corrected(
    story: Iterable[Line], corrections: Mapping[int, Corrected], first: int
) -> Iterator[Line]:
    """Each post with its latest text, which `corrections` has under the post's seq.

    A correction stays a line of its own only if its post came before `first`.
    """
    for line in story:
        post = line.args.get("post")
        if line.key == "chat.corrected" and isinstance(post, int) and post >= first:
            continue
        if line.kind == "chat" and (latest := corrections.get(line.seq)):
            changes = {"text": latest.text, "aside": latest.aside, "corrected": True}
            yield line.but(args={**line.args, **changes})
        else:
            yield line


class Round:
    """Picks one round's lines. It may begin and end in the middle of an entry.

    It lasts until its own encounter's next round, or until a fight begins.
    """

    def __init__(self, number: int) -> None:
        self._number = number
        self._encounter: str | None = None
        self.is_over = False

    def pick(self, entry: Entry, viewer: Viewer, live: Spans) -> list[Line]:
        picked = []
        events = (event for event, _ in entry.events if event.narrate())
        for event, (line, audience) in zip(events, told_lines(entry, live), strict=True):
            if audience.includes(viewer):
                if not line.void:
                    self._note(event)
                if self._encounter and not self.is_over:
                    picked.append(line)
        return picked

    def _note(self, event: Event) -> None:
        if not isinstance(event, RoundBegan):
            self.is_over |= event.line_kind == "encounter" and self._encounter is not None
        elif self._encounter:
            self.is_over |= event.encounter == self._encounter
        elif event.round == self._number:
            self._encounter = event.encounter


def _is_undone(line: Line) -> bool:
    return line.void and not line.lasting


def _undone(language: str) -> str:
    return render(phrase("transcript.undone"), language)


def _wording(line: Line, language: str) -> str:
    return "\n".join([_sentence(line, language), *_notes(line, language)])


def _sentence(line: Line, language: str) -> str:
    args = line.args
    if speaker := args.get("speaker"):
        args = args | {"name": f"{speaker} ({args.get('name')})"}
    is_whisper = line.key == "chat.corrected" and line.private
    said = phrase("transcript.corrected_whisper", **args) if is_whisper else Phrase(line.key, args)
    return render(said, language)


def _notes(line: Line, language: str) -> Iterator[str]:
    if aside := line.args.get("aside"):
        yield render(phrase("transcript.aside", text=aside), language)
    if line.args.get("corrected"):
        yield render(phrase("transcript.corrected"), language)


def _result(roll: RollShown, language: str) -> str:
    faces = " ".join(map(_face, roll.dice))
    notes = [f"{each.amount} {render(each.label, language)}" for each in roll.modifiers]
    if roll.outcome:
        # A wild die that explodes only adds, so the roll may still fail.
        is_wild = roll.outcome == "critical" and any(Mark.WILD in die.marks for die in roll.dice)
        key = "dice.wild_explodes" if is_wild else f"transcript.{roll.outcome}"
        notes.insert(0, render(phrase(key), language))
    if (judged := verdict(roll.dice)) and roll.origin is not Origin.OVERRIDDEN:
        notes.insert(0, render(phrase(f"dice.{judged}"), language))
    if roll.origin.lane not in (Origin.OPEN, Origin.SEALED):
        notes.insert(0, render(phrase(f"transcript.{roll.origin}"), language))
    result = (
        f"{roll.formula} → {faces} = {roll.total}" if faces else f"{roll.formula} = {roll.total}"
    )
    return f"{result} ({'; '.join(notes)})" if notes else result


@lru_cache(maxsize=1024)
def _face(die: Die) -> str:
    return f"({die})" if Mark.DROPPED in die.marks else str(die)


def _printable(text: str) -> str:
    """A control character could drive the terminal, or show a roll's total back to front."""
    return _CONTROLS.sub(" ", text)
