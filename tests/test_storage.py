"""What the server stores, what travels, and what it refuses to believe."""

import pytest

from support.content import MIB, noise
from support.proxy import Proxy
from support.rpc import Connection, chunk, chunk_id, entry, error_code
from support.tamper import run_sql
from support.world import share


def test_files_of_every_size_come_back_after_a_restart(server, a):
    sizes = [1, MIB - 1, MIB, MIB + 1, 4 * MIB, 9 * MIB + 17]
    a.commit(
        {f"f{size}": noise(size, size) for size in sizes} | {"empty": "", "zeros": bytes(6 * MIB)}
    )
    server.stop()
    server.start()
    assert server.writer.checkout().tree() == a.tree()
    assert a.flr("cat", f"f{sizes[-1]}").bytes == noise(sizes[-1], sizes[-1])


def test_more_files_than_one_call_holds(a, b):
    share({f"d{n % 7}/f{n}": str(n) for n in range(5100)}, a, b)
    assert b.tree() == a.tree()


def test_an_edit_of_a_big_file_moves_and_stores_little(server):
    big = noise(20 * MIB)
    with Proxy(server) as proxy:
        a, b = (server.user(name).checkout(url=proxy.url) for name in ("alice", "bob"))
        share({"big": big}, a, b)
        stored = server.stored_bytes()
        proxy.sent = proxy.received = 0
        share({"big": big[: 10 * MIB] + b"inserted" + big[10 * MIB :]}, a, b)
        assert proxy.sent + proxy.received < MIB
    assert server.stored_bytes() - stored < 300_000
    assert b.tree() == a.tree()
    assert sum(file.stat().st_size for file in (b / ".flr").iterdir()) < MIB


def test_committing_one_edit_takes_few_round_trips(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        a.commit({"main.c": "int old_name;\n"})
        a.write({"main.c": "int new_name;\n"})
        calls = []
        proxy.on_send = calls.append
        a.commit()
    # Connecting takes one more.
    assert sum(piece.startswith(b"NGRD") for piece in calls) <= 5


@pytest.mark.starts_without_packs
@pytest.mark.parametrize(
    ("base", "depth"),
    [(noise(100_000).hex("\n", 40).encode(), 50), (noise(200_000), 1)],
    ids=["text", "binary-versions-share-a-base"],
)
def test_versions_of_a_small_file_are_deltas_in_bounded_chains(server, a, base, depth):
    for version in range(1, 61):
        a.commit({"f": base + str(version).encode()})
    assert server.stored_bytes() < 5 * len(base)
    for version in (1, 50, 51, 52, 60):
        assert a.flr("cat", "f", "-r", version).bytes == base + str(version).encode()
    assert run_sql(server.collection_file, "SELECT max(depth) FROM objects") == [(depth,)]


@pytest.mark.parametrize("path", [b"../xxx", b".flr/x", b"/tmp/x"])
def test_the_client_distrusts_the_servers_paths(server, a, path):
    a.commit({"victim": "x"})
    with Proxy(server) as proxy:
        proxy.rewrite = lambda data: data.replace(b"victim", path)
        error = a.user.flr("checkout", proxy.url, "fresh", status=1).err
    assert "cannot be a path" in error
    assert not (server.folder / "xxx").exists()


class TestTheServerChecks:
    @pytest.fixture
    def call(self, server):
        with Connection(server.port) as connection:
            yield lambda method, **fields: connection.flr(method, server.writer, **fields)

    @staticmethod
    def commit(call, path="f", content=b"x", key="k" * 16):
        changes = [{"path": path, "after": entry(content)}]
        return call("commit", key=key, message="m", changes=changes)

    def test_content_against_its_id(self, call):
        forged = chunk(b"x") | {"data": b"y"}
        assert error_code(call("putObjects", objects=[forged])) == "corrupt"
        assert call("findMissing", ids=[chunk_id(b"x")]) == {"ids": [chunk_id(b"x")]}

    def test_that_it_has_the_content(self, call):
        assert error_code(self.commit(call)) == "not-found"

    @pytest.mark.parametrize("path", ["../x", "/x", ".flr/x", "a//b", "a\0b", "a/" * 200 + "b"])
    def test_paths(self, call, path):
        call("putObjects", objects=[chunk(b"x")])
        assert error_code(self.commit(call, path)) == "invalid"

    def test_that_a_retry_commits_once(self, call):
        call("putObjects", objects=[chunk(b"x")])
        assert self.commit(call)["revision"] == 1
        assert self.commit(call)["revision"] == 1
        assert error_code(self.commit(call, key="other" * 4)) == "out-of-date"

    def test_that_a_commit_that_was_called_off_never_lands(self, call):
        call("putObjects", objects=[chunk(b"x")])
        assert call("settleCommit", key="k" * 16)["revision"] == 0
        assert error_code(self.commit(call)) == "conflict"
