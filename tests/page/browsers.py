"""The machine's own Chromium and Firefox, and a real server for them to visit."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from battletable_coach.service.pooled import PooledCoach
from tests.tui.serving import serving

#: Browsers trust 127.0.0.1 as if it had TLS, which would hide what a LAN's plain http lacks.
HOST = "table.test"
_COMMANDS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}


def lacking(what):
    """CI installs everything, so there a skip would hide a fault."""
    strict = os.environ.get("BATTLETABLE_BROWSERS") == "require"
    (pytest.fail if strict else pytest.skip)(f"the page's tests need {what}")


@asynccontextmanager
async def launched(name):
    path = next(filter(None, map(shutil.which, _COMMANDS[name])), None)
    if path is None:
        lacking(f"{name} on the PATH")
    async with async_playwright() as playwright:
        if name == "chromium":
            rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
            browser = await playwright.chromium.launch(executable_path=path, args=[rules])
        else:
            browser = await playwright.firefox.launch(
                executable_path=path,
                channel="moz-firefox",
                firefox_user_prefs={"network.dns.localDomains": HOST},
            )
        async with browser:
            yield browser


@asynccontextmanager
async def serving_page(folder, **config):
    """The server also has `url`."""
    web = {"web_port": 0, "web_origins": [f"http://{HOST}"], "coach": PooledCoach}
    async with serving(folder, **{**web, **config}) as server:
        server.url = f"http://{HOST}:{server.web_port}/"
        yield server
