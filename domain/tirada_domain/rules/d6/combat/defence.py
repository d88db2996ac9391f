"""What can be done against an attack (D6-23, D6-26), and full reactions (D6-27)."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import dropwhile
from typing import NamedTuple

from tirada_domain.kit import (
    Action,
    Ask,
    Character,
    CharacterQuestion,
    Phrase,
    Play,
    Record,
    Scene,
    Step,
    Steps,
    derived,
    phrase,
)
from tirada_domain.rules.d6.combat.declaring import end_aim, why_not_up
from tirada_domain.rules.d6.combat.interrupts import ReadinessEnded
from tirada_domain.rules.d6.rolls.crew import handling, pilot_of
from tirada_domain.rules.d6.rolls.kinds import Use
from tirada_domain.rules.d6.rolls.pools import Part, Pool, skill_pool
from tirada_domain.rules.d6.rolls.rolling import (
    HABIT,
    Attempt,
    Effort,
    PoolRoll,
    Reckoning,
    SpendPoint,
    throw,
)
from tirada_domain.rules.d6.rolls.scales import excess, scale_of
from tirada_domain.rules.d6.sheets.craft import Scale, craft
from tirada_domain.rules.d6.sheets.gear import Kind
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.sheets.skills import parts_of
from tirada_domain.rules.d6.state.fight import (
    Round,
    RoundEvent,
    battle,
    is_able,
    stance_of,
    this_round,
)

_UNARMED_HANDICAP = 5


class Threat(StrEnum):
    MISSILE = "missile"
    BOLT = "bolt"
    """From an energy weapon in someone's hands."""
    WEAPON = "weapon"
    FISTS = "fists"


class FullReactionDeclared(RoundEvent, tag="d6.full_reaction_declared/1"):
    rule = "D6-27"

    def note(self, so_far: Round) -> Round:
        return so_far.but(full_reaction=True, declared=0, lingering=False)

    def narrate(self) -> Phrase:
        return phrase("d6.full.declared", who=self.who)


class FullReactionRolled(RoundEvent, tag="d6.full_reaction_rolled/1"):
    skill: str
    total: int
    final: bool = True

    def note(self, so_far: Round) -> Round:
        others = tuple(each for each in so_far.raising if each != self.skill)
        return so_far.but(
            full_rolls={**so_far.full_rolls, self.skill: self.total},
            raising=others if self.final else (*others, self.skill),
        )


class Defence(NamedTuple):
    skill: str
    parts: tuple[Part, ...] = ()
    handicap: int = 0


class Peril(Record):
    """What someone has to defend against."""

    target: str
    threat: Threat
    scale: Scale = Scale.CHARACTER

    def defender(self, scene: Scene) -> Character | None:
        """The target or its pilot, if they can react at all."""
        target = scene.character(self.target)
        if target.sheet.vessel:
            defender = None if craft(target).adrift else pilot_of(scene, target)
        else:
            defender = target if is_able(scene, target) else None
        return None if defender is None or stance_of(defender).surprised else defender

    def defences(self, scene: Scene) -> list[Defence]:
        """The best first."""
        target = scene.character(self.target)
        if target.sheet.vessel:
            pilot = pilot_of(scene, target)
            skill = person(pilot).specialised("piloting", target.name) if pilot else "piloting"
            return [Defence(skill, handling(target))]
        return _best_first(person(target), self.threat)

    def scale_dice(self, scene: Scene) -> Part:
        """What a smaller target adds to its reaction to this attack, and to no other (D6-37)."""
        return excess(self.scale, scale_of(scene.character(self.target)))

    def full_reaction(self, scene: Scene) -> int | None:
        """What it adds to the difficulty, once it has been rolled."""
        if (defender := self.defender(scene)) is None or not this_round(defender).full_rolls:
            return None
        defence = self.defences(scene)[0]
        total = this_round(defender).full_rolls.get(defence.skill)
        return None if total is None else max(total - defence.handicap, 0)

    def attempt(self, scene: Scene, defence: Defence, pool: Pool, effort: Effort) -> Attempt:
        defender = self.defender(scene) or scene.character(self.target)
        text = phrase(f"d6.react.{parts_of(defence.skill)[0]}", who=defender.who)
        return Attempt(defender.id, pool, text, "D6-23", effort, self.target)


@derived
def _best_first(sheet: Person, threat: Threat) -> list[Defence]:
    defences = dict.fromkeys(_on_foot(sheet, threat))
    return sorted(defences, key=lambda each: -sheet.skill(each.skill).code.pips)


def _on_foot(sheet: Person, threat: Threat) -> Iterator[Defence]:
    """Of two that are as good as each other, the earlier is preferred."""
    ready = [each for each in sheet.weapons_of(Kind.MELEE, Kind.SHIELD).values() if each.is_ready]
    sabers = [
        Defence(sheet.specialised("lightsaber", *each.known_as))
        for each in ready
        if each.is_a_lightsaber
    ]
    if threat in (Threat.MISSILE, Threat.BOLT):
        yield Defence("dodge")
        yield from sabers if threat is Threat.BOLT else ()
        return
    yield from sabers
    if ready:
        names = (name for each in ready for name in each.known_as)
        yield Defence(sheet.specialised("melee_parry", *names))
    if any(each.skill == "brawling" for each in ready):
        yield Defence("brawling_parry")
    if not ready:
        yield Defence("brawling_parry", (), _UNARMED_HANDICAP * (threat is Threat.WEAPON))
    if threat is Threat.FISTS:
        yield Defence("dodge")


def has_done_nothing(character: Character) -> bool:
    so_far = this_round(character)
    return not (_has_acted(so_far) or so_far.was_hit)


def _has_acted(so_far: Round) -> bool:
    return bool(so_far.declared or so_far.actions or so_far.paces or so_far.stirred)


def react_fully(play: Play, character: Character) -> None:
    end_aim(play, character.id)
    play.announce(FullReactionDeclared(character.who))
    if stance_of(character).readied:
        play.announce(ReadinessEnded(character.who, used=False))


class RollFullReaction(Step, tag="d6.roll_full_reaction/1"):
    """Once for each skill in a round, when it is first needed."""

    peril: Peril
    effort: Effort = HABIT

    def run(self, play: Play) -> Steps:
        defender = self.peril.defender(play)
        if defender is None or not this_round(defender).full_reaction:
            return None
        defence = self.peril.defences(play)[0]
        if defence.skill in this_round(defender).full_rolls:
            return [AwaitFullReaction(defender.id, defence.skill)]
        pool = skill_pool(
            defender,
            defence.skill,
            *defence.parts,
            force=self.effort.force_point,
            kind=Use.DEFENCE,
        )
        attempt = self.peril.attempt(play, defence, pool, self.effort).but(rule="D6-27")
        return [KeepFullReaction(throw(play, attempt), defence.skill)]


class KeepFullReaction(Reckoning, tag="d6.keep_full_reaction/1"):
    thrown: PoolRoll
    skill: str

    def run(self, play: Play) -> Steps:
        who = play.character(self.thrown.character).who
        final = self.final or not self.thrown.points_open(play)
        play.announce(FullReactionRolled(who, self.skill, self.thrown.worth(play), final))
        return None if final else [SpendPoint(self.thrown.character, self.thrown, None, self)]


class AwaitFullReaction(CharacterQuestion, tag="d6.await_full_reaction/1"):
    """Holds a second attack in line behind the offer of points. It shows if the GM drops that."""

    skill: str

    class Reply(Record):
        pass

    def ask(self, scene: Scene) -> Ask | None:
        defender = scene.character(self.character)
        if self.skill not in this_round(defender).raising:
            return None
        total = this_round(defender).full_rolls[self.skill]
        return Ask(phrase("d6.full.stands", who=defender.who, total=total), ())

    def answer(self, play: Play, reply: Reply) -> None:
        defender = play.character(self.character)
        total = this_round(defender).full_rolls[self.skill]
        play.announce(FullReactionRolled(defender.who, self.skill, total))


def _may_yet_be_attacked(scene: Scene, character: Character) -> bool:
    """In this round, by someone whom the viewer knows of."""
    later = tuple(dropwhile(lambda side: side != character.side, battle(scene).order))
    others = (each for each in scene.seen if each.side != character.side and is_able(scene, each))
    return any(each.side in later or stance_of(each).readied for each in others)


class ReactFully(Action, tag="d6.full_reaction/1"):
    menu = "more"

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not why_not_up(scene, actor)

    @classmethod
    def obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if stance_of(actor).surprised:
            return phrase("d6.no.surprised", who=actor.who)
        so_far = this_round(actor)
        if _has_acted(so_far) or so_far.reactions:
            return phrase("d6.no.has_acted", who=actor.who)
        return None if _may_yet_be_attacked(scene, actor) else phrase("d6.no.attack_to_come")

    def run(self, play: Play) -> None:
        react_fully(play, play.character(self.actor))
