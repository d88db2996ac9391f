"""Initiative by sides, and surprise (D6-10, D6-11)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Ask,
    AtOnce,
    Character,
    CharacterQuestion,
    Directive,
    Field,
    FightEvent,
    Number,
    Phrase,
    Play,
    Preview,
    Record,
    Scene,
    Side,
    Step,
    Steps,
    Targets,
    Toggle,
    begin_fight,
    options_for,
    phrase,
)
from tirada_domain.rules.d6.rolls.kinds import Use
from tirada_domain.rules.d6.rolls.pools import skill_pool
from tirada_domain.rules.d6.rolls.rolling import (
    HABIT,
    Attempt,
    Effort,
    PoolRoll,
    Reckoning,
    SpendPoint,
    effort_field,
    throw,
)
from tirada_domain.rules.d6.rolls.trials import MOST_REROLLS, Tie, Tied, odds
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.skills import Attribute
from tirada_domain.rules.d6.state.fight import (
    Battle,
    D6Stance,
    D6StanceEvent,
    Initiative,
    battle,
    is_able,
    people,
    stance_of,
)

FARTHEST = 99_999
DISTANCE = Number(
    "distance", label("distance"), 0, FARTHEST, 10, optional=True, hint=label("distance.hint")
)


class Surprised(D6StanceEvent, tag="d6.surprised/1"):
    rule = "D6-11"

    def change(self, stance: D6Stance) -> D6Stance:
        return stance.but(surprised=True)

    def narrate(self) -> Phrase:
        return phrase("d6.surprised", who=self.who)


class InitiativeRolled(D6StanceEvent, tag="d6.initiative_rolled/1"):
    initiative: Initiative

    def change(self, stance: D6Stance) -> D6Stance:
        return stance.but(initiative=self.initiative)


class SidesRanked(FightEvent, tag="d6.sides_ranked/1"):
    ranking: tuple[Initiative, ...]

    def change(self, fight: Battle) -> Battle:
        return fight.but(ranking=self.ranking)


def initiative_from(play: Play, thrown: PoolRoll, skill: str) -> Initiative:
    roller = play.character(thrown.character)
    public = play.witnesses(roller).public
    return Initiative(roller.side, thrown.worth(play), roller.id, skill, thrown.roll, public)


def rank(play: Play, newcomer: Initiative) -> None:
    """Gives a side its place, in exchange for any that it had."""
    others = [each for each in battle(play).ranking if each.side != newcomer.side]
    beaten = (place for place, each in enumerate(others) if _beats(play, newcomer, each))
    others.insert(next(beaten, len(others)), newcomer)
    play.emit(SidesRanked(play.encounter.id, tuple(others)))


def _beats(play: Play, challenger: Initiative, holder: Initiative) -> bool:
    if challenger.total is None or holder.total is None:
        return challenger.total is not None
    if challenger.total != holder.total or not play.has(holder.roller):
        return challenger.total >= holder.total
    one, other = play.character(challenger.roller), play.character(holder.roller)
    tie = Tie.between(one.pc, other.pc)
    if tie is not Tie.NEITHER:
        return tie is Tie.CHALLENGER
    for _ in range(MOST_REROLLS):
        play.announce(Tied(other.who, one.who))
        theirs = throw(play, _attempt(other, holder.skill), repeats=holder.roll)
        attempt = _attempt(one, challenger.skill)
        mine = throw(play, attempt, opposes=theirs.roll, tie=tie.label, repeats=challenger.roll)
        if mine.worth(play) != theirs.worth(play):
            return mine.worth(play) > theirs.worth(play)
    return False


def _attempt(roller: Character, skill: str, effort: Effort = HABIT, group: int = 1) -> Attempt:
    key = "d6.initiative.roll" if group == 1 else "d6.initiative.group_roll"
    text = phrase(key, who=roller.who, size=group)
    return Attempt(roller.id, skill_pool(roller, skill, kind=Use.INITIATIVE), text, "D6-10", effort)


def unranked_sides(scene: Scene) -> list[Side]:
    ranked = {each.side for each in battle(scene).ranking}
    if ranked.issuperset(scene.sides()):
        return []
    present = {each.side for each in scene.cast if each.side not in ranked and is_able(scene, each)}
    return sorted(present, key=lambda side: side.rank)


class RollForSide(Step, tag="d6.roll_for_side/1"):
    """Rolls for those who haven't, and takes the best."""

    side: Side

    def run(self, play: Play) -> None:
        members = [each for each in play.cast if each.side == self.side and is_able(play, each)]
        alert = [each for each in members if not stance_of(each).surprised]
        rolls = [stance_of(each).initiative for each in alert]
        for group in _groups(play, [each for each in alert if not stance_of(each).initiative]):
            thrown = throw(play, _attempt(group[0], Attribute.PERCEPTION, group=len(group)))
            rolls.append(initiative_from(play, thrown, Attribute.PERCEPTION.value))
        best = max(
            filter(None, rolls),
            key=lambda each: (each.total, play.character(each.roller).pc),
            default=Initiative(self.side),
        )
        rank(play, best.but(side=self.side))


def _groups(scene: Scene, rollers: list[Character]) -> list[list[Character]]:
    """By name and not by sheet, which the players may not know."""
    groups: dict[object, list[Character]] = {}
    for each in rollers:
        alone = each.pc or not battle(scene).grouped
        kind = (each.name.rstrip("0123456789 -"), scene.world.conceals(each))
        groups.setdefault(each.id if alone else kind, []).append(each)
    return list(groups.values())


class RollOwnInitiative(CharacterQuestion, tag="d6.roll_own_initiative/1"):
    class Reply(Record):
        effort: Effort

    def ask(self, scene: Scene) -> Ask:
        roller = scene.character(self.character)
        field = effort_field(roller, force=False, margin=False).but(advanced=False)
        return Ask(phrase("d6.initiative.ask", who=roller.who), [field])

    def preview(self, scene: Scene, reply: Reply) -> Preview:
        pool = skill_pool(
            scene.character(self.character), Attribute.PERCEPTION, kind=Use.INITIATIVE
        )
        return Preview((odds(pool, None),))

    def answer(self, play: Play, reply: Reply) -> Steps:
        attempt = _attempt(play.character(self.character), Attribute.PERCEPTION, reply.effort)
        return [KeepInitiative(throw(play, attempt))]


class KeepInitiative(Reckoning, tag="d6.keep_initiative/1"):
    thrown: PoolRoll

    def run(self, play: Play) -> Steps:
        if not self.final:
            return [SpendPoint(self.thrown.character, self.thrown, None, self)]
        initiative = initiative_from(play, self.thrown, Attribute.PERCEPTION.value)
        play.emit(InitiativeRolled(play.character(self.thrown.character).who, initiative))
        return None


class Begin(Directive, tag="d6.begin/1"):
    surprised: tuple[str, ...] = ()
    grouped: bool = True
    ask_players: bool = False
    distance: int | None = None

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [
            *([] if scene.board else [DISTANCE]),
            Targets("surprised", label("surprised"), options_for(people(scene.cast))),
            Toggle("grouped", label("grouped"), default=True, advanced=True),
            Toggle("ask_players", label("ask_players"), advanced=True, sticky=True),
        ]

    def run(self, play: Play) -> Steps:
        begin_fight(play, Battle(grouped=self.grouped, distance=self.distance))
        for each in self.surprised:
            play.announce(Surprised(play.character(each).who))
        rolls = (
            RollOwnInitiative(each.id)
            for each in play.cast
            if self.ask_players and each.pc and is_able(play, each)
            if each.id not in self.surprised
        )
        return [AtOnce.each(rolls)]
