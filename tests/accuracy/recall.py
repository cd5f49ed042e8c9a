"""Measures how many stale comments FLR flags, by making comments stale in real source.

Each case changes the code of a working copy, leaves the comments alone, and runs `flr check`.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from accuracy.grammars import BY_SUFFIX, CPP
from accuracy.mutations import Case, Project, edited
from accuracy.parsed import ParsedFile
from support.programs import run
from support.world import Copy, Server

KINDS = ["parameter", "function", "type", "constant"]
ACTIONS = ["rename", "remove"]
# Whether each case was flagged, by language, kind and action.
Results = dict[tuple[str, str, str], list[bool]]


def commit_head(repository: Path, copy: Copy) -> None:
    archive = run("git", "-c", "safe.directory=*", "archive", "HEAD", cwd=repository).bytes
    run("tar", "--extract", stdin=archive, cwd=copy.root)
    copy.commit()


def parse_all(copy: Copy) -> list[ParsedFile]:
    paths = sorted(
        path
        for path in copy.root.rglob("*")
        if path.suffix in BY_SUFFIX and path.is_file() and not path.is_symlink()
    )
    suffixes = Counter(BY_SUFFIX[path.suffix] is CPP for path in paths if path.suffix != ".h")
    grammars = BY_SUFFIX | ({".h": CPP} if suffixes[True] > suffixes[False] else {})
    return [
        ParsedFile(str(path.relative_to(copy.root)), path.read_bytes(), grammars[path.suffix])
        for path in paths
    ]


def is_flagged(copy: Copy, case: Case, texts: dict[str, bytes]) -> bool:
    copy.write({path: edited(texts[path], edits) for path, edits in case.edits.items()})
    remarks = copy.json("check", status=None)
    copy.write({path: texts[path] for path in case.edits})

    # Removing a parameter may join lines above a docstring.
    text = texts[case.file.path]
    above = [edit for edit in case.edits.get(case.file.path, []) if edit[1] <= case.comment.start]
    first_line = edited(text[: case.comment.start], above).count(b"\n") + 1
    last_line = first_line + case.comment.last_line - case.comment.first_line
    return any(
        remark["kind"] == "stale"
        and remark["path"] == case.file.path
        and first_line <= remark["line"] <= last_line
        and case.name in remark["names"]
        for remark in remarks
    )


def measure(repository: Path, options: argparse.Namespace, results: Results) -> Counter:
    """Adds the repository's cases to `results`. Returns the counts of what is no case."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name, Server(Path(name)) as server:
        copy = server.writer.checkout()
        commit_head(repository, copy)
        project = Project(parse_all(copy))
        texts = {file.path: file.text for file in project.files}
        groups = defaultdict(list)
        for case in project.cases():
            groups[case.file.grammar.name, case.kind, case.action].append(case)
        for group, cases in groups.items():
            for case in random.Random(0).sample(cases, min(len(cases), options.sample)):
                results[group].append(is_flagged(copy, case, texts))
                if options.misses and not results[group][-1]:
                    place = f"{repository}: {case.file.path}:{case.comment.first_line}"
                    line = next(x for x in case.comment.text.splitlines() if case.name in x)
                    print(f"missed {case.action} {case.kind} {case.name}: {place}: {line.strip()}")
    return project.left_out


def cell(results: Results, languages: list[str], kinds: list[str], actions: list[str]) -> str:
    flagged = [
        is_found
        for (language, kind, action), cases in results.items()
        if language in languages and kind in kinds and action in actions
        for is_found in cases
    ]
    return f"{sum(flagged) / len(flagged):.1%} of {len(flagged):,}" if flagged else "none"


def print_table(results: Results) -> None:
    languages = sorted({language for language, _, _ in results})
    rows = [(language, [language], ACTIONS) for language in languages]
    rows += [("All renames", languages, ["rename"]), ("All removals", languages, ["remove"])]
    rows += [("All", languages, ACTIONS)]
    columns = [[kind] for kind in KINDS] + [KINDS[1:]]
    print("| | Parameters | Functions | Types | Constants | All but parameters |")
    print("|---" * 6 + "|")
    for title, some, actions in rows:
        print("|", " | ".join([title] + [cell(results, some, x, actions) for x in columns]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    parser.add_argument(
        "--sample",
        type=int,
        default=40,
        metavar="N",
        help="at most N cases for each repository, language, kind and action",
    )
    parser.add_argument("--misses", action="store_true", help="list the cases that were missed")
    options = parser.parse_args()
    results = defaultdict(list)
    left_out = Counter()
    for repository in options.repositories:
        left_out += measure(repository, options, results)
    print_table(results)
    for reason, count in left_out.items():
        print(f"Not cases: {count:,} {reason}")


if __name__ == "__main__":
    main()
