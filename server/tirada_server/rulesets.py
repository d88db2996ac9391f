"""Finds the rulesets that are installed, by the `tirada.rulesets` entry point."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tirada_domain.play.ruleset import Ruleset


@cache
def installed() -> Mapping[str, "Ruleset"]:
    """By id. A ruleset that fails to import is left out, and takes no other with it."""
    found: dict[str, Ruleset] = {}
    for entry_point in entry_points(group="tirada.rulesets"):
        try:
            found[entry_point.name] = entry_point.load()
        except Exception as error:
            _report(entry_point.name, error)
    return found


def _report(name: str, error: Exception) -> None:
    # Not structlog, whose default is standard output: commands print their results there.
    import logging

    logging.getLogger("tirada").warning("ruleset %s was skipped: %r", name, error)
