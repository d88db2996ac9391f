"""The fields of a form. The browser draws them, and the kernel checks answers against the same."""

import re
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import ValidationError

from tirada_domain.board.board import Board
from tirada_domain.board.layout import LONGEST_SIDE
from tirada_domain.board.squares import Square
from tirada_domain.board.walls import MOST_EDGES, Edge
from tirada_domain.dice.notation import parse
from tirada_domain.phrases import Code, Label, Phrase, Refusal, phrase
from tirada_domain.records import Record, convert
from tirada_domain.ui.widgets import Dial

Values = Mapping[str, object]

# Control characters and direction overrides could disguise one user's text as something else.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = re.compile("[\n\t\u2028\u2029]+")


class When(Record):
    """Holds while an earlier field of the same form has one of these values."""

    field: str
    among: tuple[str | int | bool | None, ...]

    def holds(self, earlier: Values) -> bool:
        return earlier.get(self.field) in self.among


class _Named(Record, tag_field="kind", omit_defaults=True):
    name: str
    label: Label


class Field(_Named, kw_only=True):
    hint: Label | None = None
    when: When | None = None
    """Unless this holds the field is not shown, and has no value."""
    advanced: bool = False
    """Folded away until asked for, so that the common case stays short."""
    sticky: bool = False
    """A habit, such as a weapon: the browser offers the last value again, as it does a target."""

    def read(self, given: object, earlier: Values) -> object:
        """The checked value. `given` is None when the sender left the field out."""
        raise NotImplementedError

    def waived(self) -> Self:
        """The field as it is when the GM waves an action through."""
        return self

    def _refusal(self, key: str, code: Code = Code.BAD_REQUEST, **args: object) -> Refusal:
        return Refusal(phrase(key, field=self.label, **args), code)


def fill(fields: Sequence[Field], given: Values) -> dict[str, object]:
    """Checks what was sent against a form, and fills in the defaults. Other names are ignored."""
    values: dict[str, object] = {}
    for field in fields:
        if field.when is None or field.when.holds(values):
            try:
                values[field.name] = field.read(given.get(field.name), values)
            except Refusal as refusal:
                raise refusal.within(field.name) from None
    return values


class Option(Record, omit_defaults=True):
    value: str | int
    label: Label
    hint: Label | None = None
    unavailable: Phrase | None = None
    when: When | None = None
    one_off: bool = False
    """Even a sticky field doesn't offer it again."""

    def is_shown(self, earlier: Values) -> bool:
        return self.when is None or self.when.holds(earlier)


class _Menu(Field):
    options: tuple[Option, ...]

    def waived(self) -> Self:
        return self.but(options=tuple(option.but(unavailable=None) for option in self.options))

    def _chosen(self, given: object, earlier: Values) -> str | int:
        for option in self.options:
            if option.value == given and not isinstance(given, bool) and option.is_shown(earlier):
                if option.unavailable:
                    raise Refusal(option.unavailable)
                return option.value
        raise self._refusal("form.not_an_option")


class Choice(_Menu, tag="choice"):
    """One option. Left out, it is `default`, or else (unless optional) the first available."""

    default: str | int | None = None
    optional: bool = False

    def read(self, given: object, earlier: Values) -> str | int | None:
        if given is not None and given != "":
            return self._chosen(given, earlier)
        if self.optional and (given == "" or self.default is None):
            return None
        available = (it.value for it in self.options if not it.unavailable and it.is_shown(earlier))
        if (first := next(available, None)) is None:
            raise self._refusal("form.no_option", Code.ILLEGAL)
        return self.default if self.default is not None and self.default in available else first


class Choices(_Menu, tag="choices"):
    default: tuple[str | int, ...] = ()
    fewest: int = 0
    most: int | None = None
    optional: bool = False
    """Leaving it out is then different from choosing none."""

    def read(self, given: object, earlier: Values) -> tuple[str | int, ...] | None:
        if given is None and self.optional:
            return None
        items = _items(self, self.default if given is None else given, 1000)
        chosen = tuple(dict.fromkeys(self._chosen(item, earlier) for item in items))
        if len(chosen) < self.fewest:
            raise self._refusal("form.too_few", count=self.fewest)
        if self.most is not None and len(chosen) > self.most:
            raise self._refusal("form.too_many", count=self.most)
        return chosen


class Target(Choice, tag="token"):
    """A choice among characters, which can also be made by clicking a token."""


class Targets(Choices, tag="tokens"):
    pass


class Number(Field, tag="number"):
    low: int
    high: int
    default: int | None = None
    optional: bool = False

    def read(self, given: object, earlier: Values) -> int | None:
        number = self.default if given is None else given
        if self.optional and number in (None, ""):
            return None
        if type(number) is not int or not self.low <= number <= self.high:
            raise self._refusal("form.not_in_range", low=self.low, high=self.high)
        return number


class Toggle(Field, tag="toggle"):
    default: bool = False

    def read(self, given: object, earlier: Values) -> bool:
        if given is None:
            return self.default
        if not isinstance(given, bool):
            raise self._refusal("form.not_yes_or_no")
        return given


class Text(Field, tag="text"):
    longest: int
    default: str = ""
    optional: bool = False
    multiline: bool = False

    def read(self, given: object, earlier: Values) -> str:
        text = self.default if given is None else given
        if not isinstance(text, str):
            raise self._refusal("form.not_text")
        if len(text) > self.longest:
            raise self._refusal("form.too_long", Code.TOO_LARGE, count=self.longest)
        text = _UNPRINTABLE.sub("", text)
        if not self.multiline:
            text = _LINE_BREAK.sub(" ", text).strip()
        if not text.strip() and not self.optional:
            raise self._refusal("form.empty")
        return text


NAME = Text("name", phrase("field.name"), longest=60)
"""Of a seat or a character."""


class DiceCode(Field, tag="dice"):
    """Text that reads as a dice formula. Its value is the text as typed."""

    default: str = ""
    optional: bool = False

    def read(self, given: object, earlier: Values) -> str:
        text = self.default if given is None else given
        if not isinstance(text, str):
            raise self._refusal("form.not_text")
        text = _UNPRINTABLE.sub("", text)
        if text.strip() or not self.optional:
            parse(text)
        return text.strip()


class _OnBoard(Field):
    width: int
    height: int

    def _square(self, given: object) -> Square:
        match given:
            case [int(x), int(y)] if 0 <= x < self.width and 0 <= y < self.height:
                return Square(int(x), int(y))
        raise self._refusal("form.not_a_square")


class Spot(_OnBoard, tag="square"):
    default: Square | None = None
    optional: bool = False

    def read(self, given: object, earlier: Values) -> Square | None:
        square = self.default if given is None else given
        return None if square is None and self.optional else self._square(square)


class Area(_OnBoard, tag="squares"):
    def read(self, given: object, earlier: Values) -> tuple[Square, ...]:
        items = _items(self, given or (), LONGEST_SIDE**2)
        if not items:
            raise self._refusal("form.too_few", count=1)
        try:
            squares = convert(items, tuple[Square, ...])
        except ValidationError:
            raise self._refusal("form.not_a_square") from None
        if not all(map(Board(self.width, self.height).holds, squares)):
            raise self._refusal("form.not_a_square")
        return tuple(dict.fromkeys(squares))


class Edges(_OnBoard, tag="edges"):
    """Sides of squares, each as `[x, y, "n"]` or `[x, y, "w"]`. The board's rim counts."""

    optional: bool = False

    def read(self, given: object, earlier: Values) -> tuple[Edge, ...]:
        items = _items(self, given or (), MOST_EDGES)
        if not items and not self.optional:
            raise self._refusal("form.too_few", count=1)
        try:
            edges = convert(items, tuple[Edge, ...])
        except ValidationError:
            raise self._refusal("form.not_an_edge") from None
        if not all(map(Board(self.width, self.height).holds_edge, edges)):
            raise self._refusal("form.not_an_edge")
        return tuple(dict.fromkeys(edges))


class Path(_OnBoard, tag="path"):
    """Squares after `start`, each next to the one before. What they cost is the ruleset's say."""

    start: Square
    default: tuple[Square, ...] = ()

    def read(self, given: object, earlier: Values) -> tuple[Square, ...]:
        items = _items(self, self.default if given is None else given or (), 2 * LONGEST_SIDE)
        path = tuple(self._square(item) for item in items)
        if not path:
            raise self._refusal("form.too_few", count=1)
        if any(one.steps_to(next_) != 1 for one, next_ in zip((self.start, *path), path)):  # noqa: B905
            raise self._refusal("form.broken_path")
        return path


class _Nested(Field):
    fields: tuple[Field, ...]

    def waived(self) -> Self:
        return self.but(fields=tuple(field.waived() for field in self.fields))


class Group(_Nested, tag="group"):
    """Fields whose values are a record of their own."""

    def read(self, given: object, earlier: Values) -> dict[str, object]:
        return _record(self, self.fields, {} if given is None else given)


class Rows(_Nested, tag="rows"):
    """A list of records, such as a sheet's weapons or the strikes of a flurry."""

    most: int
    fewest: int = 0
    default: tuple[Values, ...] = ()

    def read(self, given: object, earlier: Values) -> list[dict[str, object]]:
        items = _items(self, self.default if given is None else given, self.most)
        if len(items) < self.fewest:
            raise self._refusal("form.too_few", count=self.fewest)
        rows = []
        for index, item in enumerate(items):
            try:
                rows.append(_record(self, self.fields, item))
            except Refusal as refusal:
                raise refusal.within(index) from None
        return rows


class Transfer(Record):
    source: str
    destination: str
    points: int


class Transfers(Field, tag="dial"):
    """Points moved between a dial's sectors: a list of `Transfer`, within what each one has."""

    dial: Dial

    def read(self, given: object, earlier: Values) -> list[dict[str, object]]:
        left = {sector.id: sector.points or 0 for sector in self.dial.sectors}
        transfers: list[dict[str, object]] = []
        for item in _items(self, given or (), len(left) ** 2):
            match item:
                case {"source": str(source), "destination": str(to), "points": int(points)} if (
                    source != to and to in left and 0 < points <= left.get(source, 0)
                ):
                    left[source] -= points
                    transfers.append({"source": source, "destination": to, "points": int(points)})
                case _:
                    raise self._refusal("form.bad_transfer")
        if not transfers:
            raise self._refusal("form.too_few", count=1)
        return transfers


def _items(field: Field, given: object, most: int) -> Sequence[object]:
    if not isinstance(given, list | tuple):
        raise field._refusal("form.not_a_list")
    if len(given) > most:
        raise field._refusal("form.too_many", Code.TOO_LARGE, count=most)
    return given


def _record(field: Field, fields: Sequence[Field], given: object) -> dict[str, object]:
    if not isinstance(given, Mapping):
        raise field._refusal("form.not_a_record")
    return fill(fields, given)
