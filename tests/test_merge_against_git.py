"""Random histories, made in FLR and in git alike: wherever both merge cleanly, they agree."""

import random

import pytest

from support.git import Git

FILES = 8


def some_lines(rng, count):
    # Repeated lines are where two merges could line the sides up differently.
    common = ["}\n", "\n", "return 0;\n"]
    return [
        rng.choice(common) if rng.random() < 0.2 else f"x = {rng.getrandbits(32)};\n"
        for _ in range(count)
    ]


def random_edits(rng, copy):
    edits = {}
    for name in rng.sample(range(FILES), 3):
        text = copy.read(f"f{name}").splitlines(keepends=True)
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(3)] = some_lines(rng, rng.randrange(1, 4))
        edits[f"f{name}"] = "".join(text)
    return edits


@pytest.mark.parametrize("seed", range(6))
def test_clean_merges_agree_with_git(a, tmp_path, seed):
    rng = random.Random(seed)
    git = Git(tmp_path / "git")
    start = {f"f{name}": "".join(some_lines(rng, 40)) for name in range(FILES)}
    a.commit(start)
    git.commit(start)
    a.flr("branch", "side")
    git("branch", "side")

    # Each round both branches merge the other's last edit, so every later merge is a criss-cross.
    compared = 0
    for round_ in range(6):
        for step, branch, other in [
            ("edit", "main", ""),
            ("edit", "side", ""),
            ("merge", "side", "main"),
            ("merge", "main", "side"),
        ]:
            a.flr("switch", branch)
            git("switch", branch)
            if step == "edit":
                edits = random_edits(rng, a)
                for copy, tag in ((a, a.flr), (git, git)):
                    copy.commit(edits)
                    tag("tag", f"{branch}{round_}")
                continue
            ours = a.json("merge", f"{other}{round_}", status=None)["conflicts"]
            git("merge", "--no-commit", "--no-ff", f"{other}{round_}", status=None)
            theirs = git("diff", "--name-only", "--diff-filter=U").out.split()
            for name in start.keys() - {*ours, *theirs}:
                assert a.read(name) == (git.root / name).read_bytes().decode()
                compared += 1

            # Both sides settle a conflict the same way, so that the two histories stay alike.
            settled = {name: start[name] for name in {*ours, *theirs}}
            a.write(settled)
            if ours:
                a.flr("resolve", *ours)
            a.commit()
            git.commit(settled)
    assert compared > 60
