"""Nothing that the release offered has gone: commands, flags, JSON keys, methods, routes, settings.

The lists in tests/data/released were recorded from the released programs by released/record.py.
Each test surveys today's programs in the same way. They may offer more, but never less.
"""

import re

from released import commands, json_output, reply_fields, request_fields, routes, settings
from released.record import LISTS
from released.shapes import is_still_offered


def released(name):
    lines = (LISTS / f"{name}.txt").read_text().splitlines()
    assert lines
    return lines


def gone(name, offered):
    return [line for line in released(name) if not is_still_offered(line, offered)]


def test_commands_and_flags():
    assert gone("commands", commands.survey()) == []


def test_json_output(web):
    assert gone("json-output", json_output.survey(web)) == []


def test_rpc_methods_and_their_request_fields(server):
    lines = released("request-fields")

    def names_to_try(method):
        own = [line.removeprefix(method) for line in lines if line.startswith(f"{method}: ")]
        return re.findall(r"\.(\w+)", " ".join(own))

    assert gone("request-fields", request_fields.survey(server, names_to_try)) == []


def test_rpc_reply_fields(server):
    assert gone("reply-fields", reply_fields.survey(server)) == []


def test_http_routes(web):
    assert gone("routes", routes.survey(web)) == []


def test_settings(server):
    assert gone("settings", settings.survey(server)) == []
