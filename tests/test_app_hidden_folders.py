"""A contractor who sees one folder works in the app and on the dashboard, beside the team."""

from playwright.sync_api import expect

from support.app import picture
from support.visitor import Visitor, words_of

RED, GREEN = picture(200, 0, 0), picture(0, 200, 0)


def test_a_contractors_week(web, open_app):
    team, admin = web.writer.checkout(), web.user("ada", "admin").checkout()
    team.commit({".flrattributes": "*.png lock", "art/hero.png": RED, "zebra/plan": "1"}, "Start")
    visitor = Visitor(web, "carol")
    admin.flr("grant", "carol", "write", "--only", "art")
    copy = visitor.user.checkout()
    window = open_app(copy)

    def assert_nothing_shows():
        for tab in window.page.locator(".tabs a").evaluate_all("all => all.map(a => a.href)"):
            window.page.goto(tab)
            assert "zebra" not in window.page.content(), tab

    # In the app: lock, change and commit, while the team works out of sight.
    window.main.locator(".file-list").get_by_role("link", name="art", exact=True).click()
    window.press("Lock and open hero.png", says="You have locked")
    team.commit({"zebra/plan": "2"}, "zebra")
    copy.write({"art/hero.png": GREEN})
    window.go("Changes")
    expect(window.row("art/hero.png")).to_contain_text("modified")
    window.commit("A green hero", says="released 1 lock")
    team.flr("update")
    team.commit({"art/brief.txt": "Make it blue"}, "A new brief")
    team.commit({"zebra/plan": "3"}, "zebra")
    window.go("Incoming")
    expect(window.main).to_contain_text("A new brief")
    assert_nothing_shows()
    window.go("Incoming")
    window.press("Update", says="Updated")
    expect(window.main).to_contain_text("You are up to date")

    # On the dashboard: send a file for review, discuss it, and merge it.
    admin.flr("protect", "main", "--approvals", 1)
    assert visitor.upload("art", b"blue", name="notes.txt", is_new="1", review="1").status == 200
    team.flr("review", "approve", 1)
    review = visitor.get("/c/robot/reviews/1")
    assert "merged" in words_of(visitor.submit(review, "Merge it"))
    assert visitor.upload("zebra", b"x", name="plan", is_new="1").status == 403

    # A new folder is shown to her, and the app offers to fetch it.
    copy.flr("update")
    admin.flr("grant", "carol", "read", "--only", "zebra")
    window.page.reload()
    window.press("Update now", says="fetched 1 file")
    team.flr("update")
    assert copy.files() == team.files()
