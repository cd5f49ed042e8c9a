"""Parking work on the server."""

import pytest

from support.content import lines, noise
from support.world import share


@pytest.fixture(autouse=True)
def _start(a, b):
    share({"f": lines(9), "old": "o", "gone": "g"}, a, b)


def test_a_teammate_picks_up_every_kind_of_change(a, b):
    clean = a.tree()
    a.flr("mv", "old", "new")
    a.write({"f": lines(9, n1="a"), "gone": None, "dir/big": noise(3 << 20)})
    (a / "f").chmod(0o755)
    work = a.tree()
    a.flr("shelve", "wip", "-A", "-m", "Half done")
    assert (a.tree(), a.changes(), a.revisions()) == (clean, {}, [1])

    assert [(x["name"], x["user"], x["files"]) for x in b.json("shelves")] == [("wip", "alice", 4)]
    b.flr("unshelve", "wip")
    assert b.tree() == work
    assert b.changes() == {"f": "modified", "new": "renamed", "gone": "deleted", "dir/big": "added"}
    b.flr("commit")
    assert b.json("log")[0]["message"] == "Half done"


def test_unshelving_merges_with_what_came_since(a, b):
    a.write({"f": lines(9, n1="a"), "old": "a"})
    a.flr("shelve")
    b.flr("mv", "f", "g")
    b.commit({"g": lines(9, n9="b"), "old": "b"})
    a.flr("update")
    assert a.json("unshelve", status=1)["conflicts"] == ["old"]
    assert a.read("g") == lines(9, n1="a", n9="b")


def test_only_named_paths_go_and_keep_leaves_them(a):
    a.write({"f": "1", "old": "2", "untracked": "3"})
    a.flr("shelve", "one", "f")
    a.flr("shelve", "two", "--keep")
    assert a.changes() == {"old": "modified", "untracked": "untracked"}


def test_a_shelf_is_never_replaced_or_deleted_by_accident(server, a):
    assert "nothing to shelve" in a.refused("shelve")
    a.write({"f": "1"})
    a.flr("shelve", "wip", "--keep")
    assert "--replace" in a.refused("shelve", "wip")
    a.flr("shelve", "wip", "--replace")
    carol = server.user("carol").checkout()
    carol.write({"f": "2"})
    assert "alice already has" in carol.refused("shelve", "wip", "--replace")
    assert "belongs to alice" in carol.refused("shelves", "--delete", "wip")
    a.flr("shelves", "--delete", "wip")
    assert "no shelf" in a.refused("unshelve", "wip")


def test_a_drafted_message_goes_onto_the_shelf(a):
    a.flr("switch", "-c", "side")
    picked = a.commit({"picked": "1"}, "The picked words")
    a.flr("switch", "main")
    a.flr("cherry-pick", picked)
    a.flr("shelve")
    a.flr("unshelve")
    a.flr("commit")
    assert a.json("log")[0]["message"].startswith("The picked words")
