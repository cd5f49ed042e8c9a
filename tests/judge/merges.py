"""Makes each merge of a history again, with git and with FLR, and compares the outcomes.

From the tests folder: python3 -m judge.merges REPOSITORY... or python3 -m judge.merges --seeds N
"""

import os
import re
import sys

from judge.trees import as_json_has_it, blob_id, generate
from judge.twins import Twins, Verdict, judge_all, sample
from support.edited_history import edited_history

SUBMODULE = "160000"


def git_merge(twins, mine, theirs):
    """The merged tree, and the kinds of conflict that git names."""
    words = ["merge-tree", "--write-tree", "--allow-unrelated-histories", mine, theirs]
    result = twins.git(*words, status=None)
    if result.status not in (0, 1):
        return None, {"a failure of its own"}
    kinds = set(re.findall(r"^CONFLICT \(([^)]*)\)", result.out, re.M)) if result.status else set()
    return result.out.split("\n")[0], kinds or ({"unnamed"} if result.status else set())


def entry_on_disk(file):
    if file.is_symlink():
        return ("120000", blob_id(os.fsencode(os.readlink(file))))
    if not file.is_file():
        return None
    return ("100755" if file.stat().st_mode & 0o100 else "100644", blob_id(file.read_bytes()))


def without_submodules(tree):
    return {path: entry for path, entry in tree.items() if entry[0] != SUBMODULE}


def differing_paths(twins, mine, merged_tree):
    """Where the working copy differs from git's result. Submodules are merged at the commit."""
    before, expected = (without_submodules(twins.tree(tree)) for tree in (mine, merged_tree))
    changed = {path for path, _ in before.items() ^ expected.items()}
    wrong = {path for path in changed if entry_on_disk(twins.copy / path) != expected.get(path)}
    return wrong | (twins.copy.changes().keys() - map(as_json_has_it, changed))


def judge_merge(twins, mine, theirs, verdict):
    numbers = twins.numbers[mine], twins.numbers[theirs]
    merged_tree, git_kinds = git_merge(twins, mine, theirs)
    branch = "judge-{}-{}".format(*numbers)
    twins.copy.flr("branch", branch, "-r", numbers[0])
    twins.copy.flr("switch", branch)
    report = twins.copy.json("merge", numbers[1], status=None)
    kinds = set(report["conflict_kinds"].values())

    verdict.counts["merges"] += 1
    if kinds and git_kinds:
        verdict.counts["both have conflicts"] += 1
    elif kinds:
        verdict.counts[f"only FLR has a conflict: {', '.join(sorted(kinds))}"] += 1
        verdict.remarks.append(f"{mine} {theirs}: only FLR: {report['conflict_kinds']}"[:300])
    elif git_kinds:
        verdict.counts[f"only git has a conflict: {', '.join(sorted(git_kinds))}"] += 1
        verdict.remarks.append(f"{mine} {theirs}: only git: {git_kinds}")
    elif wrong := differing_paths(twins, mine, merged_tree):
        verdict.misses.append(f"merging {theirs} into {mine} differs in {sorted(wrong)[:5]}")
    else:
        verdict.counts["both are clean, and equal"] += 1
    twins.copy.flr("merge", "--abort", status=None)


def judge(server, repository, sample_size=None):
    """Of a merge with more than two parents, each is merged into the first."""
    twins = Twins(server, repository)
    pairs = {(parents[0], other) for parents in twins.parents.values() for other in parents[1:]}
    verdict = Verdict()
    in_order = sorted(pairs, key=lambda pair: [twins.numbers[commit] for commit in pair])
    for mine, theirs in sample(in_order, sample_size):
        judge_merge(twins, mine, theirs, verdict)
    return verdict


def generate_either(root, seed):
    """Odd seeds have odd trees, and even ones many edits of the same lines."""
    return generate(root, seed * 2) if seed % 2 else edited_history(root, seed)


if __name__ == "__main__":
    sys.exit(judge_all(judge, generate_either, __doc__, "merges"))
