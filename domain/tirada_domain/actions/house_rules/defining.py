"""The GM's forms for making, editing and deleting house rules.

Forms name the rules that they refer to, so that a file of house rules is a list of filled forms.
"""

from collections.abc import Sequence
from typing import ClassVar

from tirada_domain.actions.house_rules.forms import name_key
from tirada_domain.log.events import LedgerEvent
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.records import Stored, encode, without
from tirada_domain.state.house_rules import HouseRule, RollTable, Trigger, all_of
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import EVERYONE, GM_ALONE
from tirada_domain.ui.fields import Choice, Field, Option, Text, Values

MOST_HOUSE_RULES = 150
LARGEST_HOUSE_RULES = 150_000
"""In bytes, all told, so that their file fits in one request."""
MOST_ROWS_IN_ALL = 2_000
"""So that reading their file doesn't hold up the server."""

RULE_NAME = Text("name", phrase("field.name_of_a_thing"), longest=40)


class HouseRuleSet(LedgerEvent, tag="house_rule_set/1"):
    """For the GM alone, since a table's rows may be a surprise."""

    id: str
    house_rule: Stored[HouseRule] | None

    def record(self, ledger: Ledger) -> Ledger:
        rules, rule = ledger.house_rules, self.house_rule
        return ledger.but(house_rules={**rules, self.id: rule} if rule else without(rules, self.id))


class HouseRuleNoted(LedgerEvent, tag="house_rule_noted/1"):
    note: Phrase
    line_kind = "gm"

    def narrate(self) -> Phrase:
        return self.note


def check_rows(count: int) -> None:
    if count > MOST_ROWS_IN_ALL:
        raise Refusal(phrase("house_rule.too_many_rows", count=MOST_ROWS_IN_ALL), Code.TOO_LARGE)


def check_size(rules: dict[str, HouseRule]) -> None:
    check_rows(sum(len(each.rows) for each in all_of(RollTable, rules)))
    if len(rules) > MOST_HOUSE_RULES or len(encode(rules)) > LARGEST_HOUSE_RULES:
        size = LARGEST_HOUSE_RULES // 1000
        reason = phrase("house_rule.too_many", count=MOST_HOUSE_RULES, size=size)
        raise Refusal(reason, Code.TOO_LARGE)


class Define(TableDirective, kw_only=True):
    """Makes one kind of house rule, or edits the one that it `replaces`."""

    name: str
    replaces: str | None = None

    menu = "house_rules"
    runs_again = False
    rule_kind: ClassVar[type[HouseRule]]

    @classmethod
    def own_fields(cls, scene: Scene) -> Sequence[Field]:
        raise NotImplementedError

    @classmethod
    def form_of(cls, scene: Scene, rule: HouseRule) -> Values:
        """The values that would make it."""
        raise NotImplementedError

    def build(self, scene: Scene, rule_id: str) -> HouseRule:
        """May raise a `Refusal`."""
        raise NotImplementedError

    @classmethod
    def existing(cls, scene: Scene) -> list[HouseRule]:
        rules = all_of(cls.rule_kind, scene.ledger.house_rules)
        return [each for each in rules if each.serves(scene.focus.ruleset)]

    @classmethod
    def named(cls, scene: Scene, name: str) -> HouseRule | None:
        key = name_key(name)
        return next((each for each in cls.existing(scene) if name_key(each.name) == key), None)

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        others = tuple(Option(each.id, each.name) for each in cls.existing(scene))
        replaces = Choice("replaces", phrase("field.replaces"), others, optional=True)
        return [RULE_NAME, *cls.own_fields(scene), replaces]

    def objection(self, scene: Scene) -> None:
        if (namesake := self.named(scene, self.name)) and namesake.id != self.replaces:
            raise Refusal(phrase("house_rule.name_taken", name=self.name), field="name")
        rule = self.build(scene, self.replaces or "")
        check_size({**scene.ledger.house_rules, rule.id: rule})

    def run(self, play: Play) -> None:
        rule = self.build(play, self.replaces or play.new_id("u"))
        play.emit(HouseRuleSet(rule.id, rule))
        _tell_of(play, "house_rule.changed" if self.replaces else "house_rule.made", rule)


def _tell_of(play: Play, key: str, rule: HouseRule) -> None:
    """Even the name of a table that is the GM's alone may be a surprise."""
    is_private = isinstance(rule, RollTable) and not rule.for_players
    note = HouseRuleNoted(phrase(key, name=play.sender_name, rule=rule.name))
    play.emit(note, GM_ALONE if is_private else EVERYONE)


class DeleteHouseRule(TableDirective, tag="delete_house_rule"):
    """An effect that is in force runs its course."""

    rule: str

    menu = "house_rules"

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return bool(scene.ledger.house_rules)

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        rules = tuple(Option(each.id, each.name) for each in scene.ledger.house_rules.values())
        return [Choice("rule", phrase("field.name_of_a_thing"), rules)]

    def objection(self, scene: Scene) -> None:
        rules = scene.ledger.house_rules
        if users := [each.name for each in all_of(Trigger, rules) if each.uses(self.rule)]:
            raise Refusal(phrase("house_rule.in_use", rule=rules[self.rule].name, triggers=users))

    def run(self, play: Play) -> None:
        _tell_of(play, "house_rule.deleted", play.ledger.house_rules[self.rule])
        play.emit(HouseRuleSet(self.rule, None))
