"""Two rooms with a door between them. The party is in the west, and an ogre in the east."""

from types import SimpleNamespace

import pytest

from tirada_domain.board.sight import Views
from tirada_domain.engine.decide import Intent, deciding, preview
from tirada_domain.kit import Side, Square
from tirada_domain.play.runner import begin
from tirada_domain.records import encode
from tirada_server.rulesets import installed
from tirada_server.words import render
from tirada_testing import Tabletop, refused
from tirada_testing.bot import Bot, make
from tirada_testing.past import PastAsSeen

DOOR = [(6, 2, "w")]
ON_FOOT = {name: f"{name}.move" for name in ("fifth", "d6", "saber", "freeform")}


def sheet_for(ruleset):
    demo = Tabletop(ruleset)
    demo.open_demo(ruleset.demos[0].id)
    return next(each.sheet for each in demo.scene().cast if each.pc)


def dungeon(rules="d6", ogre_at=(9, 7), door="door", sight=True):
    table = Tabletop(installed()[rules])
    sheet = sheet_for(table.ruleset)
    table.open_encounter(board=(12, 8))
    ada, bo = table.pc("Ada", sheet, at=(5, 2)), table.pc("Bo", sheet, at=(0, 7))
    table.direct("build", what="wall", edges=[(6, y, "w") for y in range(8)])
    table.direct("build", what=door, edges=DOOR)
    if sight:
        table.direct("set_sight")
    ogre = table.npc("Ogre", sheet, Side.FOES, at=ogre_at)
    return SimpleNamespace(table=table, ada=ada, bo=bo, ogre=ogre)


def sees(game, actor):
    return f"character:{actor.id}" in game.table.view(game.bo.seat)


def board_of(game, seat):
    return game.table.view(seat)[f"board:{game.table.encounter_id}"]


def set_door(game, state, **more):
    game.table.direct("set_door", edges=DOOR, state=state, **more)


@pytest.mark.parametrize("square", [(12, 0), (0, 8), (-1, 0), (0, -1), (1,), (1.5, 1), "a1", None])
def test_an_area_is_refused_for_any_one_square_that_is_not_on_the_board(square):
    table = dungeon(sight=False).table
    with refused("square", "bad_request"):
        table.direct("fog", squares=[(3, 3), square, (11, 7)])
    table.direct("fog", squares=[(0, 0), (11, 7), (0, 0)])
    assert table.encounter.board.fog == {(0, 0), (11, 7)}


def test_a_command_may_pause_after_each_view_that_it_has_to_work_out(monkeypatch):
    table, looks = dungeon().table, []
    views, look = table.encounter.board.views, Views._look
    monkeypatch.setattr(views, "_kept", {})
    monkeypatch.setattr(Views, "_look", lambda *given: looks.append(given) or look(*given))

    stages = deciding(table.table, table.command("set_options.d6", {}), table.host())

    assert {len(looks) for _ in stages} == {0, 1, 2}


def test_opening_a_door_shows_the_whole_party_what_is_behind_it():
    game = dungeon(ogre_at=(9, 2))
    assert Square(7, 2) in game.table.encounter.board.fog and not sees(game, game.ogre)

    seq = game.ada.do("use_door")

    assert Square(7, 2) not in game.table.encounter.board.fog and sees(game, game.ogre)
    assert game.table.story(game.bo.seat, since=seq - 1) == [
        "Ada opens a door.",
        "Ada catches sight of Ogre.",
    ]


def test_ground_stays_explored_but_a_foe_shows_only_while_seen():
    game = dungeon(ogre_at=(9, 2))
    game.ada.do("use_door")

    game.ada.do("use_door")

    assert Square(9, 2) not in game.table.encounter.board.fog and not sees(game, game.ogre)


def test_a_foe_out_of_view_is_in_no_form_even_once_all_the_fog_has_lifted():
    game = dungeon()
    game.table.direct("fog", hidden=False, squares=list(game.table.encounter.board.squares()))

    assert not game.table.encounter.board.fog and not sees(game, game.ogre)
    assert [each.name for each in game.table.scene(game.bo.seat).seen] == ["Ada", "Bo"]


def test_a_rewind_brings_the_fog_back_and_a_player_cannot():
    game = dungeon(ogre_at=(9, 2))
    before = game.table.view(game.ada.seat)
    seq = game.ada.do("use_door")
    with refused("") as caught:
        game.table.act("take_back", by=game.ada.seat)
    assert caught.value.reason.key == "take_back.revealed"

    game.table.rewind(seq - 1)

    assert game.table.view(game.ada.seat) == before


def test_a_player_learns_that_a_door_is_locked_only_by_trying_it():
    game = dungeon()
    before = game.table.view(game.ada.seat)
    set_door(game, "locked")
    assert game.table.view(game.ada.seat) == before

    game.ada.do("use_door")

    assert game.table.story(game.ada.seat)[-1] == "Ada tries a door. It is locked."
    assert board_of(game, game.ada.seat) == before[f"board:{game.table.encounter_id}"]


def test_a_door_is_used_from_beside_it_and_in_a_fight_only_in_turn():
    game = dungeon("freeform", ogre_at=(6, 2))
    assert game.bo.offer("use_door") is None

    game.table.begin()

    for each in (game.ada, game.ogre):
        is_up = each.state.name in game.table.up
        assert bool(each.offer("use_door").unavailable) != is_up
    assert len(game.table.up) == 1


def test_a_secret_door_is_a_wall_in_every_view_and_refusal_until_the_gm_shows_it():
    games = dungeon(door="secret_door"), dungeon(door="wall")

    def refusal(game, action, **args):
        with refused("") as caught:
            game.ada.do(action, **args)
        return caught.value.reason

    for asked in (
        lambda game: game.table.view(game.ada.seat),
        lambda game: refusal(game, "use_door", door="6,2,w"),
        lambda game: refusal(game, "d6.move", path=[(6, 2)]),
    ):
        assert asked(games[0]) == asked(games[1])

    set_door(games[0], "shut")
    assert games[0].ada.offer("use_door")


@pytest.mark.parametrize("removed", [False, True])
def test_a_latecomer_never_sees_a_door_that_has_since_been_made_secret(removed):
    game = dungeon()
    set_door(game, "shut", secret=True)
    if removed:
        game.table.direct("remove_board")

    late = game.table.join("Cy")

    assert encode("doors") in PastAsSeen(game.table, game.ada.seat).everything()
    assert encode("doors") not in PastAsSeen(game.table, late).everything()


def test_nothing_of_an_unexplored_room_is_in_a_replay_or_an_export():
    game = dungeon()
    table = game.table
    table.direct("build", what="wall", edges=[(9, 5, "n")])
    table.direct("build", what="door", edges=[(10, 4, "n")])
    table.direct("paint", terrain="wall", squares=[(11, 3)])
    game.ada.do("d6.move", path=[(5, 3), (5, 4)])
    secrets = [encode(each) for each in ((9, 5, "n"), (10, 4, "n"), [(11, 3)], "Ogre")]

    assert all(
        each in PastAsSeen(table, table.scene().viewer.seat).everything() for each in secrets
    )
    for seat in (game.ada.seat, table.join("Cy"), None):
        past = PastAsSeen(table, seat).everything()
        assert [each for each in secrets if each in past] == []


def to_adas_turn(game):
    table, bot = game.table, Bot(game.table, 0, whims=0, meddling=0)
    table.begin()

    def pass_turn(play):
        up = table.actor(table.up[0])
        begin(play, play.focus, play.ruleset.pass_turn(play, up.state), up.id)

    for _ in range(9):
        if table.prompts():
            make(table, bot.choose())
        elif "Ada" not in table.up:
            table.arrange(pass_turn)


@pytest.mark.parametrize("rules", ON_FOOT)
def test_a_move_stops_where_it_brings_a_foe_into_view(rules):
    game = dungeon(rules, ogre_at=(6, 7))
    game.ada.manage("place", square=(4, 2))
    set_door(game, "open")
    to_adas_turn(game)
    assert not sees(game, game.ogre)

    game.ada.do(ON_FOOT[rules], path=[(5, 2), (6, 2), (7, 2)])

    assert game.ada.state.token.square == (6, 2) and sees(game, game.ogre)


@pytest.mark.parametrize("rules", ON_FOOT)
def test_nobody_walks_through_a_wall_or_a_shut_door(rules):
    game = dungeon(rules, sight=False)
    to_adas_turn(game)

    for square in ((6, 2), (6, 3)):
        with refused(""):
            game.ada.do(ON_FOOT[rules], path=[square])
    set_door(game, "open")
    game.ada.do(ON_FOOT[rules], path=[(6, 2)])

    assert game.ada.state.token.square == (6, 2)


def test_a_move_does_not_stop_for_someone_hidden_and_explores_all_along_its_way():
    game = dungeon(ogre_at=(9, 2))
    game.ogre.manage("set_secrecy", hidden=True)
    game.ada.manage("place", square=(5, 0))
    set_door(game, "open")
    assert Square(11, 2) in game.table.encounter.board.fog

    game.ada.do("d6.move", path=[(5, 1), (5, 2), (5, 3), (5, 4), (5, 5)])

    assert game.ada.state.token.square == (5, 5) and not sees(game, game.ogre)
    assert Square(11, 2) not in game.table.encounter.board.fog


def test_a_foe_stays_hidden_when_the_board_grows_or_goes():
    game = dungeon()

    game.table.direct("set_board", width=14, height=8)
    assert Square(13, 0) in game.table.encounter.board.fog
    game.table.direct("remove_board")

    assert game.table.encounter.sight is None and not sees(game, game.ogre)


def test_the_gm_is_warned_of_a_token_in_a_wall_or_on_another():
    game = dungeon()
    game.table.direct("paint", terrain="wall", squares=[(3, 3)])

    def warnings(square):
        intent = Intent(action="place", actor=game.ada.id, args={"square": square})
        return [render(each.text) for each in preview(game.table.scene(), intent).widgets]

    assert warnings([3, 3]) == ["Ada would stand in a wall."]
    assert warnings([0, 7]) == ["Ada would share a square with Bo."]
    assert warnings([5, 2]) == warnings([1, 1]) == []


def test_walls_are_checked_and_go_with_the_part_of_the_board_that_is_cut_off():
    game = dungeon()
    with refused("choose a side of a square"):
        game.table.direct("build", what="wall", edges=[(12, 0, "n")])
    with refused("at most 20 squares wide"):
        game.table.direct(
            "build", what="door", edges=[(x, y, "n") for x in range(11) for y in (0, 1)]
        )
    with refused("Choose one door"):
        game.table.direct("set_door", edges=[(6, 3, "w")], state="open")

    game.table.direct("set_board", width=5, height=8)

    assert not game.table.encounter.board.edges and not game.table.encounter.board.doors


@pytest.mark.parametrize(
    ("rules", "attack"),
    [
        ("d6", "d6.strike"),
        ("d6", "d6.shoot"),
        ("fifth", "fifth.attack"),
        ("saber", "saber.hand_to_hand"),
    ],
)
def test_a_shut_door_keeps_neighbours_from_fighting(rules, attack):
    game = dungeon(rules, ogre_at=(6, 2), sight=False)
    to_adas_turn(game)
    with refused(""):
        game.ada.do(attack, target=game.ogre.id)

    set_door(game, "open")

    game.ada.do(attack, target=game.ogre.id)
