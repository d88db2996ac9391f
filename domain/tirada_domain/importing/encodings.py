"""From a file's bytes to its text.

Statistical detectors guess badly on a file of three rows. Between Windows-1252 and Windows-1251
there is a surer sign: Western words mix accented letters with plain ones, and Russian words don't.
"""

import codecs
import re
import unicodedata

from tirada_domain.importing.drafts import located, on_line, unreadable
from tirada_domain.phrases import Phrase, Refusal, phrase

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG")

_LETTER = rb"\xa8\xb8\xc0-\xd6\xd8-\xf6\xf8-\xff"
_WORD = re.compile(rb"[A-Za-z%b]+" % _LETTER)
_RUN = re.compile(rb"[%b]{3}|^[%b]{2}$" % (_LETTER, _LETTER))
_RUSSIAN_DIE = re.compile(rb"[0-9][\xc4\xca\xe4\xea]")
_WESTERN_SIGN = re.compile(rb"[0-9] ?[\xd7\xaa\xba]|[\xa1\xbf][A-Za-z]")
_CLEAR_MAJORITY = 3

_LINE_END = re.compile("\r\r\n|\r\n?|[\x85\u2028\u2029]")
_OTHER_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f]|\x1a$|\x1b\\[[0-9;]*m")
"""With DOS's end of file, and a terminal's colours."""
_GARBLED = re.compile("[\x00\ufffd]")
# The accents of a Macintosh or DOS file, when it is read as a Windows one.
_SYMBOL_IN_A_WORD = re.compile(r"[^\W\d](?:[‡†‚ƒ‰¢¤¡¥]|(?<=[a-z])Ž)[^\W\d]")


def decode(data: bytes) -> str:
    """With plain spaces and line ends, and accents joined to their letters."""
    if data.startswith(_DOCUMENTS):
        raise unreadable(phrase("sheets.not_text"))
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", _characters(data)))
    if garbled := _GARBLED.search(text):
        raise _at(text, garbled.start(), phrase("sheets.garbled"))
    return unicodedata.normalize("NFC", _OTHER_SPACE.sub(" ", text))


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.count(0) > len(data) // 20:
        is_little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if is_little_endian else "utf-16-be", "replace")
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    if not damaged:
        return _unscrambled(text)
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return text if sound >= damaged else _windows(data)


def _unscrambled(text: str) -> str:
    """UTF-8 that was opened as Windows-1252 and saved again has `Ã³` for `ó`."""
    try:
        return text.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return text


def _windows(data: bytes) -> str:
    western, russian = data.decode("cp1252", "replace"), data.decode("cp1251", "replace")
    for_western, for_russian = _votes(data)
    if for_russian > _CLEAR_MAJORITY * for_western:
        return russian
    if symbol := _SYMBOL_IN_A_WORD.search(western):
        raise _at(western, symbol.start(), phrase("sheets.garbled"))
    if for_western > _CLEAR_MAJORITY * for_russian or western == russian:
        return western
    first = next(place for place, letter in enumerate(western) if letter != russian[place])
    near = slice(max(first - 8, western.rfind("\n", 0, first) + 1), first + 8)
    either, other = (text[near].splitlines()[0] for text in (western, russian))
    raise _at(western, first, phrase("sheets.which_encoding", western=either, russian=other))


def _votes(data: bytes) -> tuple[int, int]:
    """For Windows-1252 and for Windows-1251. A letter that stands alone could be either."""
    western, russian = len(_WESTERN_SIGN.findall(data)), len(_RUSSIAN_DIE.findall(data))
    for word in _WORD.findall(data):
        if _RUN.search(word):
            russian += 1
        elif len(word) > 1 and not word.isascii():
            western += 1
    return western, russian


def _at(text: str, offset: int, reason: Phrase) -> Refusal:
    return unreadable(located(on_line(text.count("\n", 0, offset) + 1), reason))
