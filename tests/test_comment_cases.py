"""The cases in data/notes.jsonl and data/history.jsonl, through the real commands.

Their expected values are model-labelled.
"""

import base64
import json

import pytest

from support.programs import SOURCE


def cases(name):
    return [json.loads(line) for line in (SOURCE / "tests/data" / name).read_text().splitlines()]


def as_set(items, keys):
    return sorted(tuple(item.get(key) for key in keys) for item in items)


def test_the_notes_of_each_file(a):
    all_cases = cases("notes.jsonl")
    for case in all_cases:
        content = case["text"] if "text" in case else base64.b64decode(case["base64"])
        a.write({f"{case['name']}/{case['path']}": content})
    a.commit()
    for case in all_cases:
        # A short sample can fit several code pages.
        keys = ["line", "tag"] + ["text", "owner"] * ("latin1" not in case["name"])
        found = a.json("todo", case["name"])
        assert as_set(found, keys) == as_set(case["notes"], keys), case["name"]


QUERIES = {
    "open": (["todo"], ["path", "line", "opened"]),
    "closed": (["todo", "--closed"], ["text", "opened", "closed"]),
    "stale": (["stale"], ["path", "line"]),
    "planned": (["planned"], ["path", "name"]),
}


@pytest.mark.parametrize("case", cases("history.jsonl"), ids=lambda case: case["name"])
def test_what_is_true_after_the_last_commit(a, case):
    for files in case["commits"]:
        a.commit(files)
    for name, expected in case["expect"].items():
        words, keys = QUERIES[name]
        assert as_set(a.json(*words), keys) == as_set(expected, keys), name
