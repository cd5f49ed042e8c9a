"""The table of reasons in docs/protocol.md is complete, and errors carry what it describes."""

import re

from support.programs import SOURCE
from support.rpc import Connection, entry


def wire_names(enumerators):
    """NoSuchPath is no-such-path."""
    return {re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower() for name in enumerators}


def documented_reasons():
    manual = (SOURCE / "docs/protocol.md").read_text()
    section = manual.partition("\n### Reasons\n")[2].partition("\n#")[0]
    return set(re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE))


def test_the_manual_has_every_reason_that_the_server_raises_and_no_unknown_one():
    sources = "".join(file.read_text() for file in (SOURCE / "flr-server").rglob("*.cpp"))
    raised = wire_names(re.findall(r"Reason::k(\w+)", sources))
    header = (SOURCE / "lib/base/reason.h").read_text()
    declared = wire_names(re.findall(r"^  k(\w+)", header, re.MULTILINE))
    assert raised
    assert raised <= documented_reasons() <= declared


def test_an_error_has_its_reason_paths_and_names_and_still_a_hint(server, a):
    a.commit({"f": "1"})
    with Connection(server.port) as connection:
        no_path = connection.flr("browse", a.user, revision=1, path="absent")["error"]
        change = {"path": "g", "after": entry(b"1")}
        commit = {"key": "k" * 16, "message": "m", "changes": [change]}
        no_branch = connection.flr("commit", a.user, branch="side", **commit)["error"]
    assert (no_path["reason"], no_path["paths"]) == (b"no-such-path", [b"absent"])
    assert (no_branch["reason"], no_branch["names"]) == (b"no-such-branch", [b"side"])
    assert no_branch["hint"].endswith(b"flr branch side")
