"""Runs `flr ui` for a user, and drives its pages in Chromium."""

import contextlib
import struct
import subprocess
import urllib.error
import urllib.request
import zlib

import pytest
from playwright.sync_api import expect

from support.chromium import is_on
from support.programs import BIN, SANITIZER_OPTIONS
from support.wine import WINE, wine_environment


def picture(red, green, blue, size=64):
    """A PNG of one colour."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = (b"\0" + bytes([red, green, blue]) * size) * size
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class App:
    """One user's `flr ui`. In place of a desktop, a script notes what it is asked to open."""

    def __init__(self, user, folder, *options, env=None):
        self.desktop = user.server.folder / f"desktop-{user.name}"
        self.desktop.mkdir(exist_ok=True)
        opener = self.desktop / "xdg-open"
        if not opener.exists():
            opener.write_text(f"#!/bin/sh\nprintf '%s\\n' \"$1\" >>{self.desktop}/opened\n")
            opener.chmod(0o755)
        env = user.env | {"PATH": f"{self.desktop}:{BIN}:/usr/bin:/bin"} | (env or {})
        if user.program[0] == WINE:
            env = wine_environment(env)
        self.process = subprocess.Popen(
            [*user.program, "ui", *options],
            cwd=folder,
            env=env | SANITIZER_OPTIONS,
            stdout=subprocess.PIPE,
        )
        self.address = self.process.stdout.readline().decode().strip()
        assert self.address.startswith("http://127.0.0.1:")
        self.site = "/".join(self.address.split("/")[:3])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def opened(self):
        log = self.desktop / "opened"
        return log.read_text().splitlines() if log.exists() else []

    def fetch(self, name="", body=None, address=None, **headers):
        """Returns the reply, with its `text`. With a body, it posts as the app's own page would."""
        own = {"Origin": self.site} if body is not None else {}
        headers = {name: value for name, value in (own | headers).items() if value}
        headers["Content-Type"] = "text/plain"
        request = urllib.request.Request((address or self.address) + name, body, headers)
        try:
            reply = urllib.request.urlopen(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            reply.text = reply.read().decode(errors="replace")
        return reply


class Window:
    """A browser window on an app, with the steps that a user takes there."""

    def __init__(self, app, page):
        self.app = app
        self.page = page
        self.main = page.locator("main")
        self.warnings = page.locator("#warnings")
        self.outcome = page.locator("#activity .last")

    def go(self, tab):
        with self.page.expect_navigation():
            self.page.locator(".tabs").get_by_role("link", name=tab).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def choose(self, name):
        """Shows this file of a list of changes."""
        self.page.locator(".changes").get_by_role("link", name=name).click()
        expect(self.page.locator(".chosen")).to_contain_text(name)

    def press(self, name, says=None, within=None):
        """Presses a button, and waits for an outcome with that text."""
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        if says:
            expect(self.outcome).to_contain_text(says)

    def tick(self, name, is_ticked=True):
        self.page.get_by_label(f"Tick {name}", exact=True).set_checked(is_ticked)

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)

    def row(self, name):
        return self.main.locator("li", has=self.page.get_by_label(f"Tick {name}", exact=True))

    def commit(self, message, says="Committed"):
        self.fill("What did you change", message)
        self.page.locator("#commit").click()
        expect(self.outcome).to_contain_text(says)


@pytest.fixture
def open_app(browser):
    """Gives a function that starts the app in a working copy, or for a user outside any.

    The test fails if a script throws, a page breaks its own policy, or asks another host.
    """
    trouble = []
    with contextlib.ExitStack() as stack:

        def start(who, env=None):
            user = getattr(who, "user", who)
            folder = getattr(who, "root", user.server.folder)
            app = stack.enter_context(App(user, folder, "--no-browser", env=env))
            page = stack.enter_context(browser.new_context()).new_page()
            page.set_default_timeout(30_000)
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("console", lambda line: "Security Policy" in line.text and trouble.append(line))
            page.on("request", lambda asked: is_on(app.site, asked) or trouble.append(asked))
            page.goto(app.address)
            return Window(app, page)

        yield start
    assert trouble == []
