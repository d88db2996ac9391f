"""From a command to the entry that it would append."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tirada_domain.dice.cup import Cup
from tirada_domain.dice.lanes import Secrets, lane_name
from tirada_domain.dice.roll import Origin
from tirada_domain.engine import staleness
from tirada_domain.engine.causes import Cause, ServersStep, StepBetween, rules_version
from tirada_domain.log.entry import FORMAT, Entry, Header, Source, write_entry
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.fold import advance
from tirada_domain.log.table import Past, Table
from tirada_domain.log.threads import OUT_OF_CHARACTER
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play.auto_advance import carrying_on, leave_the_rest, stirred_scopes
from tirada_domain.play.commands import Commanded, LetBe, Performed, carry_out
from tirada_domain.play.deeds import Deed
from tirada_domain.play.offers import Offered, find
from tirada_domain.play.physical import ExactFaces, FacesInPlay
from tirada_domain.play.play import Play
from tirada_domain.play.rolls import InnerUnsealed, Unsealed
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.runner import OthersActed, RulesFault, begin
from tirada_domain.play.scene import Backdrop, Focus, Scene
from tirada_domain.play.steps import Step
from tirada_domain.play.timekeeping import keep_time
from tirada_domain.play.unfinished import Halfway, drop_rewound, is_halfway
from tirada_domain.records import Record, encode
from tirada_domain.stages import Staged, finish
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import ALL_SEEING, EVERYONE, Role, Viewer
from tirada_domain.ui.widgets import Preview

LARGEST_ENTRY_MIB = 1
"""Of a command that draws no dice. One that does has its dice limited before the first."""

_LANES = (Origin.OPEN, Origin.SEALED)


class Intent(Record, kw_only=True):
    """What someone wants done."""

    action: str
    args: dict[str, Any] = {}
    actor: str | None = None
    encounter: str | None = None
    force: bool = False
    """The GM waves it through."""
    faces: tuple[int, ...] | None = None
    """Of real dice, in the order thrown."""


class Command(Intent, kw_only=True):
    seat: str
    id: str
    nonce: bytes
    after: int
    """The last seq that its sender had seen."""


class Host(Record):
    """All that a decision needs from outside."""

    rulebook: Rulebook
    key: bytes
    time: int
    past: Past
    cup: Callable[[Callable[[Origin], bytes], bytes], Cup] = Cup
    versions: Mapping[str, str] = {}
    """Of each ruleset's code, by its id."""
    secrets: Callable[..., Secrets] = Secrets


class Decision(NamedTuple):
    entry: Entry
    table: Table
    """As it will be once the entry is appended."""


def decide(table: Table, command: Command, host: Host) -> Decision:
    """Raises a `Refusal` before any die is drawn, or not at all.

    A repeated command is the caller's to notice first, with `Table.accepted`.
    """
    return finish(deciding(table, command, host))


def deciding(table: Table, command: Command, host: Host) -> Staged[Decision]:
    """The same, in stages."""
    if table.ledger.unfinished and is_halfway(table.ledger):
        raise Halfway
    if command.seat not in table.ledger.seats:
        raise Refusal(phrase("seat.gone"), Code.UNAUTHORIZED)
    sender = table.ledger.viewer(command.seat)
    scene = survey(table, sender, host.rulebook, host.past)
    offered, deed, waived = _understand_in_time(scene, command)
    yield

    def work(play: Play) -> None:
        if faces := command.faces:
            is_exact = deed.takes_exact_faces
            play.cup.stand_in = ExactFaces(faces) if is_exact else FacesInPlay(faces, play)
        carry_out(play, offered, deed, waived)

    understood = offered.understood(deed)
    actor = offered.actor.id if offered.actor else None

    def repeat() -> Commanded | None:
        if not deed.runs_again:
            return None
        return Commanded(
            seat=command.seat,
            action=command.action,
            args=understood,
            actor=actor,
            encounter=offered.scene.focus.encounter,
            force=command.force,
        )

    cause = Cause(
        action=command.action,
        args=understood,
        actor=actor,
        encounter=_thread(offered.scene.focus) if command.encounter else None,
        force=command.force,
        faces=command.faces,
        after=command.after,
    )
    return (yield from _Draft(table, host, sender, command, cause).writing(work, repeat))


def perform(table: Table, step: Step, host: Host, seat: str | None = None) -> Decision:
    """An entry of the server's own, such as a new seat, an epoch or a deadline."""
    return finish(performing(table, step, host, seat))


def performing(table: Table, step: Step, host: Host, seat: str | None = None) -> Staged[Decision]:
    if is_halfway(table.ledger) and not isinstance(step, StepBetween):
        raise Halfway
    sender = table.ledger.viewer(seat) if seat else ALL_SEEING
    cause = Cause(step=step) if isinstance(step, ServersStep) else None
    draft = _Draft(table, host, sender, None, cause)
    return draft.writing(lambda play: begin(play, play.focus, [step]), lambda: Performed.of(step))


def preview(scene: Scene, intent: Intent) -> Preview:
    offered, deed, _ = _understand(scene, intent)
    return deed.preview(offered.scene)


def survey(table: Table, viewer: Viewer, rulebook: Rulebook, past: Past) -> Scene:
    """The whole table, as a viewer stands before it."""
    backdrop = Backdrop(rulebook, past, table.seq)
    return Scene(backdrop, table.world, table.ledger, viewer, Focus(table.ledger.ruleset))


def _understand_in_time(scene: Scene, command: Command) -> tuple[Offered, Deed, Phrase | None]:
    ledger, kind = scene.ledger, scene.backdrop.rulebook.deeds.get(command.action, Deed)
    if scene.viewer.role is Role.SPECTATOR:
        return _understand(scene, command)
    if ledger.archived and not kind.while_archived:
        raise Refusal(phrase("table.is_archived"))
    if kind.is_talk or not staleness.has_missed_a_rewind(ledger, command.after):
        return _understand(scene, command)
    scopes = None  # what it was about may have gone with the rewind
    try:
        offered = find(scene, command.action, command.actor, command.encounter)
        scopes = staleness.scopes_of_offer(offered) or None
        understood = _understand(scene, command)
        scopes = staleness.scopes_of_deed(offered, understood[1])
    except Refusal:
        if not staleness.is_stale(ledger, command.after, scopes):
            raise
        raise staleness.stale() from None
    if staleness.is_stale(ledger, command.after, scopes):
        raise staleness.stale()
    return understood


def _understand(scene: Scene, intent: Intent) -> tuple[Offered, Deed, Phrase | None]:
    offered = find(scene, intent.action, intent.actor, intent.encounter)
    if intent.force and not scene.viewer.is_gm:
        raise Refusal(phrase("offer.gm_only"), Code.FORBIDDEN)
    if intent.faces and not scene.ledger.physical_dice:
        raise Refusal(phrase("physical.not_allowed"), Code.FORBIDDEN, "faces")
    return offered, *offered.take(intent.args, waive=intent.force)


def _thread(focus: Focus) -> str | None:
    return OUT_OF_CHARACTER if focus.out_of_character else focus.encounter


def _bears_on_play(before: Ledger, after: Ledger) -> bool:
    """A reminder, a newcomer or a dispute must not set a table going that a rewind left at rest."""
    return (
        after.orders is not before.orders
        or after.controllers is not before.controllers
        or after.options is not before.options
        or after.rewinds is not before.rewinds
    )


def _let_be() -> Performed | None:
    return Performed.of(LetBe())


class _Draft:
    """One entry in the making, with the seeds that it uses and commits to."""

    def __init__(
        self, table: Table, host: Host, sender: Viewer, command: Command | None, cause: Cause | None
    ) -> None:
        self._cause = cause
        self._table = table
        self._host = host
        self._command = command
        self._seat = sender.seat
        self._nonce = command.nonce if command else b""
        ledger = table.ledger
        self._secrets = host.secrets(
            host.key, ledger.epoch, table.lanes, sender.seat, table.seq + 1, ledger.nested_seeds
        )
        self._cup = host.cup(self._secrets.seed, self._nonce)
        backdrop = Backdrop(host.rulebook, host.past, table.seq)
        self._play = Play(
            backdrop, table.world, table.ledger, sender, self._cup, self._secrets.salt, host.time
        )

    def writing(
        self, work: Callable[[Play], None], repeat: Callable[[], Event | None]
    ) -> Staged[Decision]:
        """`repeat` is kept beside any rolls, so that the GM can override one."""
        play, table = self._play, self._table
        try:
            yield
            work(play)
            yield
            is_stirred = self._has_stirred_things()
            drop_rewound(play, table.ledger)
            if is_stirred:
                repeat = _let_be if self._has_touched_only_the_ledger() else repeat
                scopes = stirred_scopes(play, table.world, table.ledger)
                yield from carrying_on(play, scopes)
                yield
                if play.has_had_enough:
                    leave_the_rest(play, scopes)
                self._note_who_acted()
            if self._has_changed_things():
                keep_time(play, table.ledger)
            if self._cup.stand_in:
                self._cup.stand_in.finish()
        except Refusal as refusal:
            if self._cup.seeds:
                raise RulesFault(f"{refusal.reason.key} was refused after a roll") from refusal
            raise
        if self._cup.used and (kept := repeat()):
            play.emit(kept)
        self._unseal()
        salt, cause = self._secrets.salt, self._stored_cause()
        header = self._header()
        yield
        entry = write_entry(header, play.events, table.head, salt, play.placements, cause)
        is_too_large = len(entry.data) - len(cause) > LARGEST_ENTRY_MIB << 20
        if is_too_large and self._command and not self._cup.seeds:
            raise Refusal(phrase("command.too_large", count=LARGEST_ENTRY_MIB), Code.TOO_LARGE)
        return Decision(entry, advance(table, entry, play.world, play.ledger))

    def _stored_cause(self) -> bytes:
        if self._cause is None:
            return b""
        version = rules_version(self._host.versions, self._play.world, self._play.ledger)
        return encode(self._cause.but(rules=version))

    def _unseal(self) -> None:
        """The inner seed gives the sealed one away, and so goes to no more people than that."""
        audience = EVERYONE
        for kind in (Unsealed, InnerUnsealed):
            if rolled_for := self._play.seed_audiences.get(kind.origin):
                audience &= rolled_for
                self._play.emit_exactly(kind(self._secrets.seed(kind.origin)), audience)

    def _has_stirred_things(self) -> bool:
        """A bare rewind hasn't: it must give exactly the earlier scene.

        Nor has a new epoch, whose entry must not roll with the seeds that it retires.
        """
        play, table = self._play, self._table
        if play.ledger.epoch != table.ledger.epoch:
            return False
        if play.events and play.events[-1].event.rewinds_to() is not None:
            return False
        if play.world is not table.world or play.asides or play.postponed or play.goes_on_in:
            return True
        return play.ledger is not table.ledger and _bears_on_play(table.ledger, play.ledger)

    def _has_touched_only_the_ledger(self) -> bool:
        play = self._play
        if play.world is not self._table.world or play.asides:
            return False
        return all(isinstance(event, LedgerEvent) for event, _ in play.events)

    def _note_who_acted(self) -> None:
        """Only where that is all that stands between a player and taking the move back."""
        play = self._play
        if play.sender.is_gm or self._cup.used:
            return
        if any(
            play.ledger.controllers.get(each or "") != self._seat for each in play.acted_unasked
        ):
            play.emit(OthersActed())

    def _has_changed_things(self) -> bool:
        play, table = self._play, self._table
        return play.world is not table.world or play.ledger is not table.ledger

    def _header(self) -> Header:
        drew = bool(self._cup.seeds)
        ledger = self._play.ledger
        secrets = self._secrets.but(nested=ledger.nested_seeds)
        return Header(
            format=FORMAT,
            seq=self._play.seq,
            time=self._host.time,
            seat=self._seat,
            command=self._command.id if self._command else None,
            nonce=self._nonce if drew else b"",
            source=self._source() if drew else None,
            seed=self._cup.seeds.get(Origin.OPEN),
            commitments=secrets.commitments(self._lanes_to_commit(), ledger.epoch),
        )

    def _source(self) -> Source:
        if self._command is None:
            return Source.UNATTENDED
        lanes = [self._table.lanes[lane_name(self._seat, lane)] for lane in self._cup.seeds]
        seen = all(lane.since <= self._command.after for lane in lanes)
        return Source.BOUND if seen else Source.UNBOUND

    def _lanes_to_commit(self) -> list[str]:
        """Those just used, a new seat's, and in a new epoch all of them."""
        names = [lane_name(self._seat, lane) for lane in self._cup.seeds]
        before, after = self._table.ledger, self._play.ledger
        if after.epoch != before.epoch:
            seats = [None, *after.seats]
        elif after.seats is not before.seats:
            seats = [seat for seat in after.seats if seat not in before.seats]
        else:
            return names
        return names + [lane_name(seat, lane) for seat in seats for lane in _LANES]
