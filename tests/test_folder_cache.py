"""A working copy that is large enough to keep records of its folders still sees every change."""

import os
import random
import shutil
import time

import pytest

from support.tamper import run_sql

# Enough rows for records to be saved.
FILLER = {f"filler/{n}": "" for n in range(1000)}
FOLDERS = ["", "src/", "src/deep/", "src/deep/er/", "doc/", "caf\u00e9/", "build/"]
NAMES = ["a", "a.c", "b", "deep", "\u00fc", "x.o"]
START = {f"{folder}{name}": name for folder in FOLDERS for name in ("a", "a.c", "\u00fc")}
# A folder's stamp is trusted only once it is this old.
SETTLING_SECONDS = 0.06


def recorded_folders(copy):
    return {path for (path,) in run_sql(copy / ".flr/index.db", "SELECT path FROM folder_records")}


def renew_records(copy):
    """Gives the filler's folder a new stamp, so that the next walk saves all that it learns."""
    os.utime(copy / "filler")
    time.sleep(SETTLING_SECONDS)
    copy.flr("status")


def changes_without_records(copy, folder):
    """Asks a twin of the index, which has lost its records."""
    index = copy / ".flr/index.db"
    shutil.copy(index, folder / "kept.db")
    run_sql(index, "INSERT OR REPLACE INTO folder_records(path, record) VALUES ('', x'')")
    run_sql(index, "DELETE FROM folder_records")
    changes = copy.json("status")["changes"]
    shutil.copy(folder / "kept.db", index)
    return changes


@pytest.fixture
def large(a):
    a.commit(FILLER | START | {".flrignore": "*.o\n"})
    renew_records(a)
    assert recorded_folders(a) == {"filler", *(folder.rstrip("/") for folder in FOLDERS)}
    return a


def test_each_kind_of_change_shows_in_a_recorded_folder(large):
    large.write({"src/a": "edited", "src/deep/new": "", "doc/a.c": None, "build/sub/new": ""})
    shutil.rmtree(large / "src/deep/er")
    assert large.changes() == {
        "src/a": "modified",
        "src/deep/new": "untracked",
        "doc/a.c": "missing",
        "build/sub/new": "untracked",
        "src/deep/er/a": "missing",
        "src/deep/er/a.c": "missing",
        "src/deep/er/\u00fc": "missing",
    }


def test_a_new_file_shows_although_its_folder_was_given_its_old_time(large):
    before = (large / "doc").stat()
    large.write({"doc/new": ""})
    os.utime(large / "doc", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert large.changes() == {"doc/new": "untracked"}


def test_a_recorded_file_shows_once_its_ignore_rule_is_gone(large):
    large.write({"doc/x.o": ""})
    renew_records(large)
    large.write({".flrignore": ""})
    assert large.changes() == {".flrignore": "modified", "doc/x.o": "untracked"}


def test_a_damaged_record_is_passed_over(large):
    run_sql(large / ".flr/index.db", "UPDATE folder_records SET record = substr(record, 1, 9)")
    large.write({"src/a": "edited"})
    assert large.changes() == {"src/a": "modified"}


def remove(path):
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def change_something(chance, copy):
    """Commands may be refused, which must leave the records right too."""
    path, other = (chance.choice(FOLDERS) + chance.choice(NAMES) for _ in range(2))
    action = chance.choice(["write", "write", "delete", "add", "rm", "mv", "commit", "revert"])
    if action == "write":
        for folder in (copy / path).parents:
            if folder.is_file():
                folder.unlink()
        remove(copy / path)
        copy.write({path: str(chance.random())})
    elif action == "delete" and (copy / path).exists():
        remove(copy / path)
    elif action == "commit":
        copy.flr("commit", "-A", "-m", "change", status=None)
    elif action != "delete":
        copy.flr(action, path, *[other] * (action == "mv"), status=None)


@pytest.mark.parametrize("seed", range(2))
def test_records_never_change_what_status_says(large, b, tmp_path, seed):
    chance = random.Random(seed)
    for _ in range(12):
        for _ in range(3):
            change_something(chance, large)
        if chance.random() < 0.3:
            b.flr("update")
            b.commit({f"src/theirs{chance.random()}/file": ""})
            large.flr("update", status=None)
        assert changes_without_records(large, tmp_path) == large.json("status")["changes"]
        renew_records(large)
