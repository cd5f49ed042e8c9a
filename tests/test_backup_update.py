"""flr-server backup --update."""

import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from support.bucket import WEED
from support.content import MIB, noise
from support.faults import faults
from support.packs import AT_ONCE, use
from support.programs import SOURCE, meanwhile, run
from support.tamper import run_sql, scratch
from support.visitor import Visitor, words_of

SECRET = noise(40, seed=7)


@pytest.fixture(params=["database", "folder"] + ["bucket"] * bool(WEED))
def either(request, server):
    if request.param == "bucket":
        use(server, request.getfixturevalue("bucket"))
    else:
        use(server, settings="folder = own\n" + AT_ONCE if request.param == "folder" else "")


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


def update(server, backup, **options):
    return server.admin("backup", backup, "--update", **options)


def rows_of(file):
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(database.execute(f"SELECT * FROM {name}")) for (name,) in tables}


def revisions_in(backup):
    run("flr-server", "verify", "--data", backup)
    return len(rows_of(backup / "collections/robot.db")["revisions"])


def has(folder, content):
    return any(content in file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_it_equals_the_original_after_all_kinds_of_change(server, either, a, admin, backup):
    a.commit({"key": noise(9000) + SECRET, "f": "1"})
    a.flr("lock", "f")
    assert "Backed up" in update(server, backup).out
    a.commit({"key": noise(9000), "f": "2"})
    a.write({"f": "3"})
    a.flr("commit", "--review", "-m", "for review")
    a.flr("switch", "main")
    assert "Updated" in update(server, backup).out
    assert has(backup, SECRET)

    admin.flr("purge", "key", "--secret", "--apply")
    admin.flr("grant", "wendy", "read")
    server.root.flr("create", server.url("second"))
    (server.data / "notes.txt").write_text("the admin's")
    update(server, backup)
    assert not has(backup, SECRET)
    for file in ("accounts.db", "collections/robot.db", "collections/second.db"):
        assert rows_of(backup / file) == rows_of(server.data / file)
    assert (backup / "notes.txt").read_text() == "the admin's"
    server.restore(backup)
    assert server.writer.checkout().files() == a.files()


def test_it_writes_only_what_is_new(server, either, a, backup):
    a.commit({"old": noise(12 * MIB)})
    update(server, backup)
    a.commit({"new": noise(MIB // 2, 1)})
    words = ["flr-server", "backup", backup, "--update", "--data", server.data]
    counts = run("sh", "-c", '"$@" && cat /proc/$$/io', "sh", *words).out
    assert MIB // 2 < int(counts.split("wchar:")[1].split()[0]) < 2 * MIB


def test_commits_go_on_meanwhile(server, either, a, backup):
    numbers = iter(range(1000))
    with meanwhile(lambda: a.commit({"f": noise(9000, next(numbers))})):
        for _ in range(4):
            update(server, backup)
    assert revisions_in(backup) > 0


@pytest.mark.parametrize("kind", ["kill", "torn", "full"])
def test_an_interruption_leaves_it_whole(server, either, a, admin, backup, kind):
    a.commit({"key": noise(9000), "f": noise(9000, 1)})
    update(server, backup)
    a.commit({"key": noise(9000, 2)})
    admin.flr("purge", "key", "--apply")
    for fault in faults(server, kind, backup):
        with fault:
            result = update(server, backup, status=None, env=fault.environment(backup))
        fault.check_report(result)
        assert revisions_in(backup) in ((2,) if result.status == 0 else (1, 2))
        update(server, backup)
        assert revisions_in(backup) == 2
        server.start()


def test_damage_does_not_spread_to_it(server, a, backup):
    use(server, settings="")
    a.commit({"old": noise(9000)})
    update(server, backup)
    scratch(server, noise(9000))
    a.commit({"f": "1"})
    update(server, backup)
    a.commit({"new": noise(9000, 1)})
    scratch(server, noise(9000, 1))
    assert "new in revision 3" in update(server, backup, status=1).out
    assert revisions_in(backup) == 2


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM objects WHERE size = 9000",
        "UPDATE objects SET size = 9001 WHERE size = 9000",
        "UPDATE revisions SET message = 'other'",
    ],
)
def test_nor_does_damage_to_old_rows(server, a, backup, damage):
    a.commit({"old": noise(9000)})
    update(server, backup)
    with server.stopped():
        run_sql(server.collection_file, damage)
    assert "DAMAGED" in update(server, backup, status=1).out
    assert revisions_in(backup) == 1


def test_one_that_began_damaged_is_made_anew(server, a, backup):
    use(server, settings="")
    a.commit({"f": noise(9000)})
    scratch(server, noise(9000))
    for _ in range(2):
        update(server, backup, status=1)
    a.flr("repair")
    update(server, backup)
    assert revisions_in(backup) == 1


def test_a_lost_file_or_shelf_is_not_dropped(server, a, backup):
    server.root.flr("create", server.url("second"))
    a.commit({"f": "1"})
    older = server.back_up()
    a.write({"f": "2"})
    a.flr("shelve")
    update(server, backup)
    server.restore(older)
    assert "a newer state of 'robot'" in update(server, backup, status=1).err
    with server.stopped():
        server.collection_file.unlink()
    assert "has lost its file" in update(server, backup, status=1).out
    assert revisions_in(backup) == 1


def test_it_never_drops_revisions_that_the_server_has_lost(server, a, backup):
    a.commit({"f": "1"})
    older = server.back_up()
    a.commit({"f": "2"})
    update(server, backup)
    server.restore(older)
    assert "revision 2 of 'robot', which the data folder" in update(server, backup, status=1).err
    run_sql(backup / "collections/robot.db", "UPDATE settings SET value = 'x' WHERE name = 'uuid'")
    assert "none of its collections" in update(server, backup, status=1).err
    (backup / "lock").touch()
    assert "has been served" in update(server, backup, status=1).err
    assert revisions_in(backup) == 2


def test_an_erased_collection_is_set_aside(server, either, a, backup):
    a.commit({"key": SECRET})
    server.root.flr("create", server.url("second"))
    update(server, backup)
    for command in ("delete", "erase"):
        server.root.flr("collection", command, server.url())
    assert "until you delete that" in update(server, backup).out
    assert has(backup, SECRET)
    shutil.rmtree(backup / "gone")
    assert not has(backup, SECRET)


def test_a_backup_by_the_first_release_is_brought_up_to_date(tmp_path, backup):
    with tarfile.open(SOURCE / "tests/data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path / "old")
    data = next((tmp_path / "old").rglob("accounts.db")).parent
    run("flr-server", "backup", backup, "--data", data)
    run("flr-server", "backup", backup, "--update", "--data", data)
    run("flr-server", "compact", "--data", data)
    run("flr-server", "backup", backup, "--update", "--data", data)
    for file in data.glob("collections/*.db"):
        assert rows_of(backup / "collections" / file.name) == rows_of(file)


def test_admins_see_its_age(web, backup):
    web.server_admin("boss", password="secret")
    boss = Visitor(web, "boss")
    assert "No backup has been made yet" in words_of(boss.get("/admin"))
    update(web, backup)
    assert "The last backup began just now" in words_of(boss.get("/admin"))
    assert "began just now" in web.root.flr("collection", "list", web.url()).out
