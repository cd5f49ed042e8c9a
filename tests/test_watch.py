"""flr watch."""

import contextlib
import signal

import pytest

from support.follower import following
from support.programs import BIN
from support.tamper import run_sql


@contextlib.contextmanager
def watching(user, url, *options):
    folder = user.server.folder / f"watch-{user.name}"
    with following(folder, BIN / "flr", "watch", url, *options, env=user.env) as watcher:
        watcher.wait_for("Watching", "err")
        yield watcher


def test_commits_locks_and_notes_arrive_in_order(server, a):
    a.commit({"before": "1"})
    with watching(server.writer, server.url(), "--json") as watcher:
        a.commit({"m.c": "// TODO: brake\nint a;\n"}, "plan")
        a.flr("lock", "m.c", "-m", "mine")
        a.commit({"m.c": "int a;\n"}, "done")
        assert [(event["event"], event["text"]) for event in watcher.events(6)] == [
            ("commit", "plan"),
            ("note-opened", "brake"),
            ("lock", "mine"),
            ("commit", "done"),
            ("note-closed", "brake"),
            ("unlock", ""),
        ]


@pytest.mark.parametrize("collection", ["", "robot"])
def test_it_follows_a_rename_even_if_the_name_is_taken(server, a, collection):
    a.commit({"f": "1"})
    with watching(server.root, server.url(collection), "--json") as watcher:
        server.root.flr("collection", "rename", server.url(), "rover")
        server.root.flr("create", server.url())
        a.commit({"f": "2"})
        [event] = watcher.events(1)
        assert (event["collection"], event["revision"]) == ("rover", 2)


def test_it_resumes_without_a_gap_or_a_repeat(server, a):
    with watching(server.writer, server.url(), "--json") as watcher:
        a.commit({"f": "1"})
        watcher.events(1)
        watcher.process.send_signal(signal.SIGSTOP)
        server.stop(signal.SIGKILL)
        server.start()
        a.commit({"f": "2"})
        watcher.process.send_signal(signal.SIGCONT)
        a.commit({"f": "3"})
        assert [event["revision"] for event in watcher.events(3)] == [1, 2, 3]


def test_an_event_of_an_unknown_kind_does_not_hold_up_the_rest(server, a):
    with watching(server.writer, server.url(), "--json") as watcher:
        a.commit({"f": "1"})
        watcher.events(1)
        watcher.process.send_signal(signal.SIGSTOP)
        server.stop(signal.SIGKILL)
        server.start()
        a.commit({"f": "2"})
        a.commit({"f": "3"})
        with server.stopped():
            run_sql(server.collection_file, "UPDATE events SET kind = 'later' WHERE revision = 2")
        watcher.process.send_signal(signal.SIGCONT)
        assert [event["revision"] for event in watcher.events(3)] == [1, 2, 3]


def test_only_what_the_user_may_see(server, a):
    server.root.flr("create", server.url("secret"))
    with watching(server.user("rita", "read"), server.url("")) as watcher:
        server.root.checkout(url=server.url("secret")).commit({"f": "1"}, "hidden")
        a.commit({"f": "1"}, "shown \x1b[2J")
        watcher.wait_for(r"alice committed revision 1 to main: shown \x1b[2J")
        assert "hidden" not in watcher.text()


def test_it_ends_with_the_users_rights(server, a, admin):
    with watching(server.user("rita", "read"), server.url()) as watcher:
        admin.flr("revoke", "rita")
        a.commit({"f": "1"})
        assert watcher.process.wait(30) == 1
        assert watcher.text() == ""
