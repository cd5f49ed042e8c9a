"""Two people change the same files."""

import pytest

from support.content import lines, noise
from support.world import share


def conflict(a, b, start, theirs, mine):
    share(start, a, b)
    a.commit(theirs)
    b.write(mine)
    b.flr("add", ".")
    return b.flr("update", status=1)


def test_edits_of_other_lines_merge(a, b):
    share({"f": lines(9)}, a, b)
    a.commit({"f": lines(9, n1="a")})
    b.write({"f": lines(9, n9="b")})
    assert b.json("update")["merged"] == ["f"]
    assert b.read("f") == lines(9, n1="a", n9="b")


def test_others_changes_to_other_files_do_not_block_a_commit(a, b):
    share({"f": "1", "g": "1"}, a, b)
    a.commit({"f": "a"})
    b.commit({"g": "b"})
    b.commit({"g": "b again"})
    assert b.changes() == {}
    b.flr("update")
    assert b.tree() == {"f": b"a", "g": b"b again"}


def test_a_text_conflict_is_marked_and_blocks_until_resolved(a, b):
    result = conflict(a, b, {"f": "base\n"}, {"f": "theirs\n"}, {"f": "mine\n"})
    assert "flr resolve f" in result.err
    assert b.read("f") == "<<<<<<< mine\nmine\n=======\ntheirs\n>>>>>>> revision 2\n"
    assert b.changes() == {"f": "conflict"}
    assert "still in conflict" in b.refused("commit", "-m", "m")
    assert "still has conflict markers" in b.refused("resolve", "f")
    b.write({"f": "both\n"})
    b.flr("resolve", "f")
    assert b.commit() == 3


CONFLICTS = {
    "text": ({"f": "base\n"}, {"f": "theirs\n"}, {"f": "mine\n"}),
    "binary": ({"f": noise(9)}, {"f": noise(9, 1)}, {"f": noise(9, 2)}),
    "big": ({"f": noise(2 << 20)}, {"f": noise(2 << 20, 1)}, {"f": noise(2 << 20, 2)}),
    "they delete": ({"f": "base\n", "g": ""}, {"f": None}, {"f": "mine\n"}),
    "both add": ({"g": ""}, {"f": "theirs\n"}, {"f": "mine\n"}),
    "their folder": ({"g": ""}, {"f/inner": "theirs\n"}, {"f": "mine\n"}),
    "my folder": ({"g": ""}, {"f": "theirs\n"}, {"f/inner": "mine\n"}),
}


@pytest.mark.parametrize("side", ["--mine", "--theirs"])
@pytest.mark.parametrize("kind", CONFLICTS)
def test_either_side_of_a_conflict_can_be_taken_whole(a, b, kind, side):
    start, theirs, mine = CONFLICTS[kind]
    share(start, a, b)
    a.commit(theirs)
    b.write(mine)
    b.flr("add", ".")
    my_tree = b.tree()
    b.flr("update", status=1)
    b.flr("resolve", "f", side)
    if side == "--mine":
        b.flr("commit", "-m", "mine")
    assert b.changes() == {}
    assert b.user.checkout().tree() == b.tree() == (my_tree if side == "--mine" else a.tree())


def test_both_versions_of_a_binary_file_are_kept(a, b):
    conflict(a, b, {"pcb.brd": noise(9)}, {"pcb.brd": noise(9, 1)}, {"pcb.brd": noise(9, 2)})
    assert b.tree() == {"pcb.brd": noise(9, 2), "pcb.theirs.brd": noise(9, 1)}


def test_a_crlf_conflict_has_only_crlf(a, b):
    conflict(a, b, *({"f": f"top\r\n{word}\r\nend\r\n"} for word in ("base", "theirs", "mine")))
    assert "=======\r\n" in b.read("f")
    assert b.read("f").count("\n") == b.read("f").count("\r\n") == 7


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_utf16_is_exact_and_conflicts_as_a_whole(a, b, encoding):
    base, theirs, mine = (
        lines(9, **edit).encode(encoding) for edit in ({}, {"n1": "a"}, {"n9": "b"})
    )
    share({"f.rc": base}, a, b)
    assert b.tree() == {"f.rc": base}
    a.commit({"f.rc": theirs})
    b.write({"f.rc": mine})
    b.flr("update", status=1)
    assert b.tree() == {"f.rc": mine, "f.theirs.rc": theirs}


def test_an_edit_follows_their_rename(a, b):
    share({"old": lines(9)}, a, b)
    a.flr("mv", "old", "new")
    a.commit({"new": lines(9, n1="a")})
    b.write({"old": lines(9, n9="b")})
    b.flr("update")
    assert b.tree() == {"new": lines(9, n1="a", n9="b").encode()}


def test_their_edit_follows_my_rename(a, b):
    share({"old": lines(9)}, a, b)
    a.commit({"old": lines(9, n1="a")})
    b.flr("mv", "old", "new")
    b.flr("update")
    assert b.tree() == {"new": lines(9, n1="a").encode()}
    assert b.changes() == {"new": "renamed"}


@pytest.mark.parametrize("mine", ["f", "f/inner", "dir"])
def test_an_untracked_file_is_never_overwritten(a, b, mine):
    a.commit({"f": "theirs", "dir/g": "theirs"})
    b.write({mine: "mine"})
    assert f"'{mine}' is in the way" in b.refused("update")


def test_an_untracked_file_outlives_its_folder(a, b):
    share({"dir/f": "1", "g": "1"}, a, b)
    a.commit({"dir/f": None})
    b.write({"dir/notes": "mine"})
    b.flr("update")
    assert b.changes() == {"dir/notes": "untracked"}
