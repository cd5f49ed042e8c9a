"""Roles, folders' rules, passwords, tokens and the audit log."""

import itertools
import time

import pytest

from support.programs import wait_for
from support.rpc import Connection, error_code
from support.world import Server, User


def test_grant_and_revoke_take_effect_at_once(server, a):
    a.commit({"f": "1"})
    carol = server.user("carol", admin=False)
    assert "no collection" in carol.flr("checkout", server.url(), status=1).err
    a.flr("grant", "carol", "read")
    copy = carol.checkout()
    copy.write({"f": "2"})
    assert "needs the role 'write'" in copy.refused("commit", "-m", "m")
    a.flr("grant", "carol", "WRITE")
    copy.commit()
    assert "needs the role 'admin'" in copy.refused("grant", "carol", "admin")
    assert a.json("access")["roles"] == [{"user": "carol", "role": "write", "folder": None}]
    a.flr("revoke", "carol")
    assert "no collection" in copy.refused("update")
    assert "not a role" in a.flr("grant", "carol", "boss", status=2).err
    assert "no user" in a.refused("grant", "nobody", "read")


def test_public_and_private(server, a):
    a.flr("access", "--public")
    copy = server.anonymous().checkout()
    a.flr("access", "--private")
    assert "no collection" in copy.refused("update")


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("main board/rev b.brd", False),
        ("main board/rev b.brd2", True),
        ("main", True),
        ("boards/x", False),
        ("boards2/x", True),
        ("boards/carol/x", True),
    ],
)
def test_the_deepest_folder_rule_decides(server, a, path, allowed):
    copy = server.member("carol", "write").checkout()
    a.flr("grant", "carol", "read", "--folder", "main board/rev b.brd")
    a.flr("grant", "*", "read", "--folder", "./boards/")
    a.flr("grant", "carol", "write", "--folder", "boards/carol")
    copy.write({path: "x"})
    copy.flr("lock", path, status=0 if allowed else 1)
    copy.flr("commit", "-A", "-m", "m", status=0 if allowed else 1)


def test_a_folder_rule_holds_for_renames_and_merges(server, a):
    a.commit({"art/x": "1", "src/y": "2"})
    a.on_branch("side", {"src/y": "3"})
    copy = server.member("carol", "read").checkout()
    a.flr("grant", "carol", "write", "--folder", "art")
    copy.commit({"art/x": "changed"})
    copy.flr("mv", "src/y", "art/y")
    assert "'src/y', but not change" in copy.refused("commit", "-m", "m")
    copy.flr("revert", ".")
    copy.flr("merge", "side")
    assert "'src/y', but not change" in copy.refused("commit", "-m", "m")
    copy.flr("revert", "src")
    assert "'src/y', but not change" in copy.refused("commit", "-m", "m")


def test_a_new_password_ends_other_logins(server):
    carol = server.user("carol", password="old")
    carol.login("old")
    words = ["passwd", server.url(), "--password-stdin"]
    assert "wrong" in carol.flr(*words, stdin=b"guess\nnew\n", status=1).err
    carol.flr(*words, stdin=b"old\r\nnew\r\n")
    assert "not accept" in carol.flr("list", server.url(), env={"FLR_TOKEN": ""}, status=1).err
    carol.login("old", status=1)
    carol.login("new")
    server.admin("user", "password", "carol", "--password-stdin", stdin=b"reset")
    carol.login("reset")


@pytest.mark.parametrize("end", ["revoke", "disable"])
def test_a_token_ends_on_an_open_connection_too(server, end):
    carol = server.user("carol", password="secret")
    url = ["--url", server.url()]
    token = carol.flr("token", "create", "--label", "ci", "--expires", "1h", *url).out.strip()
    with Connection(server.port) as connection:
        assert connection.flr("whoami", carol)["user"] == b"carol"
        if end == "revoke":
            listed = carol.json("token", "list", *url)
            assert token not in str(listed)
            carol.flr("token", "revoke", listed[-1]["number"], *url)
        else:
            server.admin("user", "disable", "carol")
            carol.login("secret", status=1)
        assert error_code(connection.flr("open", carol)) == "unauthenticated"
        server.admin("user", "enable", "carol")
        assert (error_code(connection.flr("open", carol)) is None) == (end == "disable")


def test_a_token_expires_on_time_on_an_open_connection_too(server):
    carol = server.user("carol")

    def uses_until_expiry(connection, seconds):
        began = time.time()
        made = carol.flr("token", "create", "--expires", f"{seconds}s", "--url", server.url())
        bearer = User(server, "carol", made.out.strip())
        # The server counts whole seconds, on a clock that may be a tick behind.
        earliest, latest = began + seconds - 1.1, time.time() + seconds + 0.1
        for uses in itertools.count():
            asked = time.time()
            answer = connection.flr("whoami", bearer)
            if error_code(answer):
                assert time.time() > earliest
                return bearer, uses
            assert answer["user"] == b"carol"
            assert asked < latest
            time.sleep(0.02)

    with Connection(server.port) as connection:
        # On a busy machine a token may expire before its first use. A longer one is tried then.
        for seconds in (2, 8, 32):
            bearer, uses = uses_until_expiry(connection, seconds)
            if uses:
                break
        assert uses
        assert error_code(connection.flr("open", bearer)) == "unauthenticated"
        server.admin("user", "enable", "carol")
        assert error_code(connection.flr("open", bearer)) == "unauthenticated"


def test_nobody_but_an_admin_reaches_anothers_account(server):
    carol = server.user("carol", admin=False)
    with Connection(server.port) as connection:
        for method in ("createToken", "listTokens", "setPassword"):
            result = connection.flr(method, carol, user="root", password="mine")
            assert error_code(result) == "forbidden"
        assert error_code(connection.flr("revokeToken", carol, number=1)) == "not-found"
        assert len(connection.flr("listTokens", carol, everyone=True)["tokens"]) == 1


def test_failed_logins_are_limited_for_a_while(tmp_path):
    server = Server(tmp_path)
    server.configure("[Login]\nattempts = 3\nlockout = 4\n")
    with server:
        carol, dave = (server.user(name, password="secret") for name in ("carol", "dave"))
        for _ in range(3):
            assert "is wrong" in carol.login("guess", status=1).err
        assert "too many" in carol.login("secret", status=1).err
        dave.login("secret")
        wait_for(lambda: carol.login("secret", status=None).status == 0)


def test_the_audit_log_survives_a_restart_and_holds_no_secret(server, a):
    carol = server.user("carol", admin=False, password="hunter2")
    carol.login("hunter3", status=1)
    carol.login("hunter2")
    a.flr("grant", "carol", "read")
    server.stop()
    whole = server.admin("audit", "--json").out
    assert all(f'"{event}"' in whole for event in ("login-failed", "login", "user-added"))
    assert "hunter" not in whole + server.log()
    assert carol.token not in whole + server.log()
    server.start()
    assert [(entry["event"], entry["user"]) for entry in a.json("audit")] == [
        ("granted", "alice"),
        ("collection-created", "root"),
    ]


def test_logins_that_succeed_do_not_keep_old_failures_alive(tmp_path):
    server = Server(tmp_path)
    server.configure("[Login]\nattempts = 1\nlockout = 3\n")
    with server:
        carol = server.user("carol", password="secret")
        for n in range(9):
            carol.login("guess", name=f"typo{n}", status=1)
        expiry = time.monotonic() + 3
        while time.monotonic() < expiry:
            carol.login("secret")
        carol.login("guess", name="one-more", status=1)
        carol.login("secret")
