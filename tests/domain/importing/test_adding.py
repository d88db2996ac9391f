from tests.domain import skirmish
from tirada_domain.actions.characters.editing import MOST_FOR_A_PLAYER
from tirada_testing import Tabletop, refused

IMPORT = "import_characters.skirmish"
WAGON = {"name": "Cart", "kind": "skirmish.wagon", "sheet": {}}


def fighter(name, health):
    return {"name": name, "kind": "skirmish.fighter", "sheet": {"health": health}}


def test_several_are_added_by_one_command_and_each_has_a_square():
    table = Tabletop(skirmish.RULESET)
    table.open_encounter(board=(8, 8))
    before = table.seq

    table.act(IMPORT, characters=[fighter("Ada", 4), WAGON], hidden=True)

    ada, cart = table.scene().cast
    assert table.seq == before + 1
    assert (ada.sheet.health, ada.hidden, cart.sheet.vessel) == (4, True, True)
    assert ada.token.square != cart.token.square


def test_namesakes_are_numbered_past_those_who_are_there_and_each_other():
    table = Tabletop(skirmish.RULESET)
    table.act(IMPORT, characters=[fighter("Ada 3", 4)])

    table.act(IMPORT, characters=[fighter(name, 4) for name in ("Ada", "ada 2", "Ada", "Ada")])

    names = [each.name for each in table.world.characters.values()]
    assert names == ["Ada 3", "Ada", "ada 2", "Ada 4", "Ada 5"]


def test_one_bad_sheet_adds_nobody():
    table = Tabletop(skirmish.RULESET)

    with refused("from 0 to 99") as refusal:
        table.act(IMPORT, characters=[fighter("Ada", 4), fighter("Bo", 100)])

    assert refusal.value.field == "characters.1.sheet.health"
    assert table.world.characters == {}


def test_a_player_imports_only_pcs_of_their_own():
    table = Tabletop(skirmish.RULESET)
    seat = table.join("Ana")

    table.act(IMPORT, by=seat, characters=[fighter("Ada", 4)], hidden=True, pc=False)

    ada = table.actor("Ada")
    assert (ada.seat, ada.state.pc, ada.state.hidden) == (seat, True, False)


def test_a_player_has_a_quota_of_characters_and_the_gm_has_none():
    table = Tabletop(skirmish.RULESET)
    ana, bo = table.join("Ana"), table.join("Bo")
    table.act(IMPORT, by=ana, characters=[fighter("Ada", 4)] * (MOST_FOR_A_PLAYER - 1))

    with refused(f"at most {MOST_FOR_A_PLAYER} characters", "too_large"):
        table.act(IMPORT, by=ana, characters=[WAGON, WAGON])
    table.act("add_character.skirmish.wagon", by=ana, name="Cart")
    with refused(f"at most {MOST_FOR_A_PLAYER} characters", "too_large"):
        table.act("add_character.skirmish.wagon", by=ana, name="Another")

    table.act(IMPORT, by=bo, characters=[WAGON])
    table.act(IMPORT, characters=[WAGON] * (MOST_FOR_A_PLAYER + 1))


def test_characters_that_a_player_added_count_until_they_are_removed():
    table = Tabletop(skirmish.RULESET)
    ana, bo = table.join("Ana"), table.join("Bo")
    table.act(IMPORT, by=ana, characters=[fighter("Ada", 4)] * MOST_FOR_A_PLAYER)
    first, second, *_ = table.world.characters
    table.act("hand_over", by=ana, actor=first)
    table.act("hand_over", by=ana, actor=second, seat=bo)

    with refused("counting any that they added and handed over", "too_large"):
        table.act(IMPORT, by=ana, characters=[WAGON])

    table.act("remove_character", actor=first)
    table.act(IMPORT, by=ana, characters=[WAGON])
