"""Locks: who gets one, and what it forbids."""

import pytest

from support.content import noise
from support.world import share

BOARD = "pcb.brd"
RULES = {".flrattributes": "*.brd lock\n"}


@pytest.fixture(autouse=True)
def _board(a, b):
    share({BOARD: noise(100), "main.c": "int x;\n"}, a, b)


def holders(copy):
    return {lock["path"]: lock["user"] for lock in copy.json("locks")}


def test_owner_age_and_reason_show_in_status(a, b):
    a.flr("lock", BOARD, "-m", "rerouting")
    assert "pcb.brd  alice on main, just now: rerouting" in b.flr("status").out
    assert b.json("status")["changes"] == []
    assert [(x["path"], x["user"], x["branch"]) for x in b.json("locks")] == [
        (BOARD, "alice", "main")
    ]
    b.write({BOARD: "edit"})
    assert "(locked by alice)" in b.flr("status").out


def test_status_shows_the_last_known_locks_without_the_server(server, a, b):
    a.flr("lock", BOARD)
    b.flr("status")
    server.stop()
    assert "as the server last told" in b.flr("status").out


def test_several_paths_are_all_or_nothing(a, b):
    a.flr("lock", BOARD)
    assert "locked by alice" in b.refused("lock", "main.c", BOARD)
    assert "locked by alice" in b.refused("lock", "--force", ".")
    assert holders(b) == {BOARD: "alice"}


def test_an_out_of_date_copy_gets_no_lock(a, b):
    a.flr("lock", BOARD)
    a.commit({BOARD: noise(100, 1)})
    assert "flr update" in b.refused("lock", BOARD)
    b.flr("update")
    b.flr("lock", BOARD)


def test_a_newer_change_on_another_branch_stands_in_the_way_until_it_is_merged(a, b):
    a.flr("switch", "-c", "rev-b")
    a.commit({BOARD: noise(100, 1)})
    assert "flr merge rev-b" in b.refused("lock", BOARD)
    b.flr("lock", "main.c")
    b.merge("rev-b")
    b.flr("lock", BOARD)


def test_a_branch_that_lacks_a_change_on_main_gets_no_lock(a, b):
    a.flr("switch", "-c", "rev-b")
    b.commit({BOARD: noise(100, 1)})
    assert "'main'" in a.refused("lock", BOARD)


@pytest.mark.parametrize("way_out", ["force", "exempt", "delete"])
def test_the_ways_past_another_branch(a, b, admin, way_out):
    a.flr("switch", "-c", "old")
    a.commit({BOARD: noise(100, 1)})
    if way_out == "exempt":
        admin.flr("branch", "old", "--exempt")
    if way_out == "delete":
        b.flr("branch", "old", "-d", "-f")
    b.flr("lock", BOARD, *["--force"] * (way_out == "force"))
    b.commit({BOARD: noise(100, 2)})


def test_a_rename_on_another_branch_does_not_hide_its_change(a, b):
    a.flr("switch", "-c", "rev-b")
    a.flr("mv", BOARD, "new.brd")
    a.commit({"new.brd": noise(100, 1)})
    assert "rev-b" in b.refused("lock", BOARD)


@pytest.mark.parametrize("branch", ["main", "side"])
@pytest.mark.parametrize("change", ["edit", "delete", "rename"])
def test_the_server_enforces_a_lock_on_every_branch(a, b, branch, change):
    b.flr("branch", "side")
    b.flr("switch", branch)
    a.flr("lock", BOARD)
    if change == "rename":
        b.flr("mv", BOARD, "new.brd")
    else:
        b.write({BOARD: None if change == "delete" else "edit"})
    assert "locked by alice" in b.refused("commit", "-A", "-m", "m")
    assert b.revisions() == [1]


def test_a_merge_cannot_change_a_locked_file(a, b):
    b.flr("switch", "-c", "side")
    b.commit({BOARD: noise(100, 1)})
    a.flr("lock", "--force", BOARD)
    b.flr("switch", "main")
    b.flr("merge", "side")
    assert "locked by alice" in b.refused("commit", "-m", "m")


def test_a_side_branch_may_catch_up_with_what_the_holder_has(a, b):
    b.flr("switch", "-c", "side")
    a.commit({BOARD: noise(100, 1)})
    a.flr("lock", BOARD)
    b.merge("main")
    assert holders(b) == {BOARD: "alice"}


def test_a_lock_cannot_be_carried_to_a_branch_that_is_behind(a):
    a.flr("branch", "side")
    a.commit({BOARD: noise(100, 1)})
    a.flr("lock", BOARD)
    a.flr("switch", "side")
    a.write({BOARD: noise(100, 2)})
    assert "newer change" in a.refused("commit", "-m", "m")


@pytest.mark.parametrize("words", [["mv", BOARD, "new.brd"], ["rm", BOARD], None])
def test_locking_needs_no_file_on_the_disk(a, words):
    if words:
        a.flr(*words)
    else:
        a.write({BOARD: None})
    a.flr("lock", BOARD)
    assert holders(a) == {BOARD: "alice"}
    a.flr("unlock", BOARD)
    assert holders(a) == {}


def test_a_commit_releases_only_its_own_paths_and_only_unless_asked(a):
    a.flr("lock", BOARD, "main.c")
    a.write({BOARD: "1"})
    a.flr("commit", "-m", "m", "--keep-locks")
    assert holders(a) == {BOARD: "alice", "main.c": "alice"}
    a.commit({BOARD: "2"})
    assert holders(a) == {"main.c": "alice"}


def test_unlock_of_a_folder_leaves_others_locks(a, b):
    a.flr("lock", BOARD)
    b.flr("lock", "main.c")
    assert "locked by alice" in b.refused("unlock", BOARD)
    b.flr("unlock", ".")
    assert holders(a) == {BOARD: "alice"}
    assert "no such file" in a.refused("lock", "typo.brd")
    assert "typo" in a.refused("unlock", "typo.brd")


def test_marked_files_are_read_only_until_locked(server, a, b):
    share(RULES, a, b)
    assert not any(copy.is_writable(BOARD) for copy in (a, b, server.writer.checkout()))
    assert a.is_writable("main.c")
    a.flr("lock", BOARD)
    assert a.is_writable(BOARD)
    a.commit({BOARD: noise(100, 1), "new.brd": "needs no lock to be added"})
    b.flr("update")
    assert not any(copy.is_writable(path) for copy in (a, b) for path in (BOARD, "new.brd"))
    assert a.changes() == b.changes() == {}

    share({".flrattributes": None}, a, b)
    assert a.is_writable(BOARD)
    assert b.is_writable(BOARD)


def test_the_server_refuses_an_unlocked_edit_of_a_marked_file(a):
    a.commit(RULES)
    (a / BOARD).chmod(0o644)
    a.write({BOARD: "edit"})
    assert "(needs a lock)" in a.flr("status").out
    a.write({".flrattributes": None})
    assert "needs a lock" in a.refused("commit", "-A", "-m", "m")
    a.flr("lock", BOARD)
    a.commit()


@pytest.mark.parametrize(
    "text",
    ["\ufeff*.brd lock\r\n\r\n", "# boards\n  *.brd\tLOCK  \n", "*.brd lock".encode("utf-16")],
)
def test_attributes_as_people_save_them(a, text):
    a.commit({".flrattributes": text})
    assert not a.is_writable(BOARD)


def test_attributes_that_make_no_sense_are_refused(a):
    a.write({".flrattributes": "*.c -lock\n*.brd lokc\n"})
    assert "line 2" in a.refused("commit", "-A", "-m", "m")


@pytest.mark.parametrize("edited", [True, False])
def test_a_broken_lock_is_recorded_and_its_holder_told(a, b, admin, edited):
    share(RULES, a, b)
    a.flr("lock", BOARD)
    if edited:
        a.write({BOARD: "my edit"})
    admin.flr("unlock", "--force", BOARD, "-m", "on holiday")
    b.flr("lock", BOARD)
    assert "ada broke your lock on 'pcb.brd' just now: on holiday" in a.flr("update").err
    assert a.flr("update").err == ""
    assert a.is_writable(BOARD) == edited
    if edited:
        assert "ada broke your lock" in a.refused("commit", "-m", "m")
        assert a.read(BOARD) == "my edit"
    entry = admin.json("audit")[0]
    assert (entry["event"], entry["user"]) == ("lock-broken", "ada")
    assert "held by alice: on holiday" in entry["detail"]


def test_a_command_that_only_reads_tells_of_a_broken_lock_once(a, admin):
    a.commit({"photo.bin": b"\0" * 100})
    a.flr("lock", BOARD)
    admin.flr("unlock", "--force", BOARD)
    assert "ada broke your lock" in a.flr("cat", "photo.bin").err
    assert a.flr("cat", "photo.bin").err == ""


def test_only_an_admin_breaks_a_lock(server, a):
    a.flr("lock", BOARD)
    carol = server.user("carol").checkout()
    assert "locked by alice" in carol.refused("unlock", "--force", BOARD)


@pytest.mark.parametrize("into", ["main", "side"])
def test_a_lock_after_a_cherry_pick_ends_in_no_conflict(a, into):
    a.on_branch("side", {BOARD: noise(100, 1)})
    a.commit(RULES)
    a.flr("cherry-pick", "side")
    for seed in (1, 2, 3):
        a.flr("lock", BOARD)
        a.commit({BOARD: noise(100, seed)})
    a.flr("switch", into)
    a.flr("merge", "main" if into == "side" else "side")
    assert (a / BOARD).read_bytes() == noise(100, 3)


def test_a_kept_lock_follows_a_rename(a, b):
    a.commit(RULES)
    a.flr("lock", BOARD)
    a.flr("mv", BOARD, "new.brd")
    a.flr("commit", "-m", "m", "--keep-locks")
    assert a.is_writable("new.brd")
    assert holders(b) == {"new.brd": "alice"}


def test_a_merge_cannot_drop_the_holders_change(a, b):
    a.flr("switch", "-c", "side")
    a.flr("lock", BOARD)
    a.write({BOARD: noise(100, 1), "main.c": "int y;\n"})
    a.flr("commit", "-m", "m", "--keep-locks")
    b.flr("merge", "side")
    b.flr("revert", BOARD)
    assert "leaves out their change" in b.refused("commit", "-m", "m")


def test_moving_ones_own_lock_to_another_branch_is_pointed_out(a):
    a.flr("lock", BOARD)
    a.flr("switch", "-c", "side")
    assert "has moved here from main" in a.flr("lock", BOARD).err


def test_unlocking_a_folder_frees_the_old_names_of_files_moved_into_it(a):
    a.commit({"notes.txt": "1"})
    a.flr("mv", "notes.txt", "new/")
    a.flr("lock", "new")
    assert [lock["path"] for lock in a.json("locks")] == ["new/notes.txt", "notes.txt"]
    a.flr("unlock", "new")
    assert a.json("locks") == []
