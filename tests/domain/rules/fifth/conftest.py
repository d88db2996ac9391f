import pytest

from tests.domain.rules.fifth.arena import Arena


@pytest.fixture
def table():
    return Arena()
