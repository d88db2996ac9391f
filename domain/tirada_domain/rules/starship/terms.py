"""The base of the game's named things, such as sizes and speeds."""

from enum import StrEnum

from tirada_domain.kit import Option, Phrase, phrase


class Term(StrEnum):
    """Its words are under `starship.CLASS.VALUE`."""

    @property
    def label(self) -> Phrase:
        return phrase(f"starship.{type(self).__name__.lower()}.{self}")

    @property
    def option(self) -> Option:
        return Option(self.value, self.label)

    @property
    def rank(self) -> int:
        return list(type(self)).index(self)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return tuple(term.option for term in cls)
