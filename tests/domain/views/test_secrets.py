from tests.domain.skirmish import Fighter, Wagon


def everything_shown(table, seat):
    return str((table.view(seat), table.lines(seat)))


def test_an_npcs_figures_are_the_gms_until_shown(fight):
    panel = f"character:{fight.ogre.id}"
    assert fight.table.view(fight.ada.seat)[panel]["card"] == {}

    fight.ogre.manage("set_secrecy", shown=True)

    assert (
        fight.table.view(fight.ada.seat)[panel]["card"] == fight.table.view()[panel]["card"] != {}
    )


def test_an_encounter_prepared_unseen_shows_nothing_until_it_is_unveiled(fight):
    table = fight.table
    before = table.view(fight.ada.seat), table.lines(fight.ada.seat)
    table.open_encounter("Ambush", board=(6, 6), hidden=True)
    table.act("add_character.skirmish.fighter", name="Assassin", count=2)
    table.begin()

    assert (table.view(fight.ada.seat), table.lines(fight.ada.seat)) == before
    table.direct("edit_encounter", hidden=False)
    assert "Assassin 2" in everything_shown(table, fight.ada.seat)


def test_fog_hides_terrain_and_tokens_but_not_ones_own(fight):
    table = fight.table
    table.direct("paint", terrain="wall", squares=[[4, 4], [1, 1]])
    table.direct("fog", squares=[[4, 4], [5, 5], [0, 0]])

    hers, his = table.view(fight.ada.seat), table.view(fight.bo.seat)

    assert hers[f"board:{table.encounter_id}"]["patches"][0]["squares"] == [[1, 1]]
    assert "Ogre" not in str(hers)
    assert f"character:{fight.ada.id}" in hers.keys() - his.keys()


def test_someone_hidden_is_not_in_the_order_and_rolls_in_the_sealed_lane(fight):
    table = fight.table
    lurker = table.npc("Lurker", Fighter(), hidden=True)
    table.arrange(lambda play: play.roll("1d6", table.ruleset.label, by=lurker.state))

    assert "Lurker" not in everything_shown(table, fight.ada.seat)
    assert lurker.id not in everything_shown(table, fight.ada.seat)
    assert table.rolls[-1].origin == "sealed"


def test_a_crew_reads_its_vessels_sheet(fight):
    wagon = fight.table.npc("Wagon", Wagon())
    fight.ada.manage("embark", vessel=wagon)

    cards = [
        fight.table.view(it.seat)[f"character:{wagon.id}"]["card"] for it in (fight.ada, fight.bo)
    ]

    assert [bool(card) for card in cards] == [True, False]


def test_a_whisper_and_its_inline_roll_reach_only_their_seats(fight):
    table = fight.table
    start = table.seq

    table.act("say", by=fight.ada.seat, text="I pick the lock: [[2d6]]", to=[])

    assert [len(table.lines(seat, start)) for seat in (fight.ada.seat, "s1", fight.bo.seat)] == [
        2,
        2,
        0,
    ]


def test_standing_orders_do_not_pass_to_the_next_player(fight):
    fight.ada.do("set_order.defaults")

    fight.ada.do("hand_over", seat=fight.bo.seat)

    assert "notes" not in fight.table.view(fight.bo.seat)[f"character:{fight.ada.id}"]
