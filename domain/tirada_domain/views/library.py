"""What is too bulky for every view, and is asked for instead: pages, and the GM's shelf."""

import re
import unicodedata
from collections.abc import Iterator

from tirada_domain.play.scene import Focus, Scene
from tirada_domain.state.pages import Page
from tirada_domain.state.seats import Viewer
from tirada_domain.views.character_panels import frame_of
from tirada_domain.views.panels import CharacterPanel, Shape

_ACCENT = re.compile("[\u0300-\u036f]")


class PageRow(Shape):
    id: str
    title: str
    time: int
    public: bool = False
    seats: tuple[str, ...] = ()
    """Who else reads it is for the GM alone to know."""
    removed: bool = False


class ShelfRow(Shape):
    id: str
    name: str
    ruleset: str
    side: str
    portrait: str = ""


def page_row(page: Page, viewer: Viewer) -> PageRow:
    audience = page.latest.audience
    seats = tuple(sorted(audience.seats)) if viewer.is_gm else ()
    return PageRow(page.id, page.title, page.latest.time, audience.public, seats, page.removed)


def page_rows(scene: Scene, sought: str) -> Iterator[PageRow | None]:
    """None for each page that doesn't match, so that a caller can give way between pages."""
    for page in scene.ledger.pages.values():
        if page.is_for(scene.viewer):
            matches = _has_words(sought, page.title, page.text)
            yield page_row(page, scene.viewer) if matches else None


def shelf_rows(scene: Scene, sought: str) -> Iterator[ShelfRow | None]:
    """As `page_rows`, by name, descriptions and notes."""
    for each in scene.world.shelf():
        about = each.profile
        texts = (each.name, about.description, about.private_description, each.sheet.read_notes())
        row = ShelfRow(each.id, each.name, each.ruleset, each.side, about.portrait)
        yield row if _has_words(sought, *texts) else None


def shelved_panel(scene: Scene, character_id: str) -> CharacterPanel | None:
    character = scene.world.characters.get(character_id)
    if character is None or not character.shelved:
        return None
    scene = scene.on(Focus(character.ruleset))
    return frame.around(scene, character) if (frame := frame_of(scene, character)) else None


def _has_words(sought: str, *texts: str) -> bool:
    words = _folded(sought).split()
    whole = _folded("\n".join(texts)) if words else ""
    return all(word in whole for word in words)


def _folded(text: str) -> str:
    """So that "dragon" finds "Dragón", and "еж" finds "Ёж"."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
