"""The HTTP routes that the dashboard answers, with the JSON API's parameters and keys."""

import re

from released import sample
from released.shapes import labelled, shape_of
from support.programs import run
from support.web import fetch, log_in

PARTS = {
    ":collection": "robot",
    ":rev": "2",
    ":id": "1.1",
    ":number": "1",
    ":name": "carol",
    "*path": "src/motor.c",
}
QUERY = "?from=1&to=2&q=motor&message=Upload&base=2"
API = "/api/v1/collections/:collection"

# The API's requests that change something, in an order in which each succeeds.
WRITES = {
    "POST /api/v1/users": {"name": "carol"},
    "PATCH /api/v1/users/:name": {"disabled": False},
    "POST /api/v1/tokens": {"label": "ci", "expires": "30d"},
    "POST /api/v1/collections": {"name": "second"},
    f"PATCH {API}": {"public": True},
    f"PUT {API}/roles/:name": {"role": "write"},
    f"DELETE {API}/roles/:name": None,
    f"PUT {API}/locks/*path": {"reason": "Mine"},
    f"DELETE {API}/locks/*path": None,
    f"POST {API}/discussions": {"path": "src/motor.c", "line": 1, "text": "Which?"},
    f"POST {API}/discussions/:number/posts": {"text": "Because"},
    f"PATCH {API}/discussions/:number": {"resolved": True},
    f"PATCH {API}/stale": {"path": "src/motor.c", "line": 3, "dismissed": True},
    f"PUT {API}/files/*path": b"// TODO: write it again\n",
    "DELETE /api/v1/tokens/:number": None,
    "PUT /api/v1/account/password": {"old_password": "secret", "password": "other"},
}


def address_of(route):
    """An address in the sample collection that this route answers."""
    pattern = route.split()[1]
    if pattern.startswith("/static/"):
        return "/static/openapi.json"
    if "/archive/" in pattern:
        pattern = pattern.replace("*path", "src")
    return re.sub(r"[:*]\w+", lambda part: PARTS[part[0]], pattern) + QUERY


def answered(web, user, route, body=None):
    """The route and its JSON keys, or nothing if the request fails."""
    answer = fetch(web, address_of(route), user, route.split()[0], body=body)
    if answer.status not in (200, 201):
        return set()
    has_keys = hasattr(answer, "json") and "openapi.json" not in address_of(route)
    return {route} | labelled(route, shape_of(answer.json) if has_keys else [])


def answered_forms(web, routes):
    """Sends each form empty. It may be refused for that, but not for its address."""
    web.server_admin("chief", password="secret")
    cookie, csrf = log_in(web, "chief", "secret")

    def post(address):
        return fetch(web, address, method="POST", form={"csrf": csrf}, Cookie=cookie)

    unknown = post("/c/robot/absent")
    found = set()
    # A logout ends the session that the other forms need, so it goes last.
    for route in sorted(routes, key=lambda route: route == "POST /logout"):
        answer = post(address_of(route))
        if answer.status != 405 and answer.text != unknown.text:
            found.add(route)
    return found


def described_parameters(web):
    found = set()
    document = fetch(web, "/api/v1/openapi.json").json

    def name_of(parameter):
        if reference := parameter.get("$ref"):
            parameter = document["components"]["parameters"][reference.rpartition("/")[2]]
        return parameter["name"]

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            names = map(name_of, operation.get("parameters", []))
            found |= {f"parameter of {method.upper()} {path}: {name}" for name in names}
    return found


def survey(web):
    sample.fill(web)
    boss = web.server_admin("boss", password="secret")
    routes = run("flr-fcgi", "--routes").out.splitlines()

    found = described_parameters(web)
    for route in routes:
        if route.startswith("GET "):
            found |= answered(web, boss, route)
    for route, body in WRITES.items():
        found |= answered(web, boss, route, body)
    forms = [route for route in routes if route.startswith("POST ") and "/api/" not in route]
    found |= answered_forms(web, forms)
    return found
