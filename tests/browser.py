"""Headless Chromium for tests. A test module asks for it with `pytest_plugins = ["tests.browser"]`."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_MS = 20_000
#: The shell is Chromium without its window, and takes a fifth less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
FLAGS = [
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


def node_module(path):
    """A file under node_modules, such as the Socket.IO client."""
    found = ROOT / "node_modules" / path
    if not found.exists():
        pytest.fail(f"{found} is missing. Install Node.js, then run `npm ci` in {ROOT}.", pytrace=False)
    return found


def launch(playwright):
    setting = os.environ.get("PHASEKEEPER_CHROMIUM")
    found = next(filter(None, map(shutil.which, [setting] if setting else BROWSERS)), None)
    if not found:
        pytest.fail(
            "Chromium was not found. Install it, or set PHASEKEEPER_CHROMIUM to a Chrome or Edge program.",
            pytrace=False,
        )
    expect.set_options(timeout=PATIENCE_MS)
    return playwright.chromium.launch(executable_path=found, args=FLAGS)


class Tabs:
    """Opens pages that share no storage, and collects their console errors."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.expected = []

    def open(self, url=None, **options):
        """`options` are Playwright's for a context: viewport, color_scheme, locale."""
        context = self.browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.errors.append(error.error.stack or error.error.message))
        context.on("console", self._logged)
        self.contexts.append(context)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def _logged(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location.get('url')})")

    def allow(self, *fragments):
        """For a test that causes errors on purpose, as by cutting the link."""
        self.expected += fragments

    def close(self):
        for context in self.contexts:
            context.close()
        unexpected = [error for error in self.errors if not any(part in error for part in self.expected)]
        assert not unexpected, "Errors in the browser's console:\n" + "\n".join(unexpected)


@contextmanager
def _running(loop):
    # Playwright's blocking API leaves its loop marked as running, which would stop every later async test.
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def _chromium():
    with _running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
    try:
        with _running(loop):
            browser = launch(playwright)
        yield browser, loop
    finally:
        with _running(loop):
            playwright.stop()


@pytest.fixture
def tabs(_chromium):
    """For plain `def` tests. Run a server for them in another thread or process."""
    browser, loop = _chromium
    with _running(loop):
        opened = Tabs(browser)
        yield opened
        opened.close()
