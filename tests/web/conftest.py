import shutil

import pytest
from phone import needs
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = needs("chromium", next(filter(None, map(shutil.which, names)), None))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def page(browser, server):
    """A phone. No script may fail, nothing may come from elsewhere, and nothing may overflow."""
    context = browser.new_context(
        viewport={"width": 390, "height": 720}, base_url=server, has_touch=True
    )
    made, faults = context.new_page(), []
    made.on("pageerror", lambda error: faults.append(error))
    made.on("request", lambda sent: server in sent.url or faults.append(sent.url))
    context.set_default_timeout(60_000)
    yield made
    assert made.evaluate("document.querySelector('main').scrollWidth") <= 390
    context.close()
    assert faults == []
