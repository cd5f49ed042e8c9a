"""Working with only a part of a collection. test_hidden_comparison.py looks for leaks."""

import pytest

from support.content import MIB, lines, noise
from support.git import Git
from support.reviews import propose, shown
from support.rpc import Connection, chunk_id, entry, error_code
from support.web import fetch

FILES = {"art/a.txt": lines(9), "src/main.c": lines(8), "secret/plan.txt": lines(9, n1="zebra")}
HIDDEN_REFUSAL = "that needs files which are hidden from you"


def confined(server, admin, name="carol", *folders):
    user = server.outsider(name)
    for folder in folders or ["art"]:
        admin.flr("grant", name, "write", "--only", folder)
    return user


@pytest.fixture
def c(server, a, admin):
    """The working copy of carol, who sees only `art`."""
    a.commit(FILES, "start")
    return confined(server, admin).checkout()


def access_of(admin, name):
    folders = admin.json("access", "--user", name)["folders"]
    return {each["folder"] or "": each["role"] for each in folders}


def messages(copy, *words):
    return [revision["message"] for revision in copy.json("log", *words)]


class TestRules:
    def test_only_may_be_repeated_and_shows_the_rules_above(self, server, a, admin):
        rules = {".flrignore": "*.tmp", ".flrattributes": "*.psd lock", "doc/.gitignore": "*.bak"}
        others = {"doc/open/x.psd": "1", "doc/closed": "2", "secret/.flrignore": "zebra"}
        a.commit(FILES | rules | others)
        carol = server.outsider("carol")
        admin.flr("grant", "carol", "write", "--only", "art", "--only", "doc/open/")
        c = carol.checkout()
        assert c.files().keys() == {"art/a.txt", "doc/open/x.psd", *rules}
        assert not c.is_writable("doc/open/x.psd")
        c.write({"art/x.tmp": "1", ".flrignore": "*.tmp\nmore"})
        assert c.changes() == {".flrignore": "modified"}
        assert "you may read '.flrignore', but not change it" in c.refused("commit", "-m", "x")

    def test_none_grants_nothing(self, server, a, admin):
        a.commit(FILES)
        carol = server.outsider("carol")
        admin.flr("grant", "carol", "none", "--folder", "secret")
        assert carol.json("list", server.url()) == []
        admin.flr("grant", "carol", "read")
        assert carol.checkout().files().keys() == {"art/a.txt", "src/main.c"}

    def test_rules_about_writing_show_nothing_new(self, c, admin):
        admin.flr("grant", "*", "read", "--folder", "src")
        assert "no effect" in admin.flr("grant", "carol", "write", "--folder", "secret").out
        assert access_of(admin, "carol") == {"": "none", "art": "write"}
        admin.flr("revoke", "carol", "--folder", "art")
        admin.flr("grant", "carol", "write", "--folder", "src")
        assert "there is no collection" in c.refused("update")

    def test_only_ends_a_whole_role_and_the_other_way_round(self, a, b, admin):
        a.commit(FILES)
        assert "has ended" in admin.flr("grant", "bob", "read", "--only", "art").out
        assert access_of(admin, "bob") == {"": "none", "art": "read"}
        assert "no longer limited" in admin.flr("grant", "bob", "write").out
        assert access_of(admin, "bob") == {"": "write"}

    def test_revoking_never_widens(self, server, c, admin):
        server.root.flr("group", "create", "staff", "carol", "alice", "--url", server.url())
        admin.flr("grant", "@staff", "write")
        admin.flr("grant", "alice", "none", "--folder", "secret")
        admin.flr("revoke", "carol")
        assert access_of(admin, "carol") == {"": "none"}
        told = admin.flr("revoke", "alice").out
        assert "hides 'secret' stays" in told
        assert "through a group" in told
        assert access_of(admin, "alice") == {"": "write", "secret": "none"}

    def test_a_public_collection_can_hide_nothing(self, c, admin):
        assert "can hide nothing" in admin.refused("access", "--public")
        admin.flr("revoke", "carol")
        admin.flr("access", "--public")
        for rule in (["read", "--only", "art"], ["none", "--folder", "art"]):
            assert "can hide nothing" in admin.refused("grant", "carol", *rule)

    def test_a_rule_that_would_do_nothing_says_so(self, c, admin):
        assert "Check its spelling" in admin.flr("grant", "alice", "none", "--folder", "Secret").out
        assert "is an admin" in admin.flr("grant", "ada", "none", "--folder", "secret").out
        assert "bind everyone" in admin.refused("grant", "alice", "none", "--folder", ".flrignore")
        for words in (["none"], ["none", "--only", "art"], ["admin", "--only", "art"]):
            admin.flr("grant", "alice", *words, status=2)
        admin.flr("grant", "alice", "read", "--only", ".", status=2)

    def test_a_folder_is_hidden_in_both_spellings_of_an_accent(self, a, b, admin):
        a.commit({"re\u0301sume\u0301/x": "1", "y": "2"})
        admin.flr("grant", "bob", "none", "--folder", "r\u00e9sum\u00e9")
        b.flr("update")
        assert b.files().keys() == {"y"}


class TestWork:
    def test_a_hidden_revision_is_not_taken_for_the_one_before_it(self, a, c):
        a.commit({"art/a.txt": "visible"}, "visible")
        a.commit({"secret/plan.txt": "hidden"})
        c.flr("update")
        for command in ("backout", "cherry-pick"):
            assert "changes nothing that you have access to" in c.refused(command, 3)
        assert c.json("show", 3) == c.json("show", 2)
        assert "revision 3 changes nothing" in c.flr("show").err

    def test_what_came_out_of_a_hidden_folder_names_nothing_there(self, web):
        a, admin = web.writer.checkout(), web.user("ada", "admin").checkout()
        a.commit({"secret/x.c": "// TODO: one\n"}, "zebra")
        a.flr("mv", "secret", "art")
        a.commit()
        carol = confined(web, admin)
        assert "zebra" in fetch(web, "/c/robot/blame/art/x.c", web.writer).text
        assert "zebra" not in fetch(web, "/c/robot/blame/art/x.c", carol).text
        [note], [whole] = carol.checkout().json("todo"), a.json("todo")
        assert (note["author"], note["time"]) == ("unknown", whole["time"])

    def test_a_move_out_of_a_hidden_folder_is_warned_of(self, a, c, admin):
        admin.flr("grant", "*", "none", "--folder", "secret")
        admin.flr("update")
        admin.flr("mv", "secret/plan.txt", "secret/old.txt")
        assert admin.flr("commit", "-m", "within").err == ""
        admin.flr("mv", "secret", "legal")
        assert "but 'legal/old.txt' is not" in admin.flr("commit", "-m", "out").err

    def test_a_commit_keeps_all_else(self, a, c):
        a.commit({"secret/more": "1"})
        c.commit({"art/a.txt": None, "art/big": noise(3 * MIB)})
        a.flr("update")
        assert a.files().keys() == {"art/big", "src/main.c", "secret/plan.txt", "secret/more"}

    @pytest.mark.parametrize("path", ["secret/plan.txt", "secret/new", "new"])
    def test_nothing_lands_outside_and_the_refusal_is_the_same(self, c, path):
        c.write({path: "1"})
        assert f"'{path}' is outside the folders" in c.refused("commit", "-A", "-m", "x")

    def test_the_history_has_only_what_changed_something_visible(self, a, c):
        a.commit({"secret/plan.txt": "2"}, "zebra")
        a.commit({"secret/plan.txt": "3", "art/b": "1"}, "both")
        a.commit({"secret/plan.txt": "4"}, "zebra")
        c.flr("update")
        assert messages(c) == messages(c, "art") == ["both", "start"]
        assert messages(c, "-r", "HEAD~1") == ["start"]
        assert [each["revisions"] for each in c.json("list")] == [2]
        for words in (["show"], ["show", 2], ["branch"], ["log", "--graph", "--all"], ["status"]):
            assert "zebra" not in c.flr(*words).out

    def test_blame_stops_at_a_move_out_of_a_hidden_folder(self, a, c):
        a.flr("mv", "secret/plan.txt", "art/plan.txt")
        a.flr("commit", "-m", "release")
        c.flr("update")
        assert {line["revision"] for line in a.json("blame", "art/plan.txt")} == {1}
        assert {line["revision"] for line in c.json("blame", "art/plan.txt")} == {2}
        assert "secret" not in c.flr("log", "-p", "art/plan.txt").out

    def test_git_reads_their_export(self, server, a, c, tmp_path):
        a.commit({"secret/plan.txt": "2"}, "zebra")
        a.on_branch("side", {"art/b": "1"}, {"secret/b": "zebra"})
        a.merge("side")
        stream = c.flr("export", server.url()).bytes
        assert b"zebra" not in stream
        git = Git(tmp_path / "out")
        git.ids_after(stream)
        assert git("log", "--format=%s", "--topo-order", "main").out.split() == [
            "merge",
            "change",
            "start",
        ]
        assert git("ls-tree", "-r", "--name-only", "main").out.split() == ["art/a.txt", "art/b"]

    def test_a_bisection_passes_over_hidden_revisions(self, a, c):
        for n in range(1, 5):
            a.commit({"art/n": str(n)})
            a.commit({"secret/n": str(n)})
        c.flr("update")
        told = c.flr("bisect", "start", "--good", 3, "--bad", 9).out
        for _ in range(3):
            if "to be tested" in told:
                told = c.flr("bisect", "bad" if c.read("art/n") == "4" else "good").out
        assert "revision 8" in told.splitlines()[-1]

    def test_an_id_cannot_be_fetched_or_committed_elsewhere(self, server, c):
        content = FILES["secret/plan.txt"].encode()
        change = {"path": "art/stolen", "after": entry(content)}
        with Connection(server.port) as connection:
            assert (
                error_code(connection.flr("getObjects", c.user, ids=[chunk_id(content)]))
                == "not-found"
            )
            assert (
                error_code(connection.flr("commit", c.user, key="k" * 16, changes=[change]))
                == "not-found"
            )
        # Whoever has the bytes may commit them.
        c.commit({"art/same": content})
        assert c.user.checkout().read("art/same") == content.decode()

    def test_a_lock_holds_under_a_hidden_name(self, a, c):
        a.flr("switch", "-c", "side")
        a.flr("mv", "art/a.txt", "secret/zebra.txt")
        a.flr("commit", "-m", "move")
        a.flr("lock", "secret/zebra.txt")
        c.write({"art/a.txt": "mine"})
        refusal = c.refused("commit", "-m", "x")
        assert HIDDEN_REFUSAL in refusal
        assert "zebra" not in refusal

    def test_a_shelf_keeps_its_hidden_part(self, a, admin):
        a.commit(FILES)
        a.write({"art/a.txt": "new", "secret/plan.txt": "new"})
        a.flr("shelve", "both")
        admin.flr("grant", "alice", "none", "--folder", "secret")
        a.flr("unshelve", "both")
        assert a.changes() == {"art/a.txt": "modified"}
        admin.flr("update")
        admin.flr("unshelve", "both")
        assert admin.read("secret/plan.txt") == "new"

    def test_purged_content_that_returns_can_be_read_again(self, a, c, admin):
        a.commit({"art/a.txt": "2"})
        admin.flr("purge", "art/a.txt", "--apply")
        c = c.user.checkout()
        assert "purged" in c.refused("cat", "-r", 1, "art/a.txt")
        a.commit(FILES)
        c.flr("update")
        assert c.read("art/a.txt") == FILES["art/a.txt"]


class TestMerges:
    def test_one_in_which_a_hidden_file_went_two_ways_is_refused(self, a, c):
        a.flr("switch", "-c", "side")
        a.flr("mv", "secret/plan.txt", "secret/side.txt")
        a.commit()
        a.flr("switch", "main")
        a.flr("mv", "secret/plan.txt", "secret/main.txt")
        a.commit({"art/a.txt": "new"})
        c.flr("switch", "side")
        assert HIDDEN_REFUSAL in c.refused("merge", "main")

    def test_one_can_be_called_off_after_its_files_were_hidden(self, a, b, admin):
        a.commit({"art/a": "1", "secret/p": noise(999)})
        a.on_branch("side", {"art/a": "2", "secret/p": noise(999, 1)})
        b.flr("update")
        b.flr("merge", "side")
        admin.flr("grant", "bob", "none", "--folder", "secret")
        b.flr("merge", "--abort")
        assert (b.files(), b.changes()) == ({"art/a": b"1"}, {})
        admin.flr("revoke", "bob", "--folder", "secret")
        b.flr("update")
        assert b.files() == a.files()

    def test_hidden_work_is_not_deleted_with_its_branch(self, a, b, admin):
        a.commit(FILES)
        a.on_branch("side", {"secret/plan.txt": "2"})
        admin.flr("grant", "bob", "none", "--folder", "secret")
        assert HIDDEN_REFUSAL in b.refused("branch", "-d", "side", "--force")

    def test_a_merge_brings_the_hidden_changes_too(self, a, c):
        c.flr("switch", "-c", "side")
        c.commit({"art/b": "1"})
        (a / "secret/empty").mkdir()
        a.flr("add", "secret/empty")
        a.commit({"art/a.txt": "2", "secret/new": "3", "src/main.c": None})
        c.merge("main")
        expected = a.user.checkout().tree() | {"art/b": b"1"}
        assert a.user.checkout("-r", "side").tree() == expected
        c.flr("switch", "main")
        c.merge("side")
        c.flr("branch", "-d", "side")
        assert a.user.checkout().tree() == expected

    def test_one_that_needs_a_hidden_files_lines_is_refused_unnamed(self, a, c):
        a.on_branch("side", {"secret/plan.txt": lines(9, n1="zebra", n9="end"), "art/b": "1"})
        a.commit({"secret/plan.txt": lines(9, n1="other")})
        c.flr("switch", "side")
        refusal = c.refused("merge", "main")
        assert HIDDEN_REFUSAL in refusal
        assert "plan" not in refusal

    def test_hidden_changes_do_not_reach_the_default_branch_through_them(self, server, a, c):
        a.on_branch("side", {"secret/plan.txt": "2"})
        assert HIDDEN_REFUSAL in c.refused("merge", "side")
        with Connection(server.port) as connection:
            assert (
                error_code(connection.flr("commit", c.user, key="k" * 16, merged=2)) == "forbidden"
            )

    def test_a_merge_that_began_under_other_rights_does_not_land(self, a, c, admin):
        c.flr("switch", "-c", "side")
        c.commit({"art/b": "1"})
        a.commit({"src/main.c": "2", "art/a.txt": "2"})
        c.flr("merge", "main")
        admin.flr("grant", "carol", "write", "--only", "src")
        assert "flr merge --abort" in c.refused("commit", "-m", "merge")
        c.flr("merge", "--abort")
        c.merge("main")
        assert c.read("src/main.c") == a.user.checkout("-r", "side").read("src/main.c") == "2"


class TestReviews:
    def test_hidden_work_shows_neither_in_a_branch_nor_once_it_is_taken_back(self, a, c):
        a.write({"secret/plan.txt": "2"})
        a.flr("commit", "--review", "-m", "zebra")
        a.flr("switch", shown(a)["source"])
        a.commit({"secret/plan.txt": FILES["secret/plan.txt"]})
        assert "zebra" not in c.flr("branch").out
        assert c.json("review", "list") == []

    def test_a_moved_folder_carries_no_new_hidden_file_into_view(self, a, b, admin):
        a.commit({"art/a": "1"})
        admin.flr("grant", "bob", "none", "--folder", "art/secret")
        b.flr("update")
        b.flr("mv", "art", "pub")
        b.flr("commit", "--review", "-m", "move")
        a.commit({"art/secret/plan": "zebra"})
        assert "but 'pub/secret/plan' is not" in a.refused("review", "merge", 1)

    def test_they_delete_the_branch_of_their_own_review(self, c):
        c.write({"art/a.txt": "new"})
        c.flr("commit", "--review", "-m", "new")
        c.flr("review", "merge", 1, "--delete-branch")
        assert [branch["name"] for branch in c.json("branch")] == ["main"]

    def test_their_review_merges_past_hidden_commits(self, a, c, admin):
        admin.flr("protect", "main", "--approvals", 1, "--direct", "secret")
        number = propose(c, {"art/b": "1"})
        a.commit({"secret/new": "1"})
        a.flr("review", "approve", number)
        c.flr("review", "merge", number)
        assert {"art/b", "secret/new"} <= a.user.checkout().files().keys()

    def test_an_approval_counts_only_from_one_who_reads_all_of_it(self, a, b, c, admin):
        admin.flr("protect", "main", "--approvals", 1)
        number = propose(a, {"art/b": "1", "secret/plan.txt": "2"})
        c.flr("review", "approve", number)
        assert "0 of the 1 approval" in a.refused("review", "merge", number)
        assert "may not read all" in str(shown(a, number))
        b.flr("review", "approve", number)
        assert HIDDEN_REFUSAL in c.refused("review", "merge", number)
        a.flr("review", "merge", number)

    def test_nobody_is_asked_to_review_what_they_cannot_see(self, a, c):
        number = propose(a, {"secret/plan.txt": "2"})
        assert "hidden from them" in a.refused("review", "edit", number, "--reviewer", "carol")
        assert "there is no review" in c.refused("review", "show", number)


class TestChangesOfRights:
    def test_half_of_a_move_is_not_left(self, a, c, admin):
        admin.flr("grant", "carol", "write", "--only", "src")
        c.flr("update")
        c.flr("mv", "art/a.txt", "src/a.txt")
        c.flr("mv", "src/main.c", "art/main.c")
        admin.flr("revoke", "carol", "--folder", "src")
        c.flr("update")
        assert c.changes() == {"art/main.c": "added", "src/a.txt": "untracked"}
        assert c.read("art/a.txt") == FILES["art/a.txt"]

    def test_the_admin_hears_of_a_lock_that_is_left_behind(self, c, admin):
        c.flr("lock", "art/a.txt")
        assert "holds" not in admin.flr("grant", "carol", "write", "--only", "src").out
        assert "carol holds 1 lock" in admin.flr("revoke", "carol", "--folder", "art").out

    def test_the_role_none_can_be_revoked(self, server, c, admin):
        server.root.flr("group", "create", "staff", "carol", "--url", server.url())
        admin.flr("grant", "@staff", "read")
        assert "now has the role none" in admin.flr("revoke", "carol").out
        assert access_of(admin, "carol") == {"": "none"}
        assert "still has access through a group" in admin.flr("revoke", "carol").out
        assert access_of(admin, "carol") == {"": "read"}

    def test_an_update_removes_the_files_and_keeps_uncommitted_work(self, a, b, admin):
        (a / "secret/empty").mkdir(parents=True)
        a.flr("add", "secret/empty")
        a.commit(FILES | {"secret/edited": "1", "secret/deleted": "2"})
        b.flr("update")
        b.write({"secret/edited": "mine", "secret/added": "too", "art/a.txt": "and this"})
        b.flr("add", "secret/added")
        b.flr("rm", "secret/deleted")
        admin.flr("grant", "bob", "none", "--folder", "secret")
        assert "has no" in b.refused("cat", "-r", 1, "secret/plan.txt")
        assert "also removes" in b.flr("update", "--dry-run").err

        told = b.flr("update").err
        assert "removed 1 file" in told
        assert "secret/edited" in told.replace("\\", "/")
        kept = {"secret/edited": b"mine", "secret/added": b"too", "art/a.txt": b"and this"}
        assert b.files() == kept | {"src/main.c": FILES["src/main.c"].encode()}
        assert not (b / "secret/empty").exists()
        b.flr("commit", "-m", "the rest")
        a.flr("update")
        assert (a.read("secret/edited"), a.read("secret/deleted")) == ("1", "2")

    @pytest.mark.parametrize("words", [["update"], ["switch", "-c", "x"], ["view", "--all"]])
    def test_a_new_right_brings_files_that_have_not_changed(self, a, c, admin, words):
        admin.flr("grant", "carol", "write")
        assert "fetched 2 files" in c.flr(*words).err
        assert c.tree() == a.tree()
        assert c.changes() == {}

    def test_a_view_still_narrows_it(self, a, c, admin):
        partial = c.user.checkout("--only", "art")
        admin.flr("grant", "carol", "write")
        partial.flr("update")
        assert partial.files().keys() == {"art/a.txt"}

    def test_their_own_file_is_not_overwritten(self, c, admin):
        c.write({"src/main.c": "mine"})
        admin.flr("grant", "carol", "write")
        assert "main.c" in c.refused("update")
        c.flr("add", "src/main.c")
        assert "main.c" in c.refused("update")

    def test_a_rebuilt_index_knows_what_they_saw(self, a, c, admin):
        (c / ".flr/index.db").unlink()
        c.flr("status")
        admin.flr("grant", "carol", "write")
        c.flr("update")
        assert c.tree() == a.tree()

    def test_the_rules_are_in_a_backup(self, server, c):
        server.restore(server.back_up())
        assert c.user.checkout().files().keys() == {"art/a.txt"}
