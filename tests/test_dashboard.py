"""The dashboard, through real lighttpd."""

import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import pytest

from support.content import noise
from support.programs import wait_for
from support.web import fetch, link, log_in

PAGES = ["", "/files", "/files/src/f.c", "/raw/src/f.c", "/log", "/rev/1"]


@pytest.fixture
def a(web):
    copy = web.user("alice", password="secret").checkout()
    copy.commit({"src/f.c": "old line\n"}, "First words")
    return copy


def test_links_lead_from_home_to_a_files_bytes(web, a):
    a.commit({"src/f.c": "new line\n"})
    page = fetch(web, "/", a.user)
    for name in ("robot", "src", "f.c", "Download"):
        page = fetch(web, link(page, name), a.user)
    assert page.bytes == b"new line\n"
    assert fetch(web, "/c/robot/raw/src/f.c?rev=1", a.user).bytes == b"old line\n"
    assert "old line" in fetch(web, "/c/robot/files/src/f.c?rev=1", a.user).text
    diff = fetch(web, "/c/robot/rev/2", a.user).text
    assert re.search(r"class=minus>old line\n.*class=plus>new line", diff)


def test_history_has_fifty_a_page(web, a):
    for number in range(2, 53):
        a.commit({"f": str(number)})
    first = fetch(web, "/c/robot/log", a.user)
    second = fetch(web, link(first, "Next page"), a.user)
    numbers = [re.findall(r"/rev/(\d+)", page.text) for page in (first, second)]
    assert numbers == [[str(n) for n in range(52, 2, -1)], ["2", "1"]]


def test_the_api_gives_the_commands_json(web, a):
    assert json.loads(fetch(web, "/api/v1/collections", a.user).text) == a.json("list")
    assert json.loads(fetch(web, "/api/v1/collections/robot/log", a.user).text) == a.json("log")
    assert json.loads(fetch(web, "/api/v1/nothing").text)["error"]["code"] == "not-found"


def test_a_private_collection_looks_absent(web, a):
    for visitor in (None, web.outsider("eve")):
        assert "robot" not in fetch(web, "/", visitor).text
        assert fetch(web, "/api/v1/collections/robot/log", visitor).status == 404
        for page in PAGES:
            hidden, absent = (
                fetch(web, f"/c/{name}{page}", visitor) for name in ("robot", "other")
            )
            assert hidden.status == absent.status == 404
            assert hidden.text.replace("robot", "other") == absent.text
    assert fetch(web, "/", Authorization="Bearer wrong").status == 401


def test_a_public_collection_needs_no_login(web):
    web.root.flr("create", web.url("open"), "--public")
    assert [fetch(web, f"/c/open{page}").status for page in ("", "/files", "/log")] == [200] * 3
    web.root.checkout(url=web.url("open")).commit({"src/f.c": "x"})
    for page in PAGES:
        assert fetch(web, f"/c/open{page}", Cookie="flr_login=stale").status == 200


def test_logging_in_and_out(web, a):
    form = {"user": "alice", "password": "secret", "next": "//elsewhere.invalid/"}
    assert fetch(web, "/login", method="POST", form=form | {"password": "x"}).status == 401
    assert (
        fetch(web, "/login", method="POST", form=form, Origin="http://other.invalid").status == 403
    )
    answer = fetch(web, "/login", method="POST", form=form)
    assert answer.headers["Location"] == "/"
    assert "HttpOnly; SameSite=Lax" in answer.headers["Set-Cookie"]
    cookie, token = log_in(web, "alice", "secret")
    assert fetch(web, "/c/robot", Cookie=cookie).status == 200
    fetch(web, "/logout", method="POST", form={"csrf": token}, Cookie=cookie)
    assert fetch(web, "/c/robot", Cookie=cookie).status == 404


@pytest.mark.parametrize(
    "name", [b"a b+c%41?#&", b"<script>", b"tab\tline\r\n", b"\xff\xc0", b"x.inc~"]
)
def test_users_text_stays_text(web, a, name):
    a.commit({os.fsdecode(name): "<script>{{user}}"}, "<script>")
    for page in ("", "/files", f"/files/{quote(name)}", "/log", "/rev/2"):
        answer = fetch(web, f"/c/robot{page}", a.user)
        assert answer.status == 200
        assert "<script>" not in answer.text
    assert f"/files/{quote(name)}" in fetch(web, "/c/robot/files", a.user).text
    raw = fetch(web, f"/c/robot/raw/{quote(name)}", a.user)
    assert raw.bytes == b"<script>{{user}}"
    assert raw.headers["Content-Type"] == "application/octet-stream"


def test_many_big_downloads_at_once(web, a):
    a.commit({"big": noise(9 << 20)})
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: fetch(web, "/c/robot/raw/big", a.user), range(8)))
    assert all(answer.bytes == noise(9 << 20) for answer in answers)
    cached = {"If-None-Match": answers[0].headers["ETag"]}
    assert fetch(web, "/c/robot/raw/big", a.user, **cached).status == 304
    assert "too large" in fetch(web, "/c/robot/files/big", a.user).text


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/healthz", 200),
        ("HEAD", "/static/flr.css", 200),
        ("GET", "/c/robot/files/absent", 404),
        ("GET", "/c/robot/rev/9", 404),
        ("GET", "/c/robot/raw/src", 404),
        ("GET", "/c/robot/log?before=x", 400),
        ("GET", "/c/robot/raw/src/%2e%2e/src/f.c", 400),
        ("DELETE", "/c/robot", 405),
    ],
)
def test_status_codes(web, a, method, path, status):
    assert fetch(web, path, a.user, method).status == status


def children(process):
    return [int(id) for id in Path(f"/proc/{process}/task/{process}/children").read_text().split()]


def is_running(process):
    try:
        return ") Z " not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_lighttpd_and_the_responder_end_with_the_server(web, how):
    helpers = children(web.process.pid)
    assert [is_running(helper) for helper in helpers] == [True, True]
    web.stop(how)
    wait_for(lambda: not any(map(is_running, helpers)))


def test_a_responder_that_dies_is_restarted(web):
    os.kill(children(web.process.pid)[0], signal.SIGKILL)
    wait_for(lambda: "restarting" in web.log())
    assert fetch(web, "/healthz").status == 200


def test_a_remembered_page_is_never_outdated_or_anothers(web):
    a = web.writer.checkout()
    a.commit({"f": "1"}, "first")
    reader = web.user("reader", "read")
    for _ in range(2):
        assert "Settings" in fetch(web, "/c/robot/log", web.root).text
        assert "Settings" not in fetch(web, "/c/robot/log", reader).text
        assert fetch(web, "/c/robot/log").status == 404
    a.commit({"f": "2"}, "second")
    assert "second" in fetch(web, "/c/robot/log", reader).text
    assert "reader" in fetch(web, "/c/robot/settings", web.root).text
    web.root.flr("revoke", "reader", "--url", web.url())
    assert fetch(web, "/c/robot/log", reader).status == 404
    assert "reader" not in fetch(web, "/c/robot/settings", web.root).text
