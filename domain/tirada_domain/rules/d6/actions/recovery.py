"""First aid (D6-35), and letting time pass (D6-33)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Character,
    Code,
    Event,
    Field,
    Number,
    Option,
    Phrase,
    Play,
    Preview,
    Refusal,
    Scene,
    SheetEvent,
    Steps,
    TableDirective,
    Target,
    Targets,
    options_for,
    phrase,
)
from tirada_domain.rules.d6.combat.acting import Foiled, TurnAction
from tirada_domain.rules.d6.combat.cover import at_hand, is_walled_off, within_reach
from tirada_domain.rules.d6.combat.time_passing import LiveThrough, changes_with_time, most_rolls
from tirada_domain.rules.d6.combat.wounds import set_health
from tirada_domain.rules.d6.options import Level
from tirada_domain.rules.d6.rolls.difficulties import difficulty_for, gm_difficulty, take_difficulty
from tirada_domain.rules.d6.rolls.pools import Part, Pool
from tirada_domain.rules.d6.rolls.rolling import Attempt, effort_field, throw
from tirada_domain.rules.d6.rolls.trials import Difficulty, Trial, odds
from tirada_domain.rules.d6.sheets.codes import NOTHING, ONE_DIE
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.health import ROUNDS_IN_A_MINUTE, Wound
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.state.fight import is_exposed, is_fighting, people

_TREATMENT = {
    Wound.HEALTHY: (Level.VERY_EASY, Wound.HEALTHY),
    Wound.WOUNDED: (Level.EASY, Wound.HEALTHY),
    Wound.WOUNDED_TWICE: (Level.EASY, Wound.WOUNDED),
    Wound.INCAPACITATED: (Level.NORMAL, Wound.WOUNDED_TWICE),
    Wound.MORTAL: (Level.DIFFICULT, Wound.INCAPACITATED),
    Wound.DEAD: (Level.HEROIC, Wound.DEAD),
}
"""How hard each wound is to treat, and what success leaves."""
_ON_ONESELF = phrase("d6.part.on_oneself")
_MOST_ROLLS = 1_500
"""In one passing of time. With no modifier, someone who is dying makes 13 at most."""


class MedpacUsed(SheetEvent, tag="d6.medpac_used/1"):
    left: int

    def change(self, sheet: Person) -> Person:
        return sheet.but(medpacs=self.left)


class TimePassed(Event, tag="d6.time_passed/1"):
    rounds: int
    rule = "D6-33"
    line_kind = "gm"

    def narrate(self) -> Phrase:
        minutes, rounds = divmod(self.rounds, ROUNDS_IN_A_MINUTE)
        if rounds:
            return phrase("d6.time.rounds", count=self.rounds)
        return phrase("d6.time.minutes", count=minutes)


def _is_ailing(character: Character) -> bool:
    health = person(character).health
    hurt = health.wound is not Wound.HEALTHY or health.stuns or health.out_for
    return bool(hurt) and health.wound is not Wound.DEAD


def _can_reach(scene: Scene, medic: Character, patient: Character) -> bool:
    """Outside a fight there is time to walk over."""
    if not is_fighting(scene, patient):
        return True
    if medic.encounter != patient.encounter:
        return False
    if medic.aboard and medic.aboard == patient.aboard:
        return True
    if not (is_exposed(scene, medic) and is_exposed(scene, patient)):
        return False
    return within_reach(scene, medic, patient) and not is_walled_off(scene, medic, patient)


class Treated(Trial, tag="d6.treated/1"):
    patient: str
    wound: Wound | None = None
    """The one that set the difficulty."""

    def conclude(self, play: Play, success: bool) -> None:
        patient = play.character(self.patient)
        health = person(patient).health
        if not success or not _is_ailing(patient):
            return
        if self.wound and health.wound.rank > self.wound.rank:
            medic = play.character(self.thrown.character)
            play.announce(Foiled(medic.who, phrase("d6.no.worse_since", who=patient.who)))
        elif health.wound is Wound.HEALTHY:
            set_health(play, patient, health.but(stuns=0, out_for=0), "d6.health.clears", "D6-35")
        else:
            health = health.but(wound=_TREATMENT[health.wound][1], dying_for=0)
            set_health(play, patient, health, "d6.health.healed", "D6-35")


class FirstAid(TurnAction, tag="d6.first_aid/1"):
    """It treats a wound if there is one, and otherwise stun."""

    patient: str
    difficulty: int | None = None

    menu = "more"
    needs_fight = False

    @classmethod
    def suits(cls, scene: Scene, actor: Character) -> bool:
        return person(actor).medpacs > 0

    @classmethod
    def own_obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        near = people(at_hand(scene, actor) if scene.fighting else scene.seen)
        if any(_is_ailing(each) and _can_reach(scene, actor, each) for each in near):
            return None
        return phrase("d6.no.patient", who=actor.who)

    @classmethod
    def choices(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        patient = Target("patient", label("patient"), cls._patients(scene, actor))
        return [patient, effort_field(actor), *gm_difficulty(scene)]

    @classmethod
    def _patients(cls, scene: Scene, actor: Character) -> tuple[Option, ...]:
        def obstacle(patient: Character) -> Phrase | None:
            if _can_reach(scene, actor, patient):
                return None
            return phrase("d6.no.not_adjacent", who=patient.who)

        ailing = filter(_is_ailing, people(scene.seen))
        allies_first = sorted(ailing, key=lambda each: each.side != actor.side)
        return options_for(allies_first, obstacle, lambda each: person(each).health.wound.label)

    def preview(self, scene: Scene) -> Preview:
        return Preview((odds(self._pool(scene), self._difficulty(scene).explained()),))

    def perform(self, play: Play) -> Steps:
        medic, patient = play.character(self.actor), play.character(self.patient)
        play.confide(MedpacUsed(medic.who, max(person(medic).medpacs - 1, 0)), medic)
        difficulty = self._difficulty(play)
        take_difficulty(play, medic.id, self.difficulty)
        text = phrase("d6.first_aid.roll", who=medic.who, patient=patient.who)
        attempt = Attempt(medic.id, self._pool(play), text, "D6-35", self.effort, patient.id)
        wound = person(patient).health.wound
        return [Treated(patient.id, wound, thrown=throw(play, attempt), difficulty=difficulty)]

    def _pool(self, scene: Scene) -> Pool:
        awkward = -ONE_DIE if self.patient == self.actor else NOTHING
        return self.pool(scene, "first_aid", Part(_ON_ONESELF, awkward, "D6-35"))

    def _difficulty(self, scene: Scene) -> Difficulty:
        level, _ = _TREATMENT[person(scene.character(self.patient)).health.wound]
        return Difficulty.named(scene, level).unless_set(
            difficulty_for(scene, self.actor, self.difficulty)
        )


class PassTime(TableDirective, tag="d6.pass_time/1"):
    characters: tuple[str, ...]
    minutes: int
    rounds: int

    menu = "more"

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return any(map(changes_with_time, scene.cast))

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        waiting = list(filter(changes_with_time, scene.cast))
        everyone, hint = tuple(each.id for each in waiting), label("time.hint")
        return [
            Number("minutes", label("minutes"), 0, 9999, 1),
            Number("rounds", label("rounds"), 0, 9999, 0),
            Targets("characters", label("characters"), options_for(waiting), everyone, hint=hint),
        ]

    def objection(self, scene: Scene) -> None:
        rolls = sum(most_rolls(scene.character(each), self._span) for each in self.characters)
        if rolls > _MOST_ROLLS:
            raise Refusal(phrase("d6.time.too_many_rolls", most=_MOST_ROLLS), Code.TOO_LARGE)

    def run(self, play: Play) -> Steps:
        play.announce(TimePassed(rounds := self._span))
        return [LiveThrough(each, rounds, sheds_stun=True) for each in self.characters if rounds]

    @property
    def _span(self) -> int:
        return self.minutes * ROUNDS_IN_A_MINUTE + self.rounds
