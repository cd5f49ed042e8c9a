"""Fixtures and steps for tests of the dashboard in Debian's Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from support.programs import BUILD

AXE = BUILD / "axe/node_modules/axe-core/axe.min.js"
# WCAG 2.1 at level AA, which includes contrast, labels and what a keyboard can reach.
AXE_RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}

# As long as every other wait, since sanitizers slow the server down.
expect.set_options(timeout=30_000)


def is_on(site, request):
    """The browser's own files count too, which its viewer of PDF loads."""
    return request.url.removeprefix("blob:").startswith((site, "chrome://", "chrome-extension://"))


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=quiet)


@pytest.fixture
def page(browser, web):
    """Fails the test if a script throws, opens a dialog, or anything comes from another host."""
    site = web.web_url
    # Over HTTPS, the certificate is the self-signed one that the test's server has just made.
    with browser.new_context(base_url=site, ignore_https_errors=True) as context:
        page, trouble = context.new_page(), []

        def on_dialog(dialog):
            if dialog.type != "beforeunload":
                trouble.append(dialog)
            dialog.dismiss()

        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", on_dialog)
        page.on("request", lambda asked: is_on(site, asked) or trouble.append(asked))
        page.on("console", lambda line: "Security Policy" in line.text and trouble.append(line))
        page.set_default_timeout(30_000)
        yield page
        assert trouble == []


def axe_faults(page):
    page.evaluate(AXE.read_text())
    report = page.evaluate("options => axe.run(options)", AXE_RULES)
    assert report["passes"]
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"][:120]) for fault in report["violations"]
    ]


def log_in(page, name="alice"):
    """By keyboard alone."""
    page.goto("/login")
    page.get_by_label("User").focus()
    page.keyboard.type(name)
    page.keyboard.press("Tab")
    page.keyboard.type("secret\n")
    page.wait_for_url("/")


def follow(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).first.press("Enter")
