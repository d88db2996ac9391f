"""Wounds and stuns: taking them and shaking them off (D6-28 to D6-33)."""

from tirada_domain.kit import Character, Phrase, Play, SheetEvent, phrase
from tirada_domain.rules.d6.sheets.health import ROUNDS_IN_A_MINUTE, Health, Wound
from tirada_domain.rules.d6.sheets.person import MOST_ROUNDS, MOST_STUNS, Person, person
from tirada_domain.rules.d6.state.fight import Round, RoundEvent, battle, this_round

_WORST_FIRST = ((16, Wound.DEAD), (13, Wound.MORTAL), (9, Wound.INCAPACITATED), (4, Wound.WOUNDED))
_ONE_MORE_WOUND = {Wound.WOUNDED: Wound.WOUNDED_TWICE, Wound.WOUNDED_TWICE: Wound.INCAPACITATED}


class HealthChanged(SheetEvent, tag="d6.health_changed/1"):
    health: Health
    told: Phrase | None
    under: str

    def change(self, sheet: Person) -> Person:
        return sheet.but(health=self.health)

    def narrate(self) -> Phrase | None:
        return self.told

    def rule_cited(self) -> str:
        return self.under


class StunnedInTurn(RoundEvent, tag="d6.stunned_in_turn/1"):
    fresh_stuns: int

    def note(self, so_far: Round) -> Round:
        return so_far.but(fresh_stuns=self.fresh_stuns)


def wound_for(margin: int) -> Wound | None:
    """None is a stun."""
    return next((wound for least, wound in _WORST_FIRST if margin >= least), None)


def worsened(old: Wound, new: Wound) -> Wound:
    if old is Wound.MORTAL and new.disables:
        return Wound.DEAD
    if old is Wound.INCAPACITATED:
        old = Wound.MORTAL
    elif new is Wound.WOUNDED:
        new = _ONE_MORE_WOUND.get(old, new)
    return max(old, new, key=lambda wound: wound.rank)


def set_health(play: Play, character: Character, health: Health, key: str, rule: str) -> None:
    """Tells of the change under `key`, if there is one, and of any falling or waking."""
    sheet, who = person(character), character.who
    awake = health.leaves_awake(sheet.strength)
    health = health.but(prone=health.prone or not awake)
    told = phrase(key, who=who, wound=health.wound.label, stuns=health.stuns) if key else None
    play.announce(HealthChanged(who, health, told, rule))
    if awake != sheet.is_awake and not (health.wound.disables or health.out_for):
        told = phrase("d6.health.wakes" if awake else "d6.health.faints", who=who)
        play.announce(HealthChanged(who, health, told, "D6-31"))


def take_damage(play: Play, character: Character, margin: int) -> None:
    health, wound = person(character).health, wound_for(margin)
    if wound is None:
        _stun(play, character, 1, "D6-29")
    else:
        wound = worsened(health.wound, wound)
        # The GM may have healed them by an edit that left the count of rounds behind.
        dying_for = health.dying_for if health.wound is Wound.MORTAL else 0
        health = health.but(wound=wound, dying_for=dying_for)
        set_health(play, character, health, f"d6.health.{wound}", "D6-30")


def take_stun_damage(play: Play, character: Character, margin: int) -> None:
    sheet, wound = person(character), wound_for(margin)
    if wound is None or wound is Wound.WOUNDED:
        health = _stun(play, character, 2 if wound else 1, "D6-33")
        if not health.overwhelms(sheet.strength):
            return
    character = play.character(character.id)
    text = phrase("d6.health.knocked_out", who=character.who)
    minutes = play.roll("2d6", text, against=character, rule="D6-33").total
    health = person(character).health
    out_for = min(max(health.out_for, minutes * ROUNDS_IN_A_MINUTE), MOST_ROUNDS)
    set_health(play, character, health.but(out_for=out_for), "", "D6-33")


def _stun(play: Play, character: Character, dice: int, rule: str) -> Health:
    health, so_far = person(character).health, this_round(character)
    health = health.but(stuns=min(health.stuns + dice, MOST_STUNS))
    set_health(play, character, health, "d6.health.stunned", rule)
    if play.fighting and battle(play).turn == character.side and not so_far.finished:
        play.emit(StunnedInTurn(character.who, so_far.fresh_stuns + dice))
    return health


def shed_stun(play: Play, character: Character, dice: int = 1) -> None:
    health = person(character).health
    if health.stuns and health.wound is not Wound.DEAD:
        health = health.but(stuns=max(health.stuns - dice, 0))
        key = "d6.health.sheds" if health.stuns else "d6.health.clears"
        set_health(play, character, health, key, "D6-29")
