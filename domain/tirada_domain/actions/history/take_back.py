"""A player's own undo, for a move that has cost nobody anything."""

from tirada_domain.actions.history.forecast import forecast
from tirada_domain.actions.history.reach import Reach, whole_table
from tirada_domain.actions.history.rewind import GoingBack, Rewound, rewind
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.unfinished import move_continued
from tirada_domain.phrases import Refusal, phrase
from tirada_domain.play.play import Play
from tirada_domain.play.prompts import Asked, PromptClosed, read_remainder
from tirada_domain.play.runner import OrderFollowed, OthersActed
from tirada_domain.play.scene import Scene
from tirada_domain.state.world import Character, Encounter
from tirada_domain.ui.widgets import Preview

MOST_ENTRIES_SINCE = 12
"""Of talk, and other entries that leave the game as it is."""


class TakeBack(GoingBack, tag="take_back"):
    gm_only = False

    def objection(self, scene: Scene) -> None:
        move = _last_move(scene)
        if any(event.roll_shown() for event, _ in move.events):
            raise Refusal(phrase("take_back.rolled"))
        if any(isinstance(event, OthersActed) for event, _ in move.events):
            raise Refusal(phrase("take_back.not_last"))
        world = scene.backdrop.past.world(move.header.seq - 1)
        before = Scene(scene.backdrop, world, scene.ledger, scene.viewer, scene.focus)
        if _drew_a_reply(move, before, scene) or _taught_something(move, before, scene):
            raise Refusal(phrase("take_back.revealed"))

    def reach(self, scene: Scene) -> Reach:
        return whole_table(scene, _last_move(scene).header.seq - 1)

    def preview(self, scene: Scene) -> Preview:
        return Preview(forecast(scene, self.reach(scene)))

    def run(self, play: Play) -> None:
        rewind(play, self.reach(play.through(play.sender)), "", "taken_back")


def _last_move(scene: Scene) -> Entry:
    newest = scene.backdrop.seq
    for seq in range(newest, max(newest - MOST_ENTRIES_SINCE - 1, 1), -1):
        entry = scene.backdrop.past.entry(seq)
        if any(isinstance(event, Rewound) for event, _ in entry.events):
            break
        if all(isinstance(event, LedgerEvent) for event, _ in entry.events):
            continue
        since = move_continued(entry)
        if (scene.backdrop.past.entry(since) if since else entry).header.seat != scene.viewer.seat:
            raise Refusal(phrase("take_back.not_last"))
        if since:
            raise Refusal(phrase("take_back.too_large"))
        return entry
    raise Refusal(phrase("take_back.nothing"))


def _drew_a_reply(move: Entry, before: Scene, after: Scene) -> bool:
    """Standing orders let others act within the same entry."""
    if any(
        isinstance(event, OrderFollowed) and not audience.includes(after.viewer)
        for event, audience in move.events
    ):
        return True
    return any(
        character.token != earlier.token and after.sees(character)
        for character in after.world.characters.values()
        if (earlier := before.world.characters.get(character.id)) and not _steers(after, character)
    )


def _steers(scene: Scene, character: Character) -> bool:
    return any(map(scene.controls, (character, *scene.world.crew(character.id))))


def _taught_something(move: Entry, before: Scene, after: Scene) -> bool:
    if any(event.reveals or _asks_someone_unseen(event, after) for event, _ in move.events):
        return True
    if any(_settles_a_roll(event, before) for event, _ in move.events):
        return True
    if any(
        after.sees(after.world.characters[character.id]) and not before.sees(character)
        for character in before.world.characters.values()
        if character.id in after.world.characters
    ):
        return True
    encounters = after.world.encounters.values()
    return any(_fog_lifted(before.world.encounters.get(each.id), each) for each in encounters)


def _settles_a_roll(event: Event, before: Scene) -> bool:
    """Otherwise one could let a roll stand, see how it came out, and then spend a point on it."""
    prompt = before.world.prompts.get(event.prompt) if isinstance(event, PromptClosed) else None
    remainder = read_remainder(prompt.remainder) if prompt else None
    return bool(remainder and remainder.tallies)


def _asks_someone_unseen(event: Event, scene: Scene) -> bool:
    asked = isinstance(event, Asked) and scene.world.characters.get(event.prompt.character or "")
    return not scene.sees(asked) if asked else False


def _fog_lifted(before: Encounter | None, after: Encounter) -> bool:
    return bool(before and before.board and after.board and before.board.fog - after.board.fog)
