import shutil
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from techtrends.demo.install import install
from tests.ui.support import serving

# Generous, since it only bounds a failure.
PATIENCE_MS = 20_000


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return install(tmp_path_factory.mktemp("demo"), int(time.time()))


@pytest.fixture(scope="session")
def site(demo):
    with serving(demo) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on PATH; on Debian, `apt install chromium`.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # Nothing but the test's own server can be reached, whatever a page tries.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])


@pytest.fixture
def console():
    """What the browser complained of. A test that provokes an error takes it out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, site, console):
    contexts = []

    def new(**options):
        screen = {"width": 1440, "height": 900}
        defaults = {"base_url": site, "viewport": screen, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].grant_permissions(["clipboard-read", "clipboard-write"])
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and console.append(line.text))
        page.on("pageerror", lambda error: console.append(str(error)))
        return page

    yield new
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
