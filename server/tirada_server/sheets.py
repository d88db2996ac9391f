"""Files of characters, read and written with the catalogs' words."""

from functools import partial

from tirada_domain.importing.forms import Forms
from tirada_domain.importing.reading import Reading, read_sheets
from tirada_domain.importing.spreadsheet import Render
from tirada_domain.phrases import Label
from tirada_server.words import LANGUAGES, render


def read_file(data: bytes, forms: Forms) -> Reading:
    return read_sheets(data, forms, _in_every_language)


def in_language(language: str) -> Render:
    return partial(render, language=language)


def _in_every_language(label: Label) -> list[str]:
    return [render(label, language) for language in LANGUAGES]
