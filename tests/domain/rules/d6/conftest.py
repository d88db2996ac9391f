import pytest

from tests.domain.rules.d6.cantina import Cantina


@pytest.fixture
def table():
    return Cantina()


@pytest.fixture
def grid():
    return Cantina(board=(40, 20))
