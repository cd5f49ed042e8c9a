"""Ignore rules, against `git check-ignore`."""

import random

import pytest

from support.programs import run

FILES = [
    f"{folder}{name}"
    for folder in ("", "build/", "src/", "src/build/", "src/gen/deep/", "main board/", "a/b/a/b/")
    for name in (
        "x.o",
        "keep.o",
        "y.c",
        "Y.C",
        "#h",
        "!n",
        "rev b.brd",
        "end ",
        ".hid",
        "[x]",
        "doc",
    )
]
PATTERNS = [
    *["*.o", "!keep.o", "build/", "/build", "!build/", "!build/keep.o", "build/*", "src/**/y.c"],
    *["**/deep", "**/b/x.o", "src/**", "a/**/b", "*.[oc]", "[!x]*", "?.c", "\\#h", "#h", "\\!n"],
    *["\\[x]", "doc/", "/doc", "*", "!*/", "!*.c", ".*", "src/*/"],
    *["main board/rev b.brd", "end\\ ", "y.c  ", "**", "!src/gen", "[[:upper:]].C", "a**b", "/"],
]


def ignored_by_flr(copy):
    return set(FILES) - set(copy.changes())


def ignored_by_git(copy):
    names = "\0".join(FILES).encode()
    result = run("git", "check-ignore", "--stdin", "-z", stdin=names, cwd=copy.root, status=None)
    assert result.status in (0, 1), result.err
    return set(result.out.split("\0")) - {""}


@pytest.fixture
def tree(a):
    a.write(dict.fromkeys(FILES, ""))
    run("git", "init", "--quiet", cwd=a.root)
    return a


def test_each_pattern_alone(tree):
    for pattern in PATTERNS:
        tree.write({".gitignore": pattern + "\n"})
        assert ignored_by_flr(tree) == ignored_by_git(tree), pattern


@pytest.mark.parametrize("seed", range(3))
def test_random_rules_in_nested_files(tree, seed):
    choose = random.Random(seed)
    for _ in range(40):
        rules = {
            name: "\n".join(choose.sample(PATTERNS, 4)) for name in (".gitignore", "src/.gitignore")
        }
        tree.write(rules)
        assert ignored_by_flr(tree) == ignored_by_git(tree), rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flrignore_as_windows_saves_it_has_the_last_word(a, encoding):
    rules = "*.o\r\n\r\n!keep.log\r\n".encode(encoding)
    a.write({".flrignore": rules, ".gitignore": "*.log", "x.o": "", "x.log": "", "keep.log": ""})
    assert set(a.changes()) == {".flrignore", ".gitignore", "keep.log"}


def test_an_ignored_file_can_be_forced_and_then_stays_tracked(a):
    a.write({".flrignore": "build/", "build/fw.bin": "1", "build/other": "1"})
    assert "--force" in a.refused("add", "build/fw.bin")
    a.flr("add", "--force", "build/fw.bin")
    a.commit()
    a.write({"build/fw.bin": "2"})
    assert a.changes() == {"build/fw.bin": "modified"}


def test_lines_that_end_in_a_bare_cr_are_named(a):
    a.write({".flrignore": "*.o\rout/\r"})
    assert "bare CR" in a.refused("status")
