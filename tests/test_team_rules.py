"""The attributes `binary`, `eol`, `portable`, `forbidden` and `max-size`, and line endings."""

import pytest

from support.content import lines, noise
from support.visitor import Visitor
from support.web import fetch
from support.world import share


def crlf(text):
    return text.replace("\n", "\r\n")


class TestEndingsWithoutARule:
    def test_two_editors_make_no_conflict_and_blame_stays_true(self, a, b):
        share({"f.c": lines(9)}, a, b)
        a.commit({"f.c": lines(9, n1="alice")})
        b.write({"f.c": crlf(lines(9, n5="bob"))})
        b.flr("update")
        assert b.read("f.c") == crlf(lines(9, n1="alice", n5="bob"))
        b.commit()

        a.write({"f.c": lines(9, n1="alice", n9="again")})
        a.flr("update")
        a.commit()
        assert a.read("f.c") == crlf(lines(9, n1="alice", n5="bob", n9="again"))
        assert [line["revision"] for line in a.json("blame", "f.c")] == [2, 1, 1, 1, 3, 1, 1, 1, 4]

    def test_a_true_conflict_is_only_as_large_as_it_is(self, a, b):
        share({"f": lines(9)}, a, b)
        a.commit({"f": lines(9, n5="alice")})
        b.write({"f": crlf(lines(9, n5="bob"))})
        b.flr("update", status=1)
        assert b.read("f").startswith(crlf(lines(4)) + "<<<<<<<")
        assert "\n" not in b.read("f").replace("\r\n", "")

    def test_a_deletion_does_not_conflict_with_other_endings(self, a, b):
        share({"f": lines(9)}, a, b)
        a.commit({"f": None})
        b.write({"f": crlf(lines(9))})
        b.flr("update")
        assert b.changes() == {}


class TestEol:
    @pytest.mark.parametrize(("rule", "right"), [("lf", "a\nb\n"), ("crlf", "a\r\nb\r\n")])
    def test_a_commit_rewrites_the_file_and_says_so(self, a, b, rule, right):
        a.commit({".flrattributes": f"f eol={rule}\n"})
        a.write({"f": "a\r\nb\n"})
        assert "'f'" in a.flr("commit", "-A", "-m", "mixed").err
        b.flr("update")
        assert (a.read("f"), b.read("f"), a.changes()) == (right, right, {})
        a.flr("undo")
        assert a.read("f") == "a\r\nb\n"

    def test_what_is_not_plain_text_is_never_touched(self, a):
        files = {"zero": b"a\r\n\0", "wide": "a\r\n".encode("utf-16"), "x.dat": b"a\r\n"}
        a.commit(files | {".flrattributes": "* eol=lf\n*.dat binary\n"})
        assert a.user.checkout().files().items() >= files.items()

    def test_older_files_can_still_be_renamed_merged_and_brought_back(self, a):
        a.commit({"old": "a\r\n", "kept": "k\r\n"})
        a.on_branch("side", {"theirs": "b\r\n"})
        a.commit({".flrattributes": "* eol=lf\n", "kept": None})
        a.flr("mv", "old", "new")
        a.flr("commit", "-m", "rename")
        a.merge("side")
        assert (a.read("new"), a.read("theirs")) == ("a\r\n", "b\r\n")
        a.flr("revert", "-r", "1", "kept")
        a.flr("commit", "-m", "back")
        assert a.changes() == {}


@pytest.mark.parametrize(
    ("rule", "merges"), [("binary", False), ("lock", False), ("lock -binary", True)]
)
def test_a_binary_file_is_not_merged_by_lines(a, rule, merges):
    def edit(**edits):
        a.flr("lock", "--force", "f")
        a.commit({"f": lines(9, **edits)})

    a.commit({".flrattributes": f"f {rule}\n", "f": lines(9)})
    a.flr("switch", "-c", "side")
    edit(n1="side")
    a.flr("switch", "main")
    edit(n9="main")
    a.flr("merge", "side", status=0 if merges else 1)
    assert a.read("f") == (lines(9, n1="side", n9="main") if merges else lines(9, n9="main"))


class TestNames:
    NAMES = ("aux.c", "a:b", "dot.", "space /f", "README", "SRC/new.c", "CAF\u00c9")

    @pytest.fixture
    def copy(self, a):
        a.commit({"readme": "x", "src/m.c": "x", "caf\u00e9": "x", "old?": "x"})
        return a

    @pytest.mark.parametrize("name", NAMES)
    def test_a_warning_or_with_the_rule_a_refusal(self, copy, name):
        copy.flr("switch", "-c", "side")
        copy.write({name: "new"})
        assert "on every system" in copy.flr("commit", "-A", "-m", "new").err
        copy.flr("switch", "main")
        copy.commit({".flrattributes": "* portable\n"})
        copy.write({name: "new"})
        assert ".flrattributes" in copy.refused("commit", "-A", "-m", "new")

    def test_older_names_and_a_change_of_case_go_on_working(self, copy):
        copy.commit({".flrattributes": "* portable\n", "old?": "edited"})
        copy.flr("mv", "readme", "README")
        copy.flr("mv", "src", "Src")
        assert copy.flr("commit", "-m", "case").err == ""


RULES = "*.txt eol=lf\n*.exe forbidden\n*.bin max-size=1K\n* portable\n"
BREACHES = [
    ("f.txt", b"a\r\n", 1),
    ("f.EXE", b"x", 2),
    ("f.bin", noise(1025), 3),
    ("nul.png", b"x", 4),
]


@pytest.mark.parametrize(("path", "content", "line"), BREACHES, ids=[row[0] for row in BREACHES])
def test_the_server_refuses_uploads_and_names_the_line(web, path, content, line):
    copy = web.writer.checkout()
    copy.commit({".flrattributes": RULES})
    address = f"/api/v1/collections/robot/files/{path}?message=m&branch=main"
    for answer in (
        Visitor(web, "kim").upload("", content, is_new=1, name=path),
        fetch(web, address, web.writer, "PUT", body=content),
    ):
        assert answer.status in (400, 413)
        error = answer.json.get("error", answer.json)
        assert f"line {line} of" in error["message"]
        assert error["hint"]
    assert copy.revisions() == [1]


def test_a_file_that_is_now_forbidden_can_be_removed_but_not_edited(a):
    a.commit({"f.exe": "old"})
    a.commit({".flrattributes": RULES, "ok.bin": noise(1024)})
    a.write({"f.exe": "new"})
    assert "forbidden" in a.refused("commit", "-m", "edit")
    assert a.commit({"f.exe": None}) == 3


@pytest.mark.parametrize("word", ["eol=cr", "eol", "max-size=big", "max-size", "binray"])
def test_a_bad_rule_is_refused_with_its_line(a, word):
    a.write({".flrattributes": f"# Ours\n*.c {word}\n"})
    assert "line 2: " in a.refused("commit", "-A", "-m", "rules")
    assert "line 2: " in a.refused("attributes", "f.c")


def test_a_refused_commit_admits_that_it_rewrote_endings(a, b):
    share({".flrattributes": "* eol=lf", "f": "1\n"}, a, b)
    b.commit({"f": "2\n"})
    a.write({"f": "3\r\n"})
    assert "only line endings were changed" in a.flr("commit", "-m", "mine", status=1).err


def test_a_converted_pattern_that_covers_more_than_in_git_is_named(a):
    rules = "*.png lockable\ndocs/* linguist-generated\n*.c eol=lf\n"
    a.commit({".gitattributes": rules, "A.PNG": "1", "docs/api/b": "2", "c.c": "3"})
    warnings = a.flr("attributes", "--from-git").err
    assert "'*.png' also covers 'A.PNG'" in warnings
    assert "'docs/*' also covers 'docs/api/b'" in warnings
    assert "*.c" not in warnings


def test_a_file_and_a_symlink_of_the_same_bytes_replace_each_other(a, b):
    share({"name": "target"}, a, b)
    (a / "name").unlink()
    (a / "name").symlink_to("target")
    a.flr("commit", "-m", "a link")
    b.flr("update")
    assert b.tree() == a.tree()
    a.flr("revert", "-r", "1", "name")
    a.flr("commit", "-m", "a file")
    b.flr("update")
    assert b.read("name") == "target"


def test_a_large_text_keeps_all_of_its_lines_when_its_endings_are_corrected(a, b):
    a.commit({".flrattributes": "*.csv eol=lf\n"})
    rows = [f"row {n}" for n in range(300_000)]
    a.commit({"big.csv": "\r\n".join(rows)})
    b.flr("update")
    assert a.read("big.csv").split("\n") == b.read("big.csv").split("\n") == rows
