"""The system's Chromium, driven by Playwright."""

import random

import pytest
from playwright.async_api import async_playwright, expect

from tests.clients.web.visitors import Visitors
from tests.programs import need
from tests.server.nodes import running_node
from tirada_domain.dice.cup import Cup

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

# A name for this machine that, like a LAN address, gets none of a secure page's features.
LAN = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]

expect.set_options(timeout=20_000)


@pytest.fixture
async def visit():
    """`await visit(url)` is a new person in a browser of their own.

    The test fails if any page logs an error, as it does for a missing word or a breach of the CSP.
    """
    program = need("chromium", "chromium-browser", "google-chrome")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET + LAN)
        visitors = Visitors(browser)
        yield visitors.arrive
        await browser.close()
    assert visitors.errors == []


@pytest.fixture
async def site(tmp_path):
    """A server in this process, on SQLite, whose clock and dice the test controls."""
    async with running_node(tmp_path) as node:
        yield node


@pytest.fixture
def seeded_dice(monkeypatch):
    """A browser's nonces are random, so this is how `site` rolls the same fight each time."""
    chance = random.Random(1)
    monkeypatch.setattr(Cup, "_dice", lambda *_: lambda sides: chance.randint(1, sides))
