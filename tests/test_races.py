"""Many clients at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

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


def test_commits_at_once_lose_nothing(a, copies):
    revisions = at_once(lambda copy: copy.commit({f"own/{copy.user.name}": copy.user.name}), copies)
    assert sorted(revisions) == list(range(2, CLIENTS + 2))
    a.flr("update")
    assert all(a.read(f"own/{copy.user.name}") == copy.user.name for copy in copies)


def test_edits_under_a_lock_never_conflict(a, copies):
    def count_one(copy):
        while copy.flr("lock", "count", status=None).status != 0:
            copy.flr("update")
        copy.commit({"count": str(int(copy.read("count")) + 1)})

    at_once(count_one, copies)
    a.flr("update")
    assert a.read("count") == str(CLIENTS)
