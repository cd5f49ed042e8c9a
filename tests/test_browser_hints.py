"""An error page gives a way out for a browser, while the JSON API keeps the terminal's hint."""

import html
import re

import pytest

from support.content import noise
from support.web import fetch, link, log_in


class Browser:
    """A user who is logged in to the dashboard."""

    def __init__(self, web, name, role):
        self.web = web
        self.user = web.user(name, role=role, password="secret")
        self.cookie, self.csrf = log_in(web, name, "secret")

    def get(self, address):
        return fetch(self.web, address, Cookie=self.cookie)

    def post(self, address, **fields):
        form = {"csrf": self.csrf, **fields}
        return fetch(self.web, address, method="POST", form=form, Cookie=self.cookie)

    def follow_hint(self, refusal, words, button):
        """Checks an error page's wording, and returns the page that its button leads to."""
        assert refusal.status >= 400
        assert words in html.unescape(refusal.text)
        assert not re.search(r"\bflr(-server)? [a-z]|--[a-z]", refusal.text)
        page = self.get(link(refusal, button))
        assert page.status == 200
        return page

    def lock_from(self, page):
        """Sends the Lock form of a file's page."""
        action = re.search(r'action="([^"]*/lock/[^"]*)"', page.text)[1]
        fields = dict(re.findall(r'name="(branch|base)" value="([^"]*)"', page.text))
        return self.post(action, **fields)


@pytest.fixture
def copy(web):
    copy = web.root.checkout()
    copy.commit({"hw/pcb.brd": noise(99), ".flrattributes": "*.brd lock\n"}, "Lay out the board")
    return copy


@pytest.fixture
def kim(web, copy):
    return Browser(web, "kim", "write")


def test_what_is_not_found_leads_to_where_it_can_be_found(kim):
    for address, words, button, found in [
        ("rev/9", "pick a revision from the history", "History", "Lay out the board"),
        ("files/pcb.brd", "search for the file", "Go to file", "hw/pcb.brd"),
        ("notes/9.9", "pick a note from the list", "Notes", "<h1>Notes"),
        ("blame/hw/pcb.brd", "history shows who changed it", "History", "Lay out the board"),
    ]:
        assert found in kim.follow_hint(kim.get(f"/c/robot/{address}"), words, button).text
    kim.follow_hint(kim.get("/c/absent"), "the home page lists the collections", "Home")
    refusal = kim.post("/c/robot/discussions/9/posts", text="Why?")
    kim.follow_hint(refusal, "pick a discussion from the list", "Discussions")


def test_locking_an_old_version_leads_to_the_newest(kim, copy):
    old_page = kim.get("/c/robot/files/hw/pcb.brd")
    copy.flr("lock", "hw/pcb.brd")
    copy.commit({"hw/pcb.brd": noise(99, 1)})
    refusal = kim.lock_from(old_page)
    newest = kim.follow_hint(refusal, "lock the newest version", "Open the newest version")
    assert kim.lock_from(newest).status == 303


def test_a_newer_version_on_another_branch_can_be_locked_there(kim, copy):
    copy.flr("switch", "-c", "rework")
    copy.flr("lock", "hw/pcb.brd")
    copy.commit({"hw/pcb.brd": noise(99, 1)})
    refusal = kim.lock_from(kim.get("/c/robot/files/hw/pcb.brd"))
    newest = kim.follow_hint(refusal, "on the branch that has", "Open the newest version")
    assert kim.lock_from(newest).status == 303
    assert [(lock["user"], lock["branch"]) for lock in copy.json("locks")] == [("kim", "rework")]


def test_someone_elses_lock_leads_to_the_button_that_breaks_it(web, kim, copy):
    page = kim.get("/c/robot/files/hw/pcb.brd")
    copy.flr("lock", "hw/pcb.brd")
    kim.follow_hint(kim.lock_from(page), "wait for them to commit or unlock it", "Locks")
    admin = Browser(web, "lee", "admin")
    refusal = admin.post("/c/robot/unlock/hw/pcb.brd")
    assert "Break…" in admin.follow_hint(refusal, "can choose “Break”", "Locks").text


def test_a_role_for_everyone_names_the_fields_of_the_form(web, copy):
    admin = Browser(web, "lee", "admin")
    refusal = admin.post("/c/robot/grant", name="*", role="read")
    settings = admin.follow_hint(refusal, "“Only in this folder”", "Settings")
    assert "Only in this folder" in settings.text
    assert "Make it public" in settings.text


def test_an_error_without_a_reason_keeps_its_hint(web, kim):
    assert "write it as 2026-03-01" in kim.get("/c/robot/log?since=soon").text
    error = fetch(web, "/api/v1/collections/robot/log?since=soon", kim.user).json["error"]
    assert (error["hint"], error["reason"], error["paths"]) == ("write it as 2026-03-01", None, [])


def test_the_api_keeps_the_terminals_hint_beside_the_reason(web, kim, copy):
    copy.flr("lock", "hw/pcb.brd")
    copy.commit({"hw/pcb.brd": noise(99, 1)})
    address = "/api/v1/collections/robot/locks/hw/pcb.brd?base=1"
    error = fetch(web, address, kim.user, "PUT", body=b"").json["error"]
    assert error["hint"] == "run 'flr update', then lock it again"
    assert (error["reason"], error["paths"]) == ("locking-old-version", ["hw/pcb.brd"])
