"""A table in memory, for tests that read like play.

Every command goes through its stored bytes and the fold, and every line is put into words.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
import pytest

from tirada_domain.actions.characters.editing import enrol
from tirada_domain.actions.table.seating import TakeSeat, seat_id
from tirada_domain.actions.table.settings import BeginEpoch, Found
from tirada_domain.dice.cup import Cup
from tirada_domain.engine.catalog import make_rulebook
from tirada_domain.engine.decide import (
    Command,
    Decision,
    Host,
    Intent,
    decide,
    perform,
    preview,
    survey,
)
from tirada_domain.kit import (
    Character,
    Draw,
    Event,
    Facing,
    Origin,
    Phrase,
    Play,
    Preview,
    Refusal,
    Roll,
    Ruleset,
    Scene,
    Sheet,
    Side,
    Square,
    Step,
    Steps,
    Values,
    World,
)
from tirada_domain.log.entry import Entry, read_entry
from tirada_domain.log.fold import apply
from tirada_domain.log.table import Past, Table
from tirada_domain.play.going_on import next_to_go_on
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Focus
from tirada_domain.state.ledger import Pass
from tirada_domain.state.seats import ALL_SEEING, ONLOOKER, Viewer
from tirada_domain.state.world import Encounter
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.form_panels import offers_about, prompt_forms
from tirada_domain.views.lines import lines
from tirada_domain.views.panels import Line, Offer, PromptForm
from tirada_server.words import render
from tirada_testing.words import check_words, worded

GM = "s1"

_Pair = tuple[int, int]
_Faces = Iterable[int] | None
_EventT = TypeVar("_EventT", bound=Event)


@cache
def rulebook_of(*rulesets: Ruleset) -> Rulebook:
    return make_rulebook({ruleset.id: ruleset for ruleset in rulesets})


class Tabletop:
    """`dice=[...]` gives a command's faces, and must be exactly those that it rolls."""

    def __init__(self, ruleset: Ruleset, *others: Ruleset, seed: int = 0, **options: Any) -> None:
        self.ruleset = ruleset
        self.rulebook = rulebook_of(ruleset, *others)
        self.key = seed.to_bytes(32)
        self.time = 1_800_000_000_000
        self.entries: list[Entry] = []
        self.tables = [Table()]
        self.encounter_id: str | None = None
        passes = Pass(b""), Pass(b""), Pass(b"")
        self.perform(Found("Test", ruleset.id, options, "GM", *passes, BeginEpoch(b"epoch")))

    # Setting the scene

    def join(self, name: str) -> str:
        self.perform(TakeSeat(name, Pass(b"")))
        return seat_id(self.seq)

    def open_encounter(
        self, name: str = "Encounter", board: _Pair | None = None, **args: Any
    ) -> str:
        """`board` is a width and a height. Characters added from now on are added here."""
        self.act("add_encounter", name=name, **args)
        self.encounter_id = next(reversed(self.world.encounters))
        if board:
            self.direct("set_board", width=board[0], height=board[1])
        return self.encounter_id

    def open_demo(self, demo: str) -> None:
        self.act("add_demo", demo=demo)
        self.encounter_id = next(reversed(self.world.encounters))

    def pc(self, name: str, sheet: Sheet, side: Side = Side.HEROES, **place: Any) -> "Actor":
        """A PC, played by a seat of their own."""
        actor = self.npc(name, sheet, side, pc=True, **place)
        actor.manage("hand_over", seat=self.join(f"{name}'s player"))
        return actor

    def npc(
        self,
        name: str,
        sheet: Sheet,
        side: Side = Side.FOES,
        *,
        at: _Pair | None = None,
        facing: Facing = Facing.NORTH,
        **more: Any,
    ) -> "Actor":
        """Also takes `aboard` (an actor), `hidden` and `pc`."""
        if vessel := more.get("aboard"):
            more["aboard"] = vessel.state

        def add(play: Play) -> None:
            enrol(play, name, sheet, side, at=Square(*at) if at else None, facing=facing, **more)

        self.arrange(add)
        return Actor(self, next(reversed(self.world.characters)))

    def arrange(self, work: Callable[[Play], object], dice: _Faces = None) -> None:
        """Calls `work(play)` in the current encounter, as an entry of its own."""
        self.perform(_Arrange(self.focus, work), dice=dice)

    def actor(self, name: str) -> "Actor":
        return Actor(self, next(c.id for c in self.world.characters.values() if c.name == name))

    # Commands

    def act(
        self,
        action: str,
        /,
        *,
        by: str = GM,
        dice: _Faces = None,
        actor: str | None = None,
        within: str | None = None,
        force: bool = False,
        **args: Any,
    ) -> int:
        command = self.command(action, args, by, actor=actor, encounter=within, force=force)
        return self.send(command, dice)

    def direct(self, action: str, /, **more: Any) -> int:
        """An action on the current encounter."""
        return self.act(action, within=self.encounter_id, **more)

    def begin(self, **more: Any) -> int:
        return self.direct(self.ruleset.opening.kind(), **more)

    def answer(self, **more: Any) -> int:
        """Answers the first prompt that is the GM's own."""
        assert self.gm_prompt, "the GM has not been asked anything"
        return self.act("answer", prompt=self.gm_prompt.id, **more)

    def rewind(self, to: int) -> int:
        return self.act("rewind", to=to)

    def command(self, action: str, args: Values, seat: str = GM, **more: Any) -> Command:
        stamp: dict[str, Any] = {
            "id": f"c{self.seq}",
            "nonce": self.seq.to_bytes(16),
            "after": self.seq,
        }
        return Command(action=action, args=on_the_wire(args), seat=seat, **stamp | more)

    def send(self, command: Command, dice: _Faces = None) -> int:
        return self._append(lambda host: decide(self.table, command, host), dice)

    def perform(self, step: Step, dice: _Faces = None) -> int:
        return self._append(lambda host: perform(self.table, step, host), dice)

    def host(self, cup: type[Cup] = Cup) -> Host:
        return Host(self.rulebook, self.key, self.time, _Past(self), cup)

    def _append(self, decision: Callable[[Host], Decision], dice: _Faces) -> int:
        """Unfinished play then goes on, as a server would have it."""
        faces = None if dice is None else deque(dice)
        host = self.host(Cup if faces is None else _loaded_cup(faces))
        decisions = [decision(host)]
        while step := next_to_go_on(decisions[-1].table.ledger):
            decisions.append(perform(decisions[-1].table, step, host))
        assert not faces, f"the dice {list(faces)} were never rolled"
        for each in decisions:
            self._keep(*each)
        return decisions[0].table.seq

    def _keep(self, entry: Entry, decided: Table) -> None:
        stored = read_entry(entry.data, self.table.head)
        assert apply(self.table, stored, _Past(self)) == decided, "the stored entry folds otherwise"
        check_words(msgspec.to_builtins(lines(stored, ALL_SEEING)))
        self.entries.append(stored)
        self.tables.append(decided)

    # Looking

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def seq(self) -> int:
        return self.table.seq

    @property
    def world(self) -> World:
        return self.table.world

    @property
    def encounter(self) -> Encounter:
        assert self.encounter_id, "no encounter has been opened"
        return self.world.encounters[self.encounter_id]

    @property
    def focus(self) -> Focus:
        ruleset = self.encounter.ruleset if self.encounter_id else self.ruleset.id
        return Focus(ruleset, self.encounter_id)

    def viewer(self, seat: str | None) -> Viewer:
        return self.table.ledger.viewer(seat) if seat else ONLOOKER

    def scene(self, seat: str | None = GM) -> Scene:
        return survey(self.table, self.viewer(seat), self.rulebook, _Past(self)).on(self.focus)

    @property
    def up(self) -> list[str]:
        """The names of those whom the fight is waiting for."""
        scene = self.scene()
        return [scene.character(each).name for each in scene.ruleset.up(scene)]

    def prompts(self, seat: str | None = GM) -> list[PromptForm]:
        return worded(prompt_forms(self.scene(seat)))

    @property
    def gm_prompt(self) -> PromptForm | None:
        return next((form for form in self.prompts() if form.character is None), None)

    def view(self, seat: str | None = GM) -> dict[str, Any]:
        """As a client decodes it. The seat None is an onlooker."""
        panels = ViewCache(self.rulebook).view(self.table, self.viewer(seat))
        return worded({name: msgspec.msgpack.decode(panel) for name, panel in panels.items()})

    def lines(self, seat: str | None = GM, since: int = 0) -> list[Line]:
        return [line for entry in self.entries[since:] for line in lines(entry, self.viewer(seat))]

    def story(self, seat: str | None = GM, since: int = 0) -> list[str]:
        """The log in English."""
        return [render(Phrase(line.key, line.args)) for line in self.lines(seat, since)]

    def events(self, kind: type[_EventT], since: int = 0) -> list[_EventT]:
        told = (each.event for entry in self.entries[since:] for each in entry.events)
        return [event for event in told if isinstance(event, kind)]

    @property
    def rolls(self) -> list[Roll]:
        """Every roll so far."""
        shown = (each.event.roll_shown() for entry in self.entries for each in entry.events)
        return [roll for roll in shown if roll]


class Actor:
    """A character, and whoever plays them. It can be passed wherever an id is wanted."""

    def __init__(self, table: Tabletop, character_id: str) -> None:
        self.table = table
        self.id = character_id

    @property
    def state(self) -> Character:
        return self.table.world.characters[self.id]

    @property
    def sheet(self) -> Any:
        return self.state.sheet

    @property
    def seat(self) -> str:
        return self.table.table.ledger.controllers.get(self.id, GM)

    def do(self, action: str, /, **more: Any) -> int:
        return self.table.act(action, actor=self.id, by=self.seat, **more)

    def manage(self, action: str, /, **more: Any) -> int:
        """The GM does it, perhaps with `force=True`."""
        return self.table.act(action, actor=self.id, **more)

    def edit(self, **sheet: Any) -> int:
        return self.manage("edit_character", sheet=sheet)

    def offer(self, action: str) -> Offer | None:
        offers = worded(offers_about(self.table.scene(self.seat), self.id, None))
        return next((offer for offer in offers if offer.id == action), None)

    def preview(self, action: str, /, **args: Any) -> Preview:
        intent = Intent(action=action, args=on_the_wire(args), actor=self.id)
        return worded(preview(self.table.scene(self.seat), intent))

    @property
    def prompt(self) -> PromptForm | None:
        forms = self.table.prompts(self.seat)
        return next((form for form in forms if form.character == self.id), None)

    def answer(self, **more: Any) -> int:
        assert self.prompt, f"{self.state.name} has not been asked anything"
        return self.table.act("answer", by=self.seat, prompt=self.prompt.id, **more)


@contextmanager
def refused(words: str, code: str | None = None) -> Iterator[pytest.ExceptionInfo[Refusal]]:
    """Expects a refusal whose English contains these words."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert words in render(worded(caught.value.reason))
    assert code in (None, caught.value.code)


def field(form: Offer | PromptForm, name: str) -> Any:
    return next(each for each in form.fields if each.name == name)


def reasons(roll: Roll) -> dict[str, str]:
    """A roll's modifiers in English, such as {"wounded": "−1D"}."""
    return {render(modifier.label): modifier.amount for modifier in roll.modifiers}


def on_the_wire(args: Values) -> Any:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(args, enc_hook=lambda actor: actor.id))


def _loaded_cup(faces: deque[int]) -> type[Cup]:
    def draw(sides: int) -> int:
        assert faces, f"a d{sides} was rolled after the last of the dice given"
        assert faces[0] <= sides, f"a d{sides} can't show {faces[0]}"
        return faces.popleft()

    class LoadedCup(Cup):
        def _dice(self, lane: Origin, number: int) -> Draw:
            super()._dice(lane, number)
            return draw

    return LoadedCup


class _Past(Past):
    def __init__(self, tabletop: Tabletop) -> None:
        self._tabletop = tabletop

    def entry(self, seq: int) -> Entry:
        return self._tabletop.entries[seq - 1]

    def world(self, seq: int) -> World:
        return self._tabletop.tables[seq].world


class _Arrange(Step):
    focus: Focus
    work: Callable[[Play], object]

    def run(self, play: Play) -> Steps:
        play.focus = self.focus
        steps = self.work(play)
        return (
            [step for step in steps if isinstance(step, Step)] if isinstance(steps, list) else None
        )
