"""What a spell or a feature does to its targets (FE-8)."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from tirada_domain.kit import (
    Character,
    Phrase,
    Play,
    Scene,
    Step,
    Steps,
    Stored,
    Token,
    phrase,
)
from tirada_domain.rules.fifth.combat import knacks
from tirada_domain.rules.fifth.combat.aftermath import after_damage, after_failure
from tirada_domain.rules.fifth.combat.areas import shelter
from tirada_domain.rules.fifth.combat.attack_roll import attack_test, try_to_hit
from tirada_domain.rules.fifth.combat.blows import Blow, Reaction, press_home
from tirada_domain.rules.fifth.combat.boons import bestow
from tirada_domain.rules.fifth.combat.conditions import end, inflict, timed
from tirada_domain.rules.fifth.combat.damage import Amounts, deal, halved, roll_damage
from tirada_domain.rules.fifth.combat.dying import heal
from tirada_domain.rules.fifth.combat.hardiness import LegendaryResistance
from tirada_domain.rules.fifth.combat.hooks import Miss, in_force
from tirada_domain.rules.fifth.combat.provisos import exempt, make_immune
from tirada_domain.rules.fifth.combat.riders import riders_for, use_up
from tirada_domain.rules.fifth.combat.spending import UsesCounted
from tirada_domain.rules.fifth.rolls.contests import wins
from tirada_domain.rules.fifth.rolls.d20 import Test, check, save_margin
from tirada_domain.rules.fifth.rolls.kinds import Kind
from tirada_domain.rules.fifth.rolls.resisting import defences
from tirada_domain.rules.fifth.sheets.clauses import Says, clause_of
from tirada_domain.rules.fifth.sheets.creature import sheet_of
from tirada_domain.rules.fifth.sheets.effects import Delivery, Effect, Trigger
from tirada_domain.rules.fifth.sheets.formulas import bounded
from tirada_domain.rules.fifth.sheets.powers import Knack, Power, added
from tirada_domain.rules.fifth.state.arms import Edge, Swing, Twists, bonus
from tirada_domain.rules.fifth.state.fight import Cause
from tirada_domain.rules.fifth.state.holds import causes_from
from tirada_domain.rules.fifth.state.lasting import is_under
from tirada_domain.rules.fifth.state.space import cover_from, in_sight, within
from tirada_domain.rules.fifth.terms import Ability, Condition, DamageType, field_label

MOST_WOUNDS = 10


def follow_a_hit(play: Play, swing: Swing, name: str, *, dealt: int, knock_out: bool) -> Steps:
    """The effect that a weapon names. It leaves alone anyone whom the blow has just spared."""
    user, target = play.character(swing.attacker.id), play.character(swing.target.id)
    effect = sheet_of(user).effect_named(name)
    spared = knock_out and sheet_of(target).down and not sheet_of(swing.target).down
    if effect is None or effect.uses_left == 0 or sheet_of(target).dead or spared:
        return None
    if effect.uses_left:
        slot = sheet_of(user).effects.index(effect)
        play.confide(UsesCounted(user.who, slot, effect.used + 1), user)
    following = TakeEffect(
        user.id, Power.of(effect), (target.id,), knock_out=knock_out, dealt=dealt
    )
    return following.run(play)


def take_effect(play: Play, user_id: str, effect: Effect, targets: Sequence[str]) -> Steps:
    return TakeEffect(user_id, Power.of(effect), tuple(targets)).run(play)


class TakeEffect(Step, tag="fifth.take_effect/1"):
    """An attack is rolled for each target. Otherwise one roll of damage or healing serves all."""

    user: str
    power: Power
    targets: tuple[str, ...]
    edge: Edge | None = None
    origin: Token | None = None
    """Of its area, where it has been placed."""
    knock_out: bool = False
    dealt: int = 0
    """By the hit that it follows."""
    saved: tuple[bool, ...] = ()
    """For each target whose save has been settled."""
    badly: tuple[str, ...] = ()
    """Those who have failed it by enough for a clause."""

    def run(self, play: Play) -> Steps:
        user, power = self.user, self.power
        shares = list(islice(cycle(self.targets), power.rays)) if power.rays else self.targets
        if power.is_attack:
            return [Ray(user, each, power, self.edge, self.knock_out) for each in shares]
        if power.knack is Knack.MISSILES:
            return [Darts(user, each, power, count) for each, count in Counter(shares).items()]
        step = self if self.saved else self._without_the_exempt(play)
        for target_id in step.targets[len(step.saved) :]:
            margin = step._margin(play, play.character(target_id)) if play.has(target_id) else 0
            step = step._settled(target_id, margin)
            if margin < 0 and (question := ResistLegendarily(target_id, step)).ask(play):
                return [question]
            if play.wants_a_pause and len(step.targets) > 1:
                return [step]
        return step._land(play, dict(zip(step.targets, step.saved, strict=True)))

    def _without_the_exempt(self, play: Play) -> "TakeEffect":
        user, targets = (
            play.character(self.user),
            map(play.character, filter(play.has, self.targets)),
        )
        return self.but(
            targets=tuple(it.id for it in targets if not exempt(play, user, self.power, it))
        )

    def _settled(self, target_id: str, margin: int) -> "TakeEffect":
        clause = clause_of(self.power.clauses, Says.BADLY)
        badly = (*self.badly, target_id) if clause and margin <= -clause.amount else self.badly
        return self.but(saved=(*self.saved, margin >= 0), badly=badly)

    def _margin(self, play: Play, target: Character) -> int:
        """Of its save. It is below 0 for one that is failed, or that isn't allowed."""
        power, user = self.power, play.character(self.user)
        if clause_of(power.clauses, Says.CONTEST):
            tests = (check(play, each, Ability.STRENGTH) for each in (user, target))
            return -1 if wins(play, next(tests), next(tests), "FE-42") else 0
        if power.delivery is not Delivery.SAVE or _wound(user, power, target):
            return -1
        origin = self.origin
        cover = shelter(play, user, origin, target) if origin else cover_from(play, user, target)
        covered = [] if power.ignores_cover else bonus(cover.label, cover.bonus, "FE-4")
        secret = not play.insiders(user).public
        return save_margin(
            play,
            target,
            power.save,
            power.dc,
            "FE-8",
            cover=covered,
            secret=secret,
            under=defences(target, power),
        )

    def _land(self, play: Play, saved: dict[str, bool]) -> Steps:
        """An area's damage is rolled in any case, or its absence would tell who isn't there."""
        user, power = self.user, self.power
        for target_id in filter(play.has, saved) if power.clauses else ():
            make_immune(play, user, power, target_id, saved[target_id])
        if all(saved.values()) and not (power.half and saved) and not self.origin:
            return None
        if power.knack is Knack.SLEEP:
            saved = dict.fromkeys(knacks.put_to_sleep(play, user, power, self.targets), False)
        amounts, healing = roll_damage(play, user, power.damage), _roll_healing(play, user, power)
        return Land(self, tuple(saved.items()), dict(amounts), healing).run(play)


class Land(Step, tag="fifth.land/1"):
    """What an effect does to each of its targets, once the saves and the damage are rolled."""

    effect: TakeEffect
    saved: tuple[tuple[str, bool], ...]
    """Each target that is still to come, and whether they saved."""
    amounts: dict[DamageType, int]
    healing: int
    retorts: tuple[Stored[Step], ...] = ()

    def run(self, play: Play) -> Steps:
        retorts = list(self.retorts)
        for done, (target_id, saved) in enumerate(self.saved):
            if done and play.wants_a_pause:
                return [self.but(saved=self.saved[done:], retorts=tuple(retorts))]
            if play.has(target_id):
                retorts += self._strike(play, play.character(target_id), saved)
        return retorts

    def _strike(self, play: Play, target: Character, saved: bool) -> list[Step]:
        user, power = self.effect.user, self.effect.power
        share = _share(target, power, self.amounts, saved)
        spares = self.effect.knock_out or bool(clause_of(power.clauses, Says.SPARES))
        dealt = deal(play, target.id, share, knock_out=spares)
        retorts = retort(play, target.id, user) if dealt else []
        if not (power.damage or saved):
            dealt = self.effect.dealt
        after_damage(play, user, power, target, dealt)
        if not saved:
            _befall(play, user, self._power_against(target.id), target.id, self.healing)
        return retorts

    def _power_against(self, target_id: str) -> Power:
        power = self.effect.power
        clause = clause_of(power.clauses, Says.BADLY)
        more = clause.conditions if clause and target_id in self.effect.badly else ()
        return power.but(conditions=(*power.conditions, *more)) if more else power


class ResistLegendarily(LegendaryResistance, tag="fifth.resist_legendarily/1"):
    """Its save, which has failed, is the last that the effect has settled."""

    effect: TakeEffect

    def text(self, scene: Scene, left: int) -> Phrase | None:
        who, power = scene.character(self.character).who, self.effect.power
        if power.delivery is not Delivery.SAVE:
            return None
        return phrase("fifth.ask.legendary_resistance", who=who, effect=power.label, left=left)

    def is_worth_it(self) -> bool:
        return self.effect.power.level != 0

    def succeed(self, play: Play) -> Steps:
        return [self.effect.but(saved=(*self.effect.saved[:-1], True))]

    def run(self, play: Play) -> Steps:
        return [self.effect]


def _share(target: Character, power: Power, amounts: Amounts, saved: bool) -> Amounts:
    sheet = sheet_of(target)
    is_dodged = power.half and power.delivery is Delivery.SAVE and power.save is Ability.DEXTERITY
    if is_dodged and "evasion" in sheet.features:
        return {} if saved else halved(amounts)
    if not saved:
        return amounts
    return halved(amounts) if power.half else {}


def spell_swing(
    scene: Scene, user_id: str, target_id: str, effect: Effect, edge: Edge | None
) -> Swing:
    ranged = effect.delivery is Delivery.RANGED_ATTACK
    user, target = scene.character(user_id), scene.character(target_id)
    return Swing(user, target, None, ranged, twists=Twists(edge))


def spell_test(scene: Scene, swing: Swing, effect: Effect) -> Test:
    return attack_test(
        scene, swing, effect.label, bonus(field_label("bonus"), effect.bonus, "FE-8")
    )


class Ray(Step, tag="fifth.ray/1"):
    """One attack roll of a spell or a feature."""

    user: str
    target: str
    power: Power
    edge: Edge | None
    knock_out: bool

    def run(self, play: Play) -> Steps:
        swing = spell_swing(play, self.user, self.target, self.power, self.edge)
        test = spell_test(play, swing, self.power)
        riders, hit = riders_for(play, swing, test), try_to_hit(play, swing, test)
        if isinstance(hit, Miss):
            _miss(play, swing, hit)
            return None
        blow = SpellBlow(self.user, self.target, swing.ranged, *hit, riders)
        return press_home(play, blow.but(power=self.power, knock_out=self.knock_out))


class Darts(Step, tag="fifth.darts/1"):
    """Those of a magic missile that go to one target."""

    user: str
    target: str
    power: Power
    count: int

    def run(self, play: Play) -> Steps:
        (dart,) = self.power.damage
        volley = (dart.but(dice=added(dart.dice, dart.dice, self.count - 1)),)
        blow = SpellBlow(self.user, self.target, True, None, power=self.power.but(damage=volley))
        if is_under(play.character(self.target), "shield"):
            play.announce(blow.missed(play))
            return None
        return press_home(play, blow)


class SpellBlow(Blow, tag="fifth.spell_blow/1"):
    power: Power = Power()
    knock_out: bool = False

    def run(self, play: Play) -> Steps:
        user, power, critical = self.attacker, self.power, self.critical
        swing = spell_swing(play, user, self.target, power, None)
        if self.is_turned:
            if self.roll:
                _miss(play, swing, Miss(self.roll, -self.margin))
            return None
        use_up(play, user, self.riders)
        amounts = roll_damage(
            play, user, power.damage, riders=self.riders, critical=critical, target=swing.target
        )
        amounts = halved(amounts) if self.halved else amounts
        dealt = deal(play, self.target, amounts, critical=critical, knock_out=self.knock_out)
        _befall(play, user, power, self.target, _roll_healing(play, user, power))
        if power.knack is Knack.DRAINS:
            heal(play, user, dealt // 2)
        return retort(play, self.target, user) if dealt else None


def _miss(play: Play, swing: Swing, miss: Miss) -> None:
    for extra in in_force(play):
        extra.after_miss(play, swing, miss)


class Retort(Reaction, tag="fifth.retort/1"):
    """A reaction to damage, aimed at whoever did it (FE-31)."""

    culprit: str

    def text(self, scene: Scene) -> Phrase:
        victim, culprit = scene.character(self.character), scene.character(self.culprit)
        return phrase("fifth.ask.retort", who=victim.who, attacker=culprit.who)

    def suits(self, scene: Scene, reactor: Character, power: Power) -> bool:
        culprit = scene.character(self.culprit)
        if power.trigger is not Trigger.DAMAGED or sheet_of(culprit).down:
            return False
        is_open = within(reactor, culprit, power.range) and in_sight(scene, reactor, culprit)
        return not power.is_harmful or (is_open and reactor.side != culprit.side)

    def react(self, play: Play, power: Power) -> Steps:
        target = self.culprit if power.is_harmful else self.character
        return take_effect(play, self.character, power, [target])


def retort(scene: Scene, victim_id: str, culprit_id: str) -> list[Step]:
    question = Retort(victim_id, culprit_id)
    return [question] if question.choices(scene) else []


def _roll_healing(play: Play, user_id: str, effect: Effect) -> int:
    if not effect.healing:
        return 0
    user = play.character(user_id)
    label = phrase("fifth.roll.healing", who=user.who)
    plus = user.modifiers(Kind.HEALING)
    roll = play.roll(effect.healing, label, by=user, plus=plus, rule="FE-8", kinds=[Kind.HEALING])
    return bounded(roll.total)


def _befall(play: Play, user_id: str, power: Power, target_id: str, healing: int) -> None:
    heal(play, target_id, healing, temporary=power.temporary)
    knacks.work(play, user_id, power, target_id)
    after_failure(play, user_id, power, target_id)
    target = play.character(target_id)
    if sheet_of(target).dead:
        return
    wound = _wound(play.character(user_id), power, target)
    for condition in power.conditions:
        inflict(play, target_id, _cause(play, user_id, power, target, condition))
    if wound:
        end(play, target_id, wound)
    if power.rider and power.hostile:
        bestow(play, user_id, power, user_id, against=target_id)
    elif power.boons or (power.lasts and not power.conditions and not power.again):
        bestow(play, user_id, power, target_id)


def _wound(user: Character, power: Power, target: Character) -> Cause | None:
    """One that is still open, and that a further hit deepens with no save."""
    wounds = (it for it in causes_from(user, target) if it.wounds and it.feature == power.name)
    return next((each for each in wounds if each.wounds < MOST_WOUNDS), None)


def _cause(
    scene: Scene, user_id: str, power: Power, target: Character, condition: Condition
) -> Cause:
    escape_dc = power.dc if power.snares else power.escape_dc
    cause = Cause(condition, user_id, dc=escape_dc, feature=power.id or power.name)
    wakes = condition is Condition.UNCONSCIOUS and bool(clause_of(power.clauses, Says.WAKES))
    cause = cause.but(held=power.concentration, fragile=power.fragile or wakes)
    if condition is Condition.BLEEDING:
        wound = _wound(scene.character(user_id), power, target)
        cause = cause.but(wounds=wound.wounds + 1 if wound else 1)
    is_repeated = power.save_ends or clause_of(power.clauses, Says.WORSENS)
    if is_repeated and power.delivery is Delivery.SAVE:
        cause = cause.but(save=power.save, dc=power.dc)
    return timed(scene, cause, target, power.duration, power.rounds)
