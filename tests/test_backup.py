"""Backing up beside running commits, and restoring."""

import itertools
import shutil

from support.content import lines, noise, write_files
from support.faults import Fault
from support.programs import meanwhile, run
from support.tamper import scratch
from support.world import Server, share


def restore(server, backup):
    server.stop()
    shutil.rmtree(server.data)
    shutil.copytree(backup, server.data)
    server.start()


def test_a_backup_is_consistent_while_commits_go_on(server, a):
    a.commit({"big": noise(40 << 20), "main.c": "// TODO: kept\n", "count": "1"})
    numbers = itertools.count(2)

    def commit_the_next():
        n = next(numbers)
        a.commit({"count": str(n), "noise": noise(100_000, n)})

    with meanwhile(commit_the_next):
        assert "robot: sound" in server.admin("backup", server.folder / "backup").out
    fingerprint = server.admin("fingerprint").out

    restore(server, server.folder / "backup")
    fresh = a.user.checkout()
    assert int(fresh.read("count")) == fresh.revisions()[0]
    assert (fresh / "big").read_bytes() == noise(40 << 20)
    assert [note["text"] for note in fresh.json("todo")] == ["kept"]
    assert server.admin("fingerprint").out == fingerprint


def test_a_copy_that_is_ahead_of_the_backup_is_told_and_loses_nothing(server, a, b):
    share({"f": lines(3), "g": "1"}, a, b)
    behind = a.user.checkout()
    server.admin("backup", server.folder / "backup")
    a.commit({"f": "lost"})
    b.commit({"g": "lost too"})
    restore(server, server.folder / "backup")

    # Their numbers now stand for other revisions.
    behind.commit({"h": "1"})
    behind.commit({"h": "2"})
    for copy in (a, b):
        for command in (["update"], ["commit", "-A", "-m", "m"]):
            copy.write({"edit": "1"})
            assert "as after a restore from a backup" in copy.refused(*command)

    fresh = a.user.checkout()
    shutil.copytree(a.root, fresh.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".flr"))
    fresh.commit()
    assert fresh.flr("cat", "f").out == "lost"


def test_a_copy_follows_its_collection_to_another_address(server, a, tmp_path):
    a.commit({"f": "1"})
    (tmp_path / "elsewhere").mkdir()
    moved = Server(tmp_path / "elsewhere")
    shutil.rmtree(moved.data)
    server.admin("backup", moved.data)
    server.root.flr("create", server.url("other"), "--public")
    assert "another one" in a.refused("relocate", server.url("other"))
    server.stop()
    moved.start()
    try:
        a.flr("relocate", moved.url())
        assert a.commit({"f": "2"}) == 2
    finally:
        moved.stop()


def test_a_backup_replaces_nothing(server, a):
    assert "not an empty folder" in server.admin("backup", a.root, status=1).err
    assert "inside the data folder" in server.admin("backup", server.data / "b", status=1).err


def test_a_backup_that_ran_out_of_room_cannot_be_served_and_can_be_repeated(server, a):
    a.commit({"f": noise(100_000)})
    backup = server.folder / "backup"
    with Fault(server.folder, "full", 20) as fault:
        error = server.admin("backup", backup, status=1, env=fault.environment(backup)).err
    assert "space" in error
    assert "not a data folder" in run("flr-server", "serve", "--data", backup, status=1).err
    server.admin("backup", backup)
    run("flr-server", "verify", "--data", backup)
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_of_damage_says_so(server, a):
    a.commit({"f": noise(1000)})
    server.stop()
    scratch(server, noise(1000))
    assert "f in revision 1" in server.admin("backup", server.folder / "backup", status=1).out


def test_the_admins_own_files_come_along(server):
    own = {"server.log": noise(3 << 20), "scripts/run": b"1", "scripts/index/page": b"2"}
    write_files(server.data, own)
    write_files(server.folder, {"elsewhere/key": "3"})
    (server.data / "tls").symlink_to("../elsewhere")
    backup = server.folder / "deeper/backup"
    assert "is a link to a folder" in server.admin("backup", backup).out
    assert {name: (backup / name).read_bytes() for name in own} == own
    assert (backup / "tls/key").read_text() == "3"
