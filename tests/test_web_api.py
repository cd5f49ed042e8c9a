"""The JSON API, held against its OpenAPI file."""

import io
import json
import random
import re
import zipfile

import jsonschema
import pytest

from support.content import noise
from support.programs import SOURCE, run, wait_for
from support.web import fetch

SPEC = json.loads((SOURCE / "fcgi/static/openapi.json").read_text())
ROBOT = "/api/v1/collections/robot"
CODE = "/** @param n size */\nvoid f(int n) {\n  // TODO(kim): write it\n}\n"


@pytest.fixture
def a(web):
    copy = web.user("alice", password="secret").checkout()
    copy.commit({"src/f.c": CODE, "pcb.brd": noise(9)})
    copy.commit({"src/f.c": CODE.replace("int n", "int size")})
    return copy


def test_the_file_describes_exactly_the_routes():
    routes = re.findall(r"^(\w+) /api/v1(\S+)$", run("flr-fcgi", "--routes").out, re.MULTILINE)
    offered = {(method.lower(), re.sub(r"[:*](\w+)", r"{\1}", path)) for method, path in routes}
    assert offered == {(method, path) for path, item in SPEC["paths"].items() for method in item}


# In an order in which each can succeed. What is not named here takes no body.
STEPS = {
    "post /users": {"name": "carol"},
    "patch /users/{name}": {"disabled": False},
    "post /groups": {"name": "carol", "members": "carol, alice"},
    "patch /groups/{name}": {"remove": "alice"},
    "patch /account": {"full_name": "Alice Roth", "email": "alice@example.com"},
    "post /tokens": {"label": "ci", "expires": "30d"},
    "put /account/password": {"old_password": "secret", "password": "other"},
    "post /invitations": {"name": "dave"},
    "post /collections": {"name": "carol"},
    "patch /storage/{name}": {"quota": "1G", "deleted": True},
    "patch /collections/{collection}": {"public": True},
    "put /collections/{collection}/roles/{name}": {"role": "write"},
    "put /collections/{collection}/locks/{path}": {"reason": "mine"},
    "post /collections/{collection}/discussions": {"path": "src/f.c", "line": 2, "text": "Why?"},
    "post /collections/{collection}/discussions/{number}/posts": {"text": "Because."},
    "post /collections/{collection}/webhooks": {
        "url": "http://127.0.0.1:{port}/",
        "events": "check, commit",
    },
    "put /collections/{collection}/protections/{branch}": {"approvals": 0, "checks": "build"},
    "post /collections/{collection}/reviews": {
        "source": "side",
        "target": "stable",
        "title": "T",
        "reviewers": "root",
    },
    "post /collections/{collection}/reviews/{number}/threads": {
        "path": "g.c",
        "line": 1,
        "text": "Hm",
    },
    "post /collections/{collection}/reviews/{number}/verdicts": {"kind": "approval"},
    "post /collections/{collection}/revisions/{rev}/checks": {"name": "build", "state": "passed"},
    **{f"get {path}": None for path, item in SPEC["paths"].items() if "get" in item},
    "patch /collections/{collection}/discussions/{number}": {"resolved": True},
    "patch /collections/{collection}/stale": {"path": "src/f.c", "line": 1, "dismissed": True},
    "delete /collections/{collection}/locks/{path}": None,
    "put /collections/{collection}/files/{path}": b"new",
    "post /collections/{collection}/restore/{path}": {"version": 1, "base": 4},
    "patch /collections/{collection}/files/{path}": {"to": "src/moved.c", "base": 5},
    "delete /collections/{collection}/files/{path}": None,
    "delete /collections/{collection}/roles/{name}": None,
    "patch /collections/{collection}/reviews/{number}": {"description": "More"},
    "post /collections/{collection}/reviews/{number}/merge": {"delete_branch": True},
    "patch /collections/{collection}/inbox": {"read_up_to": 1},
    "delete /collections/{collection}/protections/{branch}": None,
    "post /collections/{collection}/deliveries/{number}": None,
    "delete /collections/{collection}/webhooks/{number}": None,
    "delete /groups/{name}": None,
    "delete /users/{name}/locks": None,
    "delete /users/{name}/tokens": None,
    "delete /storage/{name}": None,
    "delete /tokens/{number}": None,
}


def needs_admin(method, path):
    if path in ("/collections", "/collections/{collection}"):
        return method.lower() != "get"
    of_the_server = path.startswith(("/users", "/groups", "/invitations", "/storage"))
    return of_the_server or bool(
        re.search("/usage|/roles|/audit|/protections/|/webhooks|/deliveries", path)
    )


def test_every_operation_answers_as_the_file_says(web, a):
    web.configure("[Webhooks]\nhosts = 127.0.0.1\n")
    a.flr("tag", "v1")
    a.flr("branch", "stable")
    a.on_branch("side", {"g.c": "// TODO: more\n"})
    assert len(STEPS) == sum(map(len, SPEC["paths"].values()))
    parts = {"collection": "robot", "name": "carol", "number": 1, "id": "1.1", "branch": "stable"}
    for step, body in STEPS.items():
        method, path = step.split()
        parts["rev"] = 3 if path.endswith("/checks") else 2
        if step.endswith("/webhooks") and body:
            body = body | {"url": body["url"].format(port=web.web_port)}
        if path.endswith("/deliveries"):
            wait_for(lambda: web.root.json("webhook", "log", 1, "--url", web.url()))
        if path == "/tokens/{number}":
            parts["number"] = a.json("token", "list")[-1]["number"]
        query = "?from=1&to=2&message=m&base=2&q=" + ("write" if "search" in path else "c")
        file = "pcb.brd" if step == "delete /collections/{collection}/files/{path}" else "src/f.c"
        address = "/api/v1" + path.format(path=file, **parts) + query
        user = web.root if needs_admin(method, path) or path.endswith("/verdicts") else a.user
        answer = fetch(web, address, user, method.upper(), body=body)
        described = SPEC["paths"][path][method]["responses"].get(str(answer.status))
        assert described, (step, answer.text)
        if content := described["content"].get("application/json"):
            jsonschema.validate(answer.json, content["schema"] | {"components": SPEC["components"]})
            assert answer.json != [], step


@pytest.mark.parametrize("name", ["log", "locks", "todo", "planned", "stale"])
def test_lists_are_the_commands_json(web, a, name):
    a.flr("lock", "pcb.brd")
    assert fetch(web, f"{ROBOT}/{name}", a.user).json == a.json(name) != []


@pytest.mark.parametrize("name", ["log", "locks", "files", "todo"])
def test_link_headers_lead_through_a_list(web, a, name):
    a.commit({"g.py": "# TODO: a\n# TODO: b\n"})
    a.flr("lock", ".")
    found, address = [], f"{ROBOT}/{name}?limit=2"
    while address:
        page = fetch(web, address, a.user)
        found.append(page.json)
        address = (
            page.headers["Link"] and re.fullmatch(r'<(.*)>; rel="next"', page.headers["Link"])[1]
        )
    assert [len(page) for page in found] == [2, 1]
    assert sum(found, []) == fetch(web, f"{ROBOT}/{name}", a.user).json


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/nothing", None, 404),
        ("GET", "/collections/robot/files/absent", None, 404),
        ("DELETE", "/collections/robot/log", None, 405),
        ("POST", "/collections", {"name": "robot"}, 409),
        ("POST", "/collections", b"{broken", 400),
        ("POST", "/collections", {"name": "x" * 2_000_000}, 413),
        ("PUT", "/collections/robot/files/src/f.c?message=m&base=1", b"stale", 409),
        ("PUT", "/collections/robot/files/src/f.c?message=m", b"no base", 409),
        ("PUT", "/collections/robot/files/src?message=m&base=2", b"a folder", 409),
        ("PUT", "/collections/robot/files/.flr/x?message=m", b"reserved", 400),
        ("PUT", "/collections/robot/locks/src/f.c", {"base": "1"}, 409),
    ],
    ids=range(11),
)
def test_errors_have_one_shape(web, a, method, path, body, status):
    user = web.root if needs_admin(method, path) else a.user
    answer = fetch(web, "/api/v1" + path, user, method, body=body)
    assert answer.status == status
    assert answer.json["error"].keys() == {"code", "message", "cause", "hint", "reason", "paths"}
    assert a.revisions() == [2, 1]


def test_an_upload_heeds_locks_and_gives_the_ids_that_flr_would(web, a):
    content, address = noise(9 << 20), f"{ROBOT}/files/pcb.brd?message=m&base=2"
    a.flr("lock", "pcb.brd")
    refusal = fetch(web, address, web.user("bob"), "PUT", body=content)
    assert (refusal.status, refusal.json["error"]["code"]) == (409, "locked")
    assert fetch(web, address, a.user, "PUT", body=content).status == 201
    a.write({"pcb.brd": content})
    a.flr("update")
    assert (a.changes(), a.json("locks")) == ({}, [])


@pytest.mark.parametrize(
    ("header", "part"),
    [
        ("bytes=0-9", slice(0, 10)),
        ("bytes=70000-2999999", slice(70_000, 3_000_000)),
        ("bytes=3000000-", slice(3_000_000, None)),
        ("bytes=-5", slice(-5, None)),
        ("bytes=9999999-", None),
    ],
)
def test_ranges(web, a, header, part):
    a.commit({"big": noise(3 << 20)})
    answer = fetch(web, "/c/robot/raw/big", a.user, Range=header)
    assert (answer.status, answer.bytes) == ((206, noise(3 << 20)[part]) if part else (416, b""))
    outdated = {"Range": header, "If-Range": '"other"'}
    assert fetch(web, "/c/robot/raw/big", a.user, **outdated).bytes == noise(3 << 20)


def test_a_folder_downloads_as_an_archive(web, a):
    (a / "src/link").symlink_to("f.c")
    a.commit({"src/größe/big": noise(3 << 20)})
    archive = zipfile.ZipFile(io.BytesIO(fetch(web, "/c/robot/archive/src", a.user).bytes))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        "src-3/f.c": a.read("src/f.c").encode(),
        "src-3/größe/big": noise(3 << 20),
        "src-3/link": b"f.c",
    }


def test_blame_that_builds_on_earlier_ones_equals_the_commands(a, web):
    chance = random.Random(1)
    text = [f"line {n}\n" for n in range(40)]

    def edit():
        text.insert(chance.randrange(10), f"new {chance.random()}\n")
        return {"f.txt": "".join(text)}

    a.commit(edit())
    a.flr("branch", "side")
    for _ in range(4):
        for _ in range(3):
            a.commit(edit())
        a.flr("switch", "side")
        a.commit({"f.txt": a.read("f.txt") + f"side {chance.random()}\n"})
        a.flr("switch", "main")
        head = a.merge("side")
        text = a.read("f.txt").splitlines(keepends=True)
    for revision in chance.sample(range(3, head + 1), head - 2):
        answer = fetch(web, f"{ROBOT}/blame/f.txt?rev={revision}", a.user).json
        assert answer == a.json("blame", "f.txt", "-r", revision)
