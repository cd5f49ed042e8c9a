"""Branches, tags, and reading a history that has them."""

import pytest

from support.content import lines, noise


def test_create_list_and_delete(a):
    a.commit({"f": "1"})
    a.flr("branch", "side")
    assert a.json("status")["branch"] == "main"
    assert [(x["name"], x["revision"]) for x in a.json("branch")] == [("main", 1), ("side", 1)]
    assert "already" in a.refused("branch", "side")
    assert "already" in a.refused("tag", "side")
    a.flr("switch", "side")
    a.commit({"f": "2"})
    assert "is on it" in a.refused("branch", "-d", "side")
    a.flr("switch", "main")
    assert "merge it first" in a.refused("branch", "-d", "side")
    assert "flr branch side -r 2" in a.flr("branch", "-d", "-f", "side").out
    assert a.flr("cat", "f", "-r", "2").out == "2"
    assert "default branch" in a.refused("branch", "-d", "main")


@pytest.mark.parametrize("name", ["12", "a:b", "a b", "", "x" * 201, "\x1b[2J"])
def test_names_that_would_be_ambiguous_are_refused(a, name):
    a.commit({"f": "1"})
    assert "cannot create" in a.refused("branch", name)


def test_a_branch_costs_the_same_at_any_size(server, a):
    a.commit({f"d{n % 50}/f{n}": noise(200, n) for n in range(2000)})
    before = server.stored_bytes()
    a.flr("branch", "side")
    assert server.stored_bytes() == before


def test_a_tag_stays_where_it_was_put(server, a):
    a.commit({"f": "1"})
    a.flr("tag", "v1")
    a.commit({"f": "2"})
    assert server.writer.checkout("-r", "v1").read("f") == "1"
    assert [(tag["name"], tag["revision"]) for tag in a.json("tag")] == [("v1", 1)]
    assert "flr update -r v1" in a.refused("switch", "v1")
    assert "admin" in server.user("carol").checkout().refused("tag", "-d", "v1")


def test_switch_carries_edits_or_refuses(a):
    a.commit({"f": lines(9), "g": "1\n"})
    a.on_branch("side", {"f": lines(9, n1="side"), "g": "side\n"})
    a.write({"f": lines(9, n9="mine"), "g": "mine\n"})
    assert "'g' conflicts" in a.refused("switch", "side")
    assert a.json("status")["branch"] == "main"
    a.flr("revert", "g")
    a.flr("switch", "side")
    assert a.read("f") == lines(9, n1="side", n9="mine")
    assert a.changes() == {"f": "modified"}
    assert "pass -c" in a.refused("switch", "typo")


def test_backout_keeps_later_changes_and_follows_renames(a):
    a.commit({"f": lines(9), "gone": "back\n"})
    bad = a.commit({"f": lines(9, n2="bad"), "gone": None, "junk": noise(9)}, "Break it")
    a.flr("mv", "f", "g")
    a.commit({"g": lines(9, n2="bad", n8="good")})
    a.flr("backout", bad)
    assert a.tree() == {"g": lines(9, n8="good").encode(), "gone": b"back\n"}
    a.flr("commit")
    assert a.json("log")[0]["message"] == "Back out revision 2: Break it"


def test_cherry_pick_takes_one_revision_only(a):
    a.commit({"f": lines(9)})
    a.on_branch("side", {"f": lines(9, n1="not this")}, {"f": lines(9, n1="not this", n9="this")})
    a.flr("cherry-pick", "side")
    assert a.read("f") == lines(9, n9="this")
    a.flr("commit")
    assert a.json("log")[0]["parents"] == [1]
    assert "changes nothing" in a.flr("cherry-pick", "side").out
    a.merge("side")
    assert a.read("f") == lines(9, n1="not this", n9="this")


def test_blame_sees_through_renames_and_merges(a, b):
    a.commit({"f": lines(6)})
    b.flr("update")
    b.on_branch("side", {"f": lines(6, n2="bob")})
    a.flr("mv", "f", "g")
    a.commit({"g": lines(6, n5="alice")})
    a.merge("side")
    a.write({"g": "new\n" + a.read("g")})
    blamed = a.json("blame", "g")
    assert [line["revision"] for line in blamed] == [None, 1, 2, 1, 1, 3, 1]
    assert (blamed[2]["author"], blamed[2]["text"], blamed[2]["line"]) == ("bob", "bob", 3)
    assert [line["revision"] for line in a.json("blame", "f", "-r", "2")] == [1, 2, 1, 1, 1, 1]
    a.commit({"bin": noise(10)})
    assert "not a text file" in a.refused("blame", "bin")


def test_the_graph_shows_branches_part_and_merge(a):
    a.commit({"f": "1"})
    a.on_branch("side", {"g": "2"})
    a.commit({"h": "3"})
    a.merge("side")
    a.on_branch("open", {"i": "5"})
    graph = a.flr("log", "--graph", "--all").out.splitlines()
    assert [line.split(" 20")[0] for line in graph] == [
        "* 5", "* 4", "|\\", "* | 3", "| * 2", "|/", "* 1",
    ]  # fmt: skip
    assert graph[4].endswith("[side]")


def test_log_filters(a, b):
    a.commit({"f": "1"}, "Fix the Motor")
    b.commit({"g": "2"}, "Add a board")
    today = a.json("log")[0]["time"][:10]
    assert a.revisions("--author", "BOB") == [2]
    assert a.revisions("--grep", "motor") == [1]
    assert a.revisions("--grep", "%") == []
    assert a.revisions("--since", "1h", "--until", today) == [2, 1]
    assert a.revisions("--until", "2001-01-01") == a.revisions("--since", "2999-01-01") == []
    assert "not a time" in a.flr("log", "--since", "2026-13-45", status=2).err
