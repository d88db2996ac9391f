"""What a rewind would do, for the GM to read before confirming it."""

from collections.abc import Iterator
from itertools import islice

from tirada_domain.actions.encounters.fights import RoundBegan, TurnBegan
from tirada_domain.actions.history.reach import Reach
from tirada_domain.log.entry import Entry
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.timeline import Spans
from tirada_domain.log.traces import Trace
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.state.scopes import changed_scopes
from tirada_domain.state.world import Encounter, World
from tirada_domain.ui.widgets import Note, Preview, Stat, Stats, Tag, Tags, Widget

MOST_PREVIEWED_ENTRIES = 10
MOST_PREVIEWED_LINES = 16


def forecast(scene: Scene, reach: Reach) -> tuple[Widget, ...]:
    """What would be undone and brought back, as far as this viewer may know."""
    if reach.crossing:
        return (Note(why_not(reach.crossing), "warning"),)
    widgets = (
        *_listing(scene, reach.voided, "rewind.undoes"),
        *_listing(scene, reach.restored, "rewind.restores"),
        *_changed_characters(scene, reach),
    )
    return widgets or (Note(phrase("rewind.changes_nothing")),)


def forecast_with_landing(scene: Scene, reach: Reach) -> Preview:
    landings = () if reach.crossing else _landings(scene, reach)
    return Preview((*landings, *forecast(scene, reach)))


def why_not(crossing: Trace) -> Phrase:
    told = (event.narrate() for event, _ in crossing.entry.events)
    line, seq = next(filter(None, told), None), crossing.entry.header.seq
    if line:
        return phrase("rewind.crossed", seq=seq, line=line)
    things = crossing.touched.characters | crossing.touched.encounters
    changed = [things[scope].name for scope in sorted(crossing.scopes) if scope in things]
    return phrase("rewind.crossed_quietly", seq=seq, changed=changed)


def moment_begun(entry: Entry, encounter: Encounter) -> Phrase | None:
    """The round or turn that an entry leaves an encounter at, if it began one."""
    key, turn = "", None
    for event, _ in entry.events:
        if isinstance(event, RoundBegan) and event.encounter == encounter.id:
            key, turn = "moment.round_start", None
        elif isinstance(event, TurnBegan) and event.encounter == encounter.id:
            key = "moment.round_start" if key and turn is None else "moment.turn_start"
            turn = event.who or event.side
        elif turn and event.roll_shown():  # an order or a queued turn has gone on at once
            key = "moment.round"
    if not key or encounter.fight is None:
        return None
    return phrase(f"{key}_for" if turn else key, round=encounter.round, who=turn)


def _landings(scene: Scene, reach: Reach) -> Iterator[Widget]:
    world = reach.world(scene)
    changed = changed_scopes(scene.world, world)
    for key, encounter in (scene.world.encounters | world.encounters).items():
        if key not in changed:
            continue
        if key in world.encounters:
            moment = _moment(scene, world, encounter, scene.backdrop.past.entry(reach.to))
            yield Note(phrase("rewind.lands", encounter=encounter.name, moment=moment))
        else:
            yield Note(phrase("rewind.removes", encounter=encounter.name), "warning")


def _moment(scene: Scene, world: World, encounter: Encounter, entry: Entry) -> Phrase:
    if encounter.fight is None:
        return phrase("moment.no_fight")
    if not encounter.round:
        return phrase("moment.opening")
    if begun := moment_begun(entry, encounter):
        return begun
    focus = Focus(encounter.ruleset, encounter.id)
    fight = Scene(scene.backdrop, world, scene.ledger, scene.viewer, focus)
    if fight.pending:
        return phrase("moment.asking", round=encounter.round)
    up = [fight.character(each).name for each in fight.ruleset.up(fight)]
    return phrase("moment.round_for" if up else "moment.round", round=encounter.round, who=up)


def _listing(scene: Scene, spans: Spans, title: str) -> Iterator[Widget]:
    """The newest lines, since a rewind may span thousands."""
    count = sum(last - first + 1 for first, last in spans)
    newest = (seq for first, last in reversed(spans) for seq in range(last, first - 1, -1))
    rows = [
        row
        for seq in sorted(islice(newest, MOST_PREVIEWED_ENTRIES))
        for event, audience in scene.backdrop.past.entry(seq).events
        if audience.includes(scene.viewer) and (row := _row(event))
    ]
    if count > MOST_PREVIEWED_ENTRIES or len(rows) > MOST_PREVIEWED_LINES:
        rows = [Stat(phrase("rewind.and_earlier"), ""), *rows[-MOST_PREVIEWED_LINES:]]
    if count:
        heading = phrase(title, count=count)
        yield Stats(heading, tuple(rows)) if rows else Note(heading)


def _row(event: Event) -> Stat | None:
    narration, roll = event.narrate(), event.roll_shown()
    if narration is None or isinstance(event, LedgerEvent):
        return None
    return Stat(narration, roll.exact_total if roll else "")


def _changed_characters(scene: Scene, reach: Reach) -> Iterator[Widget]:
    if not scene.viewer.is_gm:
        return
    now, then = scene.world.characters, reach.world(scene).characters
    changed = [each for key, each in (then | now).items() if now.get(key) != then.get(key)]
    if changed:
        yield Tags(phrase("rewind.characters"), tuple(Tag(each.name) for each in changed))
