"""The course of any attack: difficulty, roll, reaction and damage. Called shots are D6-21."""

from tirada_domain.kit import (
    Ask,
    Character,
    Event,
    Label,
    Note,
    Number,
    Phrase,
    Play,
    Preview,
    Question,
    Record,
    Scene,
    Step,
    Steps,
    Who,
    expose,
    phrase,
)
from tirada_domain.rules.d6.combat.acting import Foiled
from tirada_domain.rules.d6.combat.arcs import arc_toward
from tirada_domain.rules.d6.combat.cover import Sight, sight, token_of
from tirada_domain.rules.d6.combat.craft_damage import landing
from tirada_domain.rules.d6.combat.damage import Harm
from tirada_domain.rules.d6.combat.declaring import end_aim
from tirada_domain.rules.d6.combat.defence import Peril, RollFullReaction, Threat
from tirada_domain.rules.d6.combat.initiative import FARTHEST
from tirada_domain.rules.d6.combat.reactions import Hit
from tirada_domain.rules.d6.rolls.difficulties import difficulty_for, take_difficulty
from tirada_domain.rules.d6.rolls.pools import Part, Pool, term
from tirada_domain.rules.d6.rolls.rolling import Attempt, roll_plainly, throw
from tirada_domain.rules.d6.rolls.trials import Difficulty, Trial, odds
from tirada_domain.rules.d6.sheets.codes import Code
from tirada_domain.rules.d6.sheets.craft import Arc
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.gear import Range, Ranges
from tirada_domain.rules.d6.state.fight import Cover, stance_of, this_round, vessel_of

_A_RAISE = 5
_CALLED = phrase("d6.part.called")
_FULL = label("full")


class Attacked(Event, tag="d6.attacked/1"):
    who: Who
    target: Who
    hit: bool
    total: int
    difficulty: Difficulty
    fumbled: bool
    under: str

    def narrate(self) -> Phrase:
        key = "fumble" if self.fumbled else "hit" if self.hit else "miss"
        return phrase(
            f"d6.attack.{key}",
            who=self.who,
            target=self.target,
            total=self.total,
            difficulty=self.difficulty.explained(),
            margin=abs(self.total - self.difficulty.number),
        )

    def rule_cited(self) -> str:
        return self.under


class Attack(Record, kw_only=True):
    """One attack, as its attacker means it."""

    attempt: Attempt
    harm: Harm
    threat: Threat
    reach: Ranges | int
    """A missile's ranges, or a melee weapon's own difficulty."""
    raises: int = 0
    distance: int | None = None
    """Where the GM has given one for this attack."""
    difficulty: int | None = None
    """Where the GM has set it."""

    @property
    def peril(self) -> Peril:
        return Peril(self.harm.target, self.threat, self.harm.scale)

    @property
    def damage(self) -> Harm:
        if not self.raises:
            return self.harm
        called = Part(_CALLED, Code.of(self.raises), "D6-21")
        return self.harm.but(pool=self.harm.pool.plus(called))

    def seen(self, scene: Scene) -> Sight:
        attacker = scene.character(self.attempt.character)
        seen = sight(scene, attacker, scene.character(self.harm.target))
        return seen if self.distance is None else seen.but(distance=self.distance)

    def late_obstacle(self, scene: Scene) -> Phrase | None:
        seen, target = self.seen(scene), scene.character(self.harm.target)
        ranges = self.reach if isinstance(self.reach, Ranges) else None
        if reason := why_unreachable(ranges, target, seen):
            return reason
        too_far = ranges and seen.distance is not None and seen.distance > ranges.short
        return phrase("d6.no.too_far_to_stun") if self.harm.stun and too_far else None

    def base_difficulty(self, scene: Scene, distance: int | None) -> Difficulty | None:
        """Before cover and a full reaction. None while the distance isn't known."""
        target = scene.character(self.harm.target)
        ruled = difficulty_for(scene, self.attempt.character, self.difficulty)
        if (number := ruled or stance_of(target).difficulty) is not None:
            base = Difficulty.set_by_the_gm(number)
        elif isinstance(self.reach, int):
            base = Difficulty(self.reach)
        elif distance is not None:
            band = self.reach.at(distance) or Range.LONG
            base = Difficulty(band.difficulty, (band.label,))
        else:
            return None
        return base.plus(self.raises * _A_RAISE, _CALLED) if self.raises else base

    def preview(self, scene: Scene) -> Preview:
        seen, defender = self.seen(scene), self.peril.defender(scene)
        base = self.base_difficulty(scene, seen.distance)
        against: list[Label] = [base.explained() if base else phrase("d6.attack.gm_gives_range")]
        against += [term(part.code.signed, part.label) for part in seen.screens]
        if defender and scene.sees(defender) and this_round(defender).full_reaction:
            against.append(term("+", _FULL))
            if (scale := self.peril.scale_dice(scene)).code:
                against.append(term(scale.code.signed, scale.label))
        pool = self.damage.pool_against(scene.character(self.harm.target))
        damage = Note(phrase("d6.attack.damage", pool=pool.explained()))
        return Preview((odds(self.attempt.pool, phrase("d6.list", items=against)), damage))


def why_unreachable(ranges: Ranges | None, target: Character, seen: Sight) -> Phrase | None:
    if seen.cover is Cover.FULL:
        return phrase("d6.no.full_cover", who=target.who)
    if ranges and (distance := seen.distance) is not None and distance > ranges.long:
        return phrase("d6.no.out_of_range", who=target.who, distance=distance, most=ranges.long)
    return None


class AskDistance(Question, tag="d6.ask_distance/1"):
    attack: Attack
    waved_through: bool = False

    class Reply(Record):
        distance: int

    def ask(self, scene: Scene) -> Ask:
        who = scene.character(self.attack.attempt.character).who
        target, ranges = scene.character(self.attack.harm.target).who, self.attack.reach
        short = ranges.short if isinstance(ranges, Ranges) else 0
        text = phrase("d6.attack.how_far", who=who, target=target, ranges=str(ranges))
        return Ask(text, [Number("distance", label("distance"), 0, FARTHEST, short)])

    def answer(self, play: Play, reply: Reply) -> Steps:
        return [Launch(self.attack.but(distance=reply.distance), self.waved_through)]


class Launch(Step, tag="d6.launch/1"):
    """By the board as it really is, which the attacker may not have known."""

    attack: Attack
    waved_through: bool = False

    def run(self, play: Play) -> Steps:
        attacker = play.character(self.attack.attempt.character)
        for each in filter(None, (attacker, vessel_of(play, attacker))):
            expose(play, each)
        if not self.waved_through and (why := self.attack.late_obstacle(play)):
            target = play.character(self.attack.harm.target)
            play.emit(Foiled(attacker.who, why), play.witnesses(attacker, target))
            return None
        if self.attack.base_difficulty(play, self.attack.seen(play).distance) is None:
            return [AskDistance(self.attack, self.waved_through)]
        ruled = take_difficulty(play, attacker.id, self.attack.difficulty)
        return [RollFullReaction(self.attack.peril), RollToHit(self.attack.but(difficulty=ruled))]


class RollToHit(Step, tag="d6.roll_to_hit/1"):
    attack: Attack

    def run(self, play: Play) -> Steps:
        attack, target = self.attack, play.character(self.attack.harm.target)
        seen = attack.seen(play)
        if (difficulty := attack.base_difficulty(play, seen.distance)) is None:
            return [AskDistance(attack)]
        attacker = play.character(attack.attempt.character)
        for part in seen.screens:
            difficulty = _screened(play, difficulty, part, target)
        attack = attack.but(harm=attack.harm.but(arc=arc_struck(play, attacker, attack.harm)))
        trial = ToHit(attack, thrown=throw(play, attack.attempt), difficulty=difficulty)
        return [trial.with_full_reaction(play)]


def _screened(play: Play, difficulty: Difficulty, part: Part, target: Character) -> Difficulty:
    text = phrase("d6.attack.screen", what=part.label, who=target.who)
    roll = roll_plainly(play, Pool((part,)), text, part.rule, against=target)
    return difficulty.plus(roll.total, part.label)


def arc_struck(scene: Scene, attacker: Character, harm: Harm) -> Arc | None:
    target = scene.character(harm.target)
    if not target.sheet.vessel:
        return None
    here, there = token_of(scene, attacker), token_of(scene, target)
    return arc_toward(there, here) if here and there else harm.arc or Arc.FRONT


class ToHit(Trial, tag="d6.to_hit/1"):
    attack: Attack
    fully_opposed: bool = False

    def with_full_reaction(self, play: Play) -> "ToHit":
        peril = self.attack.peril
        if (added := peril.full_reaction(play)) is None:
            return self
        difficulty = self.difficulty.plus(added, _FULL)
        if (scale := peril.scale_dice(play)).code:
            difficulty = _screened(play, difficulty, scale, play.character(peril.target))
        return self.but(difficulty=difficulty, fully_opposed=True, final=False)

    def tell(self, play: Play, success: bool) -> None:
        who = play.character(self.thrown.character).who
        target, rule = play.character(self.attack.harm.target).who, self.attack.attempt.rule
        total, fumbled = self.thrown.total(play), self.thrown.fumbled(play)
        play.announce(Attacked(who, target, success, total, self.difficulty, fumbled, rule))

    def conclude(self, play: Play, success: bool) -> Steps:
        if not success:
            return None
        end_aim(play, self.attack.harm.target)
        landed = (landing(play, self.attack.damage),)
        if self.fully_opposed:
            return landed
        return Hit(self.attack.peril, self.thrown, landed, (), Reconsider(self)).steps(play)


class Reconsider(Step, tag="d6.reconsider/1"):
    trial: ToHit

    def run(self, play: Play) -> Steps:
        return [self.trial.with_full_reaction(play)]
