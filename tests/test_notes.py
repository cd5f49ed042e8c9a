"""A note's text, its owners and its story."""

import pytest

from judge import comments
from support.planned_history import planned_history
from support.world import share

NOTE = "void f() {\n  // TODO: retry on a timeout\n  work();\n}\n"
PLAIN = "void f() {\n  work();\n}\n"


def story(copy, note):
    return [step["event"] for step in copy.json("todo", note)]


def ids(copy, *options):
    return [note["id"] for note in copy.json("todo", *options)]


TEXTS = {
    "wrapped.c": ("// TODO: one\n// two\n//\n// three\n", "one two"),
    "below.c": ("/* TODO:\n * starts here\n */\n", "starts here"),
    "heading.py": ('"""Stock.\n\nTODO:\n\n  - count\n  - sort\n"""\n', "- count - sort"),
    "hanging.c": ("// TODO: one\n//   two\n// Returns 3.\n", "one two"),
    "signs.c": ("// TODO: return\n// -1 for\n// /dev/tty\n", "return -1 for /dev/tty"),
    "command.c": ("/** TODO: one\n * \\param n two */\n", "one"),
    "label.c": ("// TODO: one\n// NOTE: two\n", "one"),
    "code.c": ("// TODO: restore\n// if (ready) {\n", "restore"),
    "nbsp.py": ("#\u00a0TODO\u00a0one\n", "one"),
    "spliced.c": ("// TODO: run make \\\n//   -j\n", "run make \\ -j"),
    "rule.c": ("// TODO: one\n// =======\n// two\n", "one"),
    "aligned.c": ("int x;  // TODO: one\n        // two\n", "one two"),
    "unaligned.c": ("int x;  // TODO: one\n// two\n", "one"),
    "windows.c": ("\ufeff// TODO: one\r\n// two\r\n", "one two"),
    "wide.c": ("// TODO\uff1a重试\n", "重试"),
    "long.c": ("// TODO: " + "word " * 300, " ".join(["word"] * 199) + "…"),
}


def test_a_note_has_all_of_its_lines(a):
    a.commit({path: source for path, (source, _) in TEXTS.items()})
    found = {note["path"]: note["text"] for note in a.json("todo")}
    assert found == {path: text for path, (_, text) in TEXTS.items()}
    assert "below.c:1: TODO: starts here  [" in a.flr("todo").out


@pytest.mark.parametrize("settings", ["# ours\rtags = PERF\r", "tags\u00a0=\u00a0PERF\u00a0\n"])
def test_settings_are_read_however_they_were_typed(a, settings):
    a.commit({".flrcomments": settings, "a.c": "// PERF: too slow\n"})
    assert ids(a) == ["1.1"]


def test_a_long_note_gives_a_short_subject(a):
    a.write({"a.c": "// TODO: " + "word " * 50})
    a.flr("commit", "-A", env={"EDITOR": "true"})
    assert a.json("log")[0]["message"].startswith("Note:" + " word" * 14 + "…\n\nOpens TODO")


OWNERS = {
    "TODO(@ana) x": ["ana"],
    "TODO (ana): x": ["ana"],
    "todo (ana): x": ["ana"],
    "TODO(ana, bob): x": ["ana", "bob"],
    "TODO(bob/ANA) x": ["bob", "ANA"],
    "TODO(@bob @ana) x": ["bob", "ana"],
    "TODO[Ana]: x": ["Ana"],
    "TODO @ana: x": ["ana"],
    "TODO(anatol) x": ["anatol"],
    "TODO(b/123) x": ["b/123"],
    "TODO (maybe) x": [],
}


def test_owners_are_found_however_they_are_written(a):
    a.commit({"a.c": "".join(f"// {line}\n" for line in [*OWNERS, "Bug (see below): prose"])})
    assert [note["owners"] for note in a.json("todo")] == list(OWNERS.values())
    for typed in ["ana", "@Ana", " ana "]:
        assert [x["text"] for x in a.json("todo", "--owner", typed)] == ["x"] * 8
    assert len(a.json("todo", "--owner", "bob, ana")) == 3
    assert a.flr("todo", "--owner", "kim").out == "No open note has that owner.\n"


def test_a_closed_note_names_who_closed_it(a, b):
    share({"a.c": NOTE}, a, b)
    b.commit({"a.c": PLAIN})
    (note,) = a.json("todo", "--closed")
    assert (note["author"], note["closed_by"]) == ("alice", "bob")
    assert note["closed_time"] == a.json("todo", "1.1")[-1]["time"]
    told = a.flr("todo", "--closed").out
    assert "[1.1, opened by alice, just now; done in revision 2 by bob, just now]" in told
    assert "typo" in a.refused("todo", "--closed", "typo")


def test_backing_out_a_closing_reopens_the_note(a):
    a.commit({"a.c": NOTE})
    a.commit({"a.c": PLAIN})
    a.flr("mv", "a.c", "b.c")
    a.commit()
    a.flr("backout", "2")
    a.commit()
    assert (ids(a), ids(a, "--closed")) == (["1.1"], [])
    a.commit({"b.c": PLAIN})
    assert story(a, "1.1") == ["opened", "done", "reopened", "done"]
    assert [note["closed"] for note in a.json("todo", "--closed")] == [5]


def test_the_same_words_elsewhere_are_a_new_note(a):
    a.commit({"a.c": NOTE})
    a.commit({"a.c": PLAIN})
    a.commit({"b.c": NOTE.replace("f()", "g()")})
    assert (ids(a), ids(a, "--closed")) == (["3.1"], ["1.1"])


@pytest.mark.parametrize(
    "change",
    [{".flrcomments": "tags =\n"}, {".flrattributes": "*.c vendored\n"}],
    ids=["tag", "attribute"],
)
def test_a_note_that_the_settings_drop_is_not_done(a, change):
    kept = "// PERF: too slow\nint x;\n"
    settings = {".flrcomments": "tags = PERF\n", ".flrattributes": "\n"}
    a.commit({"a.c": kept, "b.py": "# PERF: mended meanwhile\nx = 1\n", **settings})
    a.commit({"b.py": "x = 1\n", **change})
    assert [note["how"] for note in a.json("todo", "--closed")] == ["untracked", "done"]
    assert "no longer tracked in revision 2" in a.flr("todo", "--closed").out
    a.commit(settings)
    assert story(a, "1.1") == ["opened", "untracked", "reopened"]


def test_a_note_whose_file_stops_being_source_is_not_done(a):
    a.commit({"a.c": NOTE})
    a.flr("mv", "a.c", "a.txt")
    a.commit()
    assert story(a, "1.1") == ["opened", "untracked"]


def test_a_move_with_a_rewording_shows_both(a):
    a.commit({"a.c": NOTE, "b.c": "int x;\n"})
    a.commit({"a.c": "int y;\n", "b.c": NOTE.replace("retry", "retry twice")})
    assert story(a, "1.1") == ["opened", "reworded", "moved"]


def test_only_a_change_of_words_is_a_rewording(a):
    a.commit({"a.c": NOTE})
    a.commit({"a.c": NOTE.replace("on a", "on\n  // a")})
    assert story(a, "1.1") == ["opened"]
    a.commit({"a.c": NOTE.replace("on a", "on\n  // every")})
    assert story(a, "1.1") == ["opened", "reworded"]


@pytest.mark.parametrize("seed", range(2))
def test_notes_and_plans_do_not_depend_on_the_way_of_a_generated_history(server, seed):
    verdict = comments.judge(server, planned_history(server.folder / "git", seed))
    assert verdict.counts["model, notes: compared"] > 100
    assert verdict.counts["model, written: compared"] > 10
    assert verdict.misses == []
