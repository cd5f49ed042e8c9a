"""Notes, plans and stale comments through branches, merges, settings and rebuilds."""

import shutil

import pytest

from support.content import lines


def function(name, *comments, body="work();"):
    return f"void {name}() {{\n" + "".join(f"  // {c}\n" for c in comments) + f"  {body}\n}}\n"


PADDING = "".join(function(f"pad{n}") for n in range(3))


def notes(copy, *options):
    return [(note["id"], note["text"]) for note in copy.json("todo", *options)]


def stale(copy, *options):
    return [
        (x["path"], x["line"], *x["names"], *x["revisions"]) for x in copy.json("stale", *options)
    ]


def test_each_branch_and_revision_has_its_own_notes(a):
    a.commit({"a.c": function("f", "TODO: the first thing")})
    a.on_branch("side", {"a.c": function("f"), "b.c": "// FIXME(kim): another matter\n"})
    assert notes(a) == notes(a, "-r", "1") == [("1.1", "the first thing")]
    assert notes(a, "--closed") == []
    assert notes(a, "-r", "side") == [("2.1", "another matter")]
    assert notes(a, "-r", "side", "--closed") == [("1.1", "the first thing")]


def test_a_merge_keeps_ids_and_closes_nothing_twice(a):
    a.commit({"a.c": function("f", "TODO: ends on the side") + PADDING + function("g")})
    a.on_branch("side", {"a.c": function("f", "TODO: begins over there") + PADDING + function("g")})
    a.flr("mv", "a.c", "b.c")
    a.commit({"b.c": a.read("b.c").replace("g() {\n", "g() {\n  // BUG: of main\n")})
    a.merge("side")
    assert notes(a) == [("2.1", "begins over there"), ("3.1", "of main")]
    assert [(x["id"], x["closed"]) for x in a.json("todo", "--closed")] == [("1.1", 2)]
    a.flr("switch", "side")
    a.merge("main")
    assert notes(a) == [("2.1", "begins over there"), ("3.1", "of main")]


def test_a_merge_does_not_double_a_cherry_picked_note(a):
    a.commit({"a.c": function("f")})
    a.on_branch("side", {"a.c": function("f", "TODO: picked twice")})
    a.flr("cherry-pick", "side")
    a.commit(message="picked")
    a.merge("side")
    assert (notes(a), notes(a, "--closed")) == ([("2.1", "picked twice")], [])
    assert [step["event"] for step in a.json("todo", "3.1")] == ["opened", "joined"]


def test_a_merge_that_drops_a_note_closes_it(a):
    a.commit({"a.c": function("f")})
    a.on_branch("side", {"a.c": function("f", "TODO: never arrives")})
    a.flr("merge", "side")
    a.flr("revert", "a.c")
    a.commit()
    assert [(x["id"], x["closed"]) for x in a.json("todo", "--closed")] == [("2.1", 3)]


def test_done_is_told_from_gone_with_its_code(a):
    kept, lost = function("f", "TODO: check the result"), function("g", "TODO: be quicker")
    a.commit({"a.c": kept + PADDING + lost, "b.c": "// HACK: all of this\nint x;\n"})
    a.commit({"a.c": function("f", body="check(work());") + PADDING, "b.c": None})
    assert {x["text"]: x["how"] for x in a.json("todo", "--closed")} == {
        "check the result": "done",
        "be quicker": "removed",
        "all of this": "removed",
    }


def test_a_story_and_the_filters(a, b):
    a.commit({"a.c": function("f", "TODO: retry on a timeout"), "x/y.py": "# FIXME(Kim): slow\n"})
    b.flr("update")
    b.commit({"a.c": function("f", "TODO(kim): retry twice on a timeout")})
    b.commit({"a.c": None, "z.c": b.read("a.c")})
    assert notes(a, "--tag", "fixme") == notes(a, "x") == [("1.2", "slow")]
    assert len(notes(a, "--owner", "KIM")) == 2
    assert "FIXME(Kim): slow  [1.2, alice, just now]" in a.flr("todo").out
    b.commit({"z.c": function("f")})
    assert [(step["event"], step["author"], step["path"]) for step in a.json("todo", "1.1")] == [
        ("opened", "alice", "a.c"),
        ("reworded", "bob", "a.c"),
        ("moved", "bob", "z.c"),
        ("done", "bob", "z.c"),
    ]
    assert "no note" in a.refused("todo", "9.9")
    assert "typo" in a.refused("todo", "typo")


def test_planned_counts_what_was_written(a):
    plan = {name: function(name, "First this, then that.", body="") for name in "fgh"}
    a.commit({"a.c": "".join(plan.values()) + function("idle", "no-op: nothing waits", body="")})
    a.on_branch("side", {"a.c": a.read("a.c").replace(plan["f"], function("f"))})
    a.commit({"a.c": a.read("a.c").replace(plan["h"], "")})
    a.merge("side")
    assert [(x["name"], x["revision"]) for x in a.json("planned")] == [("g", 1)]
    assert "1 of 2 functions once planned is written" in a.flr("planned").out


USER = "// Call open_port() first.\nvoid send() {}\n"


def test_a_comment_in_an_unchanged_file_turns_stale_and_recovers(a):
    a.commit({"port.c": function("open_port"), "user.c": USER})
    a.commit({"port.c": function("connect")})
    assert stale(a) == [("user.c", 1, "open_port", 2)]
    a.commit({"new.c": function("open_port")})
    assert stale(a) == []


def test_a_name_that_other_code_still_has_is_not_stale(a):
    a.commit({"port.c": function("open_port"), "user.c": USER.replace("{}", "{ open_port(); }")})
    a.commit({"user.c": USER})
    assert stale(a) == []


def test_a_merge_brings_flags_and_can_make_one(a):
    a.commit({"a.c": function("open_port") + PADDING + "/** @param n size */\nvoid g(int n);\n"})
    a.on_branch("side", {"a.c": a.read("a.c").replace("open_port", "up").replace("t n", "t size")})
    a.commit({"user.c": USER})
    a.merge("side")
    assert stale(a) == [("a.c", 13, "n", 2), ("user.c", 1, "open_port", 4)]


def test_a_dismissal_stays_through_moves_and_a_rebuild(server, a):
    a.commit({"a.c": USER + function("open_port") + PADDING})
    a.commit({"a.c": USER + PADDING})
    assert "no stale comment" in a.refused("stale", "--dismiss", "a.c:2")
    a.flr("stale", "--dismiss", "a.c:1")
    a.commit({"a.c": None, "b.c": "int x;\n" + USER + PADDING})
    server.admin("reindex")
    assert (stale(a), stale(a, "--dismissed")) == ([], [("b.c", 2, "open_port", 2)])
    a.flr("stale", "--restore", "b.c:2")
    assert len(stale(a)) == 1


def test_settings_add_tags_and_leave_files_out(a):
    a.commit({"a.c": "// PERF: too slow\n", "gen/b.c": "// TODO: generated\n"})
    assert notes(a) == [("1.1", "generated")]
    a.commit({".flrcomments": "\ufeff# ours\r\nTags = perf, REVIEW\r\n"})
    a.commit({".flrattributes": "gen/ generated\n"})
    assert notes(a) == [("2.1", "too slow")]
    a.write({".flrcomments": "\ntag = PERF\n"})
    assert "line 2" in a.refused("commit", "-m", "m")


@pytest.mark.parametrize("mishap", ["reindex", "deleted", "damaged"])
def test_the_index_is_rebuilt_with_the_same_ids(server, a, mishap):
    for n in range(3):
        a.commit({f"{n}.py": f"# TODO: number {n}\n", "text": lines(n)})
    before = a.json("todo")
    server.stop()
    if mishap == "reindex":
        assert "3 revisions" in server.admin("reindex", "robot").out
    elif mishap == "deleted":
        shutil.rmtree(server.data / "index")
    else:
        (server.data / "index/robot.db").write_bytes(b"junk" * 5000)
    server.start()
    assert a.json("todo") == before


def test_an_index_that_cannot_be_written_fails_no_commit(server, a):
    (server.data / "index").write_text("in the way")
    a.commit({"a.c": "// TODO: still committed\n"})
    assert "commits are not affected" in a.refused("todo")
    (server.data / "index").unlink()
    assert notes(a) == [("1.1", "still committed")]


def test_search_finds_only_comments_that_are_there_now(a):
    a.commit(
        {"a.c": '// Größe of the\n// brown-out\nchar* s = "brown out";\n', "b.c": "// brown\n"}
    )
    a.commit({"b.c": "int brown;\n"})
    assert a.json("search", "BROWN größe") == [
        {"path": "a.c", "line": 2, "text": "brown-out", "marks": [{"begin": 0, "end": 5}]}
    ]
    assert [x["path"] for x in a.json("search", '"bro*', "-r", "1")] == ["a.c", "b.c"]
    assert "1 to 20 words" in a.refused("search", "*")


def test_names_match_in_any_case_where_the_language_ignores_it(a):
    procedure = "procedure Open_Port is\nbegin\n  null;\nend Open_Port;\n"
    mention = "-- Call Open_Port first.\n\nX : Integer;\n"
    a.commit({"a.adb": mention + procedure, "c.adb": mention})
    a.commit({"a.adb": mention, "b.adb": procedure})
    assert stale(a) == []
    a.commit({"b.adb": None})
    assert stale(a) == [("a.adb", 1, "Open_Port", 3), ("c.adb", 1, "Open_Port", 3)]
    a.commit({"d.adb": procedure.upper()})
    assert stale(a) == []
