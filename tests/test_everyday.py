"""The commands of one person in one working copy."""

import json
import re

import pytest

from support.content import lines, noise
from support.programs import BIN, run
from support.world import Copy


def test_a_new_collection_has_no_revisions(a):
    assert a.json("log") == []
    assert a.json("status").items() >= {"branch": "main", "revision": 0, "changes": []}.items()
    assert "nothing to commit" in a.refused("commit", "-m", "m")


def test_status_names_every_state(a):
    a.commit({name: name for name in ("edited", "removed", "lost", "old")})
    a.write({"edited": "x", "lost": None, "new": "n", "stray": "s"})
    a.flr("add", "new")
    a.flr("rm", "removed")
    a.flr("mv", "old", "dir/young")
    assert a.changes() == {
        "edited": "modified",
        "removed": "deleted",
        "lost": "missing",
        "new": "added",
        "stray": "untracked",
        "dir/young": "renamed",
    }
    a.flr("commit", "-m", "tracked files only")
    assert a.changes() == {"lost": "missing", "stray": "untracked"}
    a.commit()
    assert a.changes() == {}
    assert a.user.checkout().tree() == a.tree()


def test_commands_work_from_any_folder(a):
    a.commit({"top": "1", "src/deep/f": "2"})
    a.write({"top": "one", "src/deep/f": "two"})
    assert "../../top" in a.flr("status", cwd="src/deep").out
    a.flr("commit", "-m", "only here", ".", cwd="src/deep")
    assert [change["path"] for change in a.json("status", cwd="src")["changes"]] == ["top"]
    assert a.flr("cat", "../top", cwd="src").out == "1"
    assert a.flr("ls", cwd="src").out == "deep/\n"
    assert [item["path"] for item in a.json("ls", "-R", a.root)] == ["src/deep/f", "top"]


def test_log_and_show(a):
    a.commit({"f": "1\n"}, "first\n\nwith a body")
    a.commit({"f": "2\n"}, "second")
    second, first = a.json("log")
    assert (second["revision"], second["parents"], second["author"]) == (2, [1], "alice")
    assert first["message"] == "first\n\nwith a body"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", first["time"])
    assert a.revisions("-n", 1) == [2]
    assert "-1\n+2\n" in a.flr("show").out
    assert a.json("show", first["id"][:8])["changes"][0]["state"] == "added"


@pytest.mark.parametrize("content", [lines(40).encode(), noise(3 << 20)], ids=["text", "big"])
def test_log_follows_renames_declared_or_not(a, content):
    a.commit({"one": content})
    a.commit({"other": "x"})
    a.flr("mv", "one", "two")
    a.commit()
    a.commit({"two": None, "dir/three": content + b"and an edit\n"})
    a.commit({"one": "an unrelated file under the old name"})
    assert a.revisions("dir/three") == [4, 3, 1]
    assert a.revisions("dir") == [4]


def test_revert_brings_back_edited_and_missing_files(a):
    a.commit({"text": "t", "big": noise(2 << 20), "dir/gone": "g", "old": "o"})
    committed = a.tree()
    a.flr("mv", "old", "young")
    a.write({"text": "edit", "big": "edit", "dir/gone": None, "new": "n"})
    a.flr("add", "new")
    a.flr("revert", ".")
    assert a.tree() == committed | {"new": b"n"}
    assert a.changes() == {"new": "untracked"}


def test_status_diff_and_revert_of_text_need_no_server(server, a, b):
    a.commit({"f": "old\n"})
    b.flr("update")
    server.stop()
    for copy in (a, b):
        copy.write({"f": "new\n"})
        assert copy.changes() == {"f": "modified"}
        assert "-old\n+new\n" in copy.flr("diff").out
        copy.flr("revert", "f")
        assert copy.read("f") == "old\n"


def test_rm_and_mv_protect_uncommitted_work(a):
    a.commit({"f": "1", "g": "2"})
    a.write({"f": "edit", "stray": "s"})
    assert "not committed" in a.refused("rm", "f")
    assert "exists" in a.refused("mv", "g", "stray")
    a.flr("rm", "--keep", "f")
    assert a.read("f") == "edit"


def test_checkout_targets(server, a):
    a.commit({"f": "1"})
    a.commit({"f": "2"})
    assert a.user.checkout("-r", "1").read("f") == "1"
    (server.folder / "robot").mkdir()
    a.user.flr("checkout", server.url())
    assert (server.folder / "robot/f").read_text() == "2"

    full = Copy(a.user, server.folder / "full")
    full.write({"mine": "m"})
    assert "not empty" in full.refused("checkout", server.url(), ".")
    full.flr("checkout", server.url(), ".", "--adopt")
    assert full.changes() == {"mine": "untracked"}


def test_login_saves_a_private_token_and_logout_revokes_it(server):
    carol = server.user("carol", password="pass word")
    carol.env["FLR_TOKEN"] = ""
    login = ("login", server.url(), "--user", "carol", "--password-stdin")
    assert "password is wrong" in carol.flr(*login, stdin=b"guess\n", status=1).err
    carol.flr(*login, stdin=b"pass word\r\n")
    [saved] = (server.folder / "home-carol/.config/flr/tokens/flr").iterdir()
    token = saved.read_text()
    assert saved.stat().st_mode & 0o077 == 0
    assert json.loads(carol.flr("list", server.url(""), "--json").out)[0]["name"] == "robot"
    carol.flr("logout", server.url())
    assert "revoked" in carol.flr("list", server.url(""), env={"FLR_TOKEN": token}, status=1).err


def test_mv_records_a_move_into_a_folder_that_is_already_made(a):
    a.commit({"a.c": "1", "src/b.c": "2"})
    (a / "a.c").rename(a / "src/a.c")
    a.flr("mv", "a.c", "src")
    assert a.changes() == {"src/a.c": "renamed"}


def test_mv_refuses_a_file_that_is_marked_as_deleted(a):
    a.commit({"old": "1"})
    (a / "old").rename(a / "new")
    a.flr("rm", "old")
    assert "marked as deleted" in a.refused("mv", "old", "new")


def test_a_current_folder_that_is_gone_is_named(a):
    a.commit({"sub/f": "1"})
    script = 'cd sub && "$0" rm . && "$0" status'
    result = run("/bin/sh", "-c", script, BIN / "flr", cwd=a.root, env=a.user.env, status=1)
    assert "the current folder no longer exists" in result.err


def test_status_of_some_paths_tells_similar_names_apart(a):
    names = ["a", "a b", "a.c", "b/f", "b.c", "b0", "b-c/f"]
    a.commit(dict.fromkeys(names, "1"))
    a.write(dict.fromkeys(names, "22") | {"b/f": None})
    changes = a.json("status", "b", "a", "b.c")["changes"]
    assert [(x["path"], x["state"]) for x in changes] == [
        ("a", "modified"),
        ("b.c", "modified"),
        ("b/f", "missing"),
    ]


def test_an_empty_message_is_refused(a):
    a.write({"f": "1"})
    assert "the message is empty" in a.flr("commit", "-A", "-m", "", status=2).err
