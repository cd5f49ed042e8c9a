"""An error says what failed, why, and what to do next, and loses nothing."""

import pytest

from support.proxy import Proxy
from support.world import share


def test_the_server_is_down(server, a):
    a.write({"f": "work"})
    server.stop()
    assert "check that flr-server is running" in a.refused("commit", "-A", "-m", "m")
    server.start()
    assert a.commit() == 1


def test_a_wrong_token(a):
    a.write({"f": "work"})
    assert "flr login" in a.refused("commit", "-A", "-m", "m", env={"FLR_TOKEN": "wrong"})


def test_outside_a_working_copy(server):
    assert "is not in a working copy" in server.writer.flr("status", status=1).err


@pytest.mark.parametrize(
    "command", ["add", "rm", "revert", "cat", "ls", "log", "diff", "status", "resolve"]
)
def test_an_unknown_path(a, command):
    a.commit({"f": "1"})
    assert "'absent*'" in a.refused(command, "absent*")
    assert "outside the working copy" in a.refused(command, "../elsewhere")


@pytest.mark.parametrize("command", [["update"], ["log"], ["diff"], ["show"], ["cat", "f"], ["ls"]])
@pytest.mark.parametrize("rev", ["7", "nonsense"])
def test_an_unknown_revision(a, command, rev):
    a.commit({"f": "1"})
    assert f"no revision '{rev}'" in a.refused(*command, "-r", rev)


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["frobnicate"],
        ["add"],
        ["mv", "a"],
        ["status", "--nope"],
        ["checkout", "http://x/y"],
        ["commit"],
    ],
)
def test_wrong_usage_exits_2(a, words):
    a.write({"f": "1"})
    a.flr("add", "f")
    assert a.flr(*words, status=2).err


def test_a_private_collection_looks_absent(server):
    outsider = server.outsider("eve")
    hidden, absent = (
        outsider.flr("checkout", server.url(name), status=1).err for name in ("robot", "other")
    )
    assert hidden.replace("robot", "other") == absent
    assert not (server.folder / "robot").exists()


def test_a_public_collection_can_be_read_but_not_changed(server):
    server.root.flr("create", server.url("open"), "--public")
    server.root.checkout(url=server.url("open")).commit({"f": "1"})
    copy = server.anonymous().checkout(url=server.url("open"))
    copy.write({"f": "2"})
    assert "not logged in" in copy.refused("commit", "-m", "m")


def test_an_out_of_date_commit_and_its_hint(a, b):
    share({"f": "1\n2\n3\n4\n"}, a, b)
    a.commit({"f": "one\n2\n3\n4\n"})
    b.write({"f": "1\n2\n3\nfour\n"})
    assert b.refused("commit", "-m", "m") == (
        "error: cannot commit to 'main'; nothing was committed and your files are unchanged\n"
        "cause: revision 2 by alice changed 'f' after your last update\n"
        "hint: run 'flr update' to merge that change, then commit again\n"
    )
    b.flr("update")
    assert b.commit() == 3


def test_a_commit_whose_answer_is_lost_lands_once(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        a.write({"f": "1"})
        proxy.cut_after = b"the message"
        assert "cannot tell whether" in a.refused("commit", "-A", "-m", "the message")
        assert "did land" in a.flr("commit", "-A", "-m", "again", status=1).err
        assert a.revisions() == [1]
        assert a.changes() == {}
