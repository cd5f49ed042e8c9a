"""The released client still works with today's server, beside a user of today's client.

In these transcripts Olga has the released client, and everyone else has today's.
"""

import pytest

from support.follower import following
from support.programs import BUILD, SOURCE
from support.transcript import Shell, play

RELEASED_BIN = BUILD / "released/bin"
STORIES = sorted((SOURCE / "tests/transcripts/released").iterdir())


@pytest.fixture
def olga(server):
    assert (RELEASED_BIN / "flr").exists(), "run 'make released-client' first"
    user = server.user("olga", password="secret")
    user.env["PATH"] = f"{RELEASED_BIN}:/usr/bin:/bin"
    return user


def test_olga_really_has_the_released_client(server, olga):
    assert "rejoin" in server.writer.flr("--help").out
    assert "rejoin" not in olga.flr("--help").out


@pytest.mark.parametrize("file", STORIES, ids=lambda file: file.stem)
def test_a_team_with_both_clients(server, olga, file):
    def open_shell(name):
        user = server.root if name == "root" else server.user(name)
        return Shell(user, user.checkout().root)

    play(file, open_shell)


def test_it_gets_nothing_hidden_and_is_told_to_upgrade(olga, a, admin):
    a.commit({"open": "1", "secret/x": "2"})
    old = olga.checkout()
    admin.flr("grant", "olga", "none", "--folder", "secret")
    a.commit({"secret/x": "3"})
    assert "upgrade flr" in old.refused("update")
    assert olga.checkout().files().keys() == {"open"}


def test_empty_folders_are_kept_through_the_released_clients_work(olga, a):
    a.commit({"d/f": "1"})
    old = olga.checkout()
    (a / "d/empty").mkdir()
    a.flr("add", "d/empty")
    a.flr("commit", "-m", "folder")
    old.flr("update")
    old.flr("show", "2")
    old.commit({"d/f": None, "g": "2"})
    assert olga.checkout().files() == {"g": b"2"}
    assert a.user.checkout().tree() == {"d": None, "d/empty": None, "g": b"2"}


def test_new_rules_tell_the_released_client_to_upgrade(olga, a):
    a.commit({"f": "1\n"})
    old = olga.checkout()
    a.commit({".flrattributes": "* eol=lf\n"})
    old.write({"f": "2\r\n"})
    for words in (["update"], ["commit", "-m", "m"]):
        assert "upgrade" in old.refused(*words)


def test_a_protected_branch_binds_the_released_client_and_tells_it_to_upgrade(olga, admin):
    admin.commit({"f": "1"})
    old = olga.checkout()
    admin.flr("protect", "main")
    old.write({"f": "2"})
    assert "upgrade" in old.refused("commit", "-m", "m")
    assert admin.revisions() == [1]


def test_the_released_client_watches_events(server, olga, a):
    a.commit({"f.c": "// TODO: brake\n"}, "Plan")
    words = [RELEASED_BIN / "flr", "watch", server.url(), "--after", "0", "--json"]
    with following(server.folder / "watch", *words, env=olga.env) as watcher:
        commit, note = watcher.events(2)
    assert commit.items() >= {"event": "commit", "user": "alice", "text": "Plan"}.items()
    assert commit.items() >= {"collection": "robot", "branch": "main", "revision": 1}.items()
    assert note.items() >= {"event": "note-opened", "note": "1.1", "tag": "TODO"}.items()
    assert note.items() >= {"path": "f.c", "line": 1, "text": "brake"}.items()
