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


def test_a_post_cannot_open_a_bbcode_tag():
    written = post("**[url=x]here[/url]**", "bbcode")

    assert written == "Ana: [b][\u200burl=x]here[\u200b/url][/b]\n\n"


@pytest.mark.parametrize("style", STYLES)
def test_no_control_character_reaches_the_terminal(style):
    assert not {"\x1b", "\r", "\x9b"} & set(post("\x1b[2J\r\x9b", style))
