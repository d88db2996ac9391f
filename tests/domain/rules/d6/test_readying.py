import pytest

from tests.domain.rules.d6.cantina import (
    dice,
    wound,
)
from tests.domain.tabletop import reasons, rule
from tirada_domain.kit import Side


@pytest.fixture
def standoff(grid):
    han, trooper = grid.hero(at=(0, 5), blaster="4D"), grid.foe(at=(12, 5))
    grid.fight()
    han.do("d6.ready", trigger="When he comes near")
    return han, trooper


@rule("D6-12")
def test_a_readied_shot_resolves_first_and_a_fallen_foe_never_fires(grid, standoff):
    han, trooper = standoff

    trooper.do("d6.shoot", target=han, dice=[])
    han.answer(claim=True)
    grid.answer(confirm=True)
    han.answer(action="shoot", dice=[5] * 4)
    trooper.answer(reaction="none", dice=[*dice(4, 13), 1, 1, 1])

    assert wound(trooper) == "incapacitated"
    assert not grid.told("Trooper shoots")


@rule("D6-12")
def test_a_move_is_interrupted_halfway_and_then_goes_on(grid, standoff):
    han, trooper = standoff
    trooper.do("d6.move", path=[(x, 5) for x in range(11, 6, -1)])

    han.answer(claim=True, after=2)
    grid.answer()
    assert trooper.state.token.square == (10, 5)
    han.answer(dice=[1] * 4)

    assert grid.told("4 against 10 (short)")
    assert trooper.state.token.square == (7, 5)


@rule("D6-12")
def test_the_gm_can_deny_the_claim_and_the_action_lapses_at_the_owners_next_turn(grid, standoff):
    han, trooper = standoff
    trooper.do("d6.shoot", target=han)
    han.answer(claim=True)

    grid.answer(confirm=False, dice=[1, 1, 1])

    assert grid.story()[-1] == "The action that Han readied lapses."


@rule("D6-12")
def test_it_is_one_of_the_declared_actions_and_can_be_claimed_for_anything(table):
    han, _ = table.hero(), table.foe()
    table.fight()
    han.do("d6.ready", trigger="When she jumps", actions=2)
    han.do("d6.end_turn")

    han.do("d6.claim")
    table.answer()
    han.answer(action="check", check={"skill": "strength"}, dice=[3, 3])

    assert reasons(table.last_roll) == {"Strength": "3D", "two actions": "−1D"}
    assert han.offer("d6.claim") is None


def test_an_npcs_trigger_is_secret_and_an_order_springs_it(table):
    han, trooper = table.hero(), table.foe()
    table.fight(Side.FOES)
    trooper.do("set_order.d6.pouncing")
    trooper.do("d6.ready", trigger="Ambush")

    han.do("d6.shoot", dice=[1, 1, 1, 1, 1, 2])

    assert [roll.total for roll in table.rolls] == [3, 4]
    assert table.told("Trooper shoots at Han") and not table.told("Ambush", han.seat)


def test_a_hidden_mover_sets_off_no_prompt(grid, standoff):
    han, trooper = standoff
    trooper.manage("set_secrecy", hidden=True)

    trooper.do("d6.move", path=[(11, 5)])

    assert han.prompt is None
