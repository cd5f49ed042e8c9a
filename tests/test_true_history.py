"""Blame, a file's log and its last change name who really did it, and stay bounded."""

import pytest

from judge import blame, merges
from support.content import MIB, lines
from support.edited_history import edited_history
from support.web import fetch
from support.world import share


def authors(copy, path):
    return {line["author"] for line in copy.json("blame", path)}


def test_an_edit_that_was_restored_before_its_merge_gets_no_credit(a, b):
    share({"f": lines(3)}, a, b)
    b.on_branch("side", {"f": lines(3, n1="b")}, {"f": lines(3), "g": "b"})
    a.merge("side")
    assert authors(a, "f") == {"alice"}
    assert a.revisions("f") == [1]
    assert a.revisions("f", "--full-history") == [3, 2, 1]


def test_a_version_in_no_known_encoding_does_not_take_the_credit_for_all(a, b):
    share({"f": lines(9)}, a, b)
    b.commit({"f": lines(8).encode() + b"\xc1\xc1\x81\x8d\x90\x9d\xff\n"})
    b.commit({"f": lines(9)})
    assert [line["author"] for line in b.json("blame", "f")] == ["alice"] * 8 + ["bob"]


def test_a_change_that_a_merge_dropped_is_not_the_last_change(web):
    copy = web.writer.checkout()
    copy.commit({"f": "kept"}, "the kept change")
    copy.flr("switch", "-c", "side")
    copy.commit({"f": "dropped"}, "the dropped change")
    copy.flr("switch", "main")
    copy.flr("merge", "side")
    copy.flr("revert", "f")
    copy.flr("commit", "-m", "merge")
    assert copy.revisions("f") == [1]
    page = fetch(web, "/c/robot/files/f", web.writer).text
    assert "the kept change" in page
    assert "the dropped change" not in page


def test_a_refusal_does_not_blame_a_change_that_a_merge_dropped(a, b):
    share({"f": "old"}, a, b)
    a.flr("switch", "-c", "side")
    a.flr("switch", "main")
    kept = a.commit({"f": "kept"})
    a.on_branch("side", {"f": "dropped"})
    a.flr("merge", "side", status=None)
    a.flr("resolve", "--mine", "f")
    a.flr("commit", "-m", "merge")
    b.write({"f": "mine"})
    assert f"revision {kept} by alice" in b.refused("commit", "-m", "late")
    assert f"revision {kept} by alice" in b.refused("lock", "f")


@pytest.mark.parametrize("seed", range(2))
def test_generated_histories_agree_with_git(server, seed):
    verdict = blame.judge(server, edited_history(server.folder / "git", seed))
    assert verdict.counts["blame: lines"] > 100
    assert verdict.misses == []


@pytest.mark.parametrize("seed", range(2))
def test_the_merges_of_generated_histories_agree_with_git(server, seed):
    verdict = merges.judge(server, merges.generate_either(server.folder / "git", seed))
    assert verdict.counts["both are clean, and equal"] > 0
    assert verdict.misses == []


def test_the_log_of_comments_as_one_line_each_and_as_a_graph(a):
    a.commit({"f.c": "// One.\nint x;\n"}, "first comment")
    a.commit({"f.c": "// One.\nint y;\n"}, "only code")
    a.commit({"f.c": "// Two.\nint y;\n"}, "second comment")
    for option, start in (("--oneline", ""), ("--graph", "* ")):
        rows = a.flr("log", "--comments", option).out.splitlines()
        assert [row[: len(start) + 1] for row in rows] == [f"{start}3", f"{start}1"]


class TestHugeTexts:
    def test_a_diff_of_millions_of_lines_says_what_it_left_out(self, a):
        a.commit({"f": "a\nb\nc\nd\n" * 200_000})
        a.write({"f": "b\na\nd\nc\n" * 200_000})
        assert "not compared" in a.flr("diff").out

    def test_a_small_change_in_one_is_still_shown(self, a):
        half = "a\nb\nc\nd\n" * 100_000
        a.commit({"f": half + half})
        a.write({"f": half + "new\n" + half})
        assert "\n+new\n" in a.flr("diff").out

    def test_the_blame_page_of_one_long_line_is_short(self, web):
        web.writer.checkout().commit({"min.js": "var a=1;" * (MIB // 4)})
        page = fetch(web, "/c/robot/blame/min.js", web.writer)
        assert (page.status, len(page.bytes) < MIB // 4) == (200, True)
        assert "of this line not shown" in page.text
