"""Many clients at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.content import noise
from support.rpc import Connection, chunk, chunk_id, error_code

CLIENTS = 20


@pytest.fixture
def copies(server, a):
    a.commit({"pcb.brd": b"\0", "count": "0"})
    return [server.user(f"user{n}").checkout() for n in range(CLIENTS)]


def at_once(work, copies):
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(work, copies))


def test_a_race_for_one_lock_has_one_winner(a, copies):
    results = at_once(lambda copy: copy.flr("lock", "pcb.brd", status=None), copies)
    winners = [c.user.name for c, r in zip(copies, results, strict=True) if r.status == 0]
    assert [lock["user"] for lock in a.json("locks")] == winners
    assert len(winners) == 1
    assert sum(f"locked by {winners[0]} " in result.err for result in results) == CLIENTS - 1


@pytest.mark.parametrize("users", [1, CLIENTS])
def test_commits_at_once_lose_nothing(server, a, users):
    copies = [server.user(f"user{n % users}").checkout() for n in range(CLIENTS)]

    def commit_thrice(copy):
        name = copy.root.name
        return [copy.commit({f"d/{name}": f"{name} {n}"}) for n in range(3)]

    revisions = sum(at_once(commit_thrice, copies), [])
    assert sorted(revisions) == list(range(1, 3 * CLIENTS + 1))
    a.flr("update")
    names = [copy.root.name for copy in copies]
    assert a.tree() == {"d": None} | {f"d/{name}": f"{name} 2".encode() for name in names}


def test_edits_under_a_lock_never_conflict(a, copies):
    def count_one(copy):
        while copy.flr("lock", "count", status=None).status != 0:
            copy.flr("update")
        copy.commit({"count": str(int(copy.read("count")) + 1)})

    at_once(count_one, copies)
    a.flr("update")
    assert a.read("count") == str(CLIENTS)


def test_an_upload_that_is_refused_fails_no_other(server):
    def upload(n):
        content = noise(300_000, n)
        # A list of one chunk of 5 bytes, which the server lacks.
        pieces = chunk_id(b"lacks") + b"\x05"
        broken = chunk(pieces) | {"id": b"\x02" + chunk_id(pieces)[1:]}
        with Connection(server.port) as connection:
            connection.flr("whoami", server.writer)
            objects = [chunk(content), *[broken] * (n % 3 == 0)]
            result = connection.flr("putObjects", server.writer, objects=objects)
            missing = connection.flr("findMissing", server.writer, ids=[chunk_id(content)])["ids"]
        return error_code(result), len(missing)

    expected = [("not-found", 1) if n % 3 == 0 else (None, 0) for n in range(120)]
    assert at_once(upload, range(120)) == expected
