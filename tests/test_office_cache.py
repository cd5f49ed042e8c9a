"""flr-server cache, with a relay in front of the main server that counts bytes."""

import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from support.artwork import zipped
from support.content import MIB, noise
from support.follower import following
from support.programs import BIN, run, serving
from support.rpc import Connection, chunk_id, error_code
from support.slow_link import SlowLink

FILES = {"art/big": noise(6 * MIB), "art/small": "1", "secret/plan": noise(9000, 1)}


@contextlib.contextmanager
def office_cache(server, *options, size="1G", scheme="flr"):
    folder, log = server.folder / "office", server.folder / "office.log"
    with contextlib.closing(SlowLink(server.port)) as link, log.open("w") as output:
        words = [BIN / "flr-server", "cache", "--upstream", f"{scheme}://127.0.0.1:{link.port}"]
        words += ["--size", size, "--port", "0", "--data", folder, *options]
        with serving(words, lambda: " serving " in log.read_text(), stderr=output):
            port = int(re.search(r"url=\S+:(\d+)", log.read_text())[1])
            url = f"flr://127.0.0.1:{port}/robot"
            yield SimpleNamespace(link=link, port=port, url=url, folder=folder)


@pytest.fixture
def office(server, a):
    a.commit(FILES)
    with office_cache(server) as running:
        yield running


def test_a_save_that_was_sent_as_patches_is_kept_whole(server, office):
    members = {f"part{n}": noise(50_000, n) for n in range(60)}
    near = server.user("bob").checkout(url=office.url)
    for minute in (0, 1):
        before = office.link.total()
        near.commit({"p.FCStd": zipped(members, minute)})
    assert server.writer.checkout(url=office.url).tree() == near.tree()
    assert office.link.total() - before < 300_000


def test_twenty_people_together_fetch_each_object_once(server, office, a):
    office.link.round_trip = 0.02
    names = [server.folder / f"copy{number}" for number in range(20)]
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda name: server.writer.flr("checkout", office.url, name), names))
    assert all((name / "art/big").read_bytes() == FILES["art/big"] for name in names)
    assert 6 * MIB < office.link.sent["down"] < 6.6 * MIB


def test_what_passes_in_a_commit_is_kept(server, office, b):
    near = b.user.checkout(url=office.url)
    near.commit({"new/f": noise(3 * MIB, 2)} | {f"many/{n}": "1" for n in range(5100)})
    assert server.writer.checkout().files() == near.files()
    before = office.link.sent["down"]
    assert server.writer.checkout("--only", "new", url=office.url).files()["new/f"] == noise(
        3 * MIB, 2
    )
    assert office.link.sent["down"] - before < MIB


def test_rights_and_purges_hold_for_what_it_has(server, office, a, b, admin):
    b.user.checkout(url=office.url)
    plan = [chunk_id(FILES["secret/plan"])]
    with Connection(office.port) as connection:

        def answer(user):
            return error_code(connection.flr("getObjects", user, ids=plan))

        assert answer(b.user) is None
        assert answer(server.outsider("eve")) == answer(server.anonymous()) == "not-found"
        admin.flr("grant", "bob", "none", "--folder", "secret")
        assert answer(b.user) == "not-found"
        server.admin("user", "disable", "bob")
        assert answer(b.user) == "unauthenticated"
        admin.flr("purge", "secret", "--heads", "--apply")
        assert answer(a.user) == "purged"


@pytest.mark.parametrize("is_listed", [False, True])
def test_the_audit_log_names_the_user_and_believes_only_a_listed_cache(server, admin, is_listed):
    server.configure("[NymphRPC]\ncaches = 127.0.0.1\n" * is_listed)
    with office_cache(server) as office, Connection(office.port, source="127.0.0.7") as connection:
        connection.flr("grant", admin.user, user="wendy", role="read", visitor="203.0.113.9")
    entry = admin.json("audit")[0]
    assert (entry["user"], entry["address"]) == ("ada", "127.0.0.7" if is_listed else "127.0.0.1")


@pytest.mark.parametrize("pattern", ["[0-9]*", "*"])
def test_it_heals_itself(server, a, pattern):
    a.commit(FILES)
    for _ in range(2):
        with office_cache(server) as office:
            assert server.writer.checkout(url=office.url).files() == a.files()
            assert server.writer.checkout(url=office.url).files() == a.files()
            assert 6 * MIB < office.link.sent["down"] < 7 * MIB
        for file in (office.folder / "cached-content").glob(pattern):
            file.write_bytes(file.read_bytes()[::-1])


def test_it_stays_within_its_size(server, a):
    a.commit({"big": noise(30 * MIB)})
    with office_cache(server, size="16M") as office:
        assert server.writer.checkout(url=office.url).files() == a.files()
        used = sum(file.stat().st_size for file in (office.folder / "cached-content").iterdir())
        assert 8 * MIB < used <= 16 * MIB


def test_logins_events_and_the_original_methods_pass(server, office, a):
    carol = server.user("carol", password="secret")
    carol.login("secret", url=office.url)
    words = [BIN / "flr", "watch", office.url, "--json"]
    with following(server.folder / "watch", *words, env=carol.env) as watcher:
        watcher.wait_for("Watching", "err")
        a.commit({"f": "1"}, "news")
        assert watcher.events(1)[0]["text"] == "news"
    with Connection(office.port) as connection:
        assert connection.call("authenticate", "carol", "secret") is True
        assert connection.call("collections") == [b"robot"]


def test_it_says_when_the_main_server_is_away_and_goes_on_afterwards(server, office):
    copy = server.writer.checkout(url=office.url)
    with server.stopped():
        assert "no answer from the main server" in copy.refused("log")
    copy.commit({"f": "1"})


def test_the_main_servers_certificate_must_be_known(server, a):
    a.commit({"f": "1"})
    words = ["flr-server", "cache", "--upstream", f"flrs://127.0.0.1:{server.port}"]
    refusal = run(*words, "--data", server.folder / "office", status=1).err
    fingerprint = server.admin("fingerprint").out.strip()
    assert fingerprint in refusal
    assert "holds other things" in run(*words, "--data", server.data, status=1).err
    with office_cache(server, "--fingerprint", fingerprint, scheme="flrs") as office:
        assert server.writer.checkout(url=office.url).files() == a.files()
