"""Names that have tripped other systems: odd characters, encodings and letter case."""

import os

import pytest

from support.programs import preload
from support.world import share

COMPOSED = "caf\u00e9.txt"
DECOMPOSED = "cafe\u0301.txt"


@pytest.mark.parametrize(
    "name",
    ["icon@2x.png", "a b", "*", "[a,b]", "new\nline", "back\\slash", "$(x)'\"", "%41", "日本"],
)
def test_every_command_takes_a_name_literally(a, b, name):
    a.write({name: "1\n", "bystander": "x"})
    a.flr("add", name)
    assert a.changes() == {name: "added", "bystander": "untracked"}
    a.flr("commit", "-m", "add", name)
    assert a.flr("cat", name).out == "1\n"
    assert a.revisions(name) == [1]
    b.flr("update")
    assert b.tree() == {name: b"1\n"}
    a.flr("rm", name)
    a.flr("commit", "-m", "delete")
    b.flr("update")
    assert b.tree() == {}


@pytest.mark.parametrize("words", [["."], ["--", "-take1.wav"], ["./-take1.wav"]])
def test_a_name_that_starts_with_a_dash(a, words):
    a.write({"-take1.wav": "sound"})
    a.flr("add", *words)
    a.flr("commit", "-m", "-1 dB")
    assert a.user.checkout().tree() == {"-take1.wav": b"sound"}


def test_a_rule_with_spaces_matches_that_path_only(a):
    others = ["main", "b.brd", "board/rev", "main board/rev", "x/main board/rev b.brd"]
    a.write(dict.fromkeys([*others, "main board/rev b.brd"], ""))
    a.write({".flrignore": "main board/rev b.brd\n"})
    assert set(a.changes()) == {".flrignore", *others}


def test_another_spelling_of_an_accent_is_no_change(a, b):
    share({COMPOSED: "1"}, a, b)
    (a / COMPOSED).rename(a / DECOMPOSED)
    assert a.changes() == {}
    a.write({DECOMPOSED: "2"})
    a.flr("commit", "-m", "edit", DECOMPOSED)
    b.flr("update")
    assert b.tree() == {COMPOSED: b"2"}


@pytest.mark.parametrize("typed", ["cafe\u0301/in/new", "cafe\u0301/in", "caf\u00e9/in/new", "."])
def test_a_new_file_joins_a_folder_that_the_disk_spells_otherwise(a, b, typed):
    share({"caf\u00e9/old": "1"}, a, b)
    (a / "caf\u00e9").rename(a / "cafe\u0301")
    a.write({"cafe\u0301/in/new": "2"})
    a.flr("add", typed)
    a.flr("commit", "-m", "add")
    b.flr("update")
    assert b.files() == {"caf\u00e9/old": b"1", "caf\u00e9/in/new": b"2"}


def test_a_file_in_a_twin_of_a_folder_is_refused(a):
    a.commit({"caf\u00e9/old": "1"})
    a.write({"cafe\u0301/new": "2"})
    assert "Unicode spelling" in a.refused("add", "cafe\u0301/new")


def test_a_twin_in_another_spelling_is_refused(a, b):
    a.commit({COMPOSED: "1"})
    for copy in (a, b):
        copy.write({DECOMPOSED: "2"})
        assert "Unicode spelling" in copy.refused("commit", "-A", "-m", "twin")


def test_a_name_that_is_not_utf8_is_shown_escaped_and_stored_exactly(a):
    name = os.fsdecode(b"caf\xe9")
    a.write({name: "1", "other": "2"})
    assert "caf\\xe9" in a.flr("status").out
    a.flr("commit", "-A", "-m", "other", "other")
    assert a.changes() == {"caf\\xe9": "untracked"}
    a.commit()
    assert a.user.checkout().tree() == a.tree()


@pytest.mark.parametrize("ignores_case", [False, True])
@pytest.mark.parametrize(("old", "new"), [("Motor.c", "motor.c"), ("Src", "src")])
def test_a_rename_that_only_changes_case(a, b, ignores_case, old, new):
    share({"Motor.c": "motor", "Src/f": "f"}, a, b)
    if ignores_case:
        a.user.env |= preload("ignore_case")
        b.user.env |= preload("ignore_case")
    a.flr("mv", old, new)
    a.commit()
    b.flr("update")
    assert (b / new).exists()
    assert not (b / old).exists()
    assert b.tree() == a.tree()
    assert b.changes() == {}


def test_case_twins_never_overwrite_each_other(a, b):
    share({"readme": "lower"}, a, b)
    a.commit({"README": "upper"})
    assert "in the way" in b.refused("update", env=preload("ignore_case"))
