"""The pages that update themselves, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from support.chromium import axe_faults, follow, log_in
from support.web import fetch


@pytest.fixture
def a(web, page):
    copy = web.user("alice", password="secret").checkout()
    copy.commit({"art/hero.psd": "1", "art/tree.psd": "2", "f.c": "int f;\n"}, "Start")
    log_in(page)
    return copy


@pytest.fixture
def b(web, a):
    return web.user("bob").checkout()


def test_events_appear_and_are_filtered_paused_and_opened(page, web, b):
    page.goto("/c/robot/activity")
    events = page.locator(".events li:visible")
    expect(events).to_contain_text(["alice committed revision 1 to main: Start"])
    b.flr("lock", "art/hero.psd", "art/tree.psd", "-m", "<b>paint")
    expect(events).to_have_count(3)
    expect(events.first).to_contain_text("bob locked art/tree.psd: <b>paint")

    for topic in ("lock (2)", "art (2)", "hero.psd (1)"):
        follow(page, topic, "button")
    expect(events).to_contain_text(["hero.psd"])
    events.click()
    text = events.locator("pre")
    assert json.loads(text.inner_text())["path"] == "art/hero.psd"
    follow(page, "Hex", "button")
    expect(text).to_contain_text("00000000  7b 22")
    assert axe_faults(page) == []

    follow(page, "robot (3)", "button")
    page.get_by_label("Filter").fill("BOB tree")
    expect(events).to_have_count(1)
    follow(page, "Pause", "button")
    b.flr("unlock", "art/tree.psd")
    resume = page.get_by_role("button", name="Resume (1 new)")
    resume.wait_for()
    expect(events).to_have_count(1)
    resume.click()
    expect(events.first).to_contain_text("bob unlocked art/tree.psd")


def test_hidden_events_stay_out_and_ended_access_is_named(page, web, b):
    web.root.flr("grant", "alice", "none", "--folder", "art", "--url", web.url())
    page.goto("/c/robot/activity")
    b.flr("lock", "art/hero.psd")
    b.flr("lock", "f.c")
    expect(page.locator(".events li")).to_contain_text(["bob locked f.c", "alice committed"])
    expect(page.locator(".events li")).to_have_count(2)
    web.root.flr("revoke", "alice", "--url", web.url())
    expect(page.get_by_role("status")).to_contain_text("your access has ended")


def test_locks_reviews_and_the_inbox_update_by_themselves(page, b):
    pages = {
        name: page.context.new_page() for name in ("c/robot/locks", "c/robot/reviews", "inbox")
    }
    for name, tab in pages.items():
        tab.goto(f"/{name}")
    locks, reviews, inbox = (tab.locator("main") for tab in pages.values())
    b.flr("lock", "art/hero.psd")
    b.on_branch("side", {"f.c": "int g;\n"})
    b.flr("review", "open", "--from", "side", "-m", "Rename f", "--reviewer", "alice")
    expect(locks).to_contain_text("art/hero.psd")
    expect(reviews).to_contain_text("Rename f")
    expect(inbox).to_contain_text("Reviews that wait for you")
    b.flr("unlock", "art/hero.psd")
    expect(locks).to_contain_text("Nothing is locked")


def test_a_review_keeps_what_is_typed_and_never_swaps_its_changes(page, web, a, b):
    b.on_branch("side", {"f.c": "int g;\n"})
    b.flr("review", "open", "--from", "side", "-m", "Rename f")
    page.goto("/c/robot/reviews/1")
    field = page.locator("form[action$='/threads'] textarea")
    field.fill("Half a thought")
    b.flr("review", "comment", 1, "-m", "Any objections?")
    b.flr("review", "comment", 1, "f.c:1", "-m", "On this line")
    expect(page.get_by_text("On this line")).to_be_visible()
    expect(page.get_by_text("Any objections?")).to_be_visible()
    expect(field).to_have_value("Half a thought")
    expect(field).to_be_focused()

    b.on_branch("side", {"f.c": "int unseen;\n"})
    expect(page.get_by_role("status")).to_contain_text("Load the page again")
    expect(page.get_by_text("unseen")).to_have_count(0)
    field.fill("")
    page.reload()
    expect(page.get_by_role("link", name="Since you saw revision 2")).to_be_visible()


def test_a_form_that_is_partly_filled_in_still_follows_the_server(page, web, a, b):
    web.root.flr("protect", "main", "--check", "build", "--url", web.url())
    web.grant("alice", "admin")
    b.on_branch("side", {"f.c": "int g;\n"})
    b.flr("review", "open", "--from", "side", "-m", "Rename f")
    page.goto("/c/robot/reviews/1")
    page.get_by_label("Delete its branch too").check()
    page.get_by_role("button", name="Merge anyway").wait_for()
    b.flr("report", "build", "passed", "-r", "side")
    expect(page.get_by_role("button", name="Merge anyway")).to_have_count(0)
    expect(page.get_by_label("Delete its branch too")).to_be_checked()


def test_many_tabs_are_told_to_ask_less_often(web):
    pauses = [fetch(web, "/c/robot/edition", web.writer).json["pause"] for _ in range(300)]
    assert pauses[0] == 1000
    assert pauses[-1] > 2000
