"""Merging branches."""

import pytest

from support.content import lines, noise


def diverge(copy, base, theirs, mine):
    """Leaves the copy on main, with `theirs` on the branch "side"."""
    copy.commit(base)
    copy.on_branch("side", theirs)
    copy.commit(mine)


def assert_committed_as_shown(copy):
    tree = copy.tree()
    copy.flr("commit", "-m", "merge")
    assert copy.changes() == {}
    assert copy.user.checkout().tree() == tree


def test_the_result_waits_for_a_commit_with_both_parents(a):
    diverge(a, {"f": lines(9)}, {"f": lines(9, n1="t"), "new": "n"}, {"f": lines(9, n9="m")})
    a.flr("merge", "side")
    assert a.revisions() == [3, 1]
    assert a.changes() == {"f": "modified", "new": "added"}
    assert a.json("status")["merging"] == 2
    for words in (["switch", "side"], ["merge", "side"], ["shelve"], ["update", "-r", "1"]):
        assert "merge --abort" in a.refused(*words)
    assert "part of a merge" in a.refused("commit", "-m", "m", "f")
    a.flr("commit")
    assert a.read("f") == lines(9, n1="t", n9="m")
    assert (a.json("log")[0]["parents"], a.json("log")[0]["message"]) == (
        [3, 2],
        "Merge side into main",
    )
    assert "nothing to merge" in a.flr("merge", "side").out


def test_a_merge_that_changes_no_file_is_still_recorded(a):
    diverge(a, {"f": "1"}, {"f": "2"}, {"f": "2", "g": "3"})
    a.merge("side")
    assert a.json("log")[0]["parents"] == [3, 2]


def test_a_merged_file_that_went_missing_is_not_silently_dropped(a):
    diverge(a, {"f": "1"}, {"f": "2"}, {"g": "1"})
    a.flr("merge", "side")
    a.write({"f": None})
    assert "missing" in a.refused("commit", "-m", "m")


def test_a_repeated_merge_brings_only_what_is_new(a):
    diverge(a, {"f": lines(9)}, {"f": lines(9, n1="t")}, {"f": lines(9, n1="m")})
    a.flr("merge", "side", status=1)
    a.write({"f": lines(9, n1="settled")})
    a.flr("resolve", "f")
    a.commit()
    a.on_branch("side", {"f": lines(9, n1="t", n9="later")})
    a.merge("side")
    assert a.read("f") == lines(9, n1="settled", n9="later")


def test_a_criss_cross_merges_its_bases_first(a):
    # Against either base alone, one of the two later edits would conflict.
    diverge(a, {"f": lines(9)}, {"f": lines(9, n1="t")}, {"f": lines(9, n9="m")})
    a.merge("side")
    a.commit({"f": lines(9, n1="t", n9="m2")})
    a.flr("switch", "side")
    a.merge("3")
    a.commit({"f": lines(9, n1="t2", n9="m")})
    a.merge("main")
    assert a.read("f") == lines(9, n1="t2", n9="m2")


@pytest.mark.parametrize("start", ["text\n", "\0binary"])
def test_a_criss_cross_that_was_settled_two_ways_conflicts(a, start):
    diverge(a, {"f": start}, {"f": "t" + start}, {"f": "m" + start})
    for branch, other in (("main", "2"), ("side", "3")):
        a.flr("switch", branch)
        a.flr("merge", other, status=1)
        a.flr("resolve", "f", "--mine")
        a.commit()
    assert a.json("merge", "main", status=1)["conflicts"] == ["f"]


@pytest.mark.parametrize("renamer", ["mine", "theirs"])
def test_an_edit_follows_a_rename(a, renamer):
    moved = {"f": None, "src/f": lines(9, n1="moved")}
    edited = {"f": lines(9, n9="edited")}
    diverge(a, {"f": lines(9)}, *((edited, moved) if renamer == "mine" else (moved, edited)))
    a.flr("merge", "side")
    assert a.tree() == {"src": None, "src/f": lines(9, n1="moved", n9="edited").encode()}
    assert_committed_as_shown(a)
    assert a.revisions("src/f") == [4, 3, 2, 1]


def test_an_edit_follows_a_committed_and_then_an_uncommitted_rename(a):
    diverge(a, {"f": lines(9)}, {"f": lines(9, n1="t")}, {"f": None, "g": lines(9)})
    a.flr("mv", "g", "h")
    a.flr("merge", "side")
    assert a.tree() == {"h": lines(9, n1="t").encode()}
    assert_committed_as_shown(a)


CONFLICTS = {
    "lines": ({"f": "t\n"}, {"f": "m\n"}, "f"),
    "binary": ({"f": noise(9, 1)}, {"f": noise(9, 2)}, "f"),
    "they delete": ({"f": None}, {"f": "m\n"}, "f"),
    "I delete": ({"f": "t\n"}, {"f": None}, "f"),
    "both add": ({"n": "t\n"}, {"n": "m\n"}, "n"),
    "their folder": ({"n/x": "t\n"}, {"n": "m\n"}, "n"),
    "my folder": ({"n": "t\n"}, {"n/x": "m\n"}, "n"),
}


@pytest.mark.parametrize("choice", ["--mine", "--theirs", "--abort"])
@pytest.mark.parametrize("kind", CONFLICTS)
def test_each_conflict_can_go_either_way(a, kind, choice):
    theirs, mine, path = CONFLICTS[kind]
    diverge(a, {"f": "base\n", "other": "x"}, theirs, mine)
    expected = a.user.checkout("-r", "side" if choice == "--theirs" else "main").tree()
    assert a.json("merge", "side", status=1)["conflicts"] == [path]
    assert "still in conflict" in a.refused("commit", "-m", "m")
    a.flr("resolve", path, "--theirs" if choice == "--abort" else choice)
    if choice == "--abort":
        a.flr("merge", "--abort")
        assert (a.changes(), a.json("status")["merging"]) == ({}, None)
    else:
        assert_committed_as_shown(a)
    assert a.tree() == expected


def test_conflict_markers_take_the_line_ends_of_the_file(a):
    diverge(a, {"f": "1\r\nb\r\n"}, {"f": "1\r\nt\r\n"}, {"f": "1\r\nm\r\n"})
    a.flr("merge", "side", status=1)
    assert a.read("f") == "1\r\n<<<<<<< mine\r\nm\r\n=======\r\nt\r\n>>>>>>> side\r\n"


def test_utf16_is_a_whole_file_conflict(a):
    diverge(a, *({"f": lines(9, **e).encode("utf-16")} for e in ({}, {"n1": "t"}, {"n9": "m"})))
    a.flr("merge", "side", status=1)
    assert (a / "f").read_text("utf-16") == lines(9, n9="m")
    assert (a / "f.theirs").read_text("utf-16") == lines(9, n1="t")


def test_the_run_bit_merges_apart_from_the_content(a):
    a.write({"tool": noise(9), "script": "1\n"})
    (a / "tool").chmod(0o755)
    a.commit()
    a.flr("switch", "-c", "side")
    (a / "script").chmod(0o755)
    a.commit({"tool": noise(9, 1)})
    a.flr("switch", "main")
    a.commit({"script": "2\n"})
    a.flr("merge", "side")
    assert a.tree() == {"tool": ("run", noise(9, 1)), "script": ("run", b"2\n")}
    assert_committed_as_shown(a)


def test_abort_brings_back_the_work_from_before_and_leaves_other_files(a):
    diverge(a, {"f": lines(9), "g": "1"}, {"f": lines(9, n1="t"), "new": "n"}, {"h": "1"})
    a.write({"f": lines(9, n1="uncommitted")})
    a.flr("merge", "side", status=1)
    a.write({"g": "edited during the merge"})
    a.flr("undo", "--forget")
    a.flr("merge", "--abort")
    assert a.read("f") == lines(9, n1="uncommitted")
    assert a.changes() == {"f": "modified", "g": "modified"}
    assert "no merge" in a.refused("merge", "--abort")


def test_others_may_commit_while_a_merge_waits(a, b):
    diverge(a, {"f": lines(9)}, {"f": lines(9, n1="t")}, {"g": "1"})
    assert "flr update" in b.refused("merge", "side")
    a.flr("merge", "side")
    b.flr("update")
    b.commit({"f": lines(9, n9="b")})
    assert "flr update" in a.refused("commit", "-m", "m")
    a.flr("update")
    assert_committed_as_shown(a)
    assert a.read("f") == lines(9, n1="t", n9="b")
    assert a.json("log")[0]["parents"] == [4, 2]


def test_my_edit_of_a_big_file_follows_their_rename_whole(a):
    a.commit({"big": noise(3 << 20)})
    a.on_branch("side", {"big": None, "moved": noise(3 << 20)})
    a.write({"big": noise(3 << 20, 1)})
    a.flr("merge", "side")
    assert a.tree() == {"moved": noise(3 << 20, 1)}


@pytest.mark.parametrize("theirs", [noise(9, 1), None])
@pytest.mark.parametrize("by_hand", [True, False])
def test_abort_brings_back_work_that_settling_a_conflict_overwrote(a, theirs, by_hand):
    diverge(a, {"f": noise(9)}, {"f": theirs}, {"g": "1"})
    a.write({"f": noise(9, 2)})
    a.flr("merge", "side", status=1)
    if by_hand:
        a.write({"f": theirs})
    a.flr("resolve", "f", *["--theirs"] * (not by_hand))
    a.flr("merge", "--abort")
    assert a.tree() == {"f": noise(9, 2), "g": b"1"}


def test_going_back_to_an_old_binary_conflicts_with_a_new_one(a):
    a.commit({"f": noise(9, 1)})
    diverge(a, {"f": noise(9, 2)}, {"f": noise(9, 1)}, {"f": noise(9, 3)})
    assert a.json("merge", "side", status=1)["conflicts"] == ["f"]
