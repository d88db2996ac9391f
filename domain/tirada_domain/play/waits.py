"""Whom the table is waiting for."""

from collections.abc import Container, Iterator
from operator import attrgetter
from typing import NamedTuple

from tirada_domain.play.scene import Focus, Scene
from tirada_domain.state.clocks import AskedPost
from tirada_domain.state.seats import Role
from tirada_domain.state.world import Encounter, Prompt


class Awaited(NamedTuple):
    """A prompt, a turn or a post that someone could deal with now."""

    id: str
    encounter: str | None
    character: str | None
    prompt: Prompt | None = None
    hindered: bool = False
    """A turn, while the encounter also waits for an answer to someone's prompt."""
    post: AskedPost | None = None

    @property
    def is_aside(self) -> bool:
        return self.prompt is not None and self.prompt.aside


def awaited(scene: Scene) -> list[Awaited]:
    """Every wait, secret ones included, but for those in encounters that the GM is preparing."""
    waits = [
        Awaited(prompt.id, prompt.encounter, prompt.character, prompt)
        for prompt in scene.world.answerable()
    ]
    for fight in fights(scene):
        waits += _turns(fight)
    waits += (Awaited(each.id, each.encounter, None, post=each) for each in awaited_posts(scene))
    return [wait for wait in waits if not scene.world.is_backstage(wait.encounter)]


def awaited_posts(scene: Scene, only_in: str | None = None) -> list[AskedPost]:
    """Those that were asked for, and that can still be written."""
    world, seats = scene.world, scene.ledger.seats
    return [
        post
        for post in scene.ledger.asked_posts.values()
        if only_in in (None, post.encounter)
        and post.encounter in world.encounters
        and not world.shuts_out(post.seat, post.encounter)
        and post.seat in seats
        and seats[post.seat].role is Role.PLAYER
    ]


def fights(scene: Scene, among: Container[str] | None = None) -> Iterator[Scene]:
    for encounter in scene.world.encounters.values():
        if encounter.fight is not None and (among is None or encounter.id in among):
            yield scene.on(Focus(encounter.ruleset, encounter.id))


def turn_id(encounter: Encounter, character_id: str) -> str:
    return f"{character_id}/{encounter.round}/{encounter.turn_began}"


def held_up(fight: Scene) -> set[str | None]:
    """Those whose action or queued turn has stopped at a prompt, and so needs no more of them."""
    held = set(map(attrgetter("actor"), fight.world.prompts.values()))
    for each in map(fight.character, filter(fight.has, fight.world.lineup.planners)):
        if (plan := fight.plan_of(each)) and plan.snag is None:
            held.add(each.id)
    return held


def is_for_viewer(scene: Scene, wait: Awaited) -> bool:
    """The GM may stand in for anyone, but is awaited only for what no player plays."""
    seat = wait.post.seat if wait.post else scene.player_of(wait.character)
    return seat == scene.viewer.seat if seat else scene.viewer.is_gm


def _turns(fight: Scene) -> list[Awaited]:
    encounter, hindered, held = fight.encounter, bool(fight.pending), held_up(fight)
    return [
        Awaited(turn_id(encounter, each), encounter.id, each, hindered=hindered)
        for each in fight.ruleset.up(fight)
        if each not in held
    ]
