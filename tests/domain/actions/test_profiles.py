"""Portraits, descriptions, and the notes on a PC's sheet."""

import pytest

from tests.domain.skirmish import RULESET, Fighter
from tirada_domain.play.hindsight import Hindsight
from tirada_domain.rules.d6.ruleset import RULESET as D6
from tirada_domain.rules.fifth.ruleset import RULESET as FIFTH
from tirada_domain.stages import finish
from tirada_testing import Tabletop, refused

FACE, MAP = "a" * 64, "b" * 64


@pytest.fixture
def table():
    table = Tabletop(RULESET)
    table.open_encounter(board=(6, 6))
    return table


def panel(table, actor, seat):
    return table.view(seat)[f"character:{actor.id}"]


def may_fetch(table, seat, picture):
    return Hindsight(table.scene(seat)).may_fetch(picture)


def test_only_their_player_and_the_gm_read_a_private_description(table):
    ana, bo = table.pc("Ana", Fighter()), table.pc("Bo", Fighter())

    ana.do("describe", description="Tall", private_description=f"A spy ![](picture:{MAP})")

    for seat in (ana.seat, "s1"):
        assert panel(table, ana, seat)["private_description"].startswith("A spy")
        assert may_fetch(table, seat, MAP)
    for seat in (bo.seat, None):
        assert panel(table, ana, seat)["description"] == "Tall"
        assert "spy" not in str((table.view(seat), table.lines(seat)))
        assert not may_fetch(table, seat, MAP)
    with refused("character", "forbidden"):
        table.act("describe", by=bo.seat, actor=ana.id, description="Short")


def test_an_edit_keeps_what_it_doesnt_name_and_a_private_one_makes_no_line(table):
    ana = table.pc("Ana", Fighter())
    ana.do("describe", portrait=FACE, description="Tall")

    before = table.seq
    ana.manage("describe", private_description="Cursed")

    assert (ana.state.profile.portrait, ana.state.profile.description) == (FACE, "Tall")
    assert table.lines(since=before) == []
    with refused("isn't an uploaded picture"):
        ana.do("describe", portrait="https://example.com/me.png")


def test_a_post_keeps_the_face_that_it_was_written_with(table):
    ana = table.pc("Ana", Fighter())
    ana.do("describe", portrait=FACE)
    table.act("say", by=ana.seat, speaker=ana.id, text="Hello")
    post = table.lines(None)[-1]

    ana.do("describe", portrait=MAP)

    assert post in table.lines(None)
    assert post.args["portrait"] == FACE


def test_a_hidden_npcs_face_is_withheld_until_they_appear_and_a_copy_shares_it(table):
    lurker = table.npc("Lurker", Fighter(), hidden=True)
    lurker.manage("describe", portrait=FACE)
    lurker.manage("copy_character")
    assert not may_fetch(table, None, FACE)

    table.actor("Lurker 1").manage("set_secrecy", hidden=False)

    assert panel(table, table.actor("Lurker 1"), None)["portrait"] == FACE
    assert may_fetch(table, None, FACE)


def test_removing_a_secret_doesnt_free_its_picture(table):
    lurker = table.npc("Lurker", Fighter(), hidden=True)
    lurker.manage("describe", portrait=FACE)
    table.open_encounter("Vault", board=(4, 4), hidden=True)
    table.direct("set_background", picture=MAP)

    lurker.manage("remove_character")
    table.direct("remove_encounter")
    table.encounter_id = None

    assert not may_fetch(table, None, FACE)
    assert not may_fetch(table, None, MAP)


def test_a_private_scenes_pictures_are_for_its_members(table):
    ana, bo = table.pc("Ana", Fighter()), table.join("Bo")
    table.direct("set_members", seats=[ana.seat])
    table.direct("set_background", picture=MAP)
    table.direct("say", text=f"![](picture:{FACE})")

    for picture in (MAP, FACE):
        assert may_fetch(table, ana.seat, picture)
        assert not may_fetch(table, bo, picture)


@pytest.mark.parametrize("ruleset", [D6, FIFTH], ids=lambda ruleset: ruleset.id)
def test_a_pcs_notes_are_private_until_their_player_shows_them(ruleset):
    table = Tabletop(ruleset)
    table.open_demo(ruleset.demos[0].id)
    hero = table.actor(next(each.name for each in table.world.in_play() if each.pc))
    hero.manage("hand_over", seat=table.join("Ana"))
    bo = table.join("Bo")

    hero.edit(notes="Owes the baron")

    assert "baron" in str(table.view(hero.seat))
    assert "baron" in str(table.view())
    assert "baron" not in str((table.view(bo), table.lines(bo), table.view(None)))

    hero.do("describe", notes_shown=True)
    assert "baron" in str(table.view(bo))

    then = table.table
    hero.do("describe", notes_shown=False)
    seen_late = finish(Hindsight(table.scene(table.join("Cy"))).table(then))
    assert not seen_late.world.characters[hero.id].profile.notes_shown
