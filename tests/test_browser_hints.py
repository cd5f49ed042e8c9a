"""An error page gives a way out for a browser, while the JSON API keeps the terminal's hint."""

import pytest

from support.content import noise
from support.visitor import Visitor
from support.web import fetch


@pytest.fixture
def copy(web):
    copy = web.root.checkout()
    copy.commit({"hw/pcb.brd": noise(99), ".flrattributes": "*.brd lock\n"}, "Lay out the board")
    return copy


@pytest.fixture
def kim(web, copy):
    return Visitor(web, "kim", "write")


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
    refusal = kim.submit(old_page, "Lock")
    newest = kim.follow_hint(refusal, "lock the newest version", "Open the newest version")
    assert "You hold the lock" in kim.submit(newest, "Lock").text


def test_a_newer_version_on_another_branch_can_be_locked_there(kim, copy):
    copy.flr("switch", "-c", "rework")
    copy.flr("lock", "hw/pcb.brd")
    copy.commit({"hw/pcb.brd": noise(99, 1)})
    refusal = kim.submit(kim.get("/c/robot/files/hw/pcb.brd"), "Lock")
    newest = kim.follow_hint(refusal, "on the branch that has", "Open the newest version")
    assert "You hold the lock" in kim.submit(newest, "Lock").text
    assert [(lock["user"], lock["branch"]) for lock in copy.json("locks")] == [("kim", "rework")]


def test_someone_elses_lock_leads_to_the_button_that_breaks_it(web, kim, copy):
    page = kim.get("/c/robot/files/hw/pcb.brd")
    copy.flr("lock", "hw/pcb.brd")
    kim.follow_hint(kim.submit(page, "Lock"), "wait for them to commit or unlock it", "Locks")
    admin = Visitor(web, "lee", "admin")
    refusal = admin.post("/c/robot/unlock/hw/pcb.brd")
    assert "Break…" in admin.follow_hint(refusal, "can choose “Break”", "Locks").text


def test_a_role_for_everyone_names_the_fields_of_the_form(web, copy):
    admin = Visitor(web, "lee", "admin")
    refusal = admin.post("/c/robot/grant", name="*", role="read")
    settings = admin.follow_hint(refusal, "add a folder rule", "Settings")
    assert "Folder rules" in settings.text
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
