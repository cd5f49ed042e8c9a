"""Renaming, archiving and deleting collections, their quotas, and what takes their room."""

import shutil
import signal

import pytest

from support.content import MIB, noise
from support.programs import wait_for
from support.world import User


@pytest.fixture
def collection(server):
    def run(command, *words, name="robot", **options):
        return server.root.flr("collection", command, server.url(name), *words, **options)

    return run


def listed(server):
    return {each["name"]: each for each in server.root.json("collection", "list", server.url())}


class TestRenaming:
    def test_everything_follows(self, server, a, admin, collection):
        a.commit({"open.c": "// TODO: one\n", "secret/x": "2"})
        admin.flr("grant", "wendy", "none", "--folder", "secret")
        limited = User(server, "ci", a.flr("token", "create", "--collection", "robot").out.strip())
        a.write({"open.c": "// TODO: two\n"})
        collection("rename", "rover")
        server.stop(signal.SIGKILL)
        server.start()

        assert "is now called 'rover'" in a.flr("commit", "-m", "after").err
        assert a.flr("update").err == ""
        assert [note["text"] for note in a.json("todo")] == ["two"]
        assert server.writer.checkout(url=server.url("rover")).files().keys() == {"open.c"}
        assert [each["name"] for each in limited.json("list", server.url())] == ["rover"]
        assert {"collection-renamed", "granted"} <= {e["event"] for e in admin.json("audit")}
        assert "rover: " in server.admin("verify", "rover").out

    def test_a_working_copy_finds_it_after_its_old_name_is_taken(
        self, server, a, admin, collection
    ):
        a.commit({"f": "1"})
        collection("rename", "rover")
        server.root.flr("create", server.url())
        assert [each["name"] for each in a.json("list")] == ["rover"]
        server.grant("ada", "admin")
        admin.flr("grant", "wendy", "read")
        assert [each["role"] for each in server.writer.json("list", server.url())] == ["read"]
        a.commit({"f": "2"})
        server.restore(server.back_up())
        assert server.root.checkout().files() == {}
        assert server.root.checkout(url=server.url("rover")).files() == {"f": b"2"}

    def test_a_rejoin_does_not_join_the_one_that_took_the_name(self, server, admin, collection):
        admin.commit({"f": "1"})
        collection("rename", "rover")
        server.root.flr("create", server.url())
        server.grant("ada", "admin")
        assert "is now called 'rover'" in admin.flr("rejoin").err

    def test_a_copy_of_its_file_is_not_taken_for_it(self, server, collection):
        copy = server.root.checkout()
        with server.stopped():
            shutil.copy(server.collection_file, server.collection_file.with_stem("copy"))
        collection("delete")
        assert "there is no collection 'robot'" in copy.refused("update")

    def test_an_erased_file_that_comes_back_takes_no_name(self, server, a, collection):
        a.commit({"private": "1"})
        backup = server.back_up()
        collection("rename", "old")
        server.root.flr("create", server.url(), "--public")
        collection("delete", name="old")
        collection("erase", name="old")
        with server.stopped():
            shutil.copy(backup / "collections/robot.db", server.collection_file)
        assert server.anonymous().checkout().files() == {}
        assert listed(server).keys() == {"robot"}

    def test_the_new_name_is_no_news_to_strangers(self, server, collection):
        collection("rename", "rover")
        refusal = server.outsider("eve").flr("checkout", server.url(), status=1).err
        assert "there is no collection 'robot'" in refusal

    def test_a_bad_name_changes_nothing(self, server, admin, collection):
        server.root.flr("create", server.url("arm"))
        for name in ("ARM", "a/b", "..", "x~2"):
            assert "choose another name" in collection("rename", name, status=1).err
        assert "admin of the server" in admin.refused("collection", "rename", server.url(), "x")
        assert listed(server).keys() == {"arm", "robot"}


def test_an_archived_collection_cannot_be_purged(admin, collection):
    admin.commit({"f": "1"})
    collection("archive")
    assert "is archived" in admin.refused("purge", "f", "--heads", "--apply")


def test_an_archived_collection_can_only_be_read(server, a, admin, collection):
    a.commit({"f": "1"})
    collection("archive")
    a.write({"f": "2"})
    for words in (["commit", "-m", "x"], ["lock", "f"], ["branch", "x"], ["shelve"]):
        assert "is archived" in a.refused(*words)
    assert "is archived" in admin.refused("protect", "main")
    assert server.writer.checkout().read("f") == "1"
    assert a.json("list")[0]["archived"]
    collection("unarchive")
    a.flr("commit", "-m", "x")


class TestDeleting:
    def test_it_comes_back_whole_even_from_a_backup(self, server, a, collection):
        a.commit({"f": "1"})
        a.flr("lock", "f")
        assert "it can be restored until" in collection("delete").out
        assert "there is no collection" in a.refused("update")
        assert server.root.json("list", server.url()) == []
        assert "can still be restored" in server.root.flr("create", server.url(), status=1).err
        server.restore(server.back_up())
        collection("restore")
        assert [lock["path"] for lock in a.json("locks")] == ["f"]

    def test_its_bytes_go_when_its_time_is_over(self, server, a, collection):
        server.configure("[Collections]\nkeep_deleted = 1s\n")
        a.commit({"f.c": "// TODO: zebracrossing\n"})
        a.flr("todo")
        assert server.has_on_disk(b"zebracrossing")
        collection("delete")
        wait_for(lambda: listed(server) == {})
        assert not server.has_on_disk(b"zebracrossing")
        assert "there is no collection" in collection("restore", status=1).err

    def test_a_new_one_of_its_name_inherits_nothing(self, server, a, collection):
        a.commit({"f": "1"})
        assert "not deleted" in collection("erase", status=1).err
        collection("delete")
        collection("erase")
        server.root.flr("create", server.url())
        server.stop()
        server.start()
        assert a.json("list") == []
        fresh = server.root.checkout()
        assert (fresh.files(), len(fresh.json("audit"))) == ({}, 1)

    def test_a_former_name_deletes_nothing(self, collection):
        collection("rename", "rover")
        assert "renamed to 'rover'" in collection("delete", status=1).err


def test_a_quota_refuses_uploads_and_nothing_else(server, a, admin, collection):
    collection("quota", "3M")
    a.commit({"big": noise(2 * MIB), "art/x": "1"})
    a.write({"big": noise(2 * MIB, 1)})
    assert "of 3.0 MiB" in a.refused("commit", "-m", "more")
    admin.flr("grant", "wendy", "write", "--only", "art")
    confined = server.writer.checkout()
    confined.write({"art/x": noise(2 * MIB, 2)})
    assert "MiB" not in confined.refused("commit", "-m", "more")

    assert "full: uploads are refused" in collection("quota", "1K").out
    collection("quota", "500", status=2)
    confined.flr("revert", ".")
    confined.flr("mv", "art/x", "art/y")
    confined.commit()
    confined.commit({"art/y": None})
    collection("quota", "none")
    a.flr("commit", "-m", "more")
    collection("quota", "lots", status=2)


def test_usage_counts_each_version_once(server, a, admin):
    a.commit({"art/hero.psd": noise(2 * MIB), "art/ui/icon": noise(MIB // 2, 1), "f": "1"})
    a.on_branch("side", {"art/hero.psd": noise(2 * MIB, 2)})
    a.commit({"copy.psd": noise(2 * MIB), "art/ui/icon": None})

    def megabytes(items):
        return [
            (each["path"], round(each["stored_size"] / MIB, 1), each["versions"]) for each in items
        ]

    whole = admin.json("usage")
    assert megabytes(whole["items"]) == [("art", 4.5, 3), ("f", 0, 1)]
    assert megabytes(whole["largest"])[0] == ("art/hero.psd", 4, 2)
    assert whole["total"]["size"] == 4 * MIB + 1
    assert 0 < whole["collection"]["stored_size"] - whole["total"]["stored_size"] < MIB
    assert megabytes(admin.json("usage", "art/")["items"]) == [
        ("art/hero.psd", 4, 2),
        ("art/ui", 0.5, 1),
    ]
    admin.flr("purge", "art/ui/icon", "--apply", "--heads")
    assert megabytes(admin.json("usage")["items"])[0] == ("art", 4, 2)
    assert "no revision has" in admin.refused("usage", "Art")
    assert "needs the role 'admin'" in a.refused("usage")
