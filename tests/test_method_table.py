"""Every method that the server offers refuses those who may not call it.

The table in docs/protocol.md says what each needs. A method that is missing there fails this test.
"""

import re

from support.programs import SOURCE
from support.rpc import Connection, error_code

# Each may do all that those before it may.
STANDINGS = ["anyone", "login", "read", "write", "admin", "server admin"]
FOR_ANYONE = {"login", "listCollections", "readInvitation", "acceptInvitation", "checkReady"}
REFUSALS = {"unauthenticated", "forbidden"}


def documented_needs():
    manual = (SOURCE / "docs/protocol.md").read_text()
    return dict(re.findall(r"^\| `flr\.(\w+)` \| ([\w ]+) \|", manual, re.MULTILINE))


def is_refusal(result):
    if error_code(result) == "not-found":
        return result["error"]["message"].startswith(b"there is no collection")
    return error_code(result) in REFUSALS


def test_every_method_refuses_everyone_below_its_need(server, a):
    a.commit({"f": "1"})
    callers = {"anyone": server.anonymous(), "login": server.outsider("outsider")}
    callers |= {role: server.user(role, role) for role in ("read", "write", "admin")}
    callers["server admin"] = server.server_admin("boss")
    needs = documented_needs()
    with Connection(server.port) as connection:
        # The seven before these have test_original_methods.py.
        assert set(connection.methods[8:]) == {f"flr.{name}" for name in needs}
        assert {name for name in needs if needs[name] == "anyone"} == FOR_ANYONE

        # A logout spends its token, so it goes last.
        for method in sorted(needs, key=lambda name: name == "logout"):
            need = STANDINGS.index(needs[method])
            for standing in STANDINGS[:need]:
                assert is_refusal(connection.flr(method, callers[standing])), (method, standing)
            # These two refuse the empty password, whoever sends it.
            if method not in ("login", "setPassword"):
                assert not is_refusal(connection.flr(method, callers[needs[method]])), method


def test_a_public_collection_lets_strangers_read_and_no_more(server, admin):
    admin.flr("access", "--public")
    with Connection(server.port) as connection:
        for method, need in documented_needs().items():
            for stranger in (server.anonymous(), server.outsider("outsider")):
                if need in ("write", "admin"):
                    assert error_code(connection.flr(method, stranger)) in REFUSALS, method
        for method in ("unlock", "startDiscussion", "addPost", "resolveDiscussion"):
            assert error_code(connection.flr(method, server.anonymous())) == "unauthenticated"


def test_a_private_collection_looks_like_one_that_does_not_exist(server):
    outsider = server.outsider("outsider")
    with Connection(server.port) as connection:
        for method, need in documented_needs().items():
            if need in ("read", "write", "admin"):
                hidden, absent = (connection.flr(method, outsider, c) for c in ("robot", "tobor"))
                assert str(hidden).replace("robot", "tobor") == str(absent), method
