import pytest

from tirada_domain.play import play
from tirada_domain.rules.fifth.options import TableOptions
from tirada_domain.rules.fifth.ruleset import RULESET
from tirada_testing import Actor, RulesetContract

_SWITCHES = [name for name, value in TableOptions().to_form().items() if isinstance(value, bool)]


class TestContractWithEveryOptionOn(RulesetContract):
    ruleset = RULESET
    options = dict.fromkeys(_SWITCHES, True)
    moves = 60

    def plant_secret(self, table, variant):
        monster = Actor(table, next(each.id for each in table.scene().cast if not each.pc))
        monster.edit(hit_points=150 + 20 * variant, armour_other=variant, notes=f"Plan {variant}")


class TestContractWithEveryOptionOff(TestContractWithEveryOptionOn):
    options = dict.fromkeys(_SWITCHES, False)
    moves = 30


class TestContractWithMovesThatTakeSeveralEntries(TestContractWithEveryOptionOff):
    @pytest.fixture(autouse=True)
    def tiny_entries(self, monkeypatch):
        monkeypatch.setattr(play, "MOST_BULK", 2)
