"""`verify` and `repair` only read a backup, whatever its format and its permissions."""

import shutil
import signal
import tarfile

import pytest

from support.content import noise, snapshot
from support.disks import OBEYING_PERMISSIONS
from support.programs import SOURCE, run
from support.tamper import run_sql, scratch
from support.world import Server, User

PAGE = 8192
RUIN_A_BLOB = "UPDATE blobs SET data = x'00' WHERE object = (SELECT min(object) FROM blobs)"


def on_folder(folder, *words, **options):
    return run(*OBEYING_PERMISSIONS, "flr-server", *words, "--data", folder, **options)


def ruin_table(file, table):
    """Overwrites the first page of a table, so that none of its rows can be read."""
    ((page,),) = run_sql(file, "SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    with file.open("r+b") as opened:
        opened.seek((page - 1) * PAGE)
        opened.write(noise(PAGE))


@pytest.fixture(params=["writable", "read-only"])
def guard(request):
    """Takes a folder that must be exactly the same when the test ends."""
    guarded = {}

    def start_guarding(folder):
        guarded[folder] = snapshot(folder)
        if request.param == "read-only":
            run("chmod", "-R", "a-w", folder)
            run(*OBEYING_PERMISSIONS, "touch", folder / "proof", status=1)

    yield start_guarding
    for folder, before in guarded.items():
        run("chmod", "-R", "u+w", folder)
        assert snapshot(folder) == before


@pytest.fixture
def backup(server, a):
    a.commit({"f": noise(1000)})
    # SQLite gives these characters a meaning in a file's URI.
    folder = server.folder / "back up? #1 100%41"
    server.admin("backup", folder)
    return folder


def test_verify(backup, guard):
    guard(backup)
    assert "robot: sound. Checked 1 revision" in on_folder(backup, "verify").out


@pytest.mark.starts_without_packs
def test_verify_finds_damage_and_marks_nothing(backup, guard):
    run_sql(backup / "collections/robot.db", RUIN_A_BLOB)
    guard(backup)
    result = on_folder(backup, "verify", status=1)
    assert result.out.endswith("f in revision 1\n")
    assert "the backup is damaged" in result.err


def test_repair(server, a, backup, guard):
    guard(backup)
    scratch(server, noise(1000))
    with server.stopped():
        ruin_table(server.collection_file, "refs")
        assert "took 1 object" in on_folder(server.data, "repair", backup).out
    assert server.writer.checkout().tree() == a.tree()


def test_commits_in_the_log_of_a_snapshot_count(server, a, guard):
    a.commit({"f": "1"})
    server.stop(signal.SIGKILL)
    assert server.collection_file.with_suffix(".db-wal").stat().st_size > 0
    copy = server.folder / "snapshot"
    shutil.copytree(server.data, copy, ignore=shutil.ignore_patterns("run", "lock"))
    guard(copy)
    assert "Checked 1 revision" in on_folder(copy, "verify").out


class TestOfFormat1:
    @pytest.fixture
    def old(self, tmp_path):
        with tarfile.open(SOURCE / "tests/data/format-1.tar.gz") as archive:
            archive.extractall(tmp_path / "old")
        file = tmp_path / "old/data/collections/robot.db"
        run_sql(file, "INSERT INTO renames VALUES (2, 'new name', 'old name')")
        return tmp_path / "old/data"

    def test_verify(self, old, guard):
        guard(old)
        assert "sound. Checked 6 revisions" in on_folder(old, "verify").out

    def test_verify_does_not_migrate_a_stopped_servers_folder(self, old):
        (old / "lock").touch()
        file = old / "collections/robot.db"
        run_sql(file, RUIN_A_BLOB)
        before = file.read_bytes()
        assert "DAMAGED" in on_folder(old, "verify", status=1).out
        assert file.read_bytes() == before

    @pytest.mark.parametrize("was_served", [False, True], ids=["old file", "migrated file"])
    def test_repair(self, tmp_path, old, guard, was_served):
        server = Server(tmp_path)
        shutil.copytree(old, server.data, dirs_exist_ok=True)
        guard(old)
        if was_served:
            server.admin("reindex")
        run_sql(server.collection_file, RUIN_A_BLOB)
        for table in ("locks", "renames"):
            ruin_table(server.collection_file, table)
        assert "now as the backup has them" in on_folder(server.data, "repair", old).out

        renames = run_sql(server.collection_file, "SELECT path, source FROM renames")
        assert ("new name", "old name") in renames
        server.start()
        try:
            user = User(server, "alice", server.admin("token", "create", "alice").out.strip())
            locks = user.checkout().json("locks")
            assert [(lock["path"], lock["reason"]) for lock in locks] == [("pcb.brd", "why")]
        finally:
            server.stop()
