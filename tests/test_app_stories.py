"""A working life in the app, in Chromium, with no command typed."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from support.app import picture
from support.content import MIB, lines, noise, snapshot
from support.programs import wait_for
from support.proxy import Proxy
from support.world import share

RED, GREEN, BLUE = picture(200, 0, 0), picture(0, 200, 0), picture(0, 0, 200)
NO_TOKEN = {"FLR_TOKEN": ""}


def widths(window):
    """Of the two pictures that are compared, once they have loaded."""
    pictures = window.page.locator(".versions img")
    expect(pictures).to_have_count(2)
    wait_for(lambda: pictures.evaluate_all("all => all.every(one => one.naturalWidth > 0)"))
    return pictures.evaluate_all("all => all.map(one => one.naturalWidth)")


def test_the_first_start(server, tmp_path, open_app):
    files = {"top.txt": "1", "art/hero.bin": noise(MIB), "art/raw/big": "2", "code/a.c": "3"}
    server.writer.checkout().commit(files)
    carol = server.user("carol", password="secret")
    (tmp_path / "home-carol/Projects").mkdir(parents=True)
    window = open_app(carol, env=NO_TOKEN)

    window.follow("Get files from a server")
    window.fill("address", "https://127.0.0.1")
    window.press("Connect", says="address of a web page")
    window.fill("address", f"flrs://127.0.0.1:{server.port}")
    window.press("Connect", says=server.admin("fingerprint").out.strip())
    window.press("They are the same")
    window.fill("User", "carol")
    window.fill("Password", "wrong")
    window.press("Log in", says="password")
    window.fill("Password", "secret")
    window.press("Log in")
    window.follow("robot")

    expect(window.main.locator("li", has_text="art")).to_contain_text("1.0 MiB")
    window.page.get_by_label("code", exact=True).uncheck()
    window.press("Folders in art")
    window.page.get_by_label("art/raw").uncheck()
    window.follow("Projects")
    expect(window.page.get_by_label("Folder on this")).to_have_value(re.compile("Projects$"))
    window.press("Get the files", says="Fetched 2 files")
    root = tmp_path / "home-carol/Projects/robot"
    assert snapshot(root).keys() == {"top.txt", "art", "art/hero.bin"}

    window.go("Settings")
    window.page.get_by_label("code", exact=True).check()
    window.press("Apply", says="Fetched 1 file")
    assert snapshot(root).keys() == {"top.txt", "art", "art/hero.bin", "code", "code/a.c"}


def test_several_working_copies(a, open_app):
    a.commit({"one": "1"})
    other = a.user.checkout()
    other.write({"only-here": "2"})
    window = open_app(a)
    window.follow("alice-1 ▾")
    window.follow("Add a working copy that I have")
    window.fill("Folder on this", str(a.root.parent))
    window.press("Add this folder", says="is not a working copy")
    window.fill("Folder on this", str(other.root))
    window.press("Add this folder")
    expect(window.row("only-here")).to_contain_text("added")

    window.follow("alice-2 ▾")
    window.press("Remove from list: alice-2", says="files are untouched")
    window.press("Open alice-1")
    expect(window.row("one")).to_be_visible()
    assert other.read("only-here") == "2"


def test_two_artists_take_turns_with_a_picture(a, b, open_app):
    share({".flrattributes": "*.png lock", "art/hero.png": RED}, a, b)
    alice, bob = open_app(a), open_app(b)
    for window in (alice, bob):
        window.main.locator(".file-list").get_by_role("link", name="art", exact=True).click()
    wait_for(lambda: alice.row("hero.png").locator("img").evaluate("img => img.naturalWidth"))

    alice.press("Lock and open hero.png", says="You have locked")
    assert alice.app.opened() == [str(a / "art/hero.png")]
    assert a.is_writable("art/hero.png")
    expect(bob.row("hero.png")).to_contain_text("locked by alice")

    a.write({"art/hero.png": picture(0, 200, 0, size=32)})
    expect(alice.row("hero.png")).to_contain_text("modified")
    alice.go("Changes")
    assert widths(alice) == [64, 32]
    alice.commit("A green hero", says="released 1 lock")

    expect(bob.row("hero.png")).to_contain_text("newer version")
    bob.press("Lock and open hero.png", says="Update first")
    bob.go("Incoming")
    expect(bob.main).to_contain_text("A green hero")
    assert widths(bob) == [64, 32]
    bob.press("Update", says="Updated to revision 2")
    assert b.tree() == a.tree()
    expect(bob.main).to_contain_text("You are up to date")


def test_search_filters_and_many_files_at_once(a, open_app):
    a.commit({f"many/{n}.bin": str(n) for n in range(100, 350)} | {"Docs/Über.txt": "1"})
    window = open_app(a)
    window.fill("Search by name", "über DOCS")
    expect(window.main.locator(".tick")).to_have_count(1)
    window.press("Show Docs/Über.txt in its folder")
    assert wait_for(window.app.opened) == [str(a / "Docs")]

    window.follow("many")
    expect(window.main).to_contain_text("1 to 200 of 250")
    window.tick("all")
    window.tick("100.bin", False)
    window.page.get_by_label("Tick 109.bin").click(modifiers=["Shift"])
    window.follow("Next")
    window.tick("349.bin", False)
    window.press("Lock", says="locked 239 files")
    assert {lock["path"] for lock in a.json("locks")} == {f"many/{n}.bin" for n in range(110, 349)}

    window.follow("My locks")
    window.tick("all")
    window.press("Unlock", says="unlocked 239 files")
    expect(window.main).to_contain_text("No file here matches")


def test_only_what_is_ticked_is_committed_with_its_notes_shown(a, open_app):
    code = "// Waits `delay` ticks.\nvoid start(int delay) { wait(delay); }\n"
    a.commit({"motor.c": code, "gone": "1", "later.c": "int later;\n"})
    a.write({"motor.c": code.replace("t delay", "t ms").replace("(delay", "(ms"), "gone": None})
    a.write({"later.c": "// TODO: not yet\nint later;\n", "new <b>.txt": "// TODO"})
    window = open_app(a)
    window.go("Changes")
    remarks = window.page.locator("#remarks")
    expect(remarks).to_contain_text("It still names 'delay'")
    expect(remarks.get_by_text("not yet")).to_be_visible()
    window.tick("later.c", False)
    expect(remarks.get_by_text("not yet")).to_be_hidden()

    window.fill("What did you change", "Half a message")
    window.choose("motor.c")
    expect(window.page.locator(".diff")).to_contain_text("wait(ms)")
    window.go("Files")
    window.go("Changes")
    expect(window.page.get_by_label("What did you change")).to_have_value("Half a message")
    window.commit("Two & a\n\nhalf + more", says="Committed 3 files")
    assert a.changes() == {"later.c": "modified"}
    assert a.json("log")[0]["message"].strip() == "Two & a\n\nhalf + more"
    expect(window.page.get_by_label("What did you change")).to_have_value("")


def test_a_refused_commit_keeps_the_message_and_offers_the_way_out(a, b, open_app):
    share({"f": lines(9)}, a, b)
    b.commit({"f": lines(9, n1="bob")})
    a.write({"f": lines(9, n9="alice")})
    window = open_app(a)
    window.go("Changes")
    window.commit("Mine", says="Update first")
    window.press("Update", says="edits were merged in 'f'", within=window.outcome)
    window.press("Commit to main", says="revision 3")
    assert a.json("log")[0]["message"].strip() == "Mine"
    assert a.read("f") == lines(9, n1="bob", n9="alice")


def test_a_commit_to_a_protected_branch_is_sent_for_review(a, admin, open_app):
    share({"f": "1"}, admin, a)
    admin.flr("protect", "main")
    a.write({"f": "2"})
    window = open_app(a)
    window.go("Changes")
    window.commit("Brighter", says="Send for review")
    window.press("Send for review", says="It is in review 1")
    (review,) = a.json("review", "list")
    assert (review["title"], review["source"]) == ("Brighter", a.json("status")["branch"])


def test_ignore_revert_undo_and_shelve(a, open_app):
    a.commit({"f": "1"})
    a.write(
        {"f": "2", "new": "3", "staged": "4", "cache/[x]*.tmp": "5", "[y].tmp": "", "y.tmp": ""}
    )
    a.flr("add", "staged")
    window = open_app(a)
    window.go("Changes")
    window.choose("[x]*.tmp")
    window.press("Ignore its folder", says="now ignores 'cache'")
    window.choose("[y].tmp")
    window.press("Ignore this file", says="now ignores '[y].tmp'")
    assert a.changes().keys() == {".flrignore", "f", "new", "staged", "y.tmp"}

    before, states = a.tree(), a.changes()
    window.tick(".flrignore", False)
    window.press("Revert", says="Reverted 4 files")
    assert a.changes() == {".flrignore": "added"}
    window.press("Undo", says="back as before", within=window.outcome)
    assert (a.tree(), a.changes()) == (before, states)

    window.fill("What did you change", "Half done")
    window.press("Shelve", says="Shelved 4 files")
    assert a.read("f") == "1"
    window.follow("Show the shelves")
    name = a.json("shelves")[0]["name"]
    window.press(f"Take up {name}", says="among your changes")
    assert a.tree() == before
    window.press(f"Delete {name}", says="cannot be undone")
    window.press("Delete it", says="Deleted")
    assert a.json("shelves") == []


def test_renames_and_deletions_are_reverted_and_undone_whole(a, open_app):
    a.commit({"d/one": "1", "e/two": "2", "old": "3"})
    committed = a.tree()
    (a / "d").rename(a / "d2")
    shutil.rmtree(a / "e")
    a.flr("mv", "old", "new")
    changed, states = a.tree(), a.changes()
    window = open_app(a)
    window.go("Changes")
    window.press("Revert", says="Reverted 4 files")
    assert (a.tree(), a.changes()) == (committed, {})
    window.press("Undo", says="back as before", within=window.outcome)
    assert (a.tree(), a.changes()) == (changed, states)


def test_two_new_files_of_one_name_are_a_conflict(a, b, open_app):
    b.commit({"idea.png": GREEN})
    a.write({"idea.png": BLUE})
    window = open_app(a)
    window.follow("See what is incoming")
    expect(window.main).to_contain_text("will conflict")
    window.press("Update", says="1 conflict arose")
    window.press("Keep both", says="Settled")
    assert a.files() == {"idea.png": GREEN, "idea.mine.png": BLUE}


def test_an_update_shows_progress_and_can_be_cancelled(server, b, open_app):
    b.commit({"f": "1"})
    with Proxy(server) as proxy:
        a = server.user("alice").checkout(url=proxy.url)
        b.commit({f"big{n}": noise(8 * MIB, n) for n in range(6)})
        window = open_app(a)
        window.go("Incoming")
        is_fast = threading.Event()
        proxy.rewrite = lambda data: (len(data) > 10_000 and is_fast.wait(0.1), data)[1]
        window.press("Update")
        expect(window.page.locator("#activity")).to_contain_text("of 48")
        window.press("Cancel")
        expect(window.page.get_by_role("button", name="Cancel")).to_be_disabled()
        is_fast.set()
        expect(window.outcome).to_contain_text("Nothing is lost")
        assert a.files() == {"f": b"1"}

        # It goes on when its tab is closed.
        is_fast.clear()
        window.press("Update")
        expect(window.page.locator("#activity")).to_contain_text("Updating")
        window.page.close()
        is_fast.set()
        wait_for((a / "big5").exists)
        assert a.changes() == {}
        assert a.tree() == b.tree()


@pytest.fixture
def in_conflict(a, b, open_app):
    share({"hero.png": RED, "story": lines(3)}, a, b)
    b.commit({"hero.png": picture(0, 200, 0, size=16), "story": lines(3, n2="by bob")})
    a.write({"hero.png": BLUE, "story": lines(3, n2="by alice")})
    window = open_app(a)
    window.go("Incoming")
    expect(window.main).to_contain_text("will conflict")
    window.press("Update", says="2 conflicts arose")
    return window


@pytest.mark.parametrize("button", ["Keep mine", "Take theirs", "Keep both"])
def test_a_conflict_shows_both_versions_and_is_settled(a, b, in_conflict, button):
    window = in_conflict
    mine = {"hero.png": BLUE, "story": lines(3, n2="by alice").encode()}
    assert widths(window) == [16, 64]
    window.press(button, says="Settled 'hero.png'")
    expect(window.page.locator(".diff")).to_contain_text(re.compile("by bob.*by alice", re.S))
    window.press(button, says="Settled 'story'")
    expect(window.main).to_contain_text("No conflict is left")
    aside = {"hero.mine.png": mine["hero.png"], "story.mine": mine["story"]}
    results = {"Keep mine": mine, "Take theirs": b.files(), "Keep both": b.files() | aside}
    assert a.files() == results[button]

    window.press("Undo", says="back as before", within=window.outcome)
    assert a.changes()["story"] == "conflict"


def test_a_merge_tool_is_chosen_and_used(a, in_conflict):
    window = in_conflict
    tool = a.root.parent / "my tool"
    tool.write_text('#!/bin/sh\ncat "$2" "$3" >"$4"\n')
    tool.chmod(0o755)
    window.choose("story")
    window.press("I have edited it", says="conflict markers")
    window.press("Open the merge tool", says="chosen no merge tool")
    window.follow("Choose a merge tool")
    window.page.get_by_label("Program").select_option("P4Merge")
    window.fill("Its path", f'"{tool}"')
    window.press("Save", says="is saved")
    window.go("Conflicts")
    window.choose("story")
    window.press("Open the merge tool", says="Settled 'story'")
    assert a.read("story") == lines(3, n2="by bob") + lines(3, n2="by alice")


def test_an_old_version_is_viewed_saved_and_brought_back(a, open_app):
    a.commit({"docs/plan": "the first plan\n", "docs/old": "1"}, "Plan it")
    a.flr("mv", "docs/plan", "docs/idea")
    a.commit({"docs/idea": "the first plan\nand more\n", "docs/old": None}, "Rename it")
    window = open_app(a)
    window.follow("docs")
    window.follow("History of idea")
    window.follow("View revision 1")
    expect(window.page.locator(".code")).to_have_text(re.compile(r"^\s*1\s*the first plan\s*$"))
    with window.page.expect_download() as download:
        window.page.get_by_role("link", name="Save a copy").click()
    assert download.value.suggested_filename == "idea"
    assert download.value.path().read_text() == "the first plan\n"

    a.write({"docs/idea": "unsaved"})
    window.press("Bring back this version", says="Brought back 'docs/idea'")
    assert a.read("docs/idea") == "the first plan\n"
    window.go("Undo")
    window.press("Put it back", says="back as before")
    assert a.read("docs/idea") == "unsaved"

    window.go("History")
    window.follow("Rename it")
    window.choose("old")
    window.press("Bring back this version", says="Brought back 'docs/old'")
    window.go("Files")
    window.follow("History of docs")
    window.press("Bring back revision 1", says="Brought back")
    assert a.files() == {"docs/plan": b"the first plan\n", "docs/old": b"1"}


def test_a_branch_is_made_and_merged(a, open_app):
    a.commit({"f": "1"})
    window = open_app(a)
    window.go("Branches")
    window.fill("Name of a new branch", "winter")
    window.press("Make it, and switch to it", says="now on the branch 'winter'")
    a.write({"snow": "2"})
    window.go("Changes")
    window.commit("Snow")
    window.go("Branches")
    window.press("Switch to main", says="now on the branch 'main'")
    assert a.files() == {"f": b"1"}

    window.press("Merge into main: winter", says="Merged 'winter'")
    window.press("Call off the merge", says="called off")
    assert a.files() == {"f": b"1"}
    window.go("Branches")
    window.press("Merge into main: winter", says="Merged 'winter'")
    a.write({"scratch": "3", "wanted": "4", "f": None})
    expect(window.page.locator(".changes")).to_contain_text("of 4 files")
    window.tick("scratch", False)
    window.commit("Winter has come")
    assert a.json("log")[0]["parents"] == [1, 2]
    assert a.changes() == {"scratch": "untracked"}
