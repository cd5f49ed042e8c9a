"""Damage is found, named, never served, and healed."""

import random

import pytest

from support.content import lines, noise
from support.rpc import chunk_id
from support.tamper import run_sql, scratch
from support.terminal import on_terminal

BIG = noise(3 << 20, seed=9)


def execute(server, statement, *values):
    with server.stopped():
        run_sql(server.collection_file, statement, *values)


def verdict(server):
    return server.admin("verify", status=1).out


def test_verify_names_paths_and_revisions(server, a):
    a.commit({"other": "1"})
    a.commit({"d/f": noise(1000), "big": BIG})
    a.commit({"other": "2"})
    a.commit({"d/f": "replaced"})
    a.commit({"again": noise(1000)})
    assert "robot: sound. Checked 5 revisions" in server.admin("verify").out
    scratch(server, noise(1000))
    scratch(server, BIG[2 << 20 :])
    assert verdict(server).splitlines()[1:] == [
        "  2 objects damaged or missing, affecting:",
        "    again in revision 5",
        "    big in revisions 2-5",
        "    d/f in revisions 2-3",
    ]


def test_verify_shows_progress(server, a):
    a.commit({"f": "1"})
    words = ["verify", "--data", str(server.data)]
    assert "robot: Checking" in on_terminal(a.user, a.root, *words, program="flr-server")


@pytest.mark.parametrize("content", [noise(1000), BIG], ids=["small", "big"])
class TestDamagedContent:
    @pytest.fixture(autouse=True)
    def damaged(self, server, a, b, content):
        a.commit({"f": content})
        scratch(server, content)

    def test_is_refused_by_name(self, b):
        error = b.refused("update")
        assert "cannot fetch 'f'" in error
        assert "damaged" in error
        assert b.flr("cat", "f", "-r", 1, status=1).bytes == b""

    def test_is_healed_from_a_working_copy(self, server, a, b):
        assert "Repaired 1 object" in a.flr("repair").out
        assert "are sound" in a.flr("repair").out
        server.admin("verify")
        b.flr("update")
        assert b.tree() == a.tree()

    def test_is_healed_by_sending_it_again(self, server, a, b, content):
        verdict(server)
        b.commit({"copy": content})
        server.admin("verify")


def test_a_damaged_base_is_cut_loose_from_newer_versions(server, a, b, admin):
    a.commit({"f": noise(5000)})
    a.commit({"f": noise(5000) + b"more"})
    scratch(server, noise(5000))
    assert "f in revisions 1-2" in verdict(server)
    a.flr("repair")
    assert "f in revision 1\n" in verdict(server)
    b.flr("update")
    admin.flr("purge", "f", "--apply")
    server.admin("verify")


@pytest.mark.starts_without_packs
def test_an_edited_file_heals_from_its_original(server, a):
    a.commit({"f": lines(50)})
    a.write({"f": "edited"})
    execute(server, "UPDATE blobs SET data = x'00' WHERE object = 1")
    a.flr("repair")
    server.admin("verify")
    assert a.read("f") == "edited"


def test_damaged_listings_heal_from_a_working_copy(server, a):
    a.commit({"d/e/f": "1", "g": "2"})
    listings = "SELECT number FROM objects WHERE id > x'03'"
    execute(server, f"UPDATE blobs SET data = x'00' WHERE object IN ({listings})")
    assert "    / in revision 1" in verdict(server)
    assert "damaged" in server.admin("compact", "--older-than", "0", status=1).err
    a.flr("repair")
    server.admin("verify")


def test_a_changed_record_of_a_revision_is_found(server, a):
    a.commit({"f": "1"})
    execute(server, "UPDATE revisions SET message = 'forged'")
    assert "revision 1 does not match its id" in verdict(server)


def test_repair_from_a_backup_keeps_newer_revisions(server, a):
    a.commit({"f": noise(1000), "d/big": BIG})
    server.admin("backup", server.folder / "backup")
    a.commit({"new": noise(1000, seed=1)})
    execute(server, "DELETE FROM objects WHERE id > x'02' AND number < 60 AND span NOTNULL")
    execute(server, "DELETE FROM objects WHERE id = ?", chunk_id(noise(1000)))
    scratch(server, BIG)
    scratch(server, noise(1000, seed=1))
    left = server.admin("repair", server.folder / "backup", status=1)
    assert left.out.endswith("affecting:\n    new in revision 2\n")
    a.flr("repair")
    server.admin("verify")
    assert server.writer.checkout().tree() == a.tree()


@pytest.mark.parametrize("seed", range(6))
def test_ruined_pages_are_repaired_from_a_backup(server, a, seed):
    for n in range(3):
        a.commit({f"d{m % 5}/f{m}": noise(3000, n * 100 + m) for m in range(40)} | {"big": BIG})
    server.admin("backup", server.folder / "backup")
    server.stop()
    file = server.collection_file
    data = bytearray(file.read_bytes())
    chance = random.Random(seed)
    # The tables' roots come first, and then content. Nothing can be read without their names.
    names = run_sql(file, "SELECT pageno - 1 FROM dbstat WHERE name = 'sqlite_schema'")
    pages = [page for page in range(3, len(data) // 8192) if (page,) not in names]
    for page in [chance.choice(pages[:23]), *chance.sample(pages[37:], 5)]:
        data[page * 8192 : (page + 1) * 8192] = chance.randbytes(8192)
    file.write_bytes(data)
    verdict(server)
    server.admin("repair", server.folder / "backup")
    server.start()
    assert server.writer.checkout().tree() == a.tree()
    assert a.commit({"after": "1"}) == 4


def test_an_emptied_file_is_not_taken_for_an_empty_collection(server, a):
    a.commit({"f": "1"})
    with server.stopped():
        server.collection_file.write_bytes(b"")
    assert "not an FLR collection" in a.refused("update")
    assert "DAMAGED" in verdict(server)
    server.stop()
    assert "copy the backup's file" in server.admin("repair", status=1).err
