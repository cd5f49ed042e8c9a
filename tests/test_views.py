"""Partial checkouts."""

import pytest

from support.content import lines, noise
from support.proxy import Proxy

START = {"src/a.c": lines(9), "art/big": noise(300_000), "art/list": lines(9, n5="art"), "top": "t"}


@pytest.fixture
def part(a):
    a.commit(START)
    return a.user.checkout("--only", "./src/")


def test_only_what_is_in_view_is_transferred(server, a, part):
    with Proxy(server) as proxy:
        copy = a.user.checkout("--only", "src", url=proxy.url)
        a.commit({"art/big": noise(300_000, 1), "src/b.c": "b"})
        copy.flr("update")
        a.on_branch("side", {"art/big": noise(300_000, 2)})
        copy.merge("side")
        assert proxy.received + proxy.sent < 50_000
    assert set(copy.files()) == {"src/a.c", "src/b.c"}
    assert a.user.checkout().tree()["art/big"] == noise(300_000, 2)


def test_a_commit_keeps_everything_outside(a, part):
    part.commit({"src/a.c": None, "src/b.c": "b"})
    a.flr("update")
    assert set(a.files()) == {"src/b.c", "art/big", "art/list", "top"}
    part.write({"art/new": "n"})
    assert "flr view --add art/new" in part.refused("commit", "-A", "-m", "m")


def test_widen_and_narrow(a, part):
    part.flr("view", "--add", "art", "--remove", "art/big")
    assert set(part.files()) == {"src/a.c", "art/list"}
    assert part.json("view") == {"folders": ["art", "src"], "except": ["art/big"]}
    a.commit({"art/big": "changed", "art/new": "n"})
    part.flr("update")
    assert set(part.files()) == {"src/a.c", "art/list", "art/new"}
    part.flr("view", "--all")
    assert part.tree() == a.tree()
    part.flr("view", "art")
    assert set(part.files()) == {"art/big", "art/list", "art/new"}
    assert part.changes() == {}


def test_a_view_change_overwrites_nothing(part):
    part.write({"src/a.c": "edit", "top": "untracked"})
    assert "uncommitted" in part.refused("view", "art")
    assert "in the way" in part.refused("view", "--all")
    assert "typo" in part.refused("view", "typo")


def test_a_mistyped_folder_makes_no_working_copy(server, part, tmp_path):
    result = server.writer.flr(
        "checkout", server.url(), tmp_path / "new", "--only", "scr", status=1
    )
    assert "no 'scr'" in result.err
    assert not (tmp_path / "new").exists()


def test_rules_from_above_the_view_hold(a, part):
    a.commit({".gitignore": "*.o\n", ".flrattributes": "*.c lock\n"})
    part.flr("update")
    part.write({"src/a.o": "o"})
    assert part.changes() == {}
    assert not part.is_writable("src/a.c")


def test_a_merge_carries_and_merges_files_outside(a, part):
    a.on_branch("side", {"art/list": lines(9, n1="t", n5="art"), "top": None, "art/top": "t"})
    a.commit({"art/list": lines(9, n5="art", n9="m")})
    part.flr("update")
    part.merge("side")
    a.flr("update")
    assert a.read("art/list") == lines(9, n1="t", n5="art", n9="m")
    assert set(a.files()) == {"src/a.c", "art/big", "art/list", "art/top"}


@pytest.mark.parametrize(
    ("theirs", "mine", "named"),
    [
        ({"art/big": "t\0"}, {"art/big": "m\0"}, "art/big"),
        ({"top": None}, {"top": "m"}, "top"),
        ({"src/a.c": lines(9, n1="t")}, {"src/a.c": None, "art/a.c": lines(9)}, "art/a.c"),
        ({"src/a.c": None, "art/a.c": lines(9)}, {"src/a.c": lines(9, n1="m")}, "art/a.c"),
    ],
)
def test_a_conflict_outside_is_named(a, part, theirs, mine, named):
    a.on_branch("side", theirs)
    a.commit(mine)
    part.flr("update")
    assert f"flr view --add {named}" in part.refused("merge", "side")
    part.flr("view", "--add", named)
    part.flr("merge", "side", status=None)
    assert part.json("status")["merging"] == 2


def test_a_cherry_pick_never_drops_what_lies_outside(a, part):
    a.on_branch("side", {"src/a.c": "t", "top": "changed"})
    assert "flr view --add top" in part.refused("cherry-pick", "side")


def test_an_edit_follows_a_file_that_left_the_view(a, part):
    a.commit({"src/a.c": None, "art/a.c": lines(9)})
    part.write({"src/a.c": lines(9, n1="m")})
    assert "flr view --add art/a.c" in part.refused("update")
    part.flr("view", "--add", "art/a.c")
    part.flr("update")
    assert part.read("art/a.c") == lines(9, n1="m")


def test_a_large_ignore_file_above_the_view_counts(server):
    server.writer.checkout().commit({".gitignore": "# filler\n" * 40_000 + "*.o\n", "part/f": "1"})
    partial = server.writer.checkout("--only", "part")
    partial.write({"part/f.o": "1"})
    assert partial.changes() == {}
