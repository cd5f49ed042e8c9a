"""Writes one target's first inputs into a folder: seeds.py TARGET FOLDER."""

import json
import re
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS))

from support.git import commit, data, put, tag  # noqa: E402
from support.rpc import chunk, chunk_id, encode, entry, frame  # noqa: E402


def frames():
    vectors = (TESTS / "data/nymph-vectors.json").read_text().replace(" ", "")
    yield from map(bytes.fromhex, re.findall(r'"(4e475244[0-9a-f]*)"', vectors))
    change = {"path": "f", "after": entry(b"x")}
    revision = {"changes": [change], "author": {"name": "Ada", "time": 1}}
    yield frame(8, 1, encode({"changes": [change], "objects": [chunk(b"x")]}))
    yield frame(8, 1, encode({"revisions": [revision]}))


def objects():
    digest = chunk_id(b"x")[1:]
    yield b"\0\1a\1\1" + digest + b"\1" + b"\1b\4\3" + digest + b"\7"
    yield b"\1" + (b"\1" + digest + b"\x80\x80\x04") * 2 + b"\2" + digest + b"\x80\x80\x08"
    yield b"\2\x28\xb5\x2f\xfd\x00\x58\x23\x03\x00x"
    yield b"\3\1x\2\1"
    yield b"\3" + bytes(range(251)) * 8


def stream():
    first = commit(1, put(b"d/f", b"one"), put(b'"q\\303\\251"', b"d/f", b"120000"))
    yield b"feature done\n" + first + commit(2, b"R d e\nC e/f g\nD e\n") + b"done\n"
    yield first + commit(2, b"deleteall\n", ref=b"side") + commit(3, parents=(1, 2))
    yield b"blob\nmark :7\n" + data(b"x") + commit(1, b"M 100755 :7 f\n") + tag(b"v1", 1, 2)
    yield first + b"reset refs/tags/t\nfrom :1\n\nblob\ndata <<END\nx\nEND\nprogress 1\n"


def scanner():
    for line in (TESTS / "data/notes.jsonl").read_text().splitlines():
        case = json.loads(line)
        text = case.get("text", "")
        yield f"{case['path']}\n{text}\f{text[::2]}".encode()
    old = "/** @param a_b TODO: x */\nint f(int a_b) {\n  // Use a_b and g().\n  return 0;\n}\n"
    endings = "c cs java ts tsx go rs kt swift py rb sh lua gd sql vhd v adb cmake html"
    for ending in endings.split():
        yield f"f.{ending}\n{old}\f{old.replace('int a_b', 'int c')}".encode()


def requests():
    table = (TESTS.parent / "fcgi/routes.cpp").read_text()
    for method, pattern in re.findall(r'\{"([A-Z]+)", "([^"]*)"', table):
        target = "/" + re.sub(r"[:*]\w+", "1", pattern) + "?rev=%3Cevil&offset=1&next=/<evil"
        cookie = "a=b; flr_login=token" if method == "GET" else ""
        body = '{"text": "<evil", "line": 1}' if "api" in pattern else "text=%3Cevil&user=a+b"
        yield f"{method}\n{target}\n{cookie}\nbytes=1-2\n{body}".encode()

    def sized(text):
        return len(text).to_bytes(8, "little") + text

    three = (3).to_bytes(8, "little")
    uploads = {
        b"chunks": sized(b"0101" + b"00" * 32 + b"03") + bytes(8) + sized(b"abc"),
        b"chunks/missing": bytes(64),
        b"commit": sized(b"message=m")
        + sized(b"f")
        + three
        + (1).to_bytes(8, "little")
        + bytes(40),
    }
    for route, body in uploads.items():
        yield b"POST\n/c/1/" + route + b"\nflr_login=token\n\n" + body


def main():
    target, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(globals()[target]()):
        (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
