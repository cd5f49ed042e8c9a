"""Content in packs, in a folder or in a bucket."""

import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.bucket import WEED, Bucket, refusal
from support.content import MIB, noise
from support.faults import KINDS, faults, on_server
from support.packs import AT_ONCE, PackFolder, holds, packs_in, use
from support.programs import meanwhile, wait_for
from support.rpc import Connection, chunk, chunk_id, error_code
from support.world import Server

pytestmark = pytest.mark.starts_without_packs

SECRET = noise(40, seed=7)
FILES = {"big": noise(2 * MIB), "key": noise(9000, 1) + SECRET, "text": "one\n"}


@pytest.fixture
def folder(tmp_path):
    return PackFolder(tmp_path / "disk")


@pytest.fixture(params=["folder", "bucket"])
def place(request, server):
    chosen = request.getfixturevalue(request.param)
    use(server, chosen)
    return chosen


def database_bytes(server):
    with server.stopped():
        return server.collection_file.stat().st_size


def check(server, copy):
    server.admin("verify")
    assert server.writer.checkout().files() == copy.files()


def test_the_bulk_leaves_the_database_and_still_counts(server, place, a, admin):
    a.commit(FILES)
    a.commit({"key": FILES["key"] + b"a delta"})
    assert holds(place, FILES["big"][:5000])
    server.admin("compact")
    assert database_bytes(server) < MIB
    assert admin.json("usage")["collection"]["stored_size"] > 2 * MIB
    check(server, a)


def test_by_default_small_files_stay_and_a_full_pack_goes_by_itself(server, bucket, a):
    use(server, bucket, settings="")
    a.commit({"small": noise(500, 3), "big": noise(34 * MIB)})
    wait_for(lambda: packs_in(bucket))
    server.admin("move", "--to", "packs")
    assert not holds(bucket, noise(500, 3))
    check(server, a)


def test_a_large_upload_goes_into_a_folder_at_once_and_only_once(server, folder, a):
    use(server, folder, settings="")
    a.commit({"small": noise(500, 3), "medium": noise(MIB // 2, 4), "big": noise(3 * MIB)})
    packs = packs_in(folder)
    assert holds(folder, noise(3 * MIB)[:5000])
    assert not holds(folder, noise(500, 3))
    assert not holds(folder, noise(MIB // 2, 4))
    assert database_bytes(server) < 1.5 * MIB

    twice = [chunk(noise(MIB, 5)), chunk(noise(MIB, 5))]
    with Connection(server.port) as connection:
        # Only a connection that has shown a token may send large frames.
        connection.flr("open", a.user)
        for _ in range(2):
            connection.flr("putObjects", a.user, objects=twice)
    assert [len(pack) for name, pack in packs_in(folder).items() if name not in packs] == [MIB]
    check(server, a)


def test_a_refused_upload_leaves_no_pack(server, folder, a):
    use(server, folder, settings="")
    names_absent_chunk = chunk_id(b"absent") + b"\x06"
    broken_list = chunk(names_absent_chunk) | {"id": b"\x02" + chunk_id(names_absent_chunk)[1:]}
    with Connection(server.port) as connection:
        connection.flr("open", a.user)
        answer = connection.flr("putObjects", a.user, objects=[chunk(noise(MIB)), broken_list])
    assert error_code(answer) == "not-found"
    assert packs_in(folder) == {}


@pytest.mark.parametrize("kind", KINDS)
def test_an_upload_into_a_folder_survives_a_fault_at_each_step(server, a, kind):
    use(server, settings="folder = packs\n")
    a.write({"big": noise(3 * MIB // 2)})

    def act():
        return a.flr("commit", "-A", "-m", "change", status=None)

    for fault in faults(server, kind, a.root):
        result = on_server(server, fault, act)
        server.admin("verify")
        assert a.revisions() == [1] or result.status != 0
        act()
        server.admin("compact")
        assert server.writer.checkout().files() == a.files()


def test_purged_bytes_leave_it(server, place, a, admin):
    a.commit(FILES)
    check(server, a)
    a.commit({"key": FILES["key"][:9000]})
    admin.flr("purge", "key", "--secret", "--apply")
    assert not server.has_on_disk(SECRET)
    check(server, a)


def test_compact_deletes_unused_packs_but_none_that_it_does_not_know(server, place, a):
    a.commit(FILES)
    unknown = next(iter(packs_in(place))).replace(".pack", "0.pack")
    kept = place.files() | {unknown: b"1"}
    a.write({"shelved": noise(9000, 5)})
    a.flr("add", "shelved")
    a.flr("shelve", "s")
    a.flr("shelves", "--delete", "s")
    place.write(kept)
    assert "Kept 1 pack" in server.admin("compact", "--older-than", "0").out
    assert place.files() == kept


def test_no_base_of_a_delta_is_purged_while_its_pack_is_away(server, place, a, admin):
    a.commit({"f": noise(9000)})
    a.commit({"f": noise(9000) + b"more"})
    away = place.files()
    place.write(dict.fromkeys(away))
    assert "may not be mounted" in admin.refused("purge", "f", "--apply")
    server.admin("claim")
    assert "a pack of theirs is missing" in admin.refused("purge", "f", "--apply")
    place.write(away)
    admin.flr("purge", "f", "--apply")
    check(server, a)


def test_erasing_a_collection_deletes_its_packs(server, place, a):
    a.commit(FILES)
    check(server, a)
    for command in ("delete", "erase"):
        server.root.flr("collection", command, server.url())
    assert packs_in(place) == {}
    assert not server.has_on_disk(FILES["big"][:99])


@pytest.mark.parametrize("harm", [None, lambda pack: pack[:99], lambda pack: pack[::-1]])
def test_damage_is_found_and_repaired_from_a_backup(server, place, a, harm):
    a.commit(FILES)
    check(server, a)
    backup = server.back_up()
    place.write({name: harm and harm(pack) for name, pack in packs_in(place).items()})
    assert "big in revision 1" in server.admin("verify", status=1).out
    server.admin("repair", backup)
    server.admin("compact")
    check(server, a)


def test_a_backup_stands_alone(server, place, a, admin):
    a.commit(FILES)
    a.commit({"key": None})
    backup, live = server.back_up(), place.files()
    server.restore(backup)
    admin.flr("purge", "key", "--secret", "--apply")
    a.commit({"new": noise(9000, 9)})
    server.admin("compact", "--older-than", "0")
    assert place.files() == live
    place.write(dict.fromkeys(live))
    check(server, a)


def test_a_copy_of_the_data_folder_changes_no_pack_until_it_claims_them(server, place, a, tmp_path):
    a.commit(FILES)
    a.commit({"key": None})
    with server.stopped():
        (tmp_path / "copy").mkdir()
        twin = Server(tmp_path / "copy", like=server)
    a.commit({"newer": noise(9000, 9)})
    live = place.files()
    with twin:
        assert twin.writer.checkout().files()["big"] == FILES["big"]
        purge = ["purge", "key", "--apply", "--url", twin.url()]
        assert "belongs to another data folder" in twin.root.flr(*purge, status=1).err
        assert "flr-server claim" in twin.admin("compact", status=1).err
        assert place.files() == live
        check(server, a)

        twin.admin("claim")
        twin.root.flr(*purge)
        assert not holds(place, SECRET)


class TestMoving:
    def test_it_goes_every_way_beside_commits(self, server, folder, bucket, a):
        a.commit(FILES)
        use(server, folder, bucket, settings="keep_below = 0\n")
        chance = random.Random(1)
        for to in ("folder", "bucket", "database", "bucket", "folder"):
            with meanwhile(lambda: a.commit({"busy": noise(9000, chance.random())})):
                server.admin("move", "--to", to)
            has_it = {"folder": holds(folder, SECRET), "bucket": holds(bucket, SECRET)}
            assert has_it == {name: name == to for name in has_it}
            check(server, a)
        assert database_bytes(server) < MIB

    def test_a_damaged_copy_never_replaces_a_sound_one(self, server, folder, bucket, a):
        use(server, folder, bucket)
        a.commit(FILES)
        folder.write({name: pack[::-1] for name, pack in packs_in(bucket).items()})
        server.admin("move", "--to", "folder")
        check(server, a)

    def test_it_notices_packs_whose_place_is_no_longer_named(self, server, folder, bucket, a):
        use(server, folder)
        a.commit(FILES)
        use(server, bucket)
        assert "is missing" in server.admin("move", "--to", "bucket", status=1).err

    def test_it_goes_on_after_a_kill(self, server, folder, bucket, a):
        use(server, folder)
        for number in range(4):
            a.commit({f"f{number}": noise(9000, number)})
        before = packs_in(folder)
        use(server, folder, bucket)
        bucket.delay = 0.1
        with ThreadPoolExecutor() as pool:
            moving = pool.submit(server.admin, "move", "--to", "bucket", status=1)
            wait_for(lambda: packs_in(bucket))
            server.stop(signal.SIGKILL)
            moving.result()
        bucket.delay = 0
        server.start()
        check(server, a)
        server.admin("move", "--to", "bucket")
        assert (packs_in(folder), packs_in(bucket)) == ({}, before)

    @pytest.mark.parametrize(("to", "kind"), [("folder", "torn"), ("database", "power")])
    def test_a_power_cut_loses_nothing(self, server, a, to, kind):
        use(server, settings="folder = packs\n" + AT_ONCE)
        server.admin("move", "--to", "database" if to == "folder" else "folder")
        a.commit({"one": noise(9000), "two": noise(9000, 2)})
        for fault in faults(server, kind):
            on_server(server, fault, lambda: server.admin("move", "--to", to, status=None))
            server.admin("verify")
            server.admin("move", "--to", to)
            assert len(list(server.data.glob("packs/robot/*"))) == (to == "folder")
            check(server, a)

    def test_only_the_servers_admin_moves_and_only_to_a_place_that_is_set_up(self, server):
        use(server, settings="")
        assert "names none" in server.admin("move", "--to", "bucket", status=1).err
        assert "database" in server.admin("move", "--to", "cloud", status=None).err


class TestBucket:
    @pytest.fixture(autouse=True)
    def committed(self, server, bucket, a):
        use(server, bucket, settings="")
        a.commit(FILES | {".flrattributes": "big lock"})
        server.admin("move", "--to", "bucket")
        bucket.requests.clear()

    def refused_checkout(self, server):
        return server.writer.flr("checkout", server.url(), "refused", status=1).err

    def test_reads_are_merged_and_cached(self, server, bucket, a):
        assert server.writer.checkout().files() == a.files()
        assert 0 < len(bucket.requests) <= 3
        bucket.requests.clear()
        assert server.writer.checkout().files() == a.files()
        assert bucket.requests == []

    def test_a_damaged_cache_heals(self, server, a):
        check(server, a)
        with server.stopped():
            for file in (server.data / "cached-content").iterdir():
                file.write_bytes(file.read_bytes()[::-1])
        check(server, a)

    def test_passing_failures_are_tried_again(self, server, bucket, a):
        failures = [refusal(503, "SlowDown"), refusal(500, "InternalError")]
        bucket.failure = lambda method: failures and failures.pop()
        check(server, a)
        assert failures == []

    @pytest.mark.parametrize(
        ("status", "code"), [(503, "SlowDown"), (404, "NoSuchBucket"), (403, "AccessDenied")]
    )
    def test_without_it_all_goes_on_that_needs_no_content(self, server, bucket, a, status, code):
        bucket.failure = lambda method: refusal(status, code)
        assert f"its bucket answers {status} {code}" in self.refused_checkout(server)
        assert "DAMAGED" not in server.admin("verify", status=1).out
        a.flr("lock", "big")
        a.commit({"big": noise(MIB, 4), "text": "two\n"})
        assert a.revisions() == [2, 1]
        bucket.failure = lambda method: None
        check(server, a)

    def test_one_that_hangs_is_given_up_before_the_client_gives_up(self, server, bucket, a):
        bucket.is_awake.clear()
        with meanwhile(lambda: a.flr("log")):
            assert "its bucket does not answer in time" in self.refused_checkout(server)
        bucket.is_awake.set()
        check(server, a)

    def test_a_full_one_refuses_what_is_past_the_backlog(self, server, bucket, a):
        use(server, bucket, settings="backlog = 1M\n")
        bucket.failure = lambda method: method == "PUT" and refusal(403, "QuotaExceeded")
        a.commit({"waits": noise(MIB // 2, 5)})
        a.write({"more": noise(MIB, 6)})
        assert "make room in the bucket" in a.refused("commit", "-A", "-m", "more")
        bucket.failure = lambda method: None
        a.commit()
        check(server, a)

    @pytest.mark.skipif(not WEED, reason="only a real store checks signatures")
    def test_a_wrong_key_is_named(self, server, bucket):
        bucket.settings = bucket.settings.replace("= secret", "= wrong")
        use(server, bucket)
        assert "SignatureDoesNotMatch" in self.refused_checkout(server)


@pytest.mark.skipif(not WEED, reason="only a real store keeps versions")
def test_a_bucket_that_keeps_versions_keeps_none_of_a_purged_pack(server, store, a, admin):
    store.request("PUT", "/versioned")
    enabled = b"<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>"
    assert store.request("PUT", "/versioned?versioning", body=enabled)[0] == 200
    with closing(Bucket(store, "versioned")) as bucket:
        use(server, bucket)
        a.commit({"key": SECRET})
        [name] = packs_in(bucket)
        assert name.encode() in store.request("GET", "/versioned?versions")[2]
        admin.flr("purge", "key", "--heads", "--apply")
        assert name.encode() not in store.request("GET", "/versioned?versions")[2]


def test_a_folder_that_is_not_mounted_is_not_taken_for_damage(server, folder, a):
    use(server, folder)
    a.commit(FILES)
    shutil.move(folder.path, folder.path.with_name("away"))
    assert "may not be mounted" in server.admin("verify", status=1).err
    use(server, settings="")
    assert "has no [Storage]" in server.admin("verify", status=1).err
    assert not folder.path.exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bucket = https://s3.example.com", "names no bucket"),
        ("bucket = https://s3.example.com/b", "only some of"),
        ("cache = 1M", "at least 16M"),
        ("backlog = much", "not a size"),
        ("folder = ./collections", "for other things"),
    ],
)
def test_bad_settings_name_their_cause(server, line, cause):
    (server.data / "config.ini").write_text(f"[storage]\r\n{line}\r\n")
    assert cause in server.admin("verify", status=1).err
