"""The seven methods of the original FLR."""

import time

import pytest

from support.content import noise
from support.rpc import U32, Connection, RpcException, error_code

CALLS = {
    "collections": [],
    "collection": ["robot"],
    "fileRevisions": ["robot", "f"],
    "fileContents": ["robot", "f", U32(0), True],
    "checkout": ["robot", "f"],
    "checkin": ["robot", "f", ["f", "message", "data"]],
}


@pytest.fixture
def old(server):
    server.user("olga", password="secret")
    with Connection(server.port) as connection:
        assert connection.call("authenticate", "olga", "secret") is True
        yield connection


def refusal(connection, method, *arguments):
    with pytest.raises(RpcException) as raised:
        connection.call(method, *arguments)
    return raised.value.code


def test_they_keep_their_ids_and_need_a_login(server):
    with Connection(server.port) as connection:
        assert connection.methods[1:8] == ["authenticate", *CALLS]
        assert connection.call("authenticate", "root", "wrong") is False
        for method, arguments in CALLS.items():
            assert refusal(connection, method, *arguments) == 401


def test_they_obey_roles(server, old):
    server.grant("olga", "read")
    for method in ("checkout", "checkin"):
        assert refusal(old, method, *CALLS[method]) == 403
    server.root.flr("revoke", "olga", "--url", server.url())
    assert old.call("collections") == []
    for method in list(CALLS)[1:]:
        assert refusal(old, method, *CALLS[method]) == 404


def test_reading(old, a):
    assert old.call("collections") == [b"robot"]
    assert old.call("collection", "robot") == []
    a.commit({"d/f": "old"}, "first")
    a.commit({"other": "x"})
    a.commit({"d/f": "new"}, "second")
    assert old.call("collection", "robot") == [b"d/f", b"other"]
    first, second = old.call("fileRevisions", "robot", "d/f")
    assert (first[0], first[2:], second[3]) == (b"f", [b"alice", b"first"], b"second")
    assert abs(first[1] / 1e6 - time.time()) < 600
    assert old.call("fileContents", "robot", "d/f", U32(0), False) == [b"f", b"old"]
    assert old.call("fileContents", "robot", "d/f", U32(0), True) == [b"f", b"new"]
    assert old.call("fileContents", "robot", "d/f", U32(2), False) == [b"", b""]


def test_checkout_locks_and_checkin_commits(old, a):
    a.commit({"f": "1"})
    assert old.call("checkout", "robot", "f") is True
    assert "locked by olga" in a.refused("lock", "f")
    assert old.call("checkin", "robot", "f", ["f", "by hand", noise(2 << 20)]) is True
    a.flr("update")
    assert a.tree() == {"f": noise(2 << 20)}
    assert a.json("log")[0]["author"] == "olga"
    a.flr("lock", "f")
    for method in ("checkout", "checkin"):
        assert refusal(old, method, *CALLS[method]) == 409


def test_a_client_that_cannot_read_exceptions_gets_refusals_as_results(server, a):
    """The connection here raises at any exception frame."""
    a.commit({"f": "1"})
    olga = server.user("olga")
    with Connection(server.port) as connection:

        def call(method, arguments, caller=olga):
            return connection.flr("callOriginal", caller, method=method, arguments=arguments)

        assert call("checkout", CALLS["checkout"]) == {"result": True}
        assert call("checkin", CALLS["checkin"]) == {"result": True}
        assert call("fileContents", CALLS["fileContents"]) == {"result": [b"f", b"data"]}
        a.flr("update")
        assert a.json("log")[0]["author"] == "olga"

        a.flr("lock", "f")
        for method in ("checkout", "checkin"):
            refused = call(method, ["robot", "f", ["f", "again", "more"]][: len(CALLS[method])])
            assert error_code(refused) == "locked"
            assert b"alice" in refused["error"]["message"]
        outsider = server.outsider("outsider")
        assert error_code(call("collection", ["robot"], outsider)) == "not-found"
        for wrong in [
            ("checkout", ["robot"]),
            ("checkout", "robot"),
            ("authenticate", ["a", "b"]),
            ("other", []),
        ]:
            assert error_code(call(*wrong)) == "invalid"
