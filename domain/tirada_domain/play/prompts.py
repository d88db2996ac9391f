"""A resolution that has stopped at a question: how it is kept, and read again."""

from functools import lru_cache

import msgspec

from tirada_domain.log.events import Event
from tirada_domain.phrases import Phrase, Refusal, phrase
from tirada_domain.play.scene import Focus, Gone, Scene, Tally
from tirada_domain.play.steps import Ask, Question, Step
from tirada_domain.records import Record, Stored, convert, decode, derived, without
from tirada_domain.state.world import Prompt, World
from tirada_domain.ui.fields import Values, fill


class Asked(Event, tag="asked/1"):
    prompt: Prompt

    def evolve(self, world: World) -> World:
        return world.with_prompts({**world.prompts, self.prompt.id: self.prompt})


class PromptClosed(Event, tag="prompt_closed/1"):
    prompt: str
    resolution: int

    def evolve(self, world: World) -> World:
        return world.with_prompts(without(world.prompts, self.prompt))


class Abandoned(Event, tag="abandoned/1"):
    """A resolution was dropped halfway: by the GM, or because its steps can't be read."""

    gm: str | None
    line_kind = "gm"

    def narrate(self) -> Phrase:
        return phrase("prompt.abandoned", name=self.gm) if self.gm else phrase("prompt.lost")


class Remainder(Record):
    question: Stored[Question]
    steps: tuple[Stored[Step], ...]
    tallies: dict[str, Tally]


@lru_cache(maxsize=1024)
def read_remainder(stored: bytes) -> Remainder | None:
    try:
        remainder = decode(stored, Remainder)
    except msgspec.DecodeError:
        return None
    return remainder if isinstance(remainder.question, Question) else None


class Posed(Record):
    """A question as it stands, in the scene of whoever is asked."""

    question: Question
    scene: Scene
    ask: Ask

    def reply(self, given: Values) -> Record:
        reply = convert(fill(self.ask.fields, given), self.question.Reply)
        if objection := self.question.objection(self.scene, reply):
            raise Refusal(objection)
        return reply

    def default_reply(self) -> Record:
        return self.reply(self.question.default(self.scene))


def pose(question: Question, scene: Scene) -> Posed | None:
    """None if there is nothing to ask, or nobody to ask it of."""
    addressee = question.addressee()
    if addressee and not scene.has(addressee):
        return None
    scene = scene.as_played_by(addressee)
    try:
        ask = question.ask(scene)
    except Gone:
        return None
    return Posed(question, scene, ask) if ask else None


def pose_again(prompt: Prompt, scene: Scene) -> Posed | None:
    remainder = read_remainder(prompt.remainder)
    if remainder is None:
        return None
    question = remainder.question
    scene = scene.on(focus_of(prompt), remainder.tallies).as_played_by(question.addressee())
    ask = _ask_again(scene, prompt.remainder)
    return Posed(question, scene, ask) if ask else None


@derived
def _ask_again(scene: Scene, stored: bytes) -> Ask | None:
    """It is posed for each viewer who may answer it, for each forecast, and for the answer."""
    remainder = read_remainder(stored)
    posed = remainder and pose(remainder.question, scene)
    return posed.ask if posed else None


def focus_of(prompt: Prompt) -> Focus:
    return Focus(prompt.ruleset, prompt.encounter)


def may_answer(scene: Scene, prompt: Prompt) -> bool:
    if scene.viewer.is_gm:
        return True
    character = scene.world.characters.get(prompt.character or "")
    if character is None or scene.is_shut_out(prompt.encounter):
        return False
    return scene.controls(character)
