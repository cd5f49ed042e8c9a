"""What a command leaves out, or cannot be sure of, it says."""

import os

import pytest

from support.content import lines, noise
from support.disks import OBEYING_PERMISSIONS
from support.programs import preload, run
from support.world import share


class TestFilesThatNeedALock:
    BASE = {".flrattributes": "*.scene lock\n", "art/LEVEL.SCENE": lines(9), "other": "o"}
    PATH = "art/LEVEL.SCENE"

    def edit(self, copy, **edits):
        copy.flr("lock", "--force", self.PATH)
        copy.write({self.PATH: lines(9, **edits)})

    @pytest.mark.parametrize("words", [["merge", "side"], ["cherry-pick", "2"], ["update"]])
    def test_lines_are_never_blended(self, a, b, words):
        share(self.BASE, a, b)
        if words != ["update"]:
            b.flr("switch", "-c", "side")
        self.edit(b, n1="b")
        b.commit()
        self.edit(a, n9="a")
        if words != ["update"]:
            a.commit()
        assert a.json(*words, status=1)["conflict_kinds"] == {self.PATH: "whole-file"}
        assert a.read(self.PATH) == lines(9, n9="a")

    def test_nor_outside_the_view(self, a, b):
        share(self.BASE, a, b)
        b.flr("switch", "-c", "side")
        for copy, edits in ((b, {"n1": "b"}), (a, {"n9": "a"})):
            self.edit(copy, **edits)
            copy.commit()
        assert self.PATH in a.user.checkout("--only", "other").refused("merge", "side")

    def test_a_rule_that_only_their_side_has_counts(self, a):
        a.commit({self.PATH: lines(9)})
        a.on_branch("side", {".flrattributes": "*.scene lock\n", self.PATH: lines(9, n1="t")})
        a.commit({self.PATH: lines(9, n9="m")})
        assert a.json("merge", "side", status=1)["conflicts"] == [self.PATH]

    @pytest.mark.parametrize(("pattern", "name"), [("*.png", "LOGO.PNG"), ("É*/", "été/a")])
    def test_patterns_ignore_letter_case(self, a, pattern, name):
        a.commit({".flrattributes": f"{pattern} lock\n", name: "1"})
        assert not a.is_writable(name)
        (a / name).chmod(0o644)
        a.write({name: "2"})
        assert "flr lock" in a.refused("commit", "-m", "m")


def test_lock_rules_with_bare_carriage_returns_are_refused(a):
    a.write({".flrattributes": "# Art\r*.png lock\r"})
    assert "bare CR" in a.refused("commit", "-A", "-m", "m")


class TestBackouts:
    @pytest.fixture(autouse=True)
    def _merged_and_backed_out(self, a):
        a.commit({"f": "0"})
        a.on_branch("side", {"first": "1"})
        a.flr("backout", a.merge("side"))
        assert a.commit(message="Not yet") == 4

    def test_a_second_merge_names_the_backout_and_its_hint_works(self, a):
        a.on_branch("side", {"second": "2"})
        assert "revision 4 backed out revision 3" in a.flr("merge", "side").err
        a.flr("commit")
        a.flr("backout", 4)
        assert set(a.tree()) == {"f", "first", "second"}

    def test_so_does_one_with_nothing_to_merge(self, a):
        assert a.json("merge", "side")["backouts"] == [{"revision": 4, "undone": 3}]

    def test_so_does_a_merge_the_other_way(self, a):
        a.flr("switch", "side")
        assert "their revision 4 backed out revision 3" in a.flr("merge", "main").err

    def test_not_once_the_backout_is_backed_out(self, a):
        a.flr("backout", 4)
        a.flr("commit")
        a.on_branch("side", {"second": "2"})
        assert a.flr("merge", "side").err == ""


def test_resolve_names_a_file_without_a_conflict(a, b):
    share({"a.png": noise(9), "b.h": lines(9)}, a, b)
    b.commit({"a.png": noise(9, 1), "b.h": lines(9, n1="b")})
    a.write({"a.png": noise(9, 2), "b.h": lines(9, n9="a")})
    a.flr("update", status=1)
    assert "'b.h' has no conflict" in a.flr("resolve", "--mine", "a.png", "b.h").err
    assert a.read("b.h") == lines(9, n1="b", n9="a")


@pytest.mark.parametrize("words", [["commit", "-m", "m"], ["shelve", "wip"]])
def test_a_named_file_that_is_ignored_is_named(a, words):
    a.write({".flrignore": "*.o\n", "f.o": "o", "f.c": "c"})
    assert "'f.o' is left out, since an ignore rule" in a.flr(*words, "-A", "f.o", "f.c").err


class TestUpdateToAnotherBranch:
    @pytest.fixture(autouse=True)
    def _start(self, a):
        a.commit({"f": "main", "g": "g"})
        a.on_branch("release", {"f": "release"})
        a.flr("tag", "v1", "-r", "release")

    @pytest.mark.parametrize("rev", ["release", "2", "v1"])
    def test_commits_go_to_the_branch_that_has_the_revision(self, a, rev):
        assert "revision 2 of release" in a.flr("update", "-r", rev).out
        a.write({"g": "edited"})
        assert a.json("commit", "-m", "m")["branch"] == "release"

    def test_the_own_branch_stays_if_it_has_the_revision(self, a):
        a.flr("switch", "release")
        assert a.json("update", "-r", 1)["branch"] == "release"

    def test_nothing_is_committed_from_a_revision_that_no_branch_has(self, a):
        a.flr("branch", "release", "--delete", "--force")
        assert "nothing can be committed" in a.flr("update", "-r", "v1").err
        a.write({"g": "edited"})
        assert "flr switch -c" in a.refused("commit", "-m", "m")
        a.flr("switch", "-c", "hotfix")
        a.commit()
        assert a.user.checkout().read("g") == "g"


class TestOtherRepositories:
    @pytest.fixture(params=["git", "submodule", "flr"])
    def nested(self, a, server, request):
        a.commit({"f": "1"})
        if request.param == "flr":
            a.flr("checkout", server.url(), "vendor/lib")
        elif request.param == "git":
            run("git", "init", "-q", a / "vendor/lib")
        else:
            a.write({"vendor/lib/.git": "gitdir: ../../.git/modules/lib\n"})
        a.write({"vendor/lib/src/lib.c": "theirs", "vendor/own.c": "ours"})

    @pytest.mark.usefixtures("nested")
    @pytest.mark.parametrize("words", [["commit", "-A", "-m", "m"], ["add", "."]])
    def test_their_files_are_left_out_and_named(self, a, words):
        assert a.flr(*words).err.count("'vendor/lib' is left out: it is another repository") == 1
        a.flr("commit", "-m", "m", status=None)
        assert set(a.user.checkout().files()) == {"f", "vendor/own.c"}

    @pytest.mark.usefixtures("nested")
    def test_unless_forced(self, a):
        for path in ("vendor/lib", "vendor/lib/src/lib.c"):
            assert "another repository" in a.refused("add", path)
        a.flr("add", "--force", "vendor/lib/src")
        assert a.changes()["vendor/lib/src/lib.c"] == "added"


class TestFoldersThatCannotBeRead:
    def flr(self, copy, *words, **options):
        return run(*OBEYING_PERMISSIONS, "flr", *words, cwd=copy.root, env=copy.user.env, **options)

    @pytest.mark.parametrize("mode", [0o000, 0o400])
    @pytest.mark.parametrize("words", [["status"], ["add", "."], ["commit", "-A", "-m", "m"]])
    def test_an_untracked_one_is_a_warning(self, a, words, mode):
        a.write({"lost+found/x": "x", "f": "1"})
        (a / "lost+found").chmod(mode)
        assert "'lost+found' is left out: it cannot be read" in self.flr(a, *words).err

    def test_tracked_files_never_pass_for_deleted(self, a):
        a.commit({"src/f": "1"})
        (a / "src").chmod(0)
        assert "Permission denied" in self.flr(a, "commit", "-A", "-m", "m", status=1).err


class TestPurgedContent:
    @pytest.mark.parametrize("words", [["merge", "side"], ["cherry-pick", "2"]])
    def test_a_lost_base_is_a_conflict_of_the_whole_file(self, a, admin, words):
        a.commit({"f": lines(9), "g": lines(9)})
        a.on_branch("side", {"f": lines(9, n1="t"), "g": lines(9, n1="g")})
        a.commit({"f": lines(9, n9="m"), "g": lines(9, n9="g", n8="g")})
        a.flr("tag", "v1", "-r", 3)
        admin.flr("purge", "f", "--secret", "--apply")
        fresh = a.user.checkout()
        assert fresh.json(*words, status=1)["conflict_kinds"]["f"] == "whole-file"
        assert (fresh.read("f"), fresh.read("f.theirs")) == (lines(9, n9="m"), lines(9, n1="t"))

    @pytest.fixture
    def old(self, a, admin):
        a.commit({"art/big": noise(2 << 20), "art/small": noise(99), "f": "1"})
        a.commit({"art/big": noise(99, 1), "art/small": noise(99, 2), "f": "2"})
        admin.flr("purge", "art", "--apply")
        error = a.flr("update", "-r", 1).err
        assert "'art/big' is left out" in error
        assert "'art/small' is left out" in error
        return a

    def test_files_that_are_left_out_are_not_taken_for_deleted(self, old):
        assert (old.tree(), old.changes(), old.flr("diff").out) == ({"f": b"1"}, {}, "")
        old.flr("repair", "--index")
        assert old.json("status")["left_out"] == ["art/big", "art/small"]
        assert "nothing to commit" in old.refused("commit", "-A", "-m", "m")
        old.flr("update")
        assert old.tree() == old.user.checkout().tree()

    def test_a_checkout_leaves_them_out_too(self, old):
        assert old.user.checkout("-r", 1).tree() == {"f": b"1"}

    def test_revert_fetches_one_that_was_committed_again(self, old, b):
        b.commit({"again": noise(99)})
        old.flr("revert", "art/small")
        assert (old / "art/small").read_bytes() == noise(99)


def test_a_folder_on_another_file_system(a, b):
    """The shim makes the kernel refuse to rename or to copy ranges across that folder's edge."""
    share({"art/f": "1", "art/g": "1", "top": "t"}, a, b)
    env = preload("other_disk", OTHER_DISK=str((a / "art").resolve()))
    b.write({"art/f": "2", "art/new/deep/big": noise(2 << 20)})
    os.symlink("f", b / "art/link")
    b.commit()
    a.flr("update", env=env)
    assert a.tree() == b.tree()

    a.write({"art/g": "edited"})
    a.flr("revert", "art/g", env=env)
    a.flr("undo", env=env)
    a.flr("mv", "art/new", "new", env=env)
    a.flr("mv", "top", "art/top", env=env)
    a.flr("commit", "-m", "m", env=env)
    assert a.read("art/g") == "edited"
    assert a.user.checkout().tree() == a.tree()
    assert not (a / "art/.flr").exists()


@pytest.mark.parametrize("command", ["status", "update"])
def test_deleted_originals_are_filled_again(server, a, command):
    a.commit({"clean": lines(3), "edited": lines(4)})
    a.write({"edited": "x\n"})
    (a / ".flr/originals.db").unlink()
    a.flr(command)
    server.stop()
    a.write({"clean": "y\n"})
    a.flr("revert", ".")
    assert (a.read("clean"), a.read("edited")) == (lines(3), lines(4))


def test_every_form_of_a_command_with_json_prints_json(a, admin):
    a.commit({"f.c": "// Calls `go_on`.\nvoid f() { go_on(); }\nvoid go_on() {}\n"})
    a.commit({"f.c": "// Calls `go_on`.\nvoid f() { }\n"})
    place = {"path": "f.c", "line": 1}
    assert a.json("stale", "--dismiss", "f.c:1") == [place | {"dismissed": True}]
    assert a.json("stale", "--restore", "f.c:1") == [place | {"dismissed": False}]
    for kind in ("branch", "tag"):
        assert (
            a.json(kind, "x") == admin.json(kind, "x", "--delete") == {"name": "x", "revision": 2}
        )
    a.on_branch("side", {"g": "g"})
    assert admin.json("branch", "side", "--exempt") == [{"name": "side", "exempt": True}]
    a.flr("merge", "side")
    assert a.json("merge", "--abort") == {"branch": "main", "revision": 2, "restored": ["g"]}
    a.write({"f.c": "x"})
    a.flr("shelve", "wip")
    assert a.json("shelves", "--delete", "wip") == {"name": "wip"}
