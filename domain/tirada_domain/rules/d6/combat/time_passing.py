"""What time does to the stunned, the dying and the doomed (D6-32, D6-33)."""

from tirada_domain.kit import Character, Play, Step, Steps, highest_total, parse, phrase
from tirada_domain.rules.d6.combat.craft_damage import count_down
from tirada_domain.rules.d6.combat.wounds import set_health, shed_stun
from tirada_domain.rules.d6.rolls.pools import Pool, pool_of
from tirada_domain.rules.d6.rolls.rolling import roll_plainly
from tirada_domain.rules.d6.sheets.codes import Code
from tirada_domain.rules.d6.sheets.craft import craft
from tirada_domain.rules.d6.sheets.health import Wound
from tirada_domain.rules.d6.sheets.person import MOST_ROUNDS, person


class LiveThrough(Step, tag="d6.live_through/1"):
    character: str
    rounds: int
    sheds_stun: bool = False
    """In a fight that is done as their turn ends."""

    def run(self, play: Play) -> Steps:
        character = play.character(self.character)
        if character.sheet.vessel:
            count_down(play, character, self.rounds)
            return None
        if self.sheds_stun:
            shed_stun(play, character, self.rounds)
            character = play.character(self.character)
        if (health := person(character).health).out_for:
            health = health.but(out_for=max(health.out_for - self.rounds, 0))
            set_health(play, character, health, "", "D6-33")
        return [ClingToLife(self.character, self.rounds)]


class ClingToLife(Step, tag="d6.cling_to_life/1"):
    """A roll for each round, for as long as they are dying."""

    character: str
    rounds: int

    def run(self, play: Play) -> Steps:
        character = play.character(self.character)
        if not (self.rounds and _is_dying(character)):
            return None
        health = person(character).health
        health = health.but(dying_for=min(health.dying_for + 1, MOST_ROUNDS))
        text = phrase("d6.health.clings", who=character.who, rounds=health.dying_for)
        roll = roll_plainly(play, _pool(character), text, "D6-32", by=character)
        if roll.total < health.dying_for:
            set_health(play, character, health.but(wound=Wound.DEAD), "d6.health.dead", "D6-32")
        else:
            set_health(play, character, health, "", "D6-32")
        return [self.but(rounds=self.rounds - 1)]


def changes_with_time(character: Character) -> bool:
    if character.sheet.vessel:
        return craft(character).doomed_in > 0
    health = person(character).health
    is_ailing = health.stuns or health.out_for or health.wound is Wound.MORTAL
    return bool(is_ailing) and health.wound is not Wound.DEAD


def most_rolls(character: Character, rounds: int) -> int:
    """That they could make in so many rounds, with each counted again for each of its modifiers.

    A GM's modifier can keep someone alive for ever.
    """
    if not _is_dying(character):
        return 0
    pool = _pool(character)
    formulas = pool.code.formula, *(each.amount for each in pool.extras)
    best = sum(max(highest_total(parse(each)), 0) for each in formulas)
    rolls = rounds if best >= MOST_ROUNDS else min(rounds, best + 1)
    return rolls * (len(pool.parts) + len(pool.extras))


def _is_dying(character: Character) -> bool:
    return not character.sheet.vessel and person(character).health.wound is Wound.MORTAL


def _pool(character: Character) -> Pool:
    return pool_of(Wound.MORTAL.label, Code.of(2)).ruled_for(character)
