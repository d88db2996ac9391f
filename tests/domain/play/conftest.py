"""For moves that take several entries."""

import pytest

from tirada_domain.play import play


@pytest.fixture
def tiny_entries(monkeypatch):
    monkeypatch.setattr(play, "MOST_BULK", 3)
