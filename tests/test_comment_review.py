"""What flr says about the comments of uncommitted work, and its views of comments alone."""

import json

import pytest

BEFORE = """\
// Talks to the motor.

/** Sets the speed.
 * @param rpm turns a minute */
void set_speed(int rpm) {
  // TODO: ramp up gently
  write(rpm);
}

void stop() {
  // Brake, then cut the power.
}
"""
AFTER = """\
// Talks to the motor.

/** Sets the speed.
 * @param rpm turns a minute */
void set_speed(int target) {
  ramp(target);  // FIXME(kim): overshoots
}

void stop() {
  // Brake, then cut the power.
  brake();
}
"""
REMARKS = [
    "motor.c:6: opens FIXME(kim): overshoots",
    "motor.c:6: closes TODO: ramp up gently",
    "motor.c:9: writes stop()",
    "motor.c:3: makes a comment stale: it still names 'rpm'",
]


@pytest.fixture(autouse=True)
def _edit(a):
    a.commit({"motor.c": BEFORE})
    a.write({"motor.c": AFTER})


def test_status_and_commit_tell_what_the_change_does(server, a):
    server.stop()
    assert all(remark in a.flr("status").out for remark in REMARKS)
    server.start()
    told = a.flr("commit", "-m", "m").out
    assert all(remark in told for remark in REMARKS)
    assert a.json("status")["comments"] == []


def test_the_message_is_drafted(a):
    a.flr("commit", status=2)
    a.flr("commit", env={"EDITOR": "true"})
    assert a.json("log")[0]["message"] == (
        "Ramp up gently\n\nOpens FIXME(kim): overshoots\nCloses TODO: ramp up gently\nWrites stop()"
    )


def test_check_fails_on_newly_stale_comments_only(a):
    assert "motor.c:3: error: makes a comment stale" in a.flr("check", status=1).out
    assert [x["names"] for x in a.json("check", status=1) if x["forbidden"]] == [["rpm"]]
    a.commit()
    a.flr("check")
    a.flr("check", "-r", "1:2", status=1)
    a.write({"motor.c": AFTER.replace("a minute", "a minute, flr:not-stale")})
    a.flr("check", "-r", "1")


@pytest.mark.parametrize(
    ("policy", "kinds"),
    [
        ("nothing", []),
        ("FIXME", ["opened"]),
        ("planned, stale", ["planned", "stale"]),
        ("unowned", []),
    ],
)
def test_the_policy_decides(a, policy, kinds):
    a.write(
        {".flrcomments": f"forbid = {policy}\n", "new.py": "def f():\n    # Later.\n    pass\n"}
    )
    found = a.json("check", status=1 if kinds else 0)
    assert [x["kind"] for x in found if x["forbidden"]] == kinds


def test_check_sees_comments_in_files_that_the_change_leaves_alone(a):
    a.commit({"a b.c": "// Call set_speed() first.\n"})
    a.write({"motor.c": AFTER.replace("set_speed", "go")})
    (result,) = json.loads(a.flr("check", "--sarif", status=1).out)["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("stale", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.c"},
        "region": {"startLine": 1},
    }


def test_sarif_doubles_braces(a):
    a.write({"motor.c": BEFORE + "// TODO: fill in {0} and {}\n"})
    (result,) = json.loads(a.flr("check", "--sarif").out)["runs"][0]["results"]
    assert "fill in {{0}} and {{}}" in result["message"]["text"]


def test_diff_shows_comments_or_code_alone(a):
    assert a.flr("diff", "--comments").out.endswith(
        "b/motor.c\n@@ -6,1 +6,1 @@ set_speed\n"
        "-// TODO: ramp up gently\n+// FIXME(kim): overshoots\n"
    )
    code = a.flr("diff", "--code").out
    assert "+  ramp(target);\n" in code
    assert "//" not in code
    a.write({"motor.c": BEFORE.replace("Talks", "Speaks").replace("  // Brake", "// Brake")})
    assert a.flr("diff", "--code").out == ""
    assert [x["line"] for x in a.json("diff", "--comments")[0]["lines"]] == [1, 1]


def test_log_of_comments_passes_over_changes_of_code_alone(a):
    a.commit()
    a.commit({"motor.c": None, "drive.c": AFTER.replace("brake()", "halt()")})
    assert a.revisions("--comments") == a.revisions("--comments", "drive.c") == [2, 1]
    assert a.revisions("--comments", "-n", "1") == [2]
    assert "-// TODO: ramp up gently" in a.flr("log", "--comments").out


def test_docs_are_written_for_any_revision(a):
    a.commit({"tool.py": '"""Tools <b>."""\n\nclass Kit:\n    """Holds `a<b`."""\n'})
    assert a.flr("docs", "-r", "1").out == (
        "# robot, revision 1\n\n## `motor.c`\n\n[Source](motor.c)\n\nTalks to the motor.\n\n"
        "### `void set_speed(int rpm)`\n\n[line 5](motor.c#L5)\n\n"
        "Sets the speed.\n- `rpm`: turns a minute\n\n"
        "### `void stop()`\n\n[line 10](motor.c#L10)\n\n"
        "*Planned, and not yet written.*\n\nBrake, then cut the power.\n\n"
    )
    assert a.flr("docs", "tool.py").out.endswith(
        "Tools \\<b>.\n\n### `class Kit`\n\n[line 3](tool.py#L3)\n\nHolds `a<b`.\n\n"
    )


def test_check_heeds_rule_files_that_are_added_or_removed_but_not_committed(a):
    a.commit({".flrcomments": "forbid = TODO\n"})
    a.write({"vendor/lib.c": "// TODO: theirs\n", "vendor/.flrattributes": "* vendored\n"})
    a.flr("check", status=1)
    a.flr("add", "vendor")
    a.flr("check")
    a.write({"own.c": "// TODO: ours\n"})
    a.flr("check", status=1)
    a.flr("rm", ".flrcomments")
    a.flr("check")
