"""Roles, folders' rules, passwords, tokens and the audit log."""

import itertools
import time

import pytest

from support.programs import wait_for
from support.rpc import Connection, error_code
from support.world import Server, User


def test_grant_and_revoke_take_effect_at_once(server, a, admin):
    a.commit({"f": "1"})
    carol = server.outsider("carol")
    assert "no collection" in carol.flr("checkout", server.url(), status=1).err
    admin.flr("grant", "carol", "read")
    copy = carol.checkout()
    copy.write({"f": "2"})
    assert "needs the role 'write'" in copy.refused("commit", "-m", "m")
    admin.flr("grant", "carol", "WRITE")
    copy.commit()
    assert "needs the role 'admin'" in copy.refused("grant", "carol", "admin")
    assert admin.json("access")["roles"] == [
        {"user": user, "role": role, "folder": None}
        for user, role in [
            ("ada", "admin"),
            ("alice", "write"),
            ("carol", "write"),
            ("wendy", "write"),
        ]
    ]
    admin.flr("revoke", "carol")
    assert "no collection" in copy.refused("update")
    assert "not a role" in admin.flr("grant", "carol", "boss", status=2).err
    assert "no user" in admin.refused("grant", "nobody", "read")


def test_public_and_private(server, admin):
    admin.flr("access", "--public")
    copy = server.anonymous().checkout()
    admin.flr("access", "--private")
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
def test_the_deepest_folder_rule_decides(server, admin, path, allowed):
    copy = server.user("carol").checkout()
    admin.flr("grant", "carol", "read", "--folder", "main board/rev b.brd")
    admin.flr("grant", "*", "read", "--folder", "./boards/")
    admin.flr("grant", "carol", "write", "--folder", "boards/carol")
    copy.write({path: "x"})
    copy.flr("lock", path, status=0 if allowed else 1)
    copy.flr("commit", "-A", "-m", "m", status=0 if allowed else 1)


def test_a_folder_rule_holds_for_renames_and_merges(server, a, admin):
    a.commit({"art/x": "1", "src/y": "2"})
    a.on_branch("side", {"src/y": "3"})
    copy = server.user("carol", "read").checkout()
    admin.flr("grant", "carol", "write", "--folder", "art")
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
    carol = server.outsider("carol")
    with Connection(server.port) as connection:
        for method in ("createToken", "listTokens", "setPassword"):
            result = connection.flr(method, carol, user="root", password="mine")
            assert error_code(result) == "forbidden"
        assert error_code(connection.flr("revokeToken", carol, number=1)) == "not-found"
        assert len(connection.flr("listTokens", carol, everyone=True)["tokens"]) == 1


def test_failed_logins_lock_out_only_that_user(server):
    server.configure("[Login]\nattempts = 3\nlockout = 3600\n")
    carol, dave = (server.user(name, password="secret") for name in ("carol", "dave"))
    for _ in range(3):
        assert "is wrong" in carol.login("guess", status=1).err
    assert "too many" in carol.login("secret", status=1).err
    dave.login("secret")


def test_a_lockout_ends(server):
    carol = server.user("carol", password="secret")
    # On a busy machine a lockout may end before we see it. A longer one is tried then.
    for seconds in (2, 8, 24):
        server.configure(f"[Login]\nattempts = 1\nlockout = {seconds}\n")
        carol.login("guess", status=1)
        if is_locked_out := "too many" in carol.login("secret", status=None).err:
            break
    assert is_locked_out
    wait_for(lambda: carol.login("secret", status=None).status == 0, 60)


def test_the_audit_log_survives_a_restart_and_holds_no_secret(server, admin):
    carol = server.outsider("carol", password="hunter2")
    carol.login("hunter3", status=1)
    carol.login("hunter2")
    admin.flr("grant", "carol", "read")
    server.stop()
    whole = server.admin("audit", "--json").out
    assert all(f'"{event}"' in whole for event in ("login-failed", "login", "user-added"))
    assert "hunter" not in whole + server.log()
    assert carol.token not in whole + server.log()
    server.start()
    assert [(entry["event"], entry["user"]) for entry in admin.json("audit")] == [
        ("granted", "ada"),
        ("granted", "root"),
        ("granted", "root"),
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
