"""Rendering phrases, and finding rulesets."""

from importlib.metadata import EntryPoint

import pytest

from tirada_domain.phrases import phrase
from tirada_server import rulesets
from tirada_server.words import render


@pytest.mark.parametrize(
    ("count", "language", "words"),
    [
        (1, "en", "one command a"),
        (0, "en", "0 commands"),
        (2, "es", "2 órdenes"),
        (21, "ru", "21 команду "),
        (23, "ru", "23 команды "),
        (11, "ru", "11 команд "),
        (112, "ru", "112 команд "),
    ],
)
def test_the_count_chooses_the_plural(count, language, words):
    assert words in render(phrase("server.rate_limited", count=count), language)


def test_arguments_are_rendered_and_users_text_is_left_alone():
    known = [phrase("server.not_open"), "{known}", 3]

    assert render(phrase("server.unknown_op", known=known)).endswith("first, {known}, 3")
    assert render(phrase("server.undecodable", detail=None)).endswith("read: ")
    assert render("server.not_open") == "server.not_open"


def test_a_ruleset_that_fails_to_import_is_reported_and_skipped(monkeypatch, caplog):
    found = [
        EntryPoint("broken", "no.such.module:RULESET", "tirada.rulesets"),
        EntryPoint("skirmish", "tests.domain.skirmish:RULESET", "tirada.rulesets"),
    ]
    monkeypatch.setattr(rulesets, "entry_points", lambda group: found)

    assert list(rulesets.installed.__wrapped__()) == ["skirmish"]
    assert "ruleset broken was skipped" in caplog.text
