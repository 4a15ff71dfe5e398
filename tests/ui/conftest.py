import re
import shutil
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from techtrends.demo.install import install
from tests.programs import listening
from tests.ui.support import serving

# Generous, since it only bounds a failure.
PATIENCE_MS = 20_000
DESKTOP = {"width": 1440, "height": 900}


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return install(tmp_path_factory.mktemp("demo"), int(time.time()))


@pytest.fixture(scope="session")
def site(demo):
    with serving(demo) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    # The shell opens a profile in a tenth of the time, having no window to draw around it.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Chromium is not on PATH; on Debian, install chromium-headless-shell.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # Nothing but the test's own server can be reached, whatever a page tries.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])


@pytest.fixture(scope="session")
def errors():
    return []


@pytest.fixture
def console(errors):
    """What the browser complained of. A test that provokes an error takes it out."""
    errors.clear()
    yield errors
    assert errors == []


def is_complaint(line):
    """A page may still be asking for something when its test stops the server."""
    if re.search("net::ERR_(CONNECTION|EMPTY_RESPONSE)", line.text):
        return listening(urlsplit(line.location["url"]).port)
    return line.type == "error"


@pytest.fixture(scope="session")
def open_page(browser, site, errors):
    def opened(**options):
        defaults = {"base_url": site, "viewport": DESKTOP, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: is_complaint(line) and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    return opened


@pytest.fixture
def new_page(open_page, console):
    """Opens a page with a profile of its own, for another device or another server."""
    with ExitStack() as stack:

        def new(**options):
            page = open_page(**options)
            stack.callback(page.context.close)
            return page

        yield new


@pytest.fixture(scope="session")
def shared_page(open_page):
    return open_page()


@pytest.fixture
def page(shared_page, console):
    """One tab that is wiped between tests, since opening one takes longer than most of them."""
    yield shared_page
    shared_page.unroute_all()
    shared_page.evaluate("localStorage.clear()")
    shared_page.goto("about:blank")
    shared_page.set_viewport_size(DESKTOP)
    shared_page.mouse.move(0, 0)
