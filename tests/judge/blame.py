"""Compares blame, each file's log and the last changes in listings with git's.

From the tests folder: python3 -m judge.blame REPOSITORY... or python3 -m judge.blame --seeds N
"""

import re
import sys
from pathlib import PurePosixPath

from judge.twins import Twins, Verdict, judge_all, sample
from support.edited_history import edited_history
from support.rpc import Connection

MIN_AGREEMENT = 0.997
REGULAR_MODES = ("100644", "100755")


def git_blame(twins, path):
    """The revision of each line, by the line's number."""
    report = twins.git("blame", "--incremental", twins.head, "--", path).out
    return {
        line: twins.numbers[commit]
        for commit, first, count in re.findall(r"^([0-9a-f]{40}) \d+ (\d+) (\d+)$", report, re.M)
        for line in range(int(first), int(first) + int(count))
    }


def judge_blame(twins, path, verdict):
    content = twins.git("cat-file", "blob", f"{twins.head}:{path}").bytes
    if b"\0" in content:
        verdict.counts["blame: binary files, left out"] += 1
        return
    expected = git_blame(twins, path)
    blame = twins.copy.json("blame", f"./{path}", "-r", twins.numbers[twins.head])
    found = {line["line"]: line["revision"] for line in blame}
    wrong = len({line for line, _ in expected.items() ^ found.items()})
    verdict.counts["blame: files"] += 1
    verdict.counts["blame: lines"] += len(expected)
    verdict.counts["blame: lines that differ"] += wrong
    if wrong:
        verdict.remarks.append(f"blame of {path}: {wrong} of {len(expected)} lines differ")


def git_log(twins, start, path):
    """The commits of `git log PATH`, continued under the old name wherever git sees a rename.

    `git log --follow` cannot serve: it has one name for all branches, and leaves out merges.
    Also returns whether there was a rename.
    """
    rows = twins.git("rev-list", "--parents", start, "--", path).out.splitlines()
    earlier = {commit: shown for commit, *shown in map(str.split, rows)}
    lacking = twins.commits_without(path, {p for c in earlier for p in twins.parents[c]})

    found, under_old_names = set(), set()
    waiting = list(earlier)[:1]
    while waiting:
        commit = waiting.pop()
        if commit in found or commit not in earlier:
            continue
        found.add(commit)
        parents = twins.parents[commit]
        names = {p: twins.renames(p, commit).get(path) for p in parents if p in lacking}
        for parent, old_name in names.items():
            if old_name:
                under_old_names |= git_log(twins, parent, old_name)[0]
        # Before a rename, the new name was another file's.
        if len(parents) > 1 or not any(names.values()):
            waiting += earlier[commit]
    return found | under_old_names, bool(under_old_names)


def flr_saw_rename(twins, path, extra_revisions):
    """Whether FLR follows a rename from a commit in which git sees the file as added."""
    added = twins.git("log", "--format=%H", "--diff-filter=A", twins.head, "--", path).out.split()
    return bool(extra_revisions) and any(
        change["path"] == path and change["from"]
        for commit in added
        for change in twins.copy.json("show", twins.numbers[commit])["changes"]
    )


def judge_log(twins, path, verdict):
    commits, was_renamed = git_log(twins, twins.head, path)
    expected = {twins.numbers[commit] for commit in commits}
    found = set(twins.copy.revisions(f"./{path}", "-r", twins.numbers[twins.head]))
    verdict.counts["log: revisions"] += len(expected)
    if found == expected:
        verdict.counts["log: files that agree"] += 1
        return
    sentence = f"log of {path}: lacks {sorted(expected - found)}, adds {sorted(found - expected)}"
    # Renames are guesses in both programs. Only what lies beyond one may differ.
    if was_renamed or flr_saw_rename(twins, path, found - expected):
        verdict.counts["log: files that differ, and were renamed"] += 1
        verdict.remarks.append(sentence)
    else:
        verdict.counts["log: files that differ"] += 1
        verdict.misses.append(sentence)


def listed_changes(twins, folder):
    """The last change that a folder's listing gives for each path in it."""
    call = {"revision": twins.numbers[twins.head], "path": folder, "with_changes": True}
    changes = {}
    with Connection(twins.server.port) as connection:
        while items := connection.flr("browse", twins.server.root, **call, offset=len(changes))[
            "items"
        ]:
            for item in items:
                path = PurePosixPath(folder, item["name"].decode(errors="surrogateescape"))
                changes[str(path)] = item["changed"]["number"]
    return changes


def judge_last_changes(twins, folder, verdict):
    for path, found in listed_changes(twins, folder).items():
        expected = twins.numbers[twins.git("rev-list", "-1", twins.head, "--", path).out.strip()]
        verdict.counts["last change: files and folders"] += 1
        if found != expected:
            verdict.counts["last change: differs"] += 1
            verdict.misses.append(f"last change of {path}: {found}, where git has {expected}")


def judge(server, repository, sample_size=None):
    twins = Twins(server, repository)
    verdict = Verdict()
    files = [path for path, (mode, _) in twins.tree(twins.head).items() if mode in REGULAR_MODES]
    files = sample(files, sample_size)
    for path in files:
        judge_blame(twins, path, verdict)
        judge_log(twins, path, verdict)
    for folder in sorted({path.rpartition("/")[0] for path in files}):
        judge_last_changes(twins, folder, verdict)

    lines, wrong = verdict.counts["blame: lines"], verdict.counts["blame: lines that differ"]
    if lines - wrong < lines * MIN_AGREEMENT:
        verdict.misses.append(f"blame: only {1 - wrong / lines:.2%} of the lines agree")
    return verdict


if __name__ == "__main__":
    sys.exit(judge_all(judge, edited_history, __doc__, "files"))
