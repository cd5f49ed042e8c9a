"""A save that changes a few bytes all through a file is sent and stored for those bytes."""

import sqlite3
from contextlib import closing

import pytest

from support.artwork import zipped
from support.content import MIB, noise
from support.rpc import Connection, chunk, chunk_id, error_code
from support.slow_link import SlowLink
from support.web import fetch

MEMBERS = {f"shape{n}.brp": noise(50_000, n) for n in range(60)}


def save(number):
    """3 MB, with a new time in each member's header and a small edit in the first."""
    return zipped({"Document.xml": f"<length>{7**number}</length>"} | MEMBERS, minute=number)


@pytest.fixture
def link(server):
    with closing(SlowLink(server.port)) as relay:
        yield relay


def far_copy(server, link, name):
    return server.user(name).checkout(url=f"flr://127.0.0.1:{link.port}/robot")


def carried(link, work):
    before = link.total()
    work()
    return link.total() - before


def query(server, sql):
    with server.stopped(), closing(sqlite3.connect(server.collection_file)) as database:
        return database.execute(sql).fetchone()[0]


def test_a_save_is_sent_and_fetched_for_what_it_changed(server, link):
    a = far_copy(server, link, "alice")
    a.commit({"part.FCStd": save(1), "small.odt": zipped(dict(list(MEMBERS.items())[:9]))})
    b = far_copy(server, link, "bob")
    small = zipped(dict(list(MEMBERS.items())[:9]), minute=1)
    assert carried(link, lambda: a.commit({"part.FCStd": save(2), "small.odt": small})) < 200_000
    a.commit({"part.FCStd": save(3)})
    assert carried(link, lambda: b.flr("update")) < 100_000
    assert b.tree() == a.tree() == server.writer.checkout().tree()


@pytest.mark.starts_without_packs
def test_many_saves_stay_small_and_start_no_chain(server, a):
    a.commit({"part.FCStd": save(0)})
    before = server.stored_bytes()
    for number in range(1, 21):
        a.commit({"part.FCStd": save(number)})
    assert (server.stored_bytes() - before) / 20 < 50_000
    chunks = "SELECT max(depth) FROM objects WHERE substr(id, 1, 1) = x'01'"
    assert query(server, chunks) <= 3
    for number in (0, 7, 20):
        assert a.flr("cat", "part.FCStd", "-r", number + 1).bytes == save(number)


@pytest.mark.starts_without_packs
def test_a_chain_of_real_edits_is_bounded(server, a):
    content = bytearray(noise(200_000))
    for number in range(24):
        content[number * 8000 : number * 8000 + 2000] = noise(2000, number + 1)
        a.commit({"texture.bin": bytes(content)})
    assert 1 < query(server, "SELECT max(depth) FROM objects WHERE substr(id, 1, 1) = x'01'") <= 8


def test_purging_the_base_of_many_saves_frees_no_secret_and_takes_no_room(server, admin):
    for number in range(8):
        admin.commit({"old.FCStd" if number == 0 else "part.FCStd": save(number)})
        if number == 0:
            admin.flr("mv", "old.FCStd", "part.FCStd")
    before = server.stored_bytes()
    admin.flr("purge", "old.FCStd", "--apply")
    assert "purged" in admin.flr("cat", "old.FCStd", "-r", 1, status=1).err
    assert server.stored_bytes() < before + MIB
    server.admin("verify")
    for number in range(1, 8):
        assert admin.flr("cat", "part.FCStd", "-r", number + 1).bytes == save(number)


def test_a_save_whose_base_is_purged_is_sent_whole(server, admin, a):
    a.commit({"part.FCStd": save(0)})
    admin.flr("purge", "part.FCStd", "--secret", "--heads", "--apply", "--url", server.url())
    a.commit({"part.FCStd": save(1)})
    assert server.writer.checkout().tree() == a.tree()


def test_an_update_does_not_need_the_old_version_on_the_disk(a, b):
    a.commit({"part.FCStd": save(0)})
    b.flr("update")
    a.commit({"part.FCStd": save(1)})
    b.write({"part.FCStd": noise(3 * MIB)})
    b.flr("revert", "-r", 2, "part.FCStd")
    assert b.tree() == a.tree()


def patch_of(base, content):
    """The first block of the base, and nothing else."""
    patch = {"data": b"\0\0\1", "patch_size": 3, "needs_previous": True}
    return chunk(content) | patch | {"previous": chunk_id(base)}


def test_a_patch_is_checked_against_its_id_and_cannot_use_hidden_content(server, admin, a):
    shown, hidden = noise(600), noise(600, 1)
    a.commit({"shown": shown, "secret/plan": hidden})
    admin.flr("grant", "alice", "none", "--folder", "secret")
    with Connection(server.port) as connection:
        ids = [chunk_id(shown), chunk_id(hidden), chunk_id(b"absent")]
        checksums = connection.flr("readChecksums", a.user, ids=ids)["checksums"]
        assert list(map(len, checksums)) == [8, 0, 0]

        def put(base, content):
            return error_code(
                connection.flr("putObjects", a.user, objects=[patch_of(base, content)])
            )

        assert put(shown, shown[:512]) is None
        assert put(shown, shown[1:513]) == "corrupt"
        assert put(hidden, hidden[:512]) == put(b"absent", hidden[:512]) == "not-found"


@pytest.mark.starts_without_packs
def test_a_save_that_is_put_through_the_web_api_is_stored_as_deltas(web):
    web.writer.checkout().commit({"part.FCStd": save(1)})
    before = web.stored_bytes()
    address = "/api/v1/collections/robot/files/part.FCStd?base=1&message=Save"
    assert fetch(web, address, web.writer, "PUT", body=save(2)).json["revision"] == 2
    assert web.stored_bytes() - before < 100_000
    assert web.writer.checkout().files() == {"part.FCStd": save(2)}
