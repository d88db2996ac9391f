import pytest

from tirada_domain.views.panels import Line
from tirada_server.transcript import STYLES, write_line


def post(text, style):
    return write_line(
        Line(1, "chat.said", {"name": "Ana", "text": text}, 0, kind="chat"), style, "en"
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("**Run**, *now*", "**Run**, *now*"),
        ("<img src=x> ![a](b)", r"\<img src=x\> !\[a\](b)"),
        ("one\n# two\n    - three", "one  \n\\# two  \n\\- three"),
        ("*<b>*", r"*\<b\>*"),
        ("2 * 3 * 4", r"2 \* 3 \* 4"),
    ],
)
def test_markdown_keeps_emphasis_and_nothing_else_of_a_post(text, written):
    assert post(text, "markdown") == f"Ana: {written}\n\n"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("_quietly_, __now__", "[i]quietly[/i], [b]now[/b]"),
        ("***both***", "[i][b]both[/b][/i]"),
        ("**bold *and it***", "[b]bold [i]and it[/i][/b]"),
        ("¿*Qué*? «**¡Alto!**»", "¿[i]Qué[/i]? «[b]¡Alto![/b]»"),
        ("*two\nlines*", "[i]two\nlines[/i]"),
        ("*two\n\nparagraphs*", "*two\n\nparagraphs*"),
        ("2*3*4 and snake_case_name", "2*3*4 and snake_case_name"),
        (r"\*sigh\*", "*sigh*"),
        ("*I swing [[(1d6)*(2)]]*", "[i]I swing [\u200b[\u200b(1d6)*(2)]][/i]"),
    ],
)
def test_emphasis_is_read_as_the_browser_reads_it(text, written):
    assert post(text, "bbcode") == f"Ana: {written}\n\n"


def test_the_correction_of_a_whisper_does_not_pass_for_a_public_post():
    args = {"name": "Ana", "text": "Psst", "post": 1}
    line = Line(2, "chat.corrected", args, 0, kind="chat", private=True)

    assert write_line(line, "bbcode", "en") == "Ana corrects a whisper: Psst\n\n"


def test_a_post_cannot_open_a_bbcode_tag():
    written = post("**[url=x]here[/url]**", "bbcode")

    assert written == "Ana: [b][\u200burl=x]here[\u200b/url][/b]\n\n"


@pytest.mark.parametrize("style", STYLES)
def test_no_control_character_reaches_the_terminal(style):
    assert not {"\x1b", "\r", "\x9b"} & set(post("\x1b[2J\r\x9b", style))
