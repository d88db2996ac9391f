"""Moving on foot (D6-14)."""

from collections.abc import Sequence
from itertools import pairwise

from tirada_domain.kit import (
    Action,
    Ask,
    Board,
    Character,
    CharacterQuestion,
    Field,
    Note,
    Path,
    Phrase,
    Play,
    Preview,
    Record,
    Scene,
    Square,
    Steps,
    Token,
    move,
    phrase,
    until_a_foe_shows,
)
from tirada_domain.rules.d6.combat.declaring import (
    ACTIONS,
    end_aim,
    has_actions_left,
    take_action,
    why_not_up,
)
from tirada_domain.rules.d6.combat.interrupts import Course, watched
from tirada_domain.rules.d6.combat.wounds import set_health
from tirada_domain.rules.d6.rolls.pools import own_pool
from tirada_domain.rules.d6.sheets.forms import label
from tirada_domain.rules.d6.sheets.person import Person, person
from tirada_domain.rules.d6.sheets.skills import Attribute
from tirada_domain.rules.d6.state.fight import Round, RoundEvent, is_able, is_down, this_round

_IF_RUNNING = ACTIONS.but(default=None, optional=True, advanced=True, hint=label("actions.running"))


class Moved(RoundEvent, tag="d6.moved/1"):
    metres: int
    paces: int
    diagonals: int
    """These two are the round's totals."""
    rule = "D6-14"

    def note(self, so_far: Round) -> Round:
        return so_far.but(paces=self.paces, diagonals=self.diagonals)

    def narrate(self) -> Phrase:
        return phrase("d6.move.moved", who=self.who, metres=self.metres)


class Blocked(Moved, tag="d6.blocked/1"):
    reveals = True

    def narrate(self) -> Phrase:
        return phrase("d6.move.blocked", who=self.who, metres=self.metres)


class Ran(RoundEvent, tag="d6.ran/1"):
    rule = "D6-14"

    def note(self, so_far: Round) -> Round:
        return so_far.but(running=True)

    def narrate(self) -> Phrase:
        return phrase("d6.move.ran", who=self.who)


def free_move(actor: Character) -> int:
    sheet = person(actor)
    dexterity = own_pool(actor, Attribute.DEXTERITY).code
    return 2 * (dexterity - sheet.armour.penalty - sheet.health.wound_penalty).dice


def paces_left(actor: Character, *, running: bool) -> int:
    so_far = this_round(actor)
    allowed = free_move(actor) * (2 if running or so_far.running else 1)
    return max(allowed - so_far.paces, 0)


def cost_of(actor: Character, start: Square, path: Sequence[Square]) -> int:
    before = this_round(actor).diagonals
    return len(path) + (before + diagonals_in(start, path)) // 2 - before // 2


def diagonals_in(start: Square, path: Sequence[Square]) -> int:
    return sum(one.is_diagonal_to(next_) for one, next_ in pairwise((start, *path)))


def occupied(characters: Sequence[Character], mover: Character) -> dict[Square, Character]:
    """The fallen are stepped over."""
    return {
        square: each
        for each in characters
        if each.token and each.id != mover.id and not is_down(each)
        for square in each.token.squares()
    }


def clear_part(
    board: Board, others: Sequence[Character], mover: Character, path: Sequence[Square]
) -> tuple[Square, ...]:
    """As much of a path as can be walked. One may pass through an ally, but not stop there."""
    taken, clear = occupied(others, mover), []
    start = (mover.token.square,) if mover.token else path[:1]
    for last, square in pairwise((*start, *path)):
        is_held = square in taken and taken[square].side != mover.side
        if is_held or not board.allows_step(last, square):
            break
        clear.append(square)
    while clear and clear[-1] in taken:
        clear.pop()
    return tuple(clear)


class Walk(Course, tag="d6.walk/1"):
    def run(self, play: Play) -> None:
        mover, board = play.character(self.mover), play.board
        if board is None or mover.token is None or not is_able(play, mover):
            return
        here = mover.token.square
        if not (ahead := self.ahead(here)):
            return
        path = until_a_foe_shows(play, mover, clear_part(board, play.cast, mover, ahead))
        metres, so_far = cost_of(mover, here, path), this_round(mover)
        if path:
            move(play, mover, path[-1], way=path)
        end_aim(play, mover.id)
        get_up(play, play.character(mover.id))
        paces, diagonals = so_far.paces + metres, so_far.diagonals + diagonals_in(here, path)
        if not play.fighting:
            paces = diagonals = 0
        # A stop on an ally's square falls short too, with nothing in the way.
        onward = clear_part(board, play.cast, mover, self.but(until=len(self.path)).ahead(here))
        event = Blocked if len(onward) < len(ahead) and len(path) >= len(onward) else Moved
        play.announce(event(mover.who, metres, paces, diagonals))


def get_up(play: Play, character: Character) -> None:
    health = person(character).health
    if health.prone:
        set_health(play, character, health.but(prone=False), "d6.move.got_up", "D6-31")


class Move(Action, tag="d6.move/1"):
    """Past the free distance it takes an action. They are asked how many, if they haven't said."""

    path: tuple[Square, ...]
    actions: int | None = None

    needs_fight = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return isinstance(actor.sheet, Person) and bool(scene.board and actor.token)

    @classmethod
    def obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        if not scene.fighting:
            return None if is_able(scene, actor) else phrase("d6.no.unable", who=actor.who)
        if reason := why_not_up(scene, actor):
            return reason
        left = paces_left(actor, running=has_actions_left(actor))
        return None if left else phrase("d6.no.paces_left", who=actor.who)

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        board, start = scene.board or Board(1, 1), _token(actor).square
        path = Path("path", label("path"), board.width, board.height, start)
        if scene.fighting and this_round(actor).declared is None:
            return [path, _IF_RUNNING]
        return [path]

    def objection(self, scene: Scene) -> Phrase | None:
        actor, board = scene.character(self.actor), scene.known_board
        if board and clear_part(board, scene.seen, actor, self.path) != self.path:
            return phrase("d6.no.way")
        cost, left = self._cost(actor), paces_left(actor, running=has_actions_left(actor))
        if scene.fighting and cost > left:
            return phrase("d6.no.too_far", who=actor.who, metres=cost, left=left)
        return None

    def preview(self, scene: Scene) -> Preview:
        actor = scene.character(self.actor)
        running = self._takes_an_action(scene, actor)
        key = "d6.move.running" if running else "d6.move.free" if scene.fighting else "d6.move.far"
        left = paces_left(actor, running=running) - self._cost(actor)
        text = phrase(key, metres=self._cost(actor), left=left)
        note = Note(text, "warning" if running else "plain")
        return Preview((note,), _token(actor).but(square=self.path[-1]), self.path)

    def run(self, play: Play) -> Steps:
        actor = play.character(self.actor)
        if self._takes_an_action(play, actor):
            if self.actions is None and this_round(actor).declared is None:
                return [DeclareToRun(actor.id, self)]
            take_action(play, actor, self.actions or 1, lingering=True)
            play.announce(Ran(actor.who))
        walk = Walk(actor.id, _token(actor).square, self.path, len(self.path))
        return watched(play, actor, self.label(), walk)

    def _cost(self, actor: Character) -> int:
        return cost_of(actor, _token(actor).square, self.path)

    def _takes_an_action(self, scene: Scene, actor: Character) -> bool:
        if not scene.fighting or this_round(actor).running:
            return False
        return self._cost(actor) > paces_left(actor, running=False)


class DeclareToRun(CharacterQuestion, tag="d6.declare_to_run/1"):
    move: Move

    class Reply(Record):
        actions: int

    def ask(self, scene: Scene) -> Ask:
        return Ask(phrase("d6.move.declare", who=scene.character(self.character).who), [ACTIONS])

    def answer(self, play: Play, reply: Reply) -> Steps:
        """The GM may have put them somewhere else meanwhile."""
        here = _token(play.character(self.character)).square
        on_course = here.steps_to(self.move.path[0]) == 1
        return [self.move.but(actions=reply.actions)] if on_course else None


def _token(actor: Character) -> Token:
    return actor.token or Token(Square(0, 0))


class GetUp(Action, tag="d6.get_up/1"):
    """It is free, and moving does it too."""

    needs_fight = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return is_able(scene, actor) and person(actor).health.prone

    @classmethod
    def obstacle(cls, scene: Scene, actor: Character) -> Phrase | None:
        return why_not_up(scene, actor) if scene.fighting else None

    def run(self, play: Play) -> None:
        get_up(play, play.character(self.actor))
