"""Makes up calls for every method and route, from the types and names of their fields.

The fields of the calls are read from lib/api/, so a new method gets its questions unasked.
"""

import random
import re
from urllib.parse import quote, urlencode

from hidden.studio import BRUSH, MARK
from support.programs import SOURCE, run
from support.rpc import chunk, chunk_id, entry

HEAD = 9
PATHS = [
    "art/brush.c",
    "",
    "art",
    "art/released.txt",
    "art/gone.txt",
    "art/new.c",
    "art/hero.psd",
    "art/deals",
    f"art/deals/{MARK}.md",
    "secret",
    "secret/same-name.c",
    "secret/big.bin",
    f"secret/{MARK}.c",
    f"secret/{MARK}.txt",
    "secret/.flrattributes",
    "src/main.c",
]
REVISIONS = [HEAD, *range(HEAD), *range(HEAD + 1, HEAD + 5), 99]
BRANCHES = ["main", "side", "other", "fresh"]
WORDS = ["strokes", MARK, "edge", "same", "TODO", "work", "insider"]
NAMES = ["draft", "side", "other", "fresh", "v1", "mine"]
TEXTS = {
    "path": PATHS,
    "folder": PATHS,
    "branch": BRANCHES,
    "source": ["mine", *BRANCHES],
    "target": ["main", ""],
    "own_branch": ["main"],
    "rev": ["", "main~1", "main~2", "v1", "other", "other~1", "@0s", *map(str, REVISIONS)],
    "id": [f"{revision}.{n}" for revision in (2, 3, 5) for n in (1, 2, 3, 4)],
    "name": NAMES,
    "user": ["", "carol"],
    "state": ["passed"],
    "kind": ["approval", "objection"],
    "role": ["read"],
    **dict.fromkeys(("text", "pattern", "title", "message"), WORDS),
    "author": ["", "insider"],
}
# The first of each list makes a call that succeeds.
NUMBERS = {
    **dict.fromkeys(("revision", "to", "theirs", "known"), REVISIONS),
    **dict.fromkeys(("from", "mine", "other", "without", "either"), [0, *REVISIONS]),
    # To merge the next revision is refused only where it changes hidden files, as the manual says.
    "merged": [0, *(revision for revision in REVISIONS if revision != HEAD + 1)],
    **dict.fromkeys(("number", "review"), [1, 2, 3, 4, 5]),
    "line": [4, 1, 2],
    "limit": [0, 1, 2],
}


def declared_calls():
    """For each method, the C++ type of each field of its request."""
    calls, by_struct = {}, {}
    for header in sorted((SOURCE / "lib/api").glob("*_calls.h")):
        pattern = r"^struct (\w+)(?: : (\w+))? \{(.*?)(?:FLR_FIELDS|struct Reply|^\};)"
        for struct, base, body in re.findall(pattern, header.read_text(), re.M | re.S):
            members = re.findall(r"^  (?!static|using)([\w:<>]+) (\w+)[;{ ]", body, re.M)
            by_struct[struct] = by_struct.get(base, {}) | {name: kind for kind, name in members}
            if method := re.search(r'kName = "flr\.(\w+)"', body):
                calls[method[1]] = by_struct[struct]
    return calls


class Questions:
    """`files` are entries of the full collection: those of hidden files, and of visible ones."""

    def __init__(self, files):
        self.random = random.Random(1)
        self.files = files

    def changes(self):
        new = entry(b"uploaded")
        copies = [{"path": f"art/copy{n}", "after": file} for n, file in enumerate(self.files)]
        rules = [{"path": "art/.flrattributes", "after": file} for file in self.files]
        edits = [{"path": path, "after": new} for path in PATHS]
        deletions = [{"path": "art/gone.txt", "before": file} for file in self.files]
        moves = [{"path": "art/moved", "after": new, "from": path} for path in PATHS[-4:]]
        first = {"path": "art/uploaded", "after": new}
        return [[change] for change in (first, *copies, *rules, *edits, *deletions, *moves)]

    def uploads(self):
        lists = []
        for file in self.files[:4]:
            pieces = file["id"] + varint(file["size"])
            lists.append(chunk(pieces * 2) | {"id": b"\x02" + chunk_id(pieces * 2)[1:]})
        guess = chunk(b"plain") | {"previous": self.files[0]["id"]}
        return [[upload] for upload in (chunk(b"uploaded"), guess, *lists)]

    def choices(self, name, kind):
        """The values to try in one field. None leaves it out."""
        if inner := re.fullmatch(r"std::optional<(.*)>", kind):
            return [None, *self.choices(name, inner[1])]
        ids = [chunk_id(BRUSH.encode()), *(file["id"] for file in self.files)]
        versions = [{"path": path, "entry": file} for path in PATHS[8:11] for file in self.files]
        asked = [f"{MARK}_code1", f"{MARK}_plan", "smooth", "strokes"]
        by_type = {
            "bool": [False, True],
            "std::uint64_t": NUMBERS.get(name, [0, 1]),
            "std::int64_t": [0],
            "std::vector<std::uint64_t>": [[revision] for revision in REVISIONS],
            "std::vector<std::string>": [[]] + [[item] for item in (*PATHS, *WORDS)],
            "std::vector<Id>": [[each] for each in ids],
            "std::vector<Change>": self.changes(),
            "std::vector<Object>": self.uploads(),
            "PreviewKind": ["thumbnail", "converted"],
            "FileVersion": [{"path": "p.png", "entry": file} for file in reversed(self.files)],
            "std::vector<FileVersion>": [[]] + [[version] for version in versions],
            "std::vector<FolderChange>": [[]] + [[{"path": p, "is_added": True}] for p in PATHS],
            "std::vector<Claim>": [[{"path": path}] for path in ("art/unborn", *PATHS)],
            "std::vector<NameInfo>": [
                [{"name": word, "was_defined": True, "is_mentioned": True}] for word in asked
            ],
        }
        if kind in by_type:
            return by_type[kind]
        return TEXTS.get(name, [""] if kind == "std::string" else [None])

    def calls(self, fields):
        """Each value of each field in turn, and then some random mixtures."""
        choices = {name: self.choices(name, kind) for name, kind in fields.items()}
        usual = {name: values[0] for name, values in choices.items()}
        if {"number", "revision"} <= usual.keys():
            usual["revision"] = 0  # For a review, that stands for its head.
        calls = [usual] + [usual | {n: value} for n in choices for value in choices[n][1:]]
        for _ in range(min(len(calls), 100) if len(calls) > 10 else 0):
            changed = self.random.sample(sorted(choices), min(len(choices), 3))
            calls.append(usual | {name: self.random.choice(choices[name]) for name in changed})
        for call in calls:
            key = {"key": self.random.randbytes(12).hex()} if "key" in call else {}
            yield {name: value for name, value in call.items() if value is not None} | key

    def requests(self):
        """(method, address, form) for every route of the dashboard."""
        parts = {
            "*path": PATHS,
            "*branch": ["main"],
            ":rev": REVISIONS,
            ":id": TEXTS["id"],
            ":number": [1, 2, 3, 5],
            ":name": ["carol"],
        }
        fields = {
            "rev": REVISIONS,
            "path": PATHS,
            "q": WORDS,
            "from": [1, 3, 5],
            "to": [HEAD + 1, HEAD + 4],
            **dict.fromkeys(("all", "closed", "written", "full", "since"), [1]),
            "view": ["comments", "split"],
        }
        form = {"text": "Hello", "message": "Hello", "line": 1, "version": 2, "base": HEAD}
        for line in run("flr-fcgi", "--routes").out.splitlines():
            method, pattern = line.replace(":collection", "robot").split()
            addresses = [pattern]
            for part, values in parts.items():
                filled = [a.replace(part, quote(str(v))) for a in addresses for v in values]
                addresses = list(dict.fromkeys(filled))
            queries = [{"q": WORDS[0], "from": 1}]
            if method == "GET" and "robot" in pattern:
                others = [queries[0] | {name: v} for name in fields for v in fields[name]]
                queries += others if len(addresses) == 1 else self.random.sample(others, 3)
            for address in addresses:
                for query in queries:
                    body = None if method == "GET" else form
                    yield pattern, method, f"{address}?{urlencode(query)}", body


def varint(number):
    head, rest = number & 0x7F, number >> 7
    return bytes([head | 0x80]) + varint(rest) if rest else bytes([head])
