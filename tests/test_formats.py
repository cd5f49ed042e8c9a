"""What each release stored opens, whole, in this build.

Each archive in tests/data holds a data folder and a working copy. None is ever made anew.
"""

import tarfile

import pytest

from support.content import noise
from support.faults import KINDS, STRIDE, faults, on_client
from support.programs import SOURCE
from support.tamper import run_sql
from support.world import Copy, Server, User

BIG = b"".join(noise(40, n) * 1000 for n in range(30))


def unpacked(tmp_path, name, password):
    """Yields the archive's working copy, with its server running."""
    server = Server(tmp_path)
    with tarfile.open(SOURCE / f"tests/data/{name}.tar.gz") as archive:
        archive.extractall(tmp_path)
    server.start()
    user = User(server, "alice", "")
    user.login(password)
    index = tmp_path / "copy/.flr/index.db"
    # The undo log's entries expire, so they are made young again.
    run_sql(index, "UPDATE undo SET time = unixepoch()")
    run_sql(index, "UPDATE settings SET value = ? WHERE name = 'url'", server.url())
    yield Copy(user, tmp_path / "copy")
    if server.process.poll() is None:
        server.stop()


@pytest.fixture
def untouched(tmp_path):
    """The working copy and its server, both still in format 1."""
    yield from unpacked(tmp_path, "format-1", "format one")


@pytest.fixture
def second(tmp_path):
    """Those of release 0.2.0."""
    yield from unpacked(tmp_path, "release-0.2.0", "release two")


@pytest.fixture
def old(untouched):
    untouched.flr("relocate", untouched.user.server.url())
    return untouched


def format_of(file):
    return run_sql(file, "PRAGMA user_version")[0][0]


def check_data_folder(old):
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


def check_working_copy(old):
    assert old.changes() == {"main.c": "modified", "added": "added"}
    old.flr("undo")
    assert old.read("tools/run") == "reverted work"
    old.flr("update")
    assert old.commit() == 7


def test_the_data_folder(old):
    check_data_folder(old)


def test_the_index_of_comments_is_built_anew(untouched):
    """What the release found differs from what this build finds, so none of it may be kept."""
    server = untouched.user.server
    with server.stopped():
        with tarfile.open(SOURCE / "tests/data/format-1.tar.gz") as archive:
            archive.extract("data/index/robot.db", server.folder)
        index = server.data / "index/robot.db"
        run_sql(index, "UPDATE wordings SET text = 'as the release read it'")
        assert run_sql(index, "SELECT owner FROM wordings") == [("bob",)]
    untouched.flr("relocate", server.url())
    (note,) = untouched.json("todo", "--owner", "@Bob")
    assert (note["id"], note["text"]) == ("2.1", "brake")
    assert [match["line"] for match in untouched.json("search", "brake")] == [1]
    assert untouched.json("planned", "--count") == {"planned": 0, "written": 0}


def test_the_working_copy(old):
    check_working_copy(old)


@pytest.mark.parametrize("kind", KINDS)
def test_the_migration_of_a_collection_survives_a_fault_at_each_step(
    untouched, kind, record_property
):
    server = untouched.user.server
    for fault in faults(server, kind, untouched.root, stride=1 if kind == "kill" else STRIDE):
        assert format_of(server.collection_file) == 1
        server.start(fault.environment(server.data / "collections"))
        with fault:
            fault.check_report(untouched.flr("log", status=None))
            server.process.terminate()
            server.process.wait(30)
        server.start()
        check_data_folder(untouched)
        assert format_of(server.collection_file) > 1
        record_property("faults injected into migrations", int(fault.has_struck))


@pytest.mark.parametrize("kind", KINDS)
def test_the_migration_of_a_working_copy_survives_a_fault_at_each_step(
    untouched, kind, record_property
):
    server = untouched.user.server
    for fault in faults(server, kind, untouched.root, stride=1 if kind == "kill" else STRIDE):
        assert format_of(untouched / ".flr/index.db") == 1
        on_client(
            server, fault, untouched.root, lambda env: untouched.flr("status", env=env, status=None)
        )
        check_working_copy(untouched)
        assert format_of(untouched / ".flr/index.db") > 1
        record_property("faults injected into migrations", int(fault.has_struck))


def test_its_lock_goes_by_user_until_it_is_taken_again(old):
    other = old.user.checkout()
    assert other.is_writable("pcb.brd")
    old.flr("update")
    old.flr("lock", "pcb.brd")
    assert "another place" in other.refused("lock", "pcb.brd")


def test_its_index_can_be_rebuilt(old):
    old.flr("repair", "--index")
    assert old.changes() == {"main.c": "modified", "added": "untracked"}


def test_the_data_folder_of_the_second_release(second):
    server = second.user.server
    assert "sound. Checked 3 revisions" in server.admin("verify").out
    fresh = second.user.checkout()
    assert (fresh / "big").read_bytes() == BIG[:600_000] + b"edited" + BIG[600_000:]
    assert (fresh / "empty").is_dir()
    assert fresh.flr("cat", "big", "-r", 1).bytes == BIG
    assert [(lock["path"], lock["reason"]) for lock in fresh.json("locks")] == [("pcb.brd", "why")]
    assert [shelf["name"] for shelf in fresh.json("shelves")] == ["parked"]
    assert [note["owner"] for note in fresh.json("todo")] == ["bob"]
    assert "*.psd" in fresh.flr("retain").out

    assert "Fail early" in fresh.flr("inbox").out
    assert "Why one?" in fresh.flr("review", "show", 1).out
    assert "approval" in fresh.refused("review", "merge", 1)
    fresh.flr("review", "approve", 1)
    fresh.flr("review", "merge", 1)

    carol = User(server, "carol", "")
    carol.login("release two")
    assert carol.checkout().files().keys() == {".flrattributes", "art/hero.psd"}


def test_the_working_copy_of_the_second_release(second):
    assert second.changes() == {"main.c": "modified", "added": "added"}
    second.flr("undo")
    assert second.read("art/hero.psd") == "reverted work"
    assert second.json("commit", "art", "-m", "Paint")["revision"] == 4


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
