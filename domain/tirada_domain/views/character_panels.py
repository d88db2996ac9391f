"""A character's panel. It is built from nothing: all is private until shown here."""

from tirada_domain.actions.characters.modifiers import describe
from tirada_domain.actions.house_rules.summaries import describe_effect
from tirada_domain.phrases import Phrase, phrase
from tirada_domain.play.scene import Scene
from tirada_domain.records import Record
from tirada_domain.state.counters import Counter
from tirada_domain.state.world import Character
from tirada_domain.ui.widgets import Card, Tag
from tirada_domain.views.panels import CharacterPanel, CounterRow

_BLANK = Card()


class Frame(Record):
    """All of a panel that depends on its viewer. Most of a fight leaves that as it is."""

    panel: CharacterPanel
    """Without its card and counters."""
    is_insider: bool
    keeps_notes_back: bool

    def around(self, scene: Scene, character: Character) -> CharacterPanel:
        """The whole panel. Any viewer's scene gives the same."""
        card = _card(scene, character, self.is_insider, self.keeps_notes_back)
        if self.is_insider and (counters := scene.counters(character)):
            return self.panel.but(card=card, counters=tuple(map(_counter_row, counters.values())))
        return self.panel.but(card=card)


def frame_of(scene: Scene, character: Character) -> Frame | None:
    """None if the viewer isn't shown them."""
    if not scene.sees(character) or (character.shelved and not scene.viewer.seat):
        return None
    placed = not scene.is_shut_out(character.encounter)
    vessel = scene.world.characters.get(character.aboard or "")
    is_theirs, is_insider = scene.controls(character), scene.may_read(character)
    orders = scene.ledger.orders.get(character.id, ()) if is_theirs else ()
    notes = _modifiers(scene, character) if is_insider else []
    notes += (order.describe() for order in orders)
    plan = scene.plan_of(character) if placed and is_theirs else None
    profile, shares_secrets = character.profile, scene.shares_secrets_of(character)
    panel = CharacterPanel(
        id=character.id,
        name=character.name,
        ruleset=character.ruleset,
        side=character.side,
        pc=character.pc,
        card=_BLANK,
        encounter=character.encounter if placed else None,
        token=character.token if placed else None,
        aboard=vessel.id if vessel and scene.sees(vessel) else None,
        controller=scene.seat_of(character),
        hidden=placed and scene.world.conceals(character),
        notes=tuple(notes),
        queued=tuple(planned.summary for planned in plan.actions) if plan else (),
        snag=plan.snag if plan else None,
        backstage=not placed,
        portrait=profile.portrait,
        description=profile.description,
        private_description=profile.private_description if shares_secrets else "",
    )
    return Frame(panel, is_insider, not shares_secrets and _has_private_notes(character))


def is_down(scene: Scene, character: Character) -> bool:
    """As their card tells anyone who sees them."""
    return _card(scene, character, is_insider=False, keeps_notes_back=False).down


def _card(scene: Scene, character: Character, is_insider: bool, keeps_notes_back: bool) -> Card:
    """A crew is out of the fight when its vessel is."""
    ruleset = scene.ruleset
    known = character.but(sheet=character.sheet.without_notes()) if keeps_notes_back else character
    card = ruleset.card(known, scene.options(ruleset.options), is_insider)
    if character.effects:
        effects = {each.effect.id: each.effect for each in character.effects}.values()
        card = card.but(tags=(*card.tags, *(Tag(it.name, it.tone, it.badge) for it in effects)))
    vessel = scene.world.characters.get(character.aboard) if character.aboard else None
    return card.but(down=True) if vessel and is_down(scene, vessel) else card


def _has_private_notes(character: Character) -> bool:
    """A PC's notes are private, whatever their ruleset would put on the card."""
    return character.pc and not character.profile.notes_shown and bool(character.sheet.read_notes())


def _modifiers(scene: Scene, character: Character) -> list[Phrase]:
    notes = [describe(each) for each in character.rulings]
    for effect in (each.effect for each in character.effects):
        summary = describe_effect(scene, effect)
        notes.append(phrase("summary.named", name=effect.name, summary=summary))
    return notes


def _counter_row(counter: Counter) -> CounterRow:
    return CounterRow(counter.id, counter.name, counter.value, counter.most)
