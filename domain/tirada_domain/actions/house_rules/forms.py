"""What the forms of house rules and counters share."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from unicodedata import normalize

from tirada_domain.phrases import Refusal, phrase
from tirada_domain.play.deeds import Action
from tirada_domain.play.ruleset import Ruleset
from tirada_domain.play.scene import Scene
from tirada_domain.records import encode
from tirada_domain.ui.fields import Option


def action_options(scene: Scene) -> tuple[Option, ...]:
    """The ruleset's actions that an effect may forbid, or a counter pay for."""
    return _options(scene.ruleset)


def as_chosen(scene: Scene, ids: Collection[str]) -> list[str]:
    """The options that stand for those actions."""
    return [first.kind() for first, *_ in _actions(scene.ruleset) if first.kind() in ids]


def all_meant(scene: Scene, chosen: Collection[object]) -> tuple[str, ...]:
    """The actions that those options stand for."""
    groups = (group for group in _actions(scene.ruleset) if group[0].kind() in chosen)
    return tuple(each.kind() for group in groups for each in group)


@cache
def _options(ruleset: Ruleset) -> tuple[Option, ...]:
    return tuple(Option(first.kind(), first.label()) for first, *_ in _actions(ruleset))


@cache
def _actions(ruleset: Ruleset) -> list[list[type[Action]]]:
    """Those with one label, as moving has on a board and off it, are one choice."""
    groups: dict[bytes, list[type[Action]]] = {}
    for each in ruleset.actions:
        if each.menu in ("play", "more") and each.listed and not each.always_open:
            groups.setdefault(encode(each.label()), []).append(each)
    return list(groups.values())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    return " ".join(normalize("NFKC", name).casefold().split())


def check_distinct(names: Sequence[str], field: str) -> None:
    keys = [name_key(name) for name in names]
    for place, key in enumerate(keys):
        if key in keys[:place]:
            reason = phrase("house_rule.name_taken", name=names[place])
            raise Refusal(reason, field=f"{field}.{place}.name")
