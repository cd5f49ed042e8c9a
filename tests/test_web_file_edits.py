"""Renaming, deleting and editing a file on its page, and what the routes for chunks refuse."""

import hashlib
import struct

import pytest

from support.content import MIB
from support.visitor import Visitor, buttons, words_of


@pytest.fixture
def a(web):
    copy = web.user("alice").checkout()
    copy.commit({"docs/plan.txt": "one\n", "README": "Robot\n"})
    return copy


@pytest.fixture
def vera(web):
    return Visitor(web, "vera")


def test_a_rename_is_recorded_as_one(a, vera):
    page = vera.submit(vera.get("/c/robot/files/docs/plan.txt"), "Rename", to=" new/ ")
    assert "Revision 2 renames 'docs/plan.txt' to 'new/plan.txt'." in words_of(page)
    a.flr("update")
    assert a.files().keys() == {"new/plan.txt", "README"}
    assert a.revisions("new/plan.txt") == [2, 1]


@pytest.mark.parametrize("name", ["README", "README/x", "docs/plan.txt", "../x", ".flr/x"])
def test_a_rename_overwrites_nothing(a, vera, name):
    page = vera.submit(vera.get("/c/robot/files/docs/plan.txt"), "Rename", to=name)
    assert 400 <= page.status < 500
    assert "What to do:" in words_of(page)
    assert a.revisions() == [1]


def test_a_deletion_leads_to_the_folder_that_remains(a, vera):
    page = vera.submit(vera.get("/c/robot/files/docs/plan.txt"), "Delete", message="Done")
    assert "Revision 2 deletes 'docs/plan.txt'." in words_of(page)
    assert "README" in words_of(page)
    a.flr("update")
    assert a.files().keys() == {"README"}


FORMS = [
    ("files", "Rename", {"to": "x"}),
    ("files", "Delete", {"message": "Mine"}),
    ("edit", "Commit to main", {"text": "mine"}),
]


@pytest.mark.parametrize(("view", "button", "typed"), FORMS)
def test_a_change_that_came_meanwhile_is_never_lost(a, vera, view, button, typed):
    page = vera.get(f"/c/robot/{view}/README")
    a.commit({"README": "Theirs\n"})
    for _ in range(2):
        page = vera.submit(page, button, **typed)
        assert page.status == 409
        assert all(value in page.text for value in typed.values())
    assert a.revisions() == [2, 1]


@pytest.mark.parametrize(("view", "button", "typed"), FORMS)
def test_locks_and_protection_hold(web, a, vera, view, button, typed):
    page = vera.get(f"/c/robot/{view}/README")
    a.flr("lock", "README")
    assert "alice" in words_of(vera.submit(page, button, **typed))
    a.flr("unlock", "README")
    web.root.flr("protect", "main", "--url", web.url())
    review = vera.submit(vera.submit(page, button, **typed), "Send it for review")
    assert "It waits for this review." in words_of(review)
    assert a.revisions("-r", "main") == [1]


def test_an_edit_takes_the_ending_that_a_rule_demands(a, vera):
    a.commit({".flrattributes": "*.bat eol=crlf\n", "one.bat": "echo"})
    vera.submit(vera.get("/c/robot/edit/one.bat"), "Commit to main", text="echo\r\nexit")
    assert a.flr("cat", "one.bat", "-r", 3).bytes == b"echo\r\nexit"


def test_only_a_text_that_survives_a_browser_can_be_edited(web, a, vera):
    unfit = {"mixed": "a\r\nb\n", "old": b"caf\xe9 au lait\n", "bell": "\a", "big": "x\n" * 140_000}
    a.commit(unfit | {"largest": "\n" * (256 << 10)})
    for name in unfit:
        assert ">Edit<" not in vera.get(f"/c/robot/files/{name}").text, name
        assert "cannot be edited on a page" in vera.get(f"/c/robot/edit/{name}").text, name
    page = vera.get("/c/robot/edit/largest")
    assert vera.submit(page, "Commit to main", text="x" + "\r\n" * ((256 << 10) - 1)).status == 200
    reader = Visitor(web, "rita", "read")
    assert buttons(reader.get("/c/robot/files/README")) == {"Log out"}
    assert reader.get("/c/robot/edit/README").status == 403


def number(value):
    return struct.pack("<Q", value)


def text(value):
    return number(len(value)) + value


def chunk(content, replaced=b""):
    return text(replaced) + number(0) + text(content)


def post(visitor, route, body):
    headers = {"X-CSRF-Token": visitor.csrf}
    return visitor.send(f"/c/robot/{route}", method="POST", body=body, **headers)


def file_list(size, *chunks):
    pieces = b"".join(hashlib.sha256(chunk).digest() + number(length) for chunk, length in chunks)
    return text(b"message=m&is_folder=1") + text(b"f") + number(size) + number(len(chunks)) + pieces


def test_a_malformed_upload_is_refused_and_commits_nothing(web, a, vera):
    part = bytes(200_000)
    assert post(vera, "chunks", chunk(b"abc") + chunk(part)).status == 200
    for route, body in [
        ("chunks", chunk(b"abc")[:-1]),
        ("chunks", chunk(b"abc", b"not hex")),
        ("chunks", chunk(bytes(MIB + 1))),
        ("chunks/missing", bytes(33)),
        ("commit", b""),
        ("commit", file_list(3)),
        ("commit", file_list(4, (b"abc", 4))),
        ("commit", file_list(5, (b"never", 5))),
        ("commit", file_list(2 * MIB, *[(part, 200_000)] * 6)),
        ("commit", file_list(6 * 199_999, *[(part, 199_999)] * 6)),
    ]:
        answer = post(vera, route, body)
        assert answer.status >= 400, (route, body[:80])
        assert answer.json["message"]
    assert a.revisions() == [1]
    assert post(vera, "commit", file_list(3, (b"abc", 3))).status == 200

    reader = Visitor(web, "rita", "read")
    for route in ("chunks", "chunks/missing", "commit"):
        assert post(reader, route, bytes(32)).status == 403
        assert vera.send(f"/c/robot/{route}", method="POST", body=bytes(32)).status == 403
