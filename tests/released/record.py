"""Writes the lists in tests/data/released from the programs of a release.

    cd tests && FLR_BUILD=RELEASE/build python -m released.record RELEASE

RELEASE is a folder with that release's source, in which `make` has been run. Run this only when a
release is made, and never to make a failing test pass: the lists may only grow.
"""

import re
import sys
import tempfile
from pathlib import Path

from released import commands, json_output, reply_fields, request_fields, routes, settings
from support.programs import SOURCE
from support.world import Server

LISTS = SOURCE / "tests/data/released"


def field_names(source):
    """Every name that the release's source declares as a field of some struct."""
    text = "".join(file.read_text() for file in (source / "lib/api").iterdir())
    declarations = re.findall(r"(?:FLR_FIELDS|FieldNames k\w+)\(([^)]*)\)", text)
    return set(re.findall(r"\w+", " ".join(declarations)))


def save(name, lines):
    (LISTS / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(lines)))


def main(source):
    names = field_names(source)
    surveys = {
        "json-output": json_output.survey,
        "request-fields": lambda server: request_fields.survey(server, lambda _: names),
        "reply-fields": reply_fields.survey,
        "routes": routes.survey,
        "settings": settings.survey,
    }
    save("commands", commands.survey())
    for name, survey in surveys.items():
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder), web=True) as server:
            save(name, survey(server))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
