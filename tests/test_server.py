"""flr-server's commands, settings and log."""

import signal
import socket

import pytest

from support.programs import run, wait_for
from support.rpc import frame
from support.world import Server


def test_init_refuses_to_replace_a_data_folder(server):
    assert "already is a data folder" in server.admin("init", status=1).err


def test_commands_name_a_wrong_data_folder(tmp_path):
    assert "flr-server init" in run("flr-server", "serve", "--data", tmp_path, status=1).err
    assert "--data is missing" in run("flr-server", "serve", status=2).err


def test_users_and_tokens_can_be_made_while_the_server_is_stopped(server):
    server.stop()
    carol = server.server_admin("carol")
    server.start()
    assert "robot" in carol.flr("list", server.url("")).out
    assert "already" in server.admin("user", "add", "CAROL", status=1).err
    assert "no user 'dave'" in server.admin("token", "create", "dave", status=1).err


def test_one_server_a_data_folder(server):
    assert "another flr-server" in server.admin("serve", "--port", "0", status=1).err


@pytest.mark.parametrize(("busy", "free"), [("--port", "--web-port"), ("--web-port", "--port")])
def test_a_busy_port_is_named(tmp_path, busy, free):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        error = Server(tmp_path).admin("serve", busy, port, free, "0", status=1).err
    assert f"port {port}, or choose another with {busy}" in error


@pytest.mark.parametrize(
    "text",
    [
        b"[NymphRPC]\ntimeout = 200\n",
        b"\xef\xbb\xbf[nymphrpc]\r\n\r\n  Timeout=200 ; short\r\n",
        "[NymphRPC]\r\ntimeout = 200\r\n".encode("utf-16"),
    ],
)
def test_the_timeout_setting_drops_a_stalled_client(server, text):
    server.configure(text)
    within_the_header, before_the_body = b"NGRD", frame(8, 2, bytes(1000))[:25]
    for sent in (within_the_header, before_the_body):
        with socket.create_connection(("127.0.0.1", server.port), timeout=20) as stalled:
            stalled.sendall(sent)
            assert stalled.recv(1) == b""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[NymphRPC]\nport = many\n", "line 2: 'many' is not a number"),
        ("[NymphRPC]\nprot = 1\n", "line 2: [NymphRPC] has no setting 'prot'"),
        ('[NymphRPC]\nport = "1 #2" ; why\n', "line 2: '1 #2' is not a number"),
        ("[NymphRPC]\nport = x#y\t# why\n", "line 2: 'x#y' is not a number"),
        ("[NymphRPC]\nhost = ; none\n", "line 2: 'host' has no value"),
        ("port\n", "line 1: expected [section] or key = value"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, cause):
    server = Server(tmp_path)
    server.configure(text)
    assert cause in server.admin("serve", status=1).err


def test_an_acknowledged_commit_survives_a_kill(server, a):
    a.commit({"f": "kept"})
    server.stop(signal.SIGKILL)
    server.start()
    assert server.writer.checkout().tree() == {"f": b"kept"}


def test_no_secret_reaches_the_log_or_the_disk(server, a):
    carol = server.user("carol", password="open sesame")
    carol.login("open sesame")
    carol.login("carol", name="open sesame", status=1)
    carol.flr("list", server.url(""))
    a.commit({"f": "x"})
    wait_for(lambda: " commit user=alice collection=robot" in server.log())
    assert " login-failed " in server.log()
    for file in [server.log_file, *server.data.glob("accounts.db*")]:
        assert b"open sesame" not in file.read_bytes()
        assert carol.token.encode() not in file.read_bytes()


def test_settings_whose_lines_end_in_a_bare_cr_are_named(server):
    server.stop()
    server.configure(b"[NymphRPC]\rport = 4377\r")
    assert "bare CR" in server.admin("serve", status=1).err
