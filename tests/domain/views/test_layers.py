from hypothesis import given
from hypothesis import strategies as st

from tirada_domain.views.layers import Layer

_NEWS = st.dictionaries(st.sampled_from("abcde"), st.sampled_from([b"1", b"2", None]))


@given(st.lists(_NEWS, max_size=5))
def test_a_layer_knows_how_it_differs_from_any_earlier_one(steps):
    layers, expected = [Layer()], {}

    for news in steps:
        layers.append(newest := layers[-1].updated(news, order="abcde"))
        expected |= news

        assert list(newest.panels.items()) == sorted(it for it in expected.items() if it[1])
        for earlier in layers:
            differing = {it for it in "abcde" if earlier.panels.get(it) != newest.panels.get(it)}
            assert set(newest.since(earlier)) == differing


def test_newcomers_are_named_in_their_order_since_a_page_lists_them_so():
    old = Layer({"a": b"1"})
    assert old.updated({"c": b"1", "b": b"1"}, order="abc").since(old) == ["b", "c"]
