"""Two encounters at once, one of which the GM keeps taking back."""

from contextlib import suppress
from random import Random

from tirada_domain.actions.history.rewind import rewind_in
from tirada_domain.engine.decide import Command
from tirada_domain.kit import Refusal, World
from tirada_domain.log.timeline import covers, live_spans
from tirada_domain.play.scene import Focus
from tirada_domain.play.unfinished import is_halfway
from tirada_domain.play.waits import awaited
from tirada_domain.state.scopes import with_scopes_from
from tirada_testing.bot import Bot, Move, make, seat_the_players
from tirada_testing.tabletop import Actor, Tabletop

_MINUTE = 60_000
_FURTHEST = 20


class SplitParty:
    """`twin` has the same two encounters, but there the troubled one is never even played."""

    def __init__(self, table: Tabletop, twin: Tabletop, demo: str, seed: int) -> None:
        self.table, self.twin = table, twin
        for each in (table, twin):
            self.troubled, self.quiet = _open(each, demo), _open(each, demo)
            each.act("set_deadlines", prompt_minutes=60, turn_minutes=1440)
        self.done = {"rewind": 0, "undo": 0, "override": 0}
        self._random = Random(seed)
        self._bots = {
            self.troubled: Bot(table, seed, whims=0.8, meddling=0),
            self.quiet: Bot(table, seed + 1, meddling=0),
        }
        self._start = self._quiet_saw = table.seq
        self._quiet_entries: list[int] = []

    def step(self) -> None:
        table, twin, choice = self.table, self.twin, self._random.random()
        table.time = twin.time = table.time + _MINUTE
        if choice < 0.3:
            self._play_quiet()
        elif choice < 0.7:
            self._play(self.troubled)
        else:
            self._random.choice([self._rewind, self._undo, self._override])()
        while twin.seq < table.seq:  # ids come from seqs, so these have to keep step
            twin.act("say", text="Meanwhile")
        assert _state_of(table, self.quiet) == _state_of(twin, self.quiet)
        live = live_spans(table.table.ledger.rewinds, table.seq)
        assert all(covers(live, seq) for seq in self._quiet_entries)

    def _play(self, encounter: str) -> Move | None:
        self.table.encounter_id = encounter
        move = self._bots[encounter].choose()
        if isinstance(move, Command) and encounter == self.quiet:
            move = move.but(after=self._quiet_saw)  # no rewind since makes it stale
        if move:
            make(self.table, move)
        return move

    def _play_quiet(self) -> None:
        before = self.table.seq
        if not (move := self._play(self.quiet)):
            return
        entries = self.table.entries[before:]
        rolls = (event.roll_shown() for entry in entries for event, _ in entry.events)
        faces = [face for roll in rolls if roll for face in roll.faces]
        if isinstance(move, Command):
            self.twin.send(move, faces)
        else:
            self.twin.perform(move, faces)
        self._quiet_saw = self.table.seq
        self._quiet_entries += (entry.header.seq for entry in entries)

    def _rewind(self) -> None:
        to = self._random.randint(max(self._start, self.table.seq - _FURTHEST), self.table.seq)
        seq = self.table.act("rewind", to=to, only=self.troubled)
        self._note("rewind", seq, lands=landing(self.table, to))

    def _undo(self) -> None:
        if rewinds := self.table.table.ledger.rewinds:
            seq = self.table.act("undo", seq=rewinds[-1].seq)
            self._note("undo", seq, lands=rewinds[-1].seq - 1)

    def _override(self) -> None:
        entries = self.table.entries[self._start :]
        theirs = [each for each in entries if each.header.seq not in self._quiet_entries]
        rolls = [
            roll for each in theirs for event, _ in each.events if (roll := event.roll_shown())
        ]
        if not rolls:
            return
        roll = self._random.choice(rolls[-5:])
        with suppress(Refusal):  # the bot's own steps aren't commands, and can't be sent again
            seq = self.table.act("override", roll=roll.id, total=self._random.randint(1, 25))
            self._note("override", seq)

    def _note(self, what: str, seq: int, lands: int | None = None) -> None:
        table = self.table
        assert rewind_in(table.entries[seq - 1])
        if lands:
            then = table.tables[lands].world
            assert _part(table.world, self.troubled) == _part(then, self.troubled)
        self.done[what] += 1


def landing(table: Tabletop, to: int) -> int:
    """Where a rewind to that entry should end up, which is never halfway through a move."""
    while is_halfway(table.tables[to].ledger):
        to -= 1
    return to


def _open(table: Tabletop, demo: str) -> str:
    """With a foe on standing orders, which must not stir when the other encounter does."""
    table.open_demo(demo)
    seat_the_players(table)
    foe = next(each for each in table.scene().cast if not each.pc and not each.sheet.vessel)
    Actor(table, foe.id).manage("set_order.autopilot")
    return table.encounter.id


def _part(world: World, encounter: str) -> World:
    return with_scopes_from(World(), world, [encounter])


def _state_of(table: Tabletop, encounter: str) -> object:
    """Prompts' places are numbered across the table, so only their order is compared."""
    part = _part(table.world, encounter)
    prompts = sorted(part.prompts.values(), key=lambda prompt: prompt.place)
    waits = awaited(table.scene().on(Focus(table.ruleset.id)))
    clocks = [table.table.ledger.clocks.get(it.id) for it in waits if it.encounter == encounter]
    cast = table.world.cast(encounter)
    return cast, part.encounters, [prompt.but(place=0) for prompt in prompts], clocks
