"""Which panels a change to the table may have outdated.

Each comparison leaves out the fields that a character's panel is known not to read, so a new
field outdates panels until someone says that it needn't.
"""

from tirada_domain.log.table import Table
from tirada_domain.records import Record
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.world import Character, Encounter, World

ANYTHING = "anything"
LINEUP = "lineup"
"""Someone has moved, come, gone or hidden, or a board has changed."""
BOARDS = "boards"
"""The ledger has changed, or the cast, or an encounter in more than the course of its fight."""
MENUS = "menus"
"""The same, or the course of a fight. But not a board with sight, whose fog lifts at most moves."""


class Difference(Record):
    stale: set[str]
    """The characters whose panels may differ."""
    reframed: set[str]
    """Those of them whose panels may differ in more than their cards and counters."""
    changed: set[str]
    """The stale, whoever has become busy or free, the prompts that may have come or gone, and
    whichever of the names above apply."""
    concerned: set[str]
    """Those, and whoever such a prompt asks."""


def difference(before: Table, after: Table) -> Difference:
    old, new = before.world, after.world
    stale = _stale_characters(before, after)
    changed = concerned = stale.union(_settings(before, after))
    if old.prompts is not new.prompts:
        changed.update(old.prompts, new.prompts, _busy(old) ^ _busy(new))
        prompts = (*old.prompts.values(), *new.prompts.values())
        concerned = changed.union([each.character for each in prompts if each.character])
    return Difference(stale, _reframed(before, after, stale), changed, concerned)


def _reframed(before: Table, after: Table, stale: set[str]) -> set[str]:
    if before.ledger is not after.ledger or before.world.lineup is not after.world.lineup:
        return stale
    old, new = before.world.characters, after.world.characters
    return {name for name in stale if not _fit_one_frame(old[name], new[name])}


def _fit_one_frame(old: Character, new: Character) -> bool:
    has_same_notes = old.sheet is new.sheet or old.sheet.read_notes() == new.sheet.read_notes()
    return has_same_notes and old.effects is new.effects


def _busy(world: World) -> set[str]:
    return {each.actor for each in world.prompts.values() if each.actor}


def _settings(before: Table, after: Table) -> tuple[str, ...]:
    old, new = before.world, after.world
    has_moved = old.lineup is not new.lineup
    changed = (ANYTHING, LINEUP) if has_moved else (ANYTHING,)
    is_recast = has_moved and old.characters.keys() != new.characters.keys()
    if is_recast or before.ledger is not after.ledger:
        return *changed, BOARDS, MENUS
    if old.encounters is new.encounters:
        return changed
    if not has_moved:
        return (*changed, MENUS) if _fighting(old) == _fighting(new) else (*changed, BOARDS, MENUS)
    return (*changed, BOARDS) if _unsighted(old) == _unsighted(new) else (*changed, BOARDS, MENUS)


def _fighting(world: World) -> list[bool]:
    return [each.fight is not None for each in world.encounters.values()]


def _unsighted(world: World) -> list[Encounter]:
    encounters = world.encounters.values()
    return [each.but(board=None, sight=True) if each.sight else each for each in encounters]


def _stale_characters(before: Table, after: Table) -> set[str]:
    old, new = before.world.characters, after.world.characters
    if before.ledger is not after.ledger and _as_read(before.ledger) != _as_read(after.ledger):
        return {*old, *new}
    stale = set(after.world.replaced_since(before.world))
    if before.world.lineup is not after.world.lineup:
        stale |= old.keys() - new.keys()
        if changed := _changed_settings(before.world.encounters, after.world.encounters):
            stale |= {name for name, each in new.items() if each.encounter in changed}
        stale |= _shown_or_hidden(before.world, after.world)
    if not (before.world.lineup.has_crews or after.world.lineup.has_crews):
        return stale
    # A vessel's panel depends on who crews it, and a crew's on their vessel.
    stale |= {
        vessel
        for name in stale
        for each in (old.get(name), new.get(name))
        if each and (vessel := each.aboard)
    }
    return stale | {name for name, each in new.items() if each.aboard in stale}


def _as_read(ledger: Ledger) -> Ledger:
    return ledger.but(
        title="",
        seats={},
        passes={},
        added_by={},
        pins={},
        pages={},
        pictures={},
        clocks={},
        asked_posts={},
        lapses=0,
        disputes={},
        sequels={},
        corrections={},
        last_hidden=None,
    )


def _changed_settings(old: dict[str, Encounter], new: dict[str, Encounter]) -> set[str]:
    return {
        name
        for name, each in new.items()
        if (was := old.get(name)) is not each and (was is None or _setting(was) != _setting(each))
    }


def _shown_or_hidden(before: World, after: World) -> set[str]:
    """That is all that their panels read of the board and of sight."""
    changed: set[str] = set()
    for name, each in after.encounters.items():
        was = before.encounters.get(name)
        if was and (was.board is not each.board or was.sight is not each.sight):
            changed |= before.lineup.concealed(name) ^ after.lineup.concealed(name)
    return changed


def _setting(encounter: Encounter) -> Encounter:
    return encounter.but(fight=None, round=0, turn_began=0, board=None, sight=None)
