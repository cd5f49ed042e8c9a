"""Reviews in Chromium."""

import pytest
from playwright.sync_api import expect

from support.chromium import follow, log_in
from support.reviews import CODE, PLAN, START, head_of, propose, shown

PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><circle r="{}"/></svg>\n'
)


@pytest.fixture
def a(web):
    web.user("bob", password="secret")
    copy = web.user("alice", password="secret").checkout()
    copy.commit({"motor.c": START, "logo.svg": PICTURE.format(9)})
    web.root.flr("protect", "main", "--approvals", "1", "--check", "build", "--url", web.url())
    return copy


def become(page, name):
    follow(page, "Log out", "button")
    page.get_by_role("link", name="Log in").first.wait_for()
    log_in(page, name)
    follow(page, "Inbox")


def test_a_plan_goes_through_approval_code_checks_and_a_merge(page, a):
    main = page.locator("main")
    a.flr("switch", "-c", "ramp")
    a.commit({"motor.c": PLAN})
    log_in(page, "alice")
    page.goto("/c/robot/branches")
    follow(page, "Open a review")
    page.get_by_label("Title").fill("Ramp the motor")
    page.get_by_label("Reviewers").fill("bob")
    follow(page, "Open the review", "button")
    expect(main).to_contain_text("0 of 1 planned function written")

    become(page, "bob")
    follow(page, "Ramp the motor")
    follow(page, "Approve the plan", "button")
    expect(main).to_contain_text("bob approved the plan at revision 2")

    a.commit({"motor.c": CODE})
    a.flr("report", "build", "failed")
    page.reload()
    expect(main).to_contain_text("1 of 1 planned function written")
    expect(page.locator(".columns .diff")).to_contain_text("in ten steps")
    expect(main).to_contain_text("build: failed")
    a.commit({"motor.h": "void ramp(int speed);\n"})
    a.flr("report", "build", "passed")
    page.reload()
    follow(page, "Since you saw revision 3")
    expect(page.locator("[data-poll] > section.box > h2")).to_have_count(1)
    expect(page.get_by_role("button", name="Merge it")).to_have_count(0)
    follow(page, "Approve it all", "button")
    expect(main).to_contain_text("It has all that it needs")

    become(page, "alice")
    follow(page, "bob approved review 1")
    page.get_by_label("Delete its branch too").check()
    follow(page, "Merge it", "button")
    expect(main).to_contain_text("Merged as revision 5. Deleted the branch 'ramp'.")
    follow(page, "revision 5")
    expect(page.get_by_role("link", name="review 1", exact=True)).to_be_visible()
    follow(page, "History")
    expect(main).to_contain_text("build: failed")
    assert a.flr("cat", "motor.c", "-r", "main").out == CODE


def test_a_click_on_a_picture_discusses_that_spot(page, a):
    propose(a, {"logo.svg": PICTURE.format(40)})
    log_in(page, "bob")
    page.goto("/c/robot/reviews/1")
    picture = page.get_by_alt_text("After")
    expect(picture).to_have_js_property("naturalWidth", 200)
    # The viewer loads once it is in view, and its buttons then push the picture down.
    picture.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Fit")).to_be_visible()
    picture.click(position={"x": 50, "y": 75})
    expect(page.get_by_label("Your comment on this file")).to_be_focused()
    expect(page.locator("span.spot")).to_be_in_viewport()
    page.keyboard.type("Too dark")
    follow(page, "Start a discussion", "button")
    marker = page.get_by_role("link", name="Discussion 1", exact=True)
    expect(marker).to_be_visible()
    expect(picture).to_have_js_property("naturalWidth", 200)
    assert shown(a)["threads"][0]["spot"] == {"x": 25, "y": 75}
    spot, whole = marker.bounding_box(), picture.bounding_box()
    assert spot["x"] + spot["width"] / 2 - whole["x"] == pytest.approx(50, abs=1)
    assert spot["y"] + spot["height"] / 2 - whole["y"] == pytest.approx(75, abs=1)


def test_a_refused_upload_is_sent_for_review_with_one_click(page, a):
    log_in(page, "bob")
    page.goto("/c/robot/files")
    page.get_by_text("Add files").click()
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "new.txt", "mimeType": "text/plain", "buffer": b"new"}
    )
    page.get_by_label("Message").fill("Add it")
    follow(page, "Upload", "button")
    follow(page, "Send it for review", "button")
    page.wait_for_url("/c/robot/reviews/1")
    expect(page.locator("main")).to_contain_text("It waits for this review")
    assert (head_of(a), head_of(a, "bob/add-it")) == (1, 2)
