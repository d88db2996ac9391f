"""Dodging and parrying after a hit (D6-23 to D6-26), and full reactions (D6-27)."""

from enum import StrEnum
from typing import NamedTuple

from tirada_domain.kit import (
    Action,
    Ask,
    Character,
    CharacterQuestion,
    Choice,
    Event,
    Field,
    Option,
    Phrase,
    Play,
    Preview,
    Record,
    Scene,
    Step,
    Steps,
    Stored,
    When,
    Who,
    phrase,
)
from tirada_domain.rules.d6.combat.declaring import (
    ACTIONS,
    Declared,
    end_aim,
    reaction_penalties,
    why_not_up,
)
from tirada_domain.rules.d6.combat.state import Round, RoundEvent, is_able, posture, this_round
from tirada_domain.rules.d6.craft.crew import handling, pilot_of
from tirada_domain.rules.d6.craft.scales import excess, scale_of
from tirada_domain.rules.d6.rolls.force import may_call_on_the_force
from tirada_domain.rules.d6.rolls.pools import Part, Pool, skill_pool
from tirada_domain.rules.d6.rolls.throws import (
    HABIT,
    Attempt,
    Effort,
    Reckoning,
    SpendPoint,
    Throw,
    effort_field,
    throw,
)
from tirada_domain.rules.d6.rolls.trials import Contest, Tie, odds
from tirada_domain.rules.d6.sheets.craft import Scale, craft
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Kind
from tirada_domain.rules.d6.sheets.person import person
from tirada_domain.rules.d6.sheets.skills import skill_label

NO_REACTION, FULL_REACTION = "none", "full"
_UNARMED_HANDICAP = 5


class Threat(StrEnum):
    MISSILE = "missile"
    WEAPON = "weapon"
    FISTS = "fists"


class Reacted(RoundEvent, tag="d6.reacted/1"):
    skill: str
    reactions: int

    def note(self, so_far: Round) -> Round:
        return so_far.but(reactions=self.reactions, was_hit=True)


class ReactionDeclined(RoundEvent, tag="d6.reaction_declined/1"):
    rule = "D6-23"

    def note(self, so_far: Round) -> Round:
        return so_far.but(was_hit=True)

    def narrate(self) -> Phrase:
        return phrase("d6.react.declined", who=self.who)


class Evaded(Event, tag="d6.evaded/1"):
    who: Who
    success: bool
    total: int
    needed: int
    rule = "D6-23"

    def narrate(self) -> Phrase:
        key = "d6.react.evaded" if self.success else "d6.react.failed"
        return phrase(key, who=self.who, total=self.total, needed=self.needed)


class FullReactionDeclared(RoundEvent, tag="d6.full_reaction_declared/1"):
    rule = "D6-27"

    def note(self, so_far: Round) -> Round:
        return so_far.but(full_reaction=True, declared=0, lingering=False)

    def narrate(self) -> Phrase:
        return phrase("d6.full.declared", who=self.who)


class FullReactionRolled(RoundEvent, tag="d6.full_reaction_rolled/1"):
    skill: str
    total: int

    def note(self, so_far: Round) -> Round:
        return so_far.but(full_rolls={**so_far.full_rolls, self.skill: self.total})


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
        return None if defender is None or posture(defender).surprised else defender

    def defences(self, scene: Scene) -> list[Defence]:
        """The best first."""
        target = scene.character(self.target)
        scale = excess(self.scale, scale_of(target))
        if target.sheet.vessel:
            return [Defence("piloting", (*handling(target), scale))]
        if self.threat is Threat.MISSILE:
            return [Defence("dodge", (scale,))]
        sheet = person(target)
        if any(each.is_ready for each in sheet.weapons_of(Kind.MELEE, Kind.SHIELD).values()):
            parry = Defence("melee_parry")
        else:
            parry = Defence(
                "brawling_parry", (), _UNARMED_HANDICAP * (self.threat is Threat.WEAPON)
            )
        defences = [parry, Defence("dodge")] if self.threat is Threat.FISTS else [parry]
        return sorted(defences, key=lambda each: -sheet.skill(each.skill).code.pips)

    def full_reaction(self, scene: Scene) -> int | None:
        """What it adds to the difficulty, once it has been rolled."""
        if (defender := self.defender(scene)) is None:
            return None
        defence = self.defences(scene)[0]
        total = this_round(defender).full_rolls.get(defence.skill)
        return None if total is None else max(total - defence.handicap, 0)

    def attempt(self, scene: Scene, defence: Defence, pool: Pool, effort: Effort) -> Attempt:
        defender = self.defender(scene) or scene.character(self.target)
        text = phrase(f"d6.react.{defence.skill}", who=defender.who)
        return Attempt(defender.id, pool, text, "D6-23", effort, self.target)


def has_done_nothing(character: Character) -> bool:
    so_far = this_round(character)
    return not (so_far.declared or so_far.actions or so_far.paces or so_far.was_hit)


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
            return None
        pool = skill_pool(defender, defence.skill, *defence.parts, force=self.effort.force_point)
        attempt = self.peril.attempt(play, defence, pool, self.effort).but(rule="D6-27")
        return [KeepFullReaction(throw(play, attempt), defence.skill)]


class KeepFullReaction(Reckoning, tag="d6.keep_full_reaction/1"):
    thrown: Throw
    skill: str

    def run(self, play: Play) -> Steps:
        if not self.final:
            return [SpendPoint(self.thrown.character, self.thrown, None, self)]
        who = play.character(self.thrown.character).who
        play.announce(FullReactionRolled(who, self.skill, self.thrown.worth(play)))
        return None


class Hit(Record):
    """An attack that lands unless a reaction stops it, and what follows in each case."""

    peril: Peril
    attack: Throw
    landed: tuple[Stored[Step], ...]
    evaded: tuple[Stored[Step], ...]
    reconsidered: Stored[Step]
    """Judges the attack anew, if the defender answers with a full reaction."""
    fixed: bool = False
    """The attack's total is final, as it is when many dodge one grenade."""

    def steps(self, scene: Scene) -> Steps:
        defender = self.peril.defender(scene)
        return [React(defender.id, self)] if defender else self.landed


class React(CharacterQuestion, tag="d6.react/1"):
    hit: Hit

    class Reply(Record):
        reaction: str
        actions: int = 1
        effort: Effort = HABIT

    def ask(self, scene: Scene) -> Ask | None:
        peril, defender = self.hit.peril, scene.character(self.character)
        if peril.defender(scene) != defender or this_round(defender).full_reaction:
            return None
        defences = peril.defences(scene)
        if self._is_plainly_hopeless(scene, defences):
            return None
        skills = tuple(each.skill for each in defences)
        options = [Option(skill, skill_label(skill)) for skill in skills]
        if has_done_nothing(defender):
            options.append(Option(FULL_REACTION, label("full"), label("full.hint")))
        options.append(Option(NO_REACTION, label("no_reaction")))
        fields: list[Field] = [Choice("reaction", label("reaction"), tuple(options))]
        if self._must_declare(defender):
            declaring = ACTIONS.but(low=0, hint=label("actions.reacting"))
            fields.append(declaring.but(when=When("reaction", skills)))
        fields.append(effort_field(defender).but(when=When("reaction", (*skills, FULL_REACTION))))
        text = phrase(
            "d6.react.ask_blast" if self.hit.fixed else "d6.react.ask",
            who=scene.character(peril.target).who,
            total=self.hit.attack.worth(scene),
        )
        return Ask(text, fields)

    def preview(self, scene: Scene, reply: Reply) -> Preview:
        if reply.reaction == NO_REACTION:
            return Preview()
        defence = self._defence(scene, reply)
        if reply.reaction == FULL_REACTION:
            defender, force = scene.character(self.character), reply.effort.force_point
            pool = skill_pool(defender, defence.skill, *defence.parts, force=force)
            return Preview((odds(pool, None),))
        total = self.hit.attack.worth(scene)
        key = "d6.react.against_unarmed" if defence.handicap else "d6.react.against"
        against = phrase(key, total=total, needed=total + defence.handicap)
        return Preview((odds(self._pool(scene, defence, reply), against),))

    def answer(self, play: Play, reply: Reply) -> Steps:
        defender, hit = play.character(self.character), self.hit
        if reply.reaction == NO_REACTION:
            play.announce(ReactionDeclined(defender.who))
            return hit.landed
        end_aim(play, defender.id)
        if reply.reaction == FULL_REACTION:
            play.announce(FullReactionDeclared(defender.who))
            return [RollFullReaction(hit.peril, reply.effort), hit.reconsidered]
        defence = self._defence(play, reply)
        attempt = hit.peril.attempt(play, defence, self._pool(play, defence, reply), reply.effort)
        if self._must_declare(defender):
            play.announce(Declared(defender.who, reply.actions))
        play.announce(Reacted(defender.who, defence.skill, this_round(defender).reactions + 1))
        tie = self._tie(play, defender)
        thrown = throw(play, attempt, opposes=hit.attack.roll, tie=tie.label)
        return [
            Evade(hit, challenger=thrown, holder=hit.attack, tie=tie, handicap=defence.handicap)
        ]

    def run(self, play: Play) -> Steps:
        """While it waited, they may have answered another hit with a full reaction."""
        defender = self.hit.peril.defender(play)
        if defender and this_round(defender).full_reaction:
            return [RollFullReaction(self.hit.peril), self.hit.reconsidered]
        if defender and defender.id != self.character:
            return self.hit.steps(play)
        return self.hit.landed

    def _is_plainly_hopeless(self, scene: Scene, defences: list[Defence]) -> bool:
        """With a secret sheet they are asked anyway, or the attacker would learn its codes."""
        defender = scene.character(self.character)
        if not scene.insiders(defender).public or has_done_nothing(defender):
            return False
        effort = Effort(force_point=may_call_on_the_force(defender))
        best = self.Reply("", actions=0, effort=effort)
        return not any(self._pool(scene, each, best).code.dice for each in defences)

    def _must_declare(self, defender: Character) -> bool:
        return this_round(defender).declared is None and not this_round(defender).finished

    def _defence(self, scene: Scene, reply: Reply) -> Defence:
        defences = self.hit.peril.defences(scene)
        return next((each for each in defences if each.skill == reply.reaction), defences[0])

    def _pool(self, scene: Scene, defence: Defence, reply: Reply) -> Pool:
        defender = scene.character(self.character)
        parts = (*reaction_penalties(defender, reply.actions), *defence.parts)
        return skill_pool(defender, defence.skill, *parts, force=reply.effort.force_point)

    def _tie(self, scene: Scene, defender: Character) -> Tie:
        if not defender.pc:
            return Tie.HOLDER
        attacker = self.hit.attack.character
        between_pcs = scene.has(attacker) and scene.character(attacker).pc
        return Tie.NEITHER if between_pcs and not self.hit.fixed else Tie.CHALLENGER


class Evade(Contest, tag="d6.evade/1"):
    hit: Hit

    def may_raise(self, thrown: Throw) -> bool:
        return not (self.hit.fixed and thrown == self.holder)

    def conclude(self, play: Play, won: bool) -> Steps:
        who = play.character(self.hit.peril.target).who
        needed = self.holder.worth(play) + self.handicap
        play.announce(Evaded(who, won, self.challenger.worth(play), needed))
        return self.hit.evaded if won else self.hit.landed


class ReactFully(Action, tag="d6.full_reaction/1"):
    menu = "more"

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not why_not_up(scene, actor)

    @classmethod
    def obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if posture(actor).surprised:
            return phrase("d6.no.surprised", who=actor.who)
        so_far = this_round(actor)
        busy = so_far.declared or so_far.actions or so_far.paces or so_far.reactions
        return phrase("d6.no.has_acted", who=actor.who) if busy else None

    def run(self, play: Play) -> None:
        end_aim(play, self.actor)
        play.announce(FullReactionDeclared(play.character(self.actor).who))
