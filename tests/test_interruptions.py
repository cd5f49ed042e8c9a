"""Lost answers, cut transfers, silent peers, and commands that meet."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.content import MIB, lines, noise
from support.faults import Fault
from support.proxy import Proxy
from support.tamper import run_sql
from support.world import Copy, share


def test_a_lost_commit_is_found_although_its_files_were_edited_again(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        a.write({"f": "first", "g": "first"})
        proxy.cut_after = b"the message"
        a.refused("commit", "-A", "-m", "the message")
        a.write({"f": "second", "g": None})
        assert a.changes() == {"f": "modified", "g": "missing"}
        assert a.commit() == 2
        assert [a.flr("cat", "f", "-r", n).out for n in (1, 2)] == ["first", "second"]


@pytest.mark.starts_without_packs
def test_an_upload_resumes_in_mid_file(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        a.write({"big": noise(80 * MIB)})
        proxy.budget = 60 * MIB
        a.refused("commit", "-A", "-m", "m")
        arrived = server.stored_bytes()
        assert arrived > 30 * MIB
        proxy.budget, proxy.sent = None, 0
        a.commit()
        assert proxy.sent < 80 * MIB - arrived + 6 * MIB
    assert server.writer.checkout().tree() == a.tree()


def test_a_checkout_resumes_in_mid_file(server, a):
    a.commit({"big": noise(80 * MIB)} | {f"a/{n}": noise(MIB, n + 1) for n in range(8)})
    with Proxy(server) as proxy:
        proxy.budget = 68 * MIB
        assert "cannot finish" in a.user.flr("checkout", proxy.url, "b", status=1).err
        proxy.budget, proxy.received = None, 0
        a.user.flr("checkout", proxy.url, "b")
        # What was cut off in the middle of a reply, on each of up to 9 connections, never arrived.
        assert proxy.received < 20 * MIB + proxy.connections_cut * 4 * MIB + MIB
    b = Copy(a.user, server.folder / "b")
    assert b.tree() == a.tree()
    assert not (b / ".flr/partial").exists()


def test_a_silent_server_times_out(server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"flr://127.0.0.1:{silent.getsockname()[1]}/robot"
        error = server.writer.flr("checkout", url, status=1, env={"FLR_TIMEOUT": "1"}).err
    assert "was silent for 1000 ms" in error
    assert "FLR_TIMEOUT" in server.writer.flr("list", url, status=2, env={"FLR_TIMEOUT": "x"}).err


def test_a_file_that_changes_while_it_is_sent_is_not_committed(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        a.write({"big": noise(64 * MIB)})

        def scribble(data):
            if len(data) > 10_000:
                with (a / "big").open("r+b") as file:
                    file.write(b"scribble")

        proxy.on_send = scribble
        assert "changed while it was being read" in a.flr("commit", "-A", "-m", "m", status=1).err
        assert a.revisions() == []


def test_commands_in_one_working_copy_take_turns(a, b):
    share({f"f{n}": lines(3) for n in range(8)}, a, b)
    a.commit({"theirs": "1"})
    b.write({f"f{n}": str(n) for n in range(8)})
    commands = [["commit", "-m", "m", f"f{n}"] for n in range(8)] + [["update"], ["status"]] * 4
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda words: b.flr(*words), commands))
    a.flr("update")
    assert b.changes() == {}
    assert a.tree() == b.tree()
    assert len(a.revisions()) == 10


def test_an_edit_after_a_killed_merge_conflicts_with_the_merged_text(server, a):
    text = "".join(f"line {n}\n" for n in range(20))
    a.commit({"f": text})
    a.on_branch("side", {"f": text + "theirs\n"})
    a.commit({"f": "mine\n" + text})

    # The first step at which the merge is decided, and has yet to place the file.
    for step in range(1, 200):
        with Fault(server.folder, "kill", step) as fault:
            a.flr("merge", "side", env=fault.environment(a.root), status=-signal.SIGKILL)
        if run_sql(a / ".flr/index.db", "SELECT path FROM journal"):
            break
    a.write({"f": "edited meanwhile\n"})
    assert a.changes() == {"f": "conflict"}
    a.flr("resolve", "f", "--theirs")
    assert a.tree() == {"f": f"mine\n{text}theirs\n".encode()}
