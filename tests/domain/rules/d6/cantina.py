"""A D6 table whose characters have 3D in everything, a pistol, and no habit of the wild die."""

from tirada_domain.engine.decide import Intent, preview
from tirada_domain.kit import Facing, Side, begin_fight, fill
from tirada_domain.rules.d6.ruleset import RULESET
from tirada_domain.rules.d6.sheets.craft import Craft
from tirada_domain.rules.d6.sheets.person import Person
from tirada_domain.rules.d6.sheets.skills import ATTRIBUTES
from tirada_domain.rules.d6.state.fight import Battle, Initiative
from tirada_server.words import render
from tirada_testing import GM, Tabletop
from tirada_testing.words import worded


def sheet(**given):
    usual = dict.fromkeys(map(str, ATTRIBUTES), "3D") | {"wild_die": False}
    return Person.from_form(fill(Person.fields(None), usual | given))


def carrying(*models):
    return [{"model": model} for model in models]


def dice(count, total):
    """That many faces with that sum."""
    assert count <= total <= 6 * count
    return [(total + place) // count for place in range(count)]


class Cantina(Tabletop):
    def __init__(self, board=None, **options):
        super().__init__(RULESET, **options)
        self.open_encounter(board=board)

    def hero(self, name="Han", side=Side.HEROES, at=None, aboard=None, **given):
        return self.pc(name, sheet(**given), side, at=at, aboard=aboard)

    def foe(self, name="Trooper", side=Side.FOES, at=None, aboard=None, **given):
        return self.npc(name, sheet(**given), side, at=at, aboard=aboard)

    def craft(self, name, side=Side.HEROES, at=None, facing=Facing.NORTH, **given):
        hull = Craft.from_form(fill(Craft.fields(None), given))
        return self.npc(name, hull, side, at=at, facing=facing, pc=side is Side.HEROES)

    def fight(self, first=Side.HEROES, distance=10):
        """Begins with the order already settled."""
        sides = dict.fromkeys((first, *(each.side for each in self.scene().cast)))
        ranking = tuple(Initiative(side, 10 - place) for place, side in enumerate(sides))
        self.arrange(lambda play: begin_fight(play, Battle(ranking, distance=distance)))

    def end_turn(self, dice=None):
        """For the whole side that is up."""
        *others, last = self.up
        for name in others:
            self.actor(name).do("d6.end_turn")
        self.actor(last).do("d6.end_turn", dice=dice)

    def next_round(self):
        now = self.encounter.round
        while self.encounter.round == now:
            self.end_turn()

    def told(self, words, seat=GM):
        return any(words in line for line in self.story(seat))

    def preview_answer(self, actor, **args):
        intent = Intent(action="answer", args={"prompt": actor.prompt.id, **args})
        return worded(preview(self.scene(actor.seat), intent))

    @property
    def last_roll(self):
        return self.rolls[-1]


def said(preview):
    return [render(note.text) for note in preview.widgets]


def asked(form):
    return render(form.text)


def options(form, name):
    return [option.value for each in form.fields if each.name == name for option in each.options]


def wound(actor):
    return actor.sheet.health.wound


def dogfight(table, first=Side.HEROES, guns=({},), **theirs):
    """Han flies the Falcon north of the middle; a TIE with a pilot lies ahead, facing him."""
    at = (lambda *square: square) if table.encounter.board else (lambda *square: None)
    falcon = table.craft("Falcon", at=at(10, 10), weapons=list(guns), shields="3D", move=4)
    tie = table.craft("TIE", Side.FOES, at=at(10, 7), facing=Facing.SOUTH, **theirs)
    han, pilot = table.hero(aboard=falcon), table.foe("Pilot", aboard=tie)
    table.fight(first, distance=3)
    return falcon, han, tie, pilot


def skills(sheet):
    return {each.name: str(each.code) for each in sheet.skills}
