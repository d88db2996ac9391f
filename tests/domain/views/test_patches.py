import msgpack
from hypothesis import given
from hypothesis import strategies as st

from tests.server.sockets import patched
from tirada_domain.views.patches import patch

_WORDS = st.sampled_from([0, 1, None, "a", "long enough to be worth opening what holds it" * 2])
_PANELS = st.recursive(
    _WORDS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=20,
)


@given(_PANELS, _PANELS)
def test_a_patch_turns_any_panel_into_any_other(old, new):
    old, new = ({"same": "x" * 5000, "part": each} for each in (old, new))
    edits = patch(msgpack.packb(old), msgpack.packb(new))
    assert patched(old, msgpack.unpackb(edits)) == new


def test_one_more_square_of_fog_is_sent_as_one_square():
    fog = [[x, y] for x in range(50) for y in range(50)]
    edits = patch(msgpack.packb({"fog": fog[:70] + fog[71:]}), msgpack.packb({"fog": fog}))
    assert msgpack.unpackb(edits) == [[["fog"], 70, 70, [fog[70]]]]


_MENUS = st.lists(
    st.fixed_dictionaries(
        {"id": st.sampled_from("abcdef"), "label": st.just("x" * 200)},
        optional={"unavailable": _WORDS},
    ),
    max_size=6,
)


@given(_MENUS, _MENUS)
def test_a_patch_turns_any_menu_into_any_other(old, new):
    edits = patch(msgpack.packb(old), msgpack.packb(new))
    assert edits is None or patched(old, msgpack.unpackb(edits)) == new


def test_a_reason_that_bars_a_whole_menu_is_sent_once():
    old = [{"id": name, "label": "x" * 50} for name in "abcd"]
    new = [{**entry, "unavailable": "busy"} for entry in old if entry["id"] != "b"]
    edits = patch(msgpack.packb(old), msgpack.packb(new))
    assert msgpack.unpackb(edits) == [[[], 1, 2, []], [[[0, 1, 2], "unavailable"], "busy"]]


def test_a_shallow_patch_sends_whole_what_lies_deeper():
    old, new = ({"fields": ["x" * 500, {"hint": "y" * 200, "most": most}]} for most in (1, 2))
    edits = patch(msgpack.packb(old), msgpack.packb(new), depth=2)
    assert msgpack.unpackb(edits) == [[["fields", 1], new["fields"][1]]]
