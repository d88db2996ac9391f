"""Turns phrases into text, from the TOML catalogs of the kernel and of each ruleset."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

from tirada_domain.phrases import Label, Phrase
from tirada_server.rulesets import installed

Words = str | dict[str, str]
"""A template, or one for each plural category."""

_KERNEL = "tirada_domain"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _one_or_other(count: int) -> str:
    return "one" if count == 1 else "other"


def _russian(count: int) -> str:
    if count % 100 in range(11, 15):
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


_PLURAL_RULES: dict[str, Callable[[int], str]] = {
    "en": _one_or_other,
    "es": _one_or_other,
    "ru": _russian,
}
LANGUAGES = tuple(_PLURAL_RULES)


def render(label: Label, language: str = "en") -> str:
    """A key that no catalog has is shown as it is."""
    if isinstance(label, str):
        return label
    words = _look_up(label.key, language)
    if not isinstance(words, str):
        words = _plural_form(words, label.args.get("count"), language)
    return _PLACEHOLDER.sub(lambda match: _text(label.args.get(match[1]), language), words)


@cache
def catalog(language: str) -> Mapping[str, Words]:
    """Every key, in English where it has no translation."""
    merged: dict[str, Words] = {}
    for package in (*(ruleset.words for ruleset in installed().values()), _KERNEL):
        merged |= _package_catalog(package, language)
    return merged


def catalog_parts(language: str) -> dict[str, dict[str, Words]]:
    """The keys that begin with each ruleset's id, and under `common` all the others."""
    parts: dict[str, dict[str, Words]] = {name: {} for name in (*installed(), "common")}
    for key, words in catalog(language).items():
        parts.get(key.partition(".")[0], parts["common"])[key] = words
    return parts


def _look_up(key: str, language: str) -> Words:
    # The kernel's own words come first, which spares a quick command from importing the rules.
    return _package_catalog(_KERNEL, language).get(key) or catalog(language).get(key, key)


@cache
def _package_catalog(package: str, language: str) -> dict[str, Words]:
    folder = files(package) / "words"
    words: dict[str, Words] = {}
    for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, translations in tomllib.loads(file.read_text(encoding="utf-8")).items():
                words[key] = translations.get(language, translations.get("en", key))
    return words


def _plural_form(forms: dict[str, str], count: object, language: str) -> str:
    category = _PLURAL_RULES[language](abs(count)) if isinstance(count, int) else "other"
    return forms.get(category) or forms.get("other") or forms.get("many", "")


def _text(argument: object, language: str) -> str:
    if argument is None:
        return ""
    if isinstance(argument, Phrase):
        return render(argument, language)
    if isinstance(argument, dict):  # a phrase as a client decodes it
        return render(Phrase(argument["key"], argument.get("args", {})), language)
    if isinstance(argument, tuple | list):
        return ", ".join(_text(item, language) for item in argument)
    return str(argument)
