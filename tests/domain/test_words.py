"""The catalogs are complete: every key in every language, and every key that the code names."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

_ROOT = Path(__file__).parents[2]
_FILES = sorted((_ROOT / "domain").rglob("words/*.toml"))
_PLURALS = {"en": {"one", "other"}, "es": {"one", "other"}, "ru": {"one", "few", "many"}}


def catalog(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))


def placeholders(words):
    return set(re.findall(r"\{(\w+)\}", str(words))) - {"count"}


@pytest.mark.parametrize("file", _FILES, ids=lambda file: f"{file.parents[1].name}/{file.name}")
def test_each_key_is_in_each_language_with_the_same_arguments(file):
    for key, translations in catalog(file).items():
        assert translations.keys() == _PLURALS.keys(), key
        for language, words in translations.items():
            assert placeholders(words) == placeholders(translations["en"]), (key, language)
            assert isinstance(words, str) or words.keys() >= _PLURALS[language], (key, language)


def test_no_key_has_words_twice():
    counts = Counter(key for file in _FILES for key in catalog(file))

    assert [key for key, count in counts.items() if count > 1] == []


def test_each_key_in_the_code_has_words():
    known = {key for file in _FILES for key in catalog(file)}
    sources = [*(_ROOT / "domain").rglob("*.py"), *(_ROOT / "server").rglob("*.py")]
    named = {
        literal.value
        for source in sources
        for call in ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "phrase" and call.args
        for literal in branches(call.args[0])
        if isinstance(literal, ast.Constant)
    }

    assert named
    assert named - known == set()


def branches(node):
    return [*branches(node.body), *branches(node.orelse)] if isinstance(node, ast.IfExp) else [node]
