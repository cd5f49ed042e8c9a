"""Importing from a clone, from Fossil, and again later."""

import shutil

import pytest

from support.content import noise, snapshot
from support.git import Git
from support.programs import run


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

    copy = server.root.checkout()
    assert copy.json("status")["branch"] == "master"
    assert copy.revisions("motor.c") == [2, 1]
    assert [(note["path"], note["opened"]) for note in copy.json("todo")] == [("motor.c", 1)]
    exported = copy.flr("export", server.url()).bytes
    assert Git(tmp_path / "back").ids_after(exported) == git("for-each-ref").out


def test_importing_again_adds_only_what_is_new(server, git):
    git.commit({"f": b"1"})
    bring(server, git)
    copy = server.root.checkout()
    assert "Imported 0 new" in bring(server, git).out
    git.commit({"f": b"2"})
    assert "Imported 1 new revision;" in bring(server, git).out
    copy.flr("update")
    assert (copy.revisions(), copy.read("f")) == ([2, 1], "2")


def test_work_done_in_flr_is_never_overrun(server, git):
    git.commit({"f": b"1"})
    bring(server, git)
    copy = server.root.checkout()
    copy.commit({"mine": "kept"})
    git.commit({"f": b"2"})
    assert "--prefix git/" in bring(server, git, status=1).err
    bring(server, git, "--prefix", "git/")
    copy.merge("git/main")
    assert server.root.checkout().tree() == {"f": b"2", "mine": b"kept"}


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
    assert server.root.checkout().tree() == snapshot(git.root)


def test_a_folder_that_is_no_whole_clone(server, git, tmp_path):
    git.commit({"f": b"1"})
    git.commit({"f": b"2"})
    git("clone", "-q", "--depth=1", git.root.as_uri(), tmp_path / "shallow")
    for folder, cause in (("shallow", "git fetch --unshallow"), ("absent", "no repository")):
        assert cause in server.root.flr("import", server.url(), "--git", folder, status=1).err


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
    copy = server.root.checkout()
    assert copy.tree() == {'a "b': b"1\n", "c": b"1\n"}
    assert copy.flr("cat", "c", "-r", "side").out == "22\n"
