import pytest

from tests.domain.rules.starship.space import Space


@pytest.fixture
def table():
    return Space()
