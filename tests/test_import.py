"""Importing from a clone, from Fossil, and again later."""

import hashlib
import shutil

import pytest

from judge import trees
from support.content import noise, snapshot, write_files
from support.git import Git
from support.programs import run
from support.web import fetch, link


@pytest.fixture
def git(tmp_path):
    return Git(tmp_path / "clone")


def bring(server, git, *options, **expectations):
    return server.root.flr("import", server.url(), "--git", git.root, *options, **expectations)


def test_a_clone_keeps_its_ids_and_gets_an_index_of_comments(server, git, tmp_path):
    git.commit({"m.c": b"// TODO: brake\nint speed;\n"})
    git("mv", "m.c", "motor.c")
    git.commit({})
    git("tag", "-am", "first", "v1")
    git("branch", "-m", "master")
    assert "Imported 2 new revisions" in bring(server, git).out

    copy = server.writer.checkout()
    assert copy.json("status")["branch"] == "master"
    assert copy.revisions("motor.c") == [2, 1]
    assert [(note["path"], note["opened"]) for note in copy.json("todo")] == [("motor.c", 1)]
    exported = copy.flr("export", server.url()).bytes
    assert Git(tmp_path / "back").ids_after(exported) == git("for-each-ref").out


def test_importing_again_adds_only_what_is_new(server, git):
    git.commit({"f": b"1"})
    bring(server, git)
    copy = server.writer.checkout()
    assert "Imported 0 new" in bring(server, git).out
    git.commit({"f": b"2"})
    assert "Imported 1 new revision;" in bring(server, git).out
    copy.flr("update")
    assert (copy.revisions(), copy.read("f")) == ([2, 1], "2")


def test_work_done_in_flr_is_never_overrun(server, git):
    git.commit({"f": b"1"})
    bring(server, git)
    copy = server.writer.checkout()
    copy.commit({"mine": "kept"})
    git.commit({"f": b"2"})
    assert "--prefix git/" in bring(server, git, status=1).err
    bring(server, git, "--prefix", "git/")
    copy.merge("git/main")
    assert server.writer.checkout().tree() == {"f": b"2", "mine": b"kept"}


def test_an_import_respects_locks(server, git):
    git.commit({"f": b"1"})
    bring(server, git)
    server.user("bob").checkout().flr("lock", "f")
    git.commit({"f": b"2"})
    assert "locked by bob" in bring(server, git, status=1).err


def test_lfs_content_comes_along_and_what_is_missing_is_named(server, git):
    git("lfs", "install", "--local")
    git("lfs", "track", "*.bin")
    git.commit({"lost.bin": noise(500)})
    git("rm", "-qf", "lost.bin")
    shutil.rmtree(git.root / ".git/lfs/objects")
    git.commit({"big.bin": noise(3 << 20), "small.bin": noise(100, 1)})
    assert "lacks the Git LFS content of 'lost.bin'" in bring(server, git).err
    assert server.writer.checkout().tree() == snapshot(git.root)


def test_a_folder_that_is_no_whole_clone(server, git, tmp_path):
    git.commit({"f": b"1"})
    git.commit({"f": b"2"})
    git("clone", "-q", "--depth=1", git.root.as_uri(), tmp_path / "shallow")
    for folder, cause in (("shallow", "git fetch --unshallow"), ("absent", "no repository")):
        assert cause in server.root.flr("import", server.url(), "--git", folder, status=1).err


def test_an_empty_folder_name_does_not_mean_the_current_folder(server):
    assert "--git" in server.root.flr("import", server.url(), "--git", "", status=2).err


def test_fossils_stream(server, tmp_path):
    work = tmp_path / "fossil"
    work.mkdir()
    script = """fossil init ../r.fossil; fossil open ../r.fossil
        echo 1 >'a "b'; echo 1 >c; fossil add .; fossil commit -m one --tag v1
        echo 22 >c; fossil commit -m two --branch side; fossil update trunk"""
    env = {"HOME": str(tmp_path), "USER": "ada"}
    run("sh", "-ec", script, cwd=work, env=env)
    stream = run("fossil", "export", "--git", cwd=work, env=env).bytes
    server.root.flr("import", server.url(), stdin=stream)
    copy = server.writer.checkout()
    assert copy.tree() == {'a "b': b"1\n", "c": b"1\n"}
    assert copy.flr("cat", "c", "-r", "side").out == "22\n"


def test_a_file_that_git_replaced_by_a_folder(server, git):
    git.commit({"config": "1"})
    git.commit({"config": None, "config/a.yml": "2"})
    assert "the parents and files of 2 commits are the same" in bring(server, git).out
    stream = git("fast-export", "--all").bytes
    assert "Imported 0 new" in server.root.flr("import", server.url(), stdin=stream).out
    assert server.writer.checkout().tree() == {"config": None, "config/a.yml": b"2"}


def test_every_branch_and_tag_can_be_named(web, git):
    for content, words in enumerate(
        [("branch", "1.0"), ("tag", "1.0"), ("tag", "2"), ("branch", "1")]
    ):
        git.commit({"f": f"content {content}"})
        git(*words)
    bring(web, git)
    copy = web.writer.checkout()
    revs = [ref["rev"] for kind in ("branch", "tag") for ref in copy.json(kind)]
    assert revs == ["refs/heads/1", "1.0", "main", "refs/tags/1.0", "refs/tags/2"]
    assert [copy.flr("cat", "f", "-r", rev).out[-1] for rev in revs] == list("30312")
    files_page = link(fetch(web, "/c/robot/branches", web.writer), "2")
    assert (
        fetch(
            web, files_page.replace("/files/", "/raw/f").replace("/files?", "/raw/f?"), web.writer
        ).text
        == "content 2"
    )
    copy.flr("switch", "1")
    assert copy.commit({"g": "g"}) == copy.json("update")["revision"] == 5


def test_all_that_is_left_out_or_changed_is_named(server, git):
    git.commit({"f": "1", "trial/.flr/origin": "of a working copy"})
    git("notes", "add", "-m", "a note")
    git("tag", "key", git("rev-parse", "HEAD:f").out.strip())
    git("switch", "--detach")
    git.commit({"f": "2"})
    report = server.root.json("import", server.url(), "--git", git.root)
    named = {difference["name"] for difference in report["differences"]}
    assert named == {"trial/.flr/origin", "refs/notes/commits", "refs/tags/key", "HEAD"}
    assert all(name in bring(server, git).err for name in named)


def test_an_import_that_differs_from_git_moves_no_branch(server, git):
    for content in "123":
        git.commit({"f": content})
    (git.root / ".git/info/grafts").write_text(
        git("rev-parse", "HEAD", "HEAD~2").out.replace("\n", " ", 1)
    )
    assert "differs from the clone" in bring(server, git, status=1).err
    assert server.writer.checkout().tree() == {}


def test_old_lfs_pointers_are_resolved_and_transformed_content_is_named(server, git):
    content = noise(500)
    oid = hashlib.sha256(content).hexdigest()
    write_files(git.root, {f".git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}": content})
    facts = f"oid sha256:{oid}\nsize {len(content)}\n"
    transformed = (
        f"version https://git-lfs.github.com/spec/v1\next-0-crypt sha256:{'0' * 64}\n{facts}"
    )
    git.commit(
        {"old": f"version https://hawser.github.com/spec/v1\n{facts}", "secret": transformed}
    )
    assert (
        "has transformed its content, which FLR cannot reverse\n  secret" in bring(server, git).err
    )
    assert server.writer.checkout().tree() == {"old": content, "secret": transformed.encode()}
    stream = git("fast-export", "--all").bytes
    assert "  old\n" in server.root.flr("import", server.url(), "--prefix", "s/", stdin=stream).err


def test_lock_rules_are_named(server, git):
    rules = "\ufeff[attr]cad binary big\r\n[attr]big lockable\r\n*.FCStd cad\r\n*.c -lockable\r\n"
    git.commit(
        {".gitattributes": rules, "art/.gitattributes": '# x lockable\n"a b.psd"\tlockable\n'}
    )
    report = server.root.json("import", server.url(), "--git", git.root)
    assert {difference["name"] for difference in report["differences"]} == {"*.FCStd", "a b.psd"}


def test_git_reads_the_export_of_a_tag_that_is_the_folder_of_another(server, git, tmp_path):
    git.commit({"f": "1"})
    git("tag", "-am", "first", "v1")
    bring(server, git)
    server.writer.checkout().flr("tag", "v1/fixed")
    exported = server.writer.flr("export", server.url()).bytes
    assert "tag\trefs/tags/v1_\n" in Git(tmp_path / "back").ids_after(exported)


@pytest.mark.parametrize("seed", range(4))
def test_histories_that_are_as_odd_as_git_allows(server, seed):
    verdict = trees.judge(server, trees.generate(server.folder / "odd", seed))
    assert verdict.counts["commits"] > 50
    assert verdict.misses == []
