"""Runs steps until they end or a question has to wait, and takes them up again at its answer."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from itertools import chain

from tirada_domain.log.events import Event
from tirada_domain.log.unfinished import TakenUp
from tirada_domain.phrases import Phrase, Refusal, Who, phrase
from tirada_domain.play.counters import pay_for
from tirada_domain.play.deeds import Action
from tirada_domain.play.orders import orders_in_force
from tirada_domain.play.play import Play
from tirada_domain.play.prompts import (
    Abandoned,
    Asked,
    Posed,
    PromptClosed,
    Remainder,
    focus_of,
    pose,
    read_remainder,
)
from tirada_domain.play.scene import Focus, Gone, Tally
from tirada_domain.play.steps import AtOnce, Postponed, Question, SlowStep, Step, Steps
from tirada_domain.play.triggers import follow_triggers
from tirada_domain.play.unfinished import can_be_stored
from tirada_domain.records import Record, encode
from tirada_domain.state.ledger import GM_CHAIR
from tirada_domain.state.seats import Audience
from tirada_domain.state.world import Prompt

MOST_STEPS = 10_000


class RulesFault(Exception):
    """A bug in the rules. The command that met it writes nothing."""


class OrderFollowed(Event, tag="order_followed/1"):
    who: Who
    order: Phrase

    def narrate(self) -> Phrase:
        return phrase("order.followed", who=self.who, order=self.order)


class OthersActed(Event, tag="others_acted/1"):
    """A player's move set off someone else's orders or queued turn, and can't be taken back."""


class Rejoin(Step, tag="rejoin/1"):
    """Ends each branch of one `AtOnce`. Only the last branch to reach it goes on."""

    id: str


def begin(play: Play, focus: Focus, steps: Iterable[Step], actor: str | None = None) -> None:
    _Resolution(play, focus, steps, actor=actor).run()


def resume(play: Play, prompt: Prompt, reply: Record | None) -> None:
    """Goes on from a prompt. With no reply, there was no longer anything to ask."""
    remainder = read_remainder(prompt.remainder)
    if remainder is None:
        abandon(play, prompt, gm=None)
        return
    play.emit(PromptClosed(prompt.id, prompt.resolution))
    resolution = _Resolution(
        play,
        focus_of(prompt),
        remainder.steps,
        actor=prompt.actor,
        aside=prompt.aside,
        tallies=remainder.tallies,
        resumed=prompt,
    )
    resolution.settle(remainder.question, reply)
    resolution.run()


def take_up(play: Play, postponed: Postponed) -> None:
    focus, steps, tallies = postponed.focus, postponed.steps, postponed.tallies
    resolution = _Resolution(
        play, focus, steps, actor=postponed.actor, aside=postponed.aside, tallies=tallies
    )
    play.resolution, sender = postponed.resolution, play.sender
    if postponed.sender and postponed.sender in play.ledger.seats:
        play.sender = play.ledger.viewer(postponed.sender)
    play.emit(TakenUp(play.resolution))
    resolution.run()
    play.sender = sender


def abandon(play: Play, prompt: Prompt, gm: str | None) -> None:
    play.focus = focus_of(prompt)
    play.emit(PromptClosed(prompt.id, prompt.resolution))
    play.announce(Abandoned(gm))


def run_asides(play: Play) -> None:
    while play.asides:
        focus, tallies, steps = play.asides.popleft()
        _Resolution(play, focus, steps, aside=True, tallies=tallies).run()


def follow_orders(play: Play, posed: Posed) -> Record | None:
    """The reply of the first standing order that has an acceptable one."""
    addressee = posed.question.addressee()
    for order in orders_in_force(posed.scene, addressee or GM_CHAIR):
        try:
            if (given := order.answer(posed.question, posed.scene)) is None:
                continue
            reply = posed.reply(given)
        except (Refusal, Gone):
            continue
        play.acted_unasked.add(addressee)
        if addressee and (seat := play.ledger.controllers.get(addressee)):
            who = play.world.characters[addressee].who
            if not play.world.is_backstage(posed.scene.focus.encounter):
                play.emit(OrderFollowed(who, order.describe()), Audience.of(seat))
        return reply
    return None


class _Resolution:
    def __init__(
        self,
        play: Play,
        focus: Focus,
        steps: Iterable[Step],
        *,
        actor: str | None = None,
        aside: bool = False,
        tallies: dict[str, Tally] | None = None,
        resumed: Prompt | None = None,
    ) -> None:
        play.focus = focus
        play.tallies = dict(tallies or ())
        play.resolution = resumed.resolution if resumed else play.seq
        self._play = play
        self._steps = deque(steps)
        self._actor = actor
        self._aside = aside
        self._resumed = resumed
        self._stops_at: Rejoin | None = None
        """For a branch whose siblings have yet to begin."""

    def run(self) -> None:
        for _ in range(MOST_STEPS):
            if not self._steps:
                return
            step = self._steps.popleft()
            if self._play.is_full and self._postpone(step):
                return
            if isinstance(step, Action):
                pay_for(self._play, step)
            if isinstance(step, Question):
                self._meet(step)
            elif isinstance(step, AtOnce):
                self._branch(step.branches)
            elif isinstance(step, Rejoin):
                self._rejoin(step)
            elif isinstance(step, SlowStep):
                self._take(partial(self._run_or_postpone, step))
            else:
                self._take(partial(step.run, self._play))
        raise RulesFault(f"a resolution ran for {MOST_STEPS} steps without ending")

    def settle(self, question: Question, reply: Record | None) -> None:
        if reply is None:
            self._take(partial(question.run, self._play))
        else:
            self._aside &= not question.leads_to_play
            self._take(partial(question.answer, self._play, reply))

    def _take(self, step: Callable[[], Steps]) -> None:
        try:
            following: Sequence[Step] = step() or ()
        except Gone:
            following = ()
        if self._play.rolls_made:
            follow_triggers(self._play)
        self._steps.extendleft(reversed(following))

    def _run_or_postpone(self, step: SlowStep) -> Steps:
        play = self._play
        if play.has_had_enough and play.fighting and self._postpone(step):
            return None
        play.workload += step.workload(play)
        return step.run(play)

    def _postpone(self, step: Step) -> bool:
        """Leaves it and those that follow for a later entry, if they can wait there."""
        play = self._play
        if isinstance(step, Rejoin):  # most branches end at it
            return False
        rest = Postponed(
            focus=play.focus,
            resolution=play.resolution,
            actor=self._actor,
            aside=self._aside,
            steps=(step, *self._steps),
            tallies=dict(play.tallies),
            sender=play.sender.seat,
        )
        if is_stored := can_be_stored(rest):
            play.postponed.append(rest)
            self._steps.clear()
        return is_stored

    def _branch(self, branches: tuple[tuple[Step, ...], ...]) -> None:
        rejoin = Rejoin(self._play.new_id("j"))
        self._steps.appendleft(rejoin)
        for begun, steps in enumerate(branches):
            branch = copy(self)
            branch._steps, branch._stops_at = self._steps.copy(), rejoin
            if self._play.is_full and branch._postpone(AtOnce(branches[begun:])):
                return  # as one branch, since each would store the steps that follow
            branch._steps.extendleft(reversed(steps))
            branch.run()

    def _rejoin(self, rejoin: Rejoin) -> None:
        asking = (read_remainder(each.remainder) for each in self._play.world.prompts.values())
        waiting = chain(asking, self._play.postponed)
        if rejoin == self._stops_at or any(each and rejoin in each.steps for each in waiting):
            self._steps.clear()

    def _meet(self, question: Question) -> None:
        posed = pose(question, self._play)
        if posed is None:
            self.settle(question, None)
        elif not self._must_queue(question) and (reply := follow_orders(self._play, posed)):
            self.settle(question, reply)
        else:
            self._wait(question)

    def _must_queue(self, question: Question) -> bool:
        addressee, place = question.addressee(), self._place(question)
        return addressee is not None and any(
            prompt.character == addressee and prompt.place <= place and prompt.aside <= self._aside
            for prompt in self._play.world.prompts.values()
        )

    def _place(self, question: Question) -> int:
        """A question that follows another to the same character keeps that one's place."""
        if self._resumed and self._resumed.character == question.addressee():
            return self._resumed.place
        return 1 + max((prompt.place for prompt in self._play.world.prompts.values()), default=0)

    def _wait(self, question: Question) -> None:
        play = self._play
        prompt = Prompt(
            id=play.new_id("p" if question.addressee() else "g"),
            ruleset=play.focus.ruleset,
            encounter=play.focus.encounter,
            resolution=play.resolution,
            actor=self._actor,
            character=question.addressee(),
            aside=self._aside,
            place=self._place(question),
            opened=play.time,
            remainder=encode(Remainder(question, tuple(self._steps), play.tallies)),
        )
        play.emit(Asked(prompt))
        self._steps.clear()
