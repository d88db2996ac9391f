import pytest

from tests.server.sockets import party_at


@pytest.fixture
async def party(node):
    async with party_at(node.url) as party:
        yield party
