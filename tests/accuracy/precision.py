"""Replays real histories, and lists every stale-comment flag that FLR raises in them.

A flag is one comment, in the commit that makes it stale. Those that labels.tsv has a verdict for
are counted. The others are printed with their evidence, so that they can be read and labelled.
"""

import argparse
import csv
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from judge.twins import Twins
from support.rpc import Connection, error_code
from support.world import Server

LABELS = Path(__file__).with_name("labels.tsv")
COMMENT_LINE = re.compile(r"[+-]\s*(//|/\*|\*|# |$)")
# The commit, the comment's path and line, and the names that went in that commit.
Flag = tuple[str, str, int, list[str]]


def stale_at(connection: Connection, server: Server, revision: int) -> list[dict]:
    reply = connection.flr("listStale", server.root, revision=revision)
    while error_code(reply) == "indexing":
        reply = connection.flr("listStale", server.root, revision=revision)
    assert len(reply["items"]) == reply["total"]
    return reply["items"]


def raised_flags(twins: Twins) -> Iterator[tuple[Flag, str]]:
    """Each flag, with the text of its comment."""
    with Connection(twins.server.port) as connection:
        for commit, revision in sorted(twins.numbers.items(), key=lambda item: item[1]):
            for item in stale_at(connection, twins.server, revision):
                pairs = zip(item["names"], item["revisions"], strict=True)
                if names := [name.decode() for name, since in pairs if since == revision]:
                    flag = commit[:12], item["path"].decode(), item["line"], names
                    yield flag, item["text"].decode()


def print_evidence(twins: Twins, flag: Flag, comment: str) -> None:
    """Prints the comment's lines that have the names, and the changed lines that had them."""
    commit, path, line, names = flag
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    print(f"{commit}\t{path}\t{line}\t{' '.join(names)}")
    for text in [text for text in comment.splitlines() if pattern.search(text)][:3]:
        print(f"    says    {text.strip()[:160]}")

    patch = twins.git("diff", "--unified=0", f"{commit}^", commit).out
    shown = []
    for section in patch.split("\ndiff --git "):
        for hunk in section.split("\n@@")[1:]:
            lines = [text for text in hunk.splitlines()[1:] if not COMMENT_LINE.match(text)]
            removed = [text for text in lines if text.startswith("-") and pattern.search(text)]
            added = [text for text in lines if text.startswith("+")]
            if removed:
                shown.append((path not in section.partition("\n")[0], removed[:1] + added[:1]))
    # The comment's own file comes first.
    for _, lines in sorted(shown, key=lambda item: item[0])[:2]:
        for text in lines:
            print(f"    change  {' '.join(text.split())[:160]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    with LABELS.open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        verdicts = {(row["commit"], row["path"], int(row["line"])): row["verdict"] for row in rows}
    total = Counter()
    for repository in parser.parse_args().repositories:
        counts = Counter()
        with tempfile.TemporaryDirectory(dir="/dev/shm") as name, Server(Path(name)) as server:
            twins = Twins(server, repository.resolve())
            for flag, comment in raised_flags(twins):
                counts[verdicts.get(flag[:3], "unlabelled")] += 1
                if flag[:3] not in verdicts:
                    print_evidence(twins, flag, comment)
        print(f"{repository}: {len(twins.numbers):,} commits, flags: {dict(counts)}", flush=True)
        total += counts
    print(f"In all: {dict(total)}")


if __name__ == "__main__":
    main()
