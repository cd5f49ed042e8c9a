"""Reviews on the command line: plans, verdicts, discussions, merges and the inbox."""

import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.content import lines, noise
from support.programs import BIN, SOURCE, wait_for
from support.reviews import CODE, PLAN, START, head_of, propose, shown
from support.world import User, share

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\r"


@pytest.fixture
def team(a, b, admin):
    share({"motor.c": START, "f": lines(9), "p.png": PNG + noise(99)}, a, b, admin)
    admin.flr("protect", "main", "--approvals", "1")


pytestmark = pytest.mark.usefixtures("team")


def news_for(copy):
    """The files in review 1 that are new since the user's last look, which this then is."""
    patch = copy.flr("review", "diff", 1, "--since-last-look").out
    return re.findall(r"^\+\+\+ b/(\S+)", patch, re.MULTILINE)


def build_machine(server):
    words = ["token", "create", "wendy", "--collection", "robot", "--role", "report"]
    return User(server, "builder", server.admin(*words).out.strip()).checkout()


def test_a_plan_goes_through_approval_code_checks_and_a_merge(server, a, b, admin):
    admin.flr("protect", "main", "--approvals", "1", "--check", "build")
    a.flr("switch", "-c", "ramp")
    a.commit({"motor.c": PLAN})
    a.flr("review", "open", "-m", "Ramp the motor", "--reviewer", "bob")
    assert "waits for you: review 1" in b.flr("inbox").out
    text = b.flr("review", "show", 1).out
    assert "0 of 1 planned function written" in text
    assert "Raise the speed in steps." in text
    b.flr("review", "approve", 1, "--plan")

    written = a.commit({"motor.c": CODE})
    review = shown(b)
    assert review["counts"].items() >= {"planned": 0, "written": 1, "closed": 1}.items()
    changed = [(line["sign"], line["text"]) for line in review["departures"][0]["lines"]]
    assert any(sign == "+" and "in ten steps" in text for sign, text in changed)
    assert not any("for (" in text for _, text in changed)

    builder = build_machine(server)
    builder.flr("report", "build", "failed", "-r", written, "--link", "https://ci.example.com/1")
    assert "reported a failed check" in a.flr("inbox").out
    assert "has failed" in a.refused("review", "merge", 1)
    fixed = a.commit({"motor.h": "void ramp(int speed);\n"})
    builder.flr("report", "build", "passed", "-r", fixed)
    assert "1 approval" in a.refused("review", "merge", 1)
    assert "--since-last-look" in b.refused("review", "approve", 1)
    assert news_for(b) == ["motor.c", "motor.h"]
    b.flr("review", "approve", 1)

    merged = a.json("review", "merge", 1, "--delete-branch")["revision"]
    a.flr("switch", "main")
    b.flr("update")
    assert a.tree() == b.tree()
    assert b.read("motor.c") == CODE
    assert [ref["name"] for ref in b.json("branch")] == ["main"]
    log = {entry["revision"]: entry for entry in b.json("log")}
    assert (log[merged]["review"], log[merged]["parents"]) == (1, [1, fixed])
    assert [log[n]["checks"][0]["state"] for n in (written, fixed)] == ["failed", "passed"]
    assert "[build: passed]" in b.flr("log").out
    assert shown(b)["counts"]["written"] == 1


def test_the_manuals_build_loop(server, a, b):
    script = re.search(
        r"```sh\n(# FLR_TOKEN.*?)```", (SOURCE / "docs/reviews.md").read_text(), re.S
    )[1]
    propose(a, {"Makefile": "all:\n\ttrue\n"}, "Good")
    propose(b, {"Makefile": "all:\n\tfalse\n"}, "Bad")
    builder = build_machine(server)
    env = builder.user.env | {"PATH": f"{BIN}:/usr/bin:/bin"}

    def results():
        return {
            each["title"]: [check["state"] for check in each["checks"]]
            for each in b.json("review", "list")
        }

    with subprocess.Popen(
        ["sh", "-c", script], cwd=builder.root, env=env, start_new_session=True
    ) as loop:
        try:
            wait_for(lambda: results() == {"Good": ["passed"], "Bad": ["failed"]})
        finally:
            os.killpg(loop.pid, signal.SIGKILL)


class TestVerdicts:
    def test_a_new_commit_voids_an_approval(self, a, b):
        propose(a, {"f": "2"})
        b.flr("review", "approve", 1)
        a.commit({"f": "3"})
        assert not shown(a)["verdicts"][0]["counts"]
        assert "1 approval" in a.refused("review", "merge", 1)

    def test_nobody_approves_their_own_work(self, a, b):
        propose(a, {"f": "2"})
        assert "your own review" in a.refused("review", "approve", 1)
        b.flr("switch", "alice/change")
        b.commit({"f": "3"})
        b.flr("review", "approve", 1)
        assert "1 approval" in a.refused("review", "merge", 1)

    def test_an_approval_goes_with_its_users_role(self, a, b, admin):
        propose(a, {"f": "2"})
        b.flr("review", "approve", 1)
        admin.flr("revoke", "bob")
        assert "1 approval" in a.refused("review", "merge", 1)

    def test_an_objection_holds_until_its_user_approves(self, server, a, b):
        rita = server.user("rita", "read").checkout()
        propose(a, {"f": "2"})
        rita.flr("review", "object", 1, "-m", "Too fast")
        a.commit({"f": "3"})
        b.flr("review", "approve", 1)
        assert "rita" in a.refused("review", "merge", 1)
        rita.flr("review", "approve", 1, "-r", 3)
        a.flr("review", "merge", 1)

    def test_an_objection_keeps_the_approved_plan_and_outlasts_a_new_one(self, a, b):
        propose(a, {"motor.c": PLAN})
        b.flr("review", "approve", 1, "--plan")
        a.commit({"motor.c": CODE})
        b.flr("review", "object", 1)
        assert "+ // Raise the speed in ten steps." in b.flr("review", "show", 1).out
        b.flr("review", "approve", 1, "--plan")
        assert "bob objects" in shown(a)["obstacles"]

    def test_another_review_of_the_same_work_does_not_shed_an_objection(self, a, b, admin):
        propose(a, {"f": "2"})
        admin.flr("review", "object", 1)
        a.flr("switch", "-c", "on-top")
        b.flr("review", "approve", propose(a, {"g": "1"}))
        assert "ada objects in review 1" in a.refused("review", "merge", 2)
        a.flr("review", "close", 1)
        assert "ada objects in review 1" in a.refused("review", "merge", 2)
        a.flr("review", "reopen", 1)
        admin.flr("review", "approve", 2)
        a.flr("review", "merge", 2)
        assert a.json("log", "-r", "main")[0]["review"] == 2

    def test_an_approval_from_before_that_work_came_in_does_not_lift_it(self, a, b, admin):
        propose(a, {"f": "2"})
        objected = a.json("status")["branch"]
        admin.flr("review", "object", 1)
        a.flr("switch", "main")
        admin.flr("review", "approve", propose(a, {"g": "1"}))
        a.merge(objected)
        b.flr("review", "approve", 2)
        assert "ada objects in review 1" in a.refused("review", "merge", 2)

    @pytest.mark.parametrize("look", [["show"], ["diff", "--comments"], ["diff", "--stat"]])
    def test_any_look_guards_an_approval_but_only_one_at_code_counts_as_seen(self, a, b, look):
        propose(a, {"g": "1"})
        b.flr("review", *look, 1)
        a.commit({"h": "1"})
        b.flr("review", "object", 1)
        assert "is now at revision 3, not 2" in b.refused("review", "approve", 1)
        assert news_for(b) == ["g", "h"]

    def test_merging_a_review_does_not_make_one_its_author(self, a, b):
        a.flr("switch", "-c", "dev")
        a.on_branch("side", {"g": "1"})
        a.flr("review", "open", "--from", "side", "--into", "dev", "-m", "Side")
        b.flr("review", "merge", 1)
        a.flr("review", "open", "-m", "Release")
        assert b.json("review", "approve", 2)["verdicts"][0]["counts"]

    def test_a_draft_tells_nobody_and_is_not_merged(self, a, b):
        a.on_branch("side", {"f": "2"})
        a.flr("review", "open", "--from", "side", "-m", "Try", "--draft", "--reviewer", "bob")
        assert b.json("inbox") == {"waiting": [], "items": []}
        b.flr("review", "approve", 1)
        assert "draft" in a.refused("review", "merge", 1)
        a.flr("review", "edit", 1, "--ready")
        assert [item["kind"] for item in b.json("inbox")["items"]] == ["requested"]
        a.flr("review", "merge", 1)

    def test_only_an_admin_overrides_and_that_is_audited(self, a, admin):
        propose(a, {"f": "2"})
        admin.refused("review", "merge", 1)
        assert "only an admin" in a.refused("review", "merge", 1, "--override", "urgent")
        admin.flr("review", "merge", 1, "--override", "the line is down")
        assert "the line is down" in admin.json("audit")[0]["detail"]


class TestMerging:
    def test_a_conflict_names_the_files_and_its_hint_works(self, a, b, admin):
        propose(a, {"f": lines(9, n1="alice")})
        admin.flr("review", "merge", propose(b, {"f": lines(9, n1="bob")}), "--override", "first")
        assert shown(b)["conflicts"] == ["f"]
        refusal = a.refused("review", "merge", 1)
        assert "conflicts with 'main' in 'f'" in refusal
        assert "'flr switch alice/change', 'flr merge main'" in refusal
        a.flr("merge", "main", status=1)
        a.flr("resolve", "f", "--mine")
        a.flr("commit", "-m", "Merge main")
        b.flr("review", "diff", 1)
        b.flr("review", "approve", 1)
        a.flr("review", "merge", 1)
        assert admin.flr("cat", "f", "-r", "main").out == lines(9, n1="alice")

    def test_a_copy_on_the_deleted_branch_is_told_where_its_work_went(self, a, b):
        b.flr("review", "approve", propose(a, {"g": "1"}))
        b.flr("review", "merge", 1, "--delete-branch")
        a.write({"g": "2"})
        for words in (["update"], ["commit", "-m", "m"]):
            assert a.refused(*words).endswith("run: flr switch main\n")
        a.flr("switch", "main")
        assert a.changes() == {"g": "modified"}

    def test_a_branch_that_another_review_needs_is_not_deleted(self, a, b):
        b.flr("review", "approve", propose(a, {"g": "1"}))
        a.on_branch("on-top", {"h": "1"})
        a.flr("review", "open", "--from", "on-top", "--into", "alice/change", "-m", "More")
        assert "review 2 still needs it" in a.refused("review", "merge", 1, "--delete-branch")

    def test_more_work_on_a_merged_branch_goes_to_the_same_target(self, a, admin):
        a.flr("switch", "-c", "stable")
        admin.flr("protect", "stable")
        a.flr("review", "merge", propose(a, {"g": "1"}))
        assert shown(a, propose(a, {"g": "2"}))["target"] == "stable"

    def test_an_older_version_is_put_back_despite_a_newer_rule(self, a, admin):
        admin.flr("protect", "main", "--off")
        large = a.commit({"dump.bin": noise(5000)})
        a.commit({"dump.bin": "small", ".flrattributes": "*.bin max-size=1K\n"})
        admin.flr("protect", "main")
        a.flr("revert", "-r", large, "dump.bin")
        a.flr("review", "merge", propose(a, {}))

    def test_a_lock_blocks_it_even_for_an_override(self, a, b, admin):
        propose(a, {"f": "2"})
        b.flr("lock", "f", "--force")
        assert "bob" in admin.refused("review", "merge", 1, "--override", "urgent")
        b.flr("unlock", "f")
        admin.flr("review", "merge", 1, "--override", "urgent")

    def test_the_targets_comment_policy_counts(self, a, b, admin):
        admin.flr(
            "review",
            "merge",
            propose(admin, {".flrcomments": "forbid = FIXME\n"}),
            "--override",
            "x",
        )
        admin.flr("protect", "main", "--comments")
        a.flr("update")
        number = propose(a, {".flrcomments": None, "g.c": "// FIXME: leaks\n"})
        assert shown(a, number)["counts"]["forbidden"] == 1
        a.refused("review", "merge", number)
        a.commit({"g.c": "// TODO: leaks\n"})
        a.flr("review", "merge", number)

    @pytest.mark.parametrize("rule", ["forbidden", "max-size=1K"])
    def test_the_targets_rules_count(self, a, b, admin, rule):
        admin.flr("protect", "main")
        propose(a, {"dump.bin": noise(5000)})
        b.flr("review", "merge", propose(b, {".flrattributes": f"*.bin {rule}\n"}))
        assert "'dump.bin' breaks a rule of 'main'" in a.refused("review", "merge", 1)

    def test_several_merges_at_once_land_each_review_once(self, a, b):
        for n in range(4):
            b.flr("review", "approve", propose(a, {f"file{n}": "1"}))
            a.flr("switch", "main")

        def merge(number):
            return b.flr("review", "merge", number, status=None).status

        with ThreadPoolExecutor(8) as pool:
            assert sorted(pool.map(merge, [1, 2, 3, 4] * 2)) == [0] * 4 + [1] * 4
        b.flr("update")
        assert sorted(entry["review"] for entry in b.json("log") if entry["review"]) == [1, 2, 3, 4]
        assert {f"file{n}" for n in range(4)} <= b.files().keys()

    def test_a_commit_during_a_merge_never_lands(self, a, b):
        for n in range(8):
            number = propose(a, {f"good{n}": "1"})
            b.flr("review", "approve", number)
            a.write({"unreviewed": "1"})
            with ThreadPoolExecutor(2) as pool:
                merge = pool.submit(b.flr, "review", "merge", number, status=None)
                a.flr("commit", "-A", "-m", "late")
            a.flr("switch", "main")
            assert "unreviewed" not in a.files()
            assert (f"good{n}" in a.files()) == (merge.result().status == 0)

    def test_a_merge_by_hand_or_a_deleted_branch_ends_a_review(self, a, b, admin):
        admin.flr("protect", "main", "--off")
        propose(a, {"g": "1"}, "One")
        a.flr("switch", "main")
        propose(a, {"h": "1"}, "Two")
        b.merge("alice/one")
        b.flr("branch", "-d", "--force", "alice/two")
        assert [each["state"] for each in b.json("review", "list", "--all")] == ["closed", "merged"]


class TestDiscussions:
    def test_one_follows_its_line_and_its_file_until_the_line_changes(self, a, b):
        propose(a, {"f": lines(9, n5="five")})
        b.flr("review", "comment", 1, "f:5", "-m", "Why?")
        a.flr("mv", "f", "g")
        a.commit({"g": "top\n" + lines(9, n5="five")})
        assert shown(a)["threads"][0].items() >= {"path": "g", "line": 6, "outdated": False}.items()
        a.commit({"g": "top\n" + lines(9, n5="FIVE")})
        assert shown(a)["threads"][0].items() >= {"path": "f", "line": 5, "outdated": True}.items()
        assert b.json("discuss") == []

    def test_a_spot_is_outdated_by_a_new_picture_but_the_file_is_not(self, a, b):
        propose(a, {"p.png": PNG + noise(99, 1)})
        b.flr("review", "comment", 1, "p.png", "--spot", "0,25", "-m", "Too dark")
        b.flr("review", "comment", 1, "p.png", "-m", "Too large")
        assert shown(a)["threads"][0]["spot"] == {"x": 0, "y": 25}
        a.commit({"p.png": PNG + noise(99, 2)})
        assert [thread["outdated"] for thread in shown(a)["threads"]] == [True, False]

    @pytest.mark.parametrize(
        "place",
        [
            ["absent"],
            ["f:99"],
            ["p.png:1"],
            ["f", "--spot", "1,1"],
            ["p.png", "--spot", "101,0"],
            ["--spot", "1,1"],
        ],
    )
    def test_a_place_that_does_not_exist_is_refused(self, a, place):
        propose(a, {"f": "2"})
        a.refused("review", "comment", 1, *place, "-m", "Here")


def test_a_last_look_leaves_out_what_a_merge_of_the_target_brought(a, b, admin):
    propose(a, {"g": "1"})
    b.flr("review", "diff", 1)
    admin.flr("review", "merge", propose(admin, {"other": "1"}), "--override", "x")
    a.merge("main")
    a.commit({"h": "1"})
    for _ in range(2):
        assert news_for(b) == ["h"]


@pytest.mark.parametrize("own", [{"f": lines(9, n1="alice")}, {"g": "1"}])
def test_a_last_look_shows_a_merge_that_dropped_the_targets_change(a, b, admin, own):
    propose(a, own)
    b.flr("review", "diff", 1)
    fix = propose(admin, {"f": lines(9, n9="the fix")})
    admin.flr("review", "merge", fix, "--override", "x")
    before = a.read("f")
    a.flr("merge", "main")
    a.commit({"f": before})
    assert "\n-the fix" in b.flr("review", "diff", 1, "--since-last-look").out


def test_changed_comments_are_paired_by_their_function(a):
    text = "// Motor.\n{}\nint n;\n/** Ramps to {}. */\nvoid ramp() {{\n  // Add {}.\n}}\n"
    propose(a, {"m.c": text.format("", "target", "ten")})
    a.write({"m.c": text.format("// Second.\n", "goal", "twenty")})
    hunks = a.flr("diff", "--comments").out.split("\n@@")[1:]
    assert [hunk.splitlines()[1:] for hunk in hunks] == [
        [" // Motor.", "+// Second."],
        ["-/** Ramps to target. */", "+/** Ramps to goal. */"],
        ["-// Add ten.", "+// Add twenty."],
    ]


def test_the_inbox_has_replies_mentions_and_broken_locks(server, a, b, admin):
    server.outsider("eve")
    propose(a, {"g": "1"})
    b.flr("review", "comment", 1, "-m", "What do @ada and @eve think?")
    a.flr("discuss", "reply", 1, "-m", "Ask them")
    b.flr("lock", "p.png")
    admin.flr("unlock", "--force", "p.png", "-m", "away")

    def kinds(copy, *options):
        return [item["kind"] for item in copy.json("inbox", *options)["items"]]

    assert (kinds(a), kinds(admin)) == (["reply"], ["mention"])
    shown(admin)
    assert kinds(admin) == []
    assert kinds(b, "--mark-read") == ["lock-broken", "reply"]
    assert (kinds(b), kinds(b, "--all")) == ([], ["lock-broken", "reply"])
    assert server.outsider("eve").json("inbox", "--url", server.url(""))["items"] == []


def test_users_text_cannot_steer_a_terminal_through_a_review(a, b):
    a.on_branch("side", {"g": "1"})
    text = "a\x1b[2Jb"
    a.flr(
        "review", "open", "--from", "side", "-m", text, "--description", text, "--reviewer", "bob"
    )
    b.flr("review", "object", 1, "-m", text)
    for copy, words in (
        (b, ["review", "list"]),
        (b, ["inbox"]),
        (b, ["review", "show", 1]),
        (a, ["inbox"]),
    ):
        assert "a\\x1b[2jb" in copy.flr(*words).out.lower()


def test_reviews_survive_a_backup_and_a_restore(server, a, b):
    propose(a, {"motor.c": PLAN})
    b.flr("review", "comment", 1, "motor.c:4", "-m", "How many?")
    b.flr("review", "approve", 1)
    b.flr("report", "build", "passed", "-r", 2)
    before = shown(a), a.json("inbox"), a.json("protect")
    backup = server.back_up()
    b.flr("review", "close", 1)
    server.restore(backup)
    assert (shown(a), a.json("inbox"), a.json("protect")) == before
    assert a.json("review", "merge", 1)["revision"] == head_of(a)
    server.admin("verify")
