"""Deadlines: setting them, and what happens when one passes."""

from collections.abc import Sequence

from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.phrases import Phrase, Who, phrase
from tirada_domain.play.asked_posts import let_post_lapse
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.play import Play
from tirada_domain.play.prompts import focus_of, pose_again
from tirada_domain.play.runner import begin, resume
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.play.steps import Step, Steps
from tirada_domain.play.timekeeping import ClocksSet, count_lapse, overdue, set_ahead
from tirada_domain.play.waits import Awaited, awaited
from tirada_domain.state.clocks import MINUTE, Pace
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import EVERYONE
from tirada_domain.state.world import Prompt
from tirada_domain.ui.fields import Choice, Field, Option, Toggle, Values

_HOUR = 60
_DAY = 24 * _HOUR
_MINUTES_OFFERED = (1, 5, 15, _HOUR, 4 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY)
LONGEST_WAIT = max(_MINUTES_OFFERED) * MINUTE


class PaceSet(LedgerEvent, tag="pace_set/1"):
    pace: Pace
    gm: str
    line_kind = "gm"

    def record(self, ledger: Ledger) -> Ledger:
        return ledger.but(pace=self.pace)

    def narrate(self) -> Phrase:
        prompt, turn = _minutes(self.pace.prompt), _minutes(self.pace.turn)
        return phrase("deadline.set", name=self.gm, prompt=span(prompt), turn=span(turn))


class PromptLapsed(Event, tag="prompt_lapsed/1"):
    who: Who | None

    def narrate(self) -> Phrase:
        return phrase("deadline.prompt_lapsed", who=self.who or phrase("role.gm"))


class TurnLapsed(Event, tag="turn_lapsed/1"):
    who: Who

    def narrate(self) -> Phrase:
        return phrase("deadline.turn_lapsed", who=self.who)


def span(minutes: int) -> Phrase:
    """In the largest unit that gives a whole number."""
    if minutes == 0:
        return phrase("span.unlimited")
    if minutes % _DAY == 0:
        return phrase("span.days", count=minutes // _DAY)
    if minutes % _HOUR == 0:
        return phrase("span.hours", count=minutes // _HOUR)
    return phrase("span.minutes", count=minutes)


def span_options() -> tuple[Option, ...]:
    return tuple(Option(minutes, span(minutes)) for minutes in (0, *_MINUTES_OFFERED))


def _minutes(allowed: int | None) -> int:
    return (allowed or 0) // MINUTE


class SetDeadlines(TableDirective, tag="set_deadlines"):
    prompt_minutes: int
    turn_minutes: int
    binds_gm: bool

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        spans = span_options()
        return [
            Choice(
                "prompt_minutes",
                phrase("field.prompt_time"),
                spans,
                hint=phrase("field.prompt_time.hint"),
            ),
            Choice(
                "turn_minutes",
                phrase("field.turn_time"),
                spans,
                hint=phrase("field.turn_time.hint"),
            ),
            Toggle("binds_gm", phrase("field.binds_gm")),
        ]

    @classmethod
    def values(cls, scene: Scene) -> Values:
        pace = scene.ledger.pace
        return {
            "prompt_minutes": _minutes(pace.prompt),
            "turn_minutes": _minutes(pace.turn),
            "binds_gm": pace.binds_gm,
        }

    def run(self, play: Play) -> None:
        prompt, turn = self.prompt_minutes * MINUTE, self.turn_minutes * MINUTE
        pace = Pace(prompt or None, turn or None, self.binds_gm)
        play.emit(PaceSet(pace, play.sender_name), EVERYONE)


class CorrectClocks(Step):
    """Drops the clocks that were set in the future, so that their waits get new ones."""

    def run(self, play: Play) -> None:
        play.emit(ClocksSet(dropped=set_ahead(play.ledger, play.time)))


class MeetDeadlines(Step, tag="meet_deadlines/1"):
    """Applies the default to waits that are overdue."""

    waits: tuple[str, ...]

    @classmethod
    def of_one_encounter(cls, scene: Scene, now: int) -> "MeetDeadlines | None":
        """An entry that spanned two encounters would keep both from being rewound alone."""
        if not (waits := overdue(scene.ledger, now)):
            return None
        where = {wait.id: wait.encounter for wait in awaited(scene)}
        return cls(tuple(each for each in waits if where.get(each) == where.get(waits[0])))

    def run(self, play: Play) -> Steps:
        play.emit(ClocksSet(dropped=self.waits))
        for met, wait_id in enumerate(self.waits):
            if met and play.wants_a_pause:
                return [self.but(waits=self.waits[met:])]
            # One default can settle another wait, or raise a prompt that hinders it.
            wait = next((each for each in awaited(play) if each.id == wait_id), None)
            if wait and wait.prompt:
                _answer_by_default(play, wait.prompt)
            elif wait and wait.post:
                let_post_lapse(play, wait.post)
            elif wait and not wait.hindered:
                _pass_turn(play, wait)
        count_lapse(play)
        return None


def _answer_by_default(play: Play, prompt: Prompt) -> None:
    posed = pose_again(prompt, play)
    character = play.world.characters.get(prompt.character or "")
    lapsed = PromptLapsed(character.who if character else None)
    play.focus = focus_of(prompt)
    if not prompt.aside:
        play.announce(lapsed)
    elif character:
        play.confide(lapsed, character)
    resume(play, prompt, posed.default_reply() if posed else None)


def _pass_turn(play: Play, wait: Awaited) -> None:
    character = play.world.characters[wait.character or ""]
    play.focus = Focus(character.ruleset, character.encounter)
    play.announce(TurnLapsed(character.who))
    steps = play.ruleset.pass_turn(play.as_played_by(character.id), character)
    begin(play, play.focus, steps or (), character.id)
