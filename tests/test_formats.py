"""What a release of format 1 stored opens, whole, in this build.

tests/data/format-1.tar.gz holds a data folder and a working copy. It is never made anew.
"""

import tarfile

import pytest

from support.content import noise
from support.programs import SOURCE
from support.tamper import run_sql
from support.world import Copy, Server, User

BIG = b"".join(noise(40, n) * 1000 for n in range(30))


@pytest.fixture
def old(tmp_path):
    """The working copy, with its server running."""
    server = Server(tmp_path)
    with tarfile.open(SOURCE / "tests/data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path)
    server.start()
    user = User(server, "alice", "")
    user.login("format one")
    copy = Copy(user, tmp_path / "copy")
    # The undo log's entries expire, so they are made young again.
    run_sql(copy / ".flr/index.db", "UPDATE undo SET time = unixepoch()")
    copy.flr("relocate", server.url())
    yield copy
    server.stop()


def test_the_data_folder(old):
    assert "sound. Checked 6 revisions" in old.user.server.admin("verify").out
    assert old.user.checkout().tree() == {
        ".flrattributes": b"*.brd lock\n",
        "big": BIG + b"edited",
        "link": ("link", "big"),
        "main.c": b"// TODO(bob): brake\nint main() {}\n",
        "pcb.brd": b"\0side",
        "tools": None,
        "tools/run": ("run", b"#!/bin/sh\n"),
    }
    assert old.flr("cat", "big", "-r", "v1").bytes == BIG
    assert "purged" in old.user.checkout().refused("cat", "key", "-r", 1)
    assert old.revisions("main.c") == [2, 1]
    assert old.json("show", 5)["parents"] == [4, 3]
    assert [(lock["path"], lock["reason"]) for lock in old.json("locks")] == [("pcb.brd", "why")]
    assert [shelf["name"] for shelf in old.json("shelves")] == ["parked"]
    assert [note["owner"] for note in old.json("todo")] == ["bob"]
    assert old.json("discuss")[0]["posts"][0]["text"] == "Which brake?"
    assert {"user": "bob", "role": "write", "folder": "tools"} in old.json("access")["roles"]


def test_the_working_copy(old):
    assert old.changes() == {"main.c": "modified", "added": "added"}
    old.flr("undo")
    assert old.read("tools/run") == "reverted work"
    old.flr("update")
    assert old.commit() == 7


def test_its_index_can_be_rebuilt(old):
    old.flr("repair", "--index")
    assert old.changes() == {"main.c": "modified", "added": "untracked"}


def test_a_collection_of_a_newer_format_is_refused(server, a):
    a.commit({"f": "1"})
    with server.stopped():
        run_sql(server.collection_file, "PRAGMA user_version = 99")
    assert "format 99" in a.refused("log")


@pytest.mark.parametrize("name", ["data/accounts.db", "alice-1/.flr/index.db"])
def test_a_newer_format_is_refused_and_left_alone(server, a, name):
    server.stop()
    file = server.folder / name
    run_sql(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    error = server.admin("serve", status=1).err if "data" in name else a.refused("status")
    assert "format 99" in error
    assert file.read_bytes() == before
