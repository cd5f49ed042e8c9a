"""A commit that is too large for the server's disk leaves room to go on."""

import random

import pytest

from support.content import MIB, noise
from support.disks import small_disk, used_bytes
from support.git import commit, put
from support.packs import PackFolder, use

DISK = 40 * MIB


@pytest.fixture(autouse=True)
def on_a_small_disk(server):
    server.stop()
    server.start(small_disk(server.data, DISK))


@pytest.mark.parametrize(("files", "size"), [(1, 50 * MIB), (7000, 7000)], ids=["one", "many"])
@pytest.mark.starts_without_packs
def test_small_commits_and_compaction_go_on(server, a, b, files, size):
    a.write({f"big/{n}": noise(size, n) for n in range(files)})
    error = a.flr("commit", "-A", "-m", "too much", status=1).err
    assert "kept for small commits" in error
    assert "flr-server compact --older-than 0" in error
    # Only the reserve is left, and less than the room to write one batch of 4 MiB twice.
    assert DISK * 0.7 < used_bytes(server.data) < DISK * 0.96

    # These lie behind the upload in the file, so that compaction has to move them.
    for n in range(3):
        b.commit({"main.c": f"// TODO: step {n}\n", "picture": noise(100_000, n)})
    b.flr("lock", "picture")
    assert [note["text"] for note in b.json("todo")] == ["step 2"]

    server.admin("compact", "--older-than", "0")
    assert used_bytes(server.data) < 3 * MIB
    b.commit({"fits": noise(20 * MIB)})
    server.admin("verify")


@pytest.mark.starts_without_packs
def test_compaction_works_when_small_commits_have_used_the_reserve_up(server, a, b):
    a.write({"big": noise(50 * MIB)})
    a.flr("commit", "-A", "-m", "too much", status=1)
    for n in range(100):
        b.write({f"small{n}": noise(500_000, n + 1)})
        result = b.flr("commit", "-A", "-m", "small", status=None)
        if result.status != 0:
            break
    assert "kept for compaction" in result.err
    server.admin("compact", "--older-than", "0")
    b.commit()
    server.admin("verify")


@pytest.mark.starts_without_packs
def test_a_small_commit_gets_the_room_that_the_log_has_taken(server, a):
    a.commit({"big": noise(8 * MIB)})
    (log,) = (server.data / "collections").glob("*.db-wal")
    assert log.stat().st_size > MIB
    (server.data / "another program's").write_bytes(
        bytes(DISK - used_bytes(server.data) - MIB // 4)
    )
    # This uploads nothing. An upload would be tried again in any case.
    a.commit({"big": None}, message=noise(30_000).hex())
    server.admin("verify")


@pytest.mark.starts_without_packs
def test_a_secret_larger_than_the_free_space_can_be_purged(server, a, admin):
    a.commit({"secret": noise(26 * MIB)})
    a.commit({"secret": None})
    admin.flr("purge", "secret", "--secret", "--apply")
    assert used_bytes(server.data) < 3 * MIB


@pytest.mark.starts_without_packs
def test_content_can_be_moved_off_a_disk_that_is_nearly_full(server, a, tmp_path):
    a.commit({"big": noise(26 * MIB)})
    server.stop()
    use(server, PackFolder(tmp_path / "other disk"), settings="")
    server.start(small_disk(server.data, DISK))
    server.admin("move", "--to", "packs")
    assert used_bytes(server.data) < 3 * MIB
    assert server.writer.checkout().files() == a.files()


def test_an_import_of_long_messages_stops_short_too(server, a):
    words = random.Random(1)
    stream = b"".join(
        commit(n, put(b"f", b"%d" % n), ref=b"old", message=words.randbytes(400_000).hex().encode())
        for n in range(1, 60)
    )
    assert "no space" in server.root.flr("import", server.url(), stdin=stream, status=1).err
    assert used_bytes(server.data) < DISK * 0.96
    a.commit({"f": noise(100_000)})
