"""Whatever was built under a watch is kept for exactly as long as it would come out the same."""

import pytest

from tests.domain.rules.d6.cantina import Cantina
from tirada_domain.kit import Gone
from tirada_domain.views.staleness import difference
from tirada_domain.views.watching import Watch


@pytest.fixture
def table():
    table = Cantina()
    table.han, table.leia = table.hero("Han"), table.hero("Leia")
    return table


def outlasts(table, build, change):
    before, scene = table.table, table.scene()
    kept = Watch(scene, set()).keep(build, scene)
    assert kept.value == build(scene)
    change()
    return Watch(table.scene(), difference(before, table.table).changed).confirms(kept)


def is_rich(_scene, character):
    return character.sheet.character_points > 5


def test_reading_someone_depends_on_all_of_them_and_on_nobody_else(table):
    def build(scene):
        return is_rich(scene, scene.character(table.han.id))

    assert outlasts(table, build, lambda: table.leia.edit(character_points=9))
    assert not outlasts(table, build, lambda: table.han.edit(medpacs=3))


def test_a_glance_depends_only_on_what_it_saw(table):
    def build(scene):
        return scene.glance(table.han.id, is_rich)

    assert outlasts(table, build, lambda: table.han.edit(character_points=4))
    assert not outlasts(table, build, lambda: table.han.edit(character_points=9))


@pytest.mark.parametrize("by_a_glance", [False, True])
def test_a_glance_that_comes_to_depend_on_someone_else_is_not_trusted(table, by_a_glance):
    def has_a_patron(scene, character):
        if not character.sheet.medpacs:
            return False
        if by_a_glance:
            return scene.glance(table.leia.id, is_rich)
        return is_rich(scene, scene.character(table.leia.id))

    def build(scene):
        return scene.glance(table.han.id, has_a_patron)

    assert not outlasts(table, build, lambda: table.han.edit(medpacs=1))


def test_nothing_outlasts_a_change_to_the_fight(table):
    assert not outlasts(table, lambda scene: scene.fighting, table.fight)


def test_a_glance_at_someone_who_has_gone_is_like_any_other_look(table):
    with pytest.raises(Gone):
        table.scene().glance("c99.1", is_rich)
