from tests.domain.contract import RulesetContract
from tirada_domain.rules.saber.ruleset import RULESET


class TestContract(RulesetContract):
    ruleset = RULESET
    moves = 60

    def plant_secret(self, table, variant):
        foe = next(each for each in table.scene().cast if not each.pc)
        table.actor(foe.name).edit(
            hit_points=900 + variant, force=500 + variant, armour=variant, strength=variant
        )
