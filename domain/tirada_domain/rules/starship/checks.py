"""A check is d20 + skill, and reaching the DC succeeds. The GM may set or raise any DC (ST-2)."""

from collections.abc import Sequence

from tirada_domain.kit import (
    Action,
    Character,
    Choice,
    Event,
    Field,
    Label,
    Modifier,
    Number,
    Phrase,
    Play,
    Preview,
    Record,
    Roll,
    Scene,
    Stat,
    Stats,
    Who,
    phrase,
)
from tirada_domain.rules.starship.crew import hull, is_serving, ship_of, skills
from tirada_domain.rules.starship.sheets import Skill
from tirada_domain.rules.starship.stance import StanceChange, StarshipStance, stance_of

_DC = Number("dc", phrase("starship.field.dc"), 0, 99, optional=True)
_SKILL = Choice("skill", phrase("starship.field.skill"), Skill.options())


class DcSet(Event, tag="starship.dc_set/1"):
    who: Who
    gm: str
    dc: int

    rule = "ST-2"
    line_kind = "gm"

    def narrate(self) -> Phrase:
        return phrase("starship.dc_set", name=self.gm, who=self.who, dc=self.dc)


class DcsRaised(StanceChange, tag="starship.dcs_raised/1"):
    gm: str
    by: int

    rule = "ST-2"
    line_kind = "gm"

    def change(self, stance: StarshipStance) -> StarshipStance:
        return stance.but(dcs_raised=self.by)

    def narrate(self) -> Phrase:
        key = "starship.dcs_raised" if self.by else "starship.dcs_usual"
        return phrase(key, name=self.gm, who=self.who, by=self.by)


class Checked(Event, tag="starship.checked/1"):
    who: Who
    passed: bool

    def narrate(self) -> Phrase:
        return phrase("starship.passed" if self.passed else "starship.failed", who=self.who)


def bonus(label: Label, amount: int, rule: str = "") -> Modifier:
    return Modifier(label, f"{amount:+}", rule)


def modifiers(scene: Scene, member: Character, skill: Skill) -> list[Modifier]:
    """All that goes on someone's d20, from their own skill, their ship and the GM."""
    trained = bonus(skill.label, skills(member).bonus(skill))
    if not is_serving(scene, member):
        return [trained, *member.gm_modifiers]
    ship = ship_of(scene, member)
    size, speed = hull(ship).size, hull(ship).speed
    if skill is Skill.PILOT and size.build.specialisation not in skills(member).specialisations:
        lacking = phrase("starship.unspecialised", kind=size.build.specialisation.label)
        trained = bonus(lacking, 0, "ST-2")
    found = [trained]
    if skill in (Skill.PILOT, Skill.GUNNERY) and speed.handling.checks:
        found.append(bonus(speed.label, speed.handling.checks, "ST-3"))
    return [*found, *member.gm_modifiers, *_shipwide(ship, member)]


def _shipwide(ship: Character, member: Character) -> list[Modifier]:
    """A lasting modifier that the GM gives a ship is on every roll of its crew."""
    lasting = {ruling.id for ruling in ship.rulings if ruling.lasting and ship.id != member.id}
    return [modifier for modifier in ship.gm_modifiers if modifier.ruling in lasting]


def breakdown(title: Label, found: Sequence[Modifier]) -> Stats:
    return Stats(title, tuple(Stat(modifier.label, modifier.amount) for modifier in found))


def dc_field(scene: Scene) -> list[Field]:
    return [_DC.but(advanced=True)] if scene.viewer.is_gm else []


class Check(Record):
    member: Character
    skill: Skill
    attempt: Phrase
    rule: str
    usual_dc: int
    gm_dc: int | None = None
    against: Character | None = None
    """The ship whose defence the DC comes from, and would give away."""

    @property
    def dc(self) -> int:
        if self.gm_dc is not None:
            return self.gm_dc
        return self.usual_dc + stance_of(self.member).dcs_raised

    def forecast(self, scene: Scene) -> Stats:
        is_known = self.against is None or scene.may_read(self.against)
        title = phrase("starship.forecast", attempt=self.attempt, dc=self.dc if is_known else "?")
        return breakdown(title, modifiers(scene, self.member, self.skill))

    def passes(self, play: Play) -> bool:
        if self.gm_dc is not None:
            play.announce(DcSet(self.member.who, play.sender_name, self.gm_dc))
        is_public = self.against is None or play.insiders(self.against).public
        roll = self.roll(play, self.dc if is_public else "?")
        passed = roll.total >= self.dc
        play.announce(Checked(self.member.who, passed))
        return passed

    def roll(self, play: Play, dc_shown: int | str) -> Roll:
        label = phrase("starship.check", who=self.member.who, attempt=self.attempt, dc=dc_shown)
        plus = modifiers(play, self.member, self.skill)
        return play.roll(
            "1d20", label, by=self.member, against=self.against, plus=plus, rule=self.rule
        )


class SkillCheck(Action, tag="starship.skill_check/1"):
    """Any check that the story calls for. It costs nothing, and the DC may go unsaid."""

    skill: Skill
    dc: int | None = None

    menu = "more"
    needs_fight = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not actor.sheet.vessel

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return (_SKILL, _DC)

    def preview(self, scene: Scene) -> Preview:
        found = modifiers(scene, scene.character(self.actor), self.skill)
        return Preview((breakdown("d20", found),))

    def run(self, play: Play) -> None:
        actor = play.character(self.actor)
        if self.dc is None:
            label = phrase("starship.open_check", who=actor.who, skill=self.skill.label)
            play.roll("1d20", label, by=actor, plus=modifiers(play, actor, self.skill))
        else:
            Check(actor, self.skill, self.skill.label, "", self.dc).passes(play)


class RaiseDcs(Action, tag="starship.raise_dcs/1"):
    """How the GM makes things harder for someone whom a player rolls for."""

    amount: int

    menu = "character"
    gm_only = True
    waits = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not actor.sheet.vessel

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        label, hint = phrase("field.amount"), phrase("starship.field.raise.hint")
        return [
            Number("amount", label, -30, 30, 0 if stance_of(actor).dcs_raised else 5, hint=hint)
        ]

    def run(self, play: Play) -> None:
        play.announce(DcsRaised(play.character(self.actor).who, play.sender_name, self.amount))
