"""What goes on by itself after a command: prompts that settle, turns that pass, standing orders."""

from collections.abc import Container, Iterable, Iterator, Mapping

from tirada_domain.log.unfinished import LeftUnfinished
from tirada_domain.phrases import Refusal
from tirada_domain.play.deeds import Action
from tirada_domain.play.orders import StandingOrder, orders_in_force
from tirada_domain.play.plans import follow_a_plan
from tirada_domain.play.play import Play
from tirada_domain.play.prompts import pose_again
from tirada_domain.play.runner import RulesFault, begin, follow_orders, resume, run_asides
from tirada_domain.play.scene import Gone, Scene
from tirada_domain.play.sight import look_everywhere
from tirada_domain.play.unfinished import workload_of_an_action
from tirada_domain.play.waits import fights
from tirada_domain.records import encode
from tirada_domain.stages import Staged
from tirada_domain.state.ledger import GM_CHAIR, Ledger, Unfinished
from tirada_domain.state.scopes import changed_scopes, scope_by_id, scope_of_play
from tirada_domain.state.seats import EVERYONE
from tirada_domain.state.world import Character, Prompt, World

MOST_MOVES = 2_000
MOST_UNATTENDED_BULK = 5_000
"""Once a command has set off this much, standing orders begin no more actions."""


def carrying_on(play: Play, scopes: Container[str] | None) -> Staged[None]:
    """Encounters outside `scopes` stay at rest, so that each can be rewound without the others."""
    yield from look_everywhere(play, scopes)
    if not play.ledger.nested_seeds:
        yield from _making_moves(play, scopes)
        return
    yield from _making_moves(play, now := _SharingTheSeed(play, scopes))
    for encounter in (fight.encounter.id for fight in fights(play, scopes)):
        if encounter not in now and encounter not in play.ledger.unfinished:
            play.emit(LeftUnfinished(encounter, _left(play)))


class _SharingTheSeed(Container[str]):
    """An entry has one sealed seed, so a second private fight goes on in an entry of its own."""

    def __init__(self, play: Play, scopes: Container[str] | None) -> None:
        self._play, self._scopes = play, scopes

    def __contains__(self, scope: object) -> bool:
        play = self._play
        encounter = play.world.encounters.get(str(scope))
        members = encounter.members if encounter and encounter.fight else EVERYONE
        may_roll = members.public or play.sealed_audience in (EVERYONE, members)
        return may_roll and (self._scopes is None or scope in self._scopes)


def _making_moves(play: Play, scopes: Container[str] | None) -> Staged[None]:
    for _ in range(MOST_MOVES):
        run_asides(play)
        if _must_stop(play):
            return
        if _settle_a_prompt(play, scopes) or _proceed(play, scopes):
            continue
        if play.has_had_enough or not (
            follow_a_plan(play, scopes) or (yield from _acting_on_an_order(play, scopes))
        ):
            return
        yield
    raise RulesFault(f"the table made {MOST_MOVES} moves by itself without coming to rest")


def leave_the_rest(play: Play, scopes: Container[str] | None) -> None:
    """Notes in the log what an entry that has had enough leaves for later ones."""
    going_on = (fight.encounter.id for fight in fights(play, scopes) if _may_act(play, fight))
    rest = dict.fromkeys(going_on, _left(play))
    if _must_stop(play):
        halfway = _left(play).but(since=play.halfway_since or play.seq)
        rest |= dict.fromkeys(_unsettled(play, scopes), halfway)
        if play.postponed:
            first = play.postponed[0]
            scope = play.goes_on_in or scope_of_play(play.world, first.focus.encounter, first.actor)
            rest[scope] = halfway.but(postponed=tuple(map(encode, play.postponed)))
    for scope, left in rest.items():
        play.emit(LeftUnfinished(scope, left))


def _left(play: Play) -> Unfinished:
    return Unfinished(play.actions_left, bulk=play.earlier_bulk + play.bulk)


def _unsettled(play: Play, scopes: Container[str] | None) -> Iterator[str]:
    """The scopes where a turn may be about to pass, or a prompt to settle by itself."""
    for fight in _unhindered_fights(play, scopes):
        if fight.ruleset.proceed(fight):
            yield fight.encounter.id
    for prompt in _prompts_in(play, scopes):  # any entry settles all that are in no encounter
        yield scope_of_play(play.world, prompt.encounter, None)


def _may_act(play: Play, fight: Scene) -> bool:
    if any(character.plan for character in fight.cast):
        return True
    orders = (order for each in fight.ruleset.up(fight) for order in orders_in_force(fight, each))
    acts = any(type(order).act is not StandingOrder.act for order in orders)
    return acts and _may_follow_orders(play) and not fight.pending


def _may_follow_orders(play: Play) -> bool:
    return play.actions_left > 0 and play.earlier_bulk + play.bulk < MOST_UNATTENDED_BULK


def _must_stop(play: Play) -> bool:
    """Nothing may get ahead of the steps that wait for a later entry."""
    return play.is_full or bool(play.postponed)


def stirred_scopes(play: Play, world: World, ledger: Ledger) -> set[str] | None:
    """Where things may go on after a command that began from that state. None is everywhere."""
    scopes, now = changed_scopes(world, play.world), play.ledger
    if play.goes_on_in or play.asides:
        asides = (focus.encounter for focus, _, _ in play.asides)
        scopes.update(filter(None, (play.goes_on_in, *asides)))
    if now is ledger:
        return scopes
    rewinds = now.rewinds[len(ledger.rewinds) :]
    handled = {
        *_changed_keys(ledger.orders, now.orders),
        *_changed_keys(ledger.controllers, now.controllers),
    }
    if now.options is not ledger.options or GM_CHAIR in handled:
        return None
    if any(not rewind.partial for rewind in rewinds):
        return None
    return {
        *scopes,
        *_changed_keys(ledger.last_rewound, now.last_rewound),
        *filter(None, (scope_by_id(play.world, each) for each in handled)),
    }


def _changed_keys(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    if before is not after:
        yield from (key for key in {*before, *after} if before.get(key) is not after.get(key))


def _prompts_in(play: Play, scopes: Container[str] | None) -> Iterator[Prompt]:
    for prompt in play.world.answerable():
        if not prompt.encounter or scopes is None or prompt.encounter in scopes:
            yield prompt


def _settle_a_prompt(play: Play, scopes: Container[str] | None) -> bool:
    for prompt in _prompts_in(play, scopes):
        posed = pose_again(prompt, play)
        reply = posed and follow_orders(play, posed)
        if posed is None or reply:
            resume(play, prompt, reply)
            return True
    return False


def _proceed(play: Play, scopes: Container[str] | None) -> bool:
    for scene in _unhindered_fights(play, scopes):
        if steps := scene.ruleset.proceed(scene):
            begin(play, scene.focus, steps)
            return True
    return False


def _acting_on_an_order(play: Play, scopes: Container[str] | None) -> Staged[bool]:
    if not (play.ledger.orders and _may_follow_orders(play)):
        return False
    for scene in _unhindered_fights(play, scopes):
        for character in map(scene.character, scene.ruleset.up(scene)):
            action = _ordered_action(scene.as_played_by(character.id), character)
            yield
            if action:
                play.acted_unasked.add(character.id)
                play.actions_left -= 1
                play.workload += workload_of_an_action(scene)
                begin(play, scene.focus, [action], character.id)
                return True
    return False


def _ordered_action(scene: Scene, character: Character) -> Action | None:
    for order in orders_in_force(scene, character.id):
        try:
            action = order.act(scene, character)
            if action is None or scene.barred_from(character, action.kind()):
                continue
            if not (action.obstacle(scene, character) or action.objection(scene)):
                return action
        except (Refusal, Gone):
            continue
    return None


def _unhindered_fights(play: Play, scopes: Container[str] | None) -> Iterable[Scene]:
    return (fight for fight in fights(play, scopes) if not fight.pending)
