"""/readyz, /metrics, logs in JSON, and serving read-only."""

import json
import re
import sqlite3
from contextlib import closing

from support.content import MIB, noise
from support.disks import small_disk
from support.programs import BIN, run, serving, wait_for
from support.rpc import Connection
from support.visitor import Visitor
from support.web import fetch
from support.world import User


def metrics(web, user):
    answer = fetch(web, "/metrics", user)
    assert answer.status == 200
    run("promtool", "check", "metrics", stdin=answer.bytes)
    return {
        name: float(value) for name, value in re.findall(r"^(flr_.*) (\S+)$", answer.text, re.M)
    }


def test_metrics_tell_calls_disk_index_and_backup(web):
    token = web.admin("token", "create", "root", "--role", "read").out.strip()
    scraper = User(web, "scraper", token)
    assert metrics(web, scraper)["flr_last_backup_age_seconds"] == float("inf")
    copy = web.writer.checkout()
    copy.commit({"big": noise(2 * MIB)})
    copy.refused("cat", "-r", 99, "big")
    web.back_up()
    wait_for(lambda: metrics(web, scraper).get('flr_index_lag_revisions{collection="robot"}') == 0)

    now = metrics(web, scraper)
    commits = now['flr_calls_total{method="flr.commit"}']
    assert commits == now['flr_call_duration_seconds_bucket{method="flr.commit",le="+Inf"}'] >= 1
    assert now['flr_call_errors_total{method="flr.resolve",code="not-found"}'] == 1
    assert now["flr_calls_running"] >= 1
    assert now["flr_calls_queued"] == 0
    assert 2 * MIB < now['flr_collection_stored_bytes{collection="robot"}'] < 3 * MIB
    assert 0 < now["flr_disk_free_bytes"] < now["flr_disk_size_bytes"]
    assert 0 <= now["flr_last_backup_age_seconds"] < 600


def test_metrics_are_closed_to_all_others(web):
    narrow = web.admin("token", "create", "root", "--collection", "robot").out.strip()
    others = [None, web.user("ada", "admin"), User(web, "narrow", narrow), User(web, "x", "wrong")]
    assert [fetch(web, "/metrics", user).status for user in others] == [401, 403, 403, 401]


def test_readyz_asks_the_disk(web):
    web.stop()
    web.start(small_disk(web.data, 20 * MIB))
    assert fetch(web, "/readyz").text == "ok\n"
    (web.data / "filler").write_bytes(bytes(19 * MIB))
    wait_for(lambda: "its disk is full" in fetch(web, "/readyz").text)
    assert (fetch(web, "/readyz").status, fetch(web, "/healthz").status) == (503, 200)
    (web.data / "filler").unlink()
    wait_for(lambda: fetch(web, "/readyz").status == 200)


def test_readyz_asks_the_server(web):
    (web.data / "run/rpc.sock").unlink()
    answer = fetch(web, "/readyz")
    assert (answer.status, answer.text) == (503, "the FLR server does not answer\n")


def test_every_line_of_a_json_log_is_json(server):
    server.stop()
    (server.data / "config.ini").write_text("[Log]\nformat = JSON\n")
    words = [BIN / "flr-server", "serve", "--data", server.data, "--web-port", "0"]
    with server.log_file.open("w") as log:
        started = {"is_ready": lambda: '"serving"' in server.log(), "stderr": log}
        with serving([*words, "--port", str(server.port)], **started):
            server.writer.checkout().commit({"f": "1"})
            wait_for(lambda: "server started" in server.log())
    events = {line["event"]: line for line in map(json.loads, server.log().splitlines())}
    assert events.keys() >= {"serving", "output", "stopping"}
    assert events["commit"]["user"] == "wendy"


class TestReadOnly:
    def restart(self, server):
        server.stop()
        server.options.append("--read-only")
        server.start()

    def test_people_log_in_and_read_and_their_work_waits(self, web):
        copy = web.writer.checkout()
        copy.commit({"f.c": "// TODO: one\n"})
        web.user("bob", password="secret")
        self.restart(web)
        bob = Visitor(web, "bob")
        assert "for maintenance" in bob.get("/c/robot").text
        assert bob.get("/c/robot/raw/f.c").status == 200
        assert fetch(web, "/readyz").text == "ok, read-only\n"
        assert len(bob.user.checkout().json("todo")) == 1
        copy.write({"f.c": "2"})
        assert "for maintenance" in copy.refused("commit", "-m", "two")
        web.back_up()

        web.stop()
        web.options.pop()
        web.start()
        copy.flr("commit", "-m", "two")

    def test_no_method_changes_anything(self, server, a):
        a.commit({"f": "1"})
        self.restart(server)

        def rows_of(file):
            with closing(sqlite3.connect(file)) as db:
                tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
                return [db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in list(tables)]

        def contents():
            return [rows_of(server.data / "accounts.db"), rows_of(server.collection_file)]

        before = contents()
        fields = {"name": "x", "user": "wendy", "role": "read", "revision": 1, "key": "k" * 16}
        fields |= {"branch": "main", "archived": True, "password": "x", "again": True, "path": "f"}
        with Connection(server.port) as connection:
            for method in connection.methods[8:]:
                if method not in ("flr.login", "flr.logout"):
                    connection.flr(method.removeprefix("flr."), server.root, **fields)
        assert contents() == before
