"""A seeded player of any ruleset, for every seat at once."""

from collections.abc import Iterator, Sequence
from random import Random

import msgspec

from tirada_domain.engine.decide import Command, Intent, preview
from tirada_domain.kit import Field, Phrase, Play, Refusal, Step, Stored, fill
from tirada_domain.play.runner import begin
from tirada_domain.play.scene import Focus
from tirada_domain.views.character_panels import is_down
from tirada_domain.views.form_panels import offers_about
from tirada_domain.views.panels import Offer, PromptForm
from tirada_testing.form_filler import fill_at_random
from tirada_testing.tabletop import GM, Actor, Tabletop, on_the_wire
from tirada_testing.words import worded

_TRIES = 300
_GM_EDITS = {
    "add_modifier", "drop_modifier", "copy_character", "drop_order", "edit_character", "embark",
    "fog", "paint", "place", "remove_character", "set_board", "set_secrecy", "transfer",
    "remove_board", "end_fight", "apply_effect", "remove_effect", "change_counter", "give_counter",
}  # fmt: skip


class Scripted(Step):
    """Steps that the ruleset itself proposed."""

    focus: Focus
    actor: str
    steps: tuple[Stored[Step], ...]

    def run(self, play: Play) -> None:
        begin(play, self.focus, self.steps, self.actor)


Move = Command | Scripted


class Bot:
    """Plays the current encounter of a `Tabletop`.

    `whims` is the chance of picking any offer in place of the ruleset's suggestion. `meddling` is
    the chance that the GM edits, forces or rewinds something.
    """

    def __init__(
        self, table: Tabletop, seed: int, *, whims: float = 0.5, meddling: float = 0.12
    ) -> None:
        self.table = table
        self.random = Random(seed)
        self.whims = whims
        self.meddling = meddling
        self.earliest = table.seq

    def play(self, most_moves: int) -> bool:
        """Plays until the fight is decided, and says whether it was."""
        return sum(1 for _ in self.moves(most_moves)) < most_moves

    def moves(self, most: int) -> Iterator[Move]:
        """Yields each move once it is made."""
        for _ in range(most):
            if (move := self.choose()) is None:
                return
            make(self.table, move)
            yield move

    def choose(self) -> Move | None:
        """None once the fight is decided."""
        table = self.table
        if self.random.random() < self.meddling and (move := self._meddle()):
            return move
        scene = table.scene()
        if not scene.fighting:
            return self._take(self._offer(table.ruleset.opening.kind()), GM, boldness=0.2)
        prompts = self._prompts()
        if prompts and (self.random.random() > self.whims / 3 or not scene.ruleset.up(scene)):
            return self._answer(self.random.choice(prompts))
        free = [Actor(table, each) for each in scene.ruleset.up(scene)]
        free = [actor for actor in free if not scene.is_busy(actor.state)]
        if free and self.random.random() < self.whims and (move := self._whim(free)):
            return move
        if prompts:
            return self._answer(self.random.choice(prompts))
        return self._go_on(free)

    def _prompts(self) -> list[PromptForm]:
        here = (None, self.table.encounter_id)
        return [form for form in self.table.prompts() if form.encounter in here]

    def _go_on(self, free: list[Actor]) -> Scripted | None:
        scene = self.table.scene()
        standing = {each.side for each in scene.cast if not is_down(scene, each)}
        if not free:
            assert len(standing) < 2, "two sides are standing, and nobody is up or asked"
            return None
        actor = self.random.choice(free)
        assert self._open_offers(actor), f"{actor.state.name} is up, and can do nothing"
        theirs = scene.as_played_by(actor.id)
        action = scene.ruleset.suggest(theirs, actor.state)
        if action is None and len(standing) < 2:
            return None
        is_barred = action and theirs.barred_from(actor.state, action.kind())
        if action is None or is_barred or self.random.random() < self.whims / 10:
            steps = scene.ruleset.pass_turn(theirs, actor.state)
            assert steps, f"{actor.state.name} is up, and can't pass"
            return Scripted(scene.focus, actor.id, tuple(steps))
        obstacle = action.obstacle(theirs, actor.state) or action.objection(theirs)
        assert obstacle is None, f"{action} was suggested, and is refused: {obstacle}"
        return Scripted(scene.focus, actor.id, (action,))

    def _whim(self, free: list[Actor]) -> Command | None:
        anyone = [Actor(self.table, each.id) for each in self.table.scene().cast]
        actor = self.random.choice(anyone if self.random.random() < 0.15 else free)
        offers, seat = self._open_offers(actor), actor.seat
        if self.random.random() < 0.1:
            offers, seat = _in_play(self._offers(GM, encounter=self.table.encounter_id)), GM
        return self._take(self.random.choice(offers), seat) if offers else None

    def _answer(self, form: PromptForm) -> Command:
        seat = Actor(self.table, form.character).seat if form.character else GM
        if form.character and self.table.world.is_backstage(form.encounter):
            seat = GM
        assert form.id in [each.id for each in self.table.prompts(seat)], "its player is not asked"
        intent = Intent(action="answer", args={"prompt": form.id})
        return self._filled(intent, form.fields, seat, self.whims)

    def _take(self, offer: Offer, seat: str, boldness: float = 0.5) -> Command:
        intent = Intent(action=offer.id, actor=offer.actor, encounter=offer.encounter)
        return self._filled(intent, offer.fields, seat, boldness)

    def _filled(
        self, intent: Intent, fields: Sequence[Field], seat: str, boldness: float
    ) -> Command:
        """Each field must take any value that it offers. Values may clash, but not all of them."""
        sent, refusal = msgspec.to_builtins(tuple(fields)), None
        for attempt in range(_TRIES):
            daring = self.random.random() if attempt else boldness
            args = on_the_wire(intent.args | fill_at_random(sent, self.random, daring))
            fill(fields, args)
            if not (refusal := self._refusal(intent.but(args=args), seat)):
                return self._command(intent.but(args=args), seat)
        raise AssertionError(f"{intent} is offered, and refused {_TRIES} times: {refusal}")

    def _meddle(self) -> Command | None:
        table, choice = self.table, self.random.random()
        cast = table.scene().cast
        if choice < 0.25:
            to = self.random.randint(max(self.earliest, table.seq - 12), table.seq)
            return table.command("rewind", {"to": to})
        if choice < 0.3 and (prompts := self._prompts()):
            return table.command("abandon", {"prompt": self.random.choice(prompts).id})
        if not cast:
            return None
        offers = self._offers(GM, actor=self.random.choice(cast).id)
        if choice < 0.55:
            blocked = [offer for offer in offers if offer.group in ("play", "more")]
            return self._attempt(self.random.choice(blocked), force=True) if blocked else None
        offers += self._offers(GM, encounter=table.encounter_id)
        edits = [each for each in offers if each.id in _GM_EDITS or "set_order" in each.id]
        return self._attempt(self.random.choice(edits))

    def _attempt(self, offer: Offer, force: bool = False) -> Command | None:
        """Something of the GM's that may well be refused, and must then be refused cleanly."""
        fields = msgspec.to_builtins(offer.fields)
        args = fill_at_random(fields, self.random)
        if offer.id == "edit_character":
            name, value = self.random.choice(list(args["sheet"].items()))
            args = {"side": args["side"]} if value is None else {"sheet": {name: value}}
        intent = Intent(action=offer.id, args=on_the_wire(args), force=force)
        intent = intent.but(actor=offer.actor, encounter=offer.encounter)
        return None if self._refusal(intent, GM) else self._command(intent, GM)

    def _refusal(self, intent: Intent, seat: str) -> Phrase | None:
        try:
            worded(preview(self.table.scene(seat), intent))
        except Refusal as refusal:
            return worded(refusal.reason)
        return None

    def _command(self, intent: Intent, seat: str) -> Command:
        more = {"actor": intent.actor, "encounter": intent.encounter, "force": intent.force}
        return self.table.command(intent.action, intent.args, seat, **more)

    def _offers(
        self, seat: str, actor: str | None = None, encounter: str | None = None
    ) -> list[Offer]:
        return offers_about(self.table.scene(seat), actor, encounter)

    def _offer(self, action: str) -> Offer:
        offers = self._offers(GM, encounter=self.table.encounter_id)
        return next(offer for offer in offers if offer.id == action)

    def _open_offers(self, actor: Actor) -> list[Offer]:
        return _in_play(self._offers(actor.seat, actor=actor.id))


def make(table: Tabletop, move: Move) -> int:
    return table.send(move) if isinstance(move, Command) else table.perform(move)


def seat_the_players(table: Tabletop) -> list[str]:
    """Gives each PC of the current encounter a player. Returns their seats."""
    pcs = [each for each in table.scene().cast if each.pc and not each.sheet.vessel]
    seats = [table.join(f"Player {number}") for number in range(len(pcs))]
    for character, seat in zip(pcs, seats, strict=True):
        Actor(table, character.id).manage("hand_over", seat=seat)
    return seats


def _in_play(offers: list[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.group in ("play", "more") and not offer.unavailable]
