"""Checks the team's model itself: with each mend of a lost edit taken out again, it must fail.

It builds one client in which each mend can be switched off, by the number in a file.
From the tests folder: python3 -m team.mutants FOLDER [NUMBER...]. It builds in FOLDER.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.programs import BIN, SOURCE

# What each mend does, the actions to focus on, and how to take it out:
# (file, text, other text). In the other text, OUT is true while the mend is to be out.
MENDS = [
    (
        "undo restores both rows of a rename",
        ["rename", "update_and_regret"],
        [("flr-client/workcopy/plan.cpp", "undo_.note_rename_source(", "if (!OUT) {text}")],
    ),
    (
        "a recorded rename wins over a new file of the old name",
        ["rename"],
        [("lib/remote/reading.cpp", ".for_merge = true", ".for_merge = !OUT")],
    ),
    (
        "a doubtful guess carries no edit",
        ["rename_without_telling"],
        [("lib/merge/merge_sides.cpp", "doubtful.insert(", "if (!OUT) {text}")],
    ),
    (
        "a file that needs a lock is not merged by lines",
        ["edit"],
        [("lib/merge/line_merge.cpp", "attributes.has(", "!OUT && {text}")],
    ),
    (
        "a commit lands only on the copy's own history",
        ["update_to_other", "switch"],
        [
            (
                "flr-client/operations/update.cpp",
                "  if (target.is_branch) {",
                "if (OUT) return target.branch = own, target; {text}",
            ),
            ("flr-client/operations/commit.cpp", ".base = ", "{text} OUT ? 0 : "),
        ],
    ),
    (
        "a lock belongs to its working copy",
        ["lock"],
        [("flr-client/workcopy/identity.cpp", "return {id, place};", "if (OUT) return {}; {text}")],
    ),
    (
        "a rejoin merges onto the head, instead of copying over it",
        ["restore"],
        [
            (
                "flr-client/workcopy/rejoin.cpp",
                "has_id)->first;",
                "{text} const auto& session = copy_.server().session();"
                " const auto tip = remote::find_branch_head(session, at_.branch);"
                " if (OUT && tip.value_or(0) != 0)"
                " shared_ = {*tip, copy_.server().call(api::Open{*tip}).known_id};",
            ),
        ],
    ),
    (
        "a rebuilt index keeps a merge's marks",
        ["add", "merge", "merge", "rebuild_index", "commit_all"],
        [("flr-client/workcopy/origin.cpp", "at.merging != 0 ||", "(at.merging != 0 && !OUT) ||")],
    ),
    (
        "an open merge is known by its id",
        ["merge", "merge", "restore", "quick_fix", "commit_all"],
        [("flr-client/workcopy/working_copy_server.cpp", "at.merging_id ? ", "!OUT && {text}")],
    ),
]
SWITCH = """
#include <fstream>
inline bool is_out(int mend) {
  int chosen = 0;
  std::ifstream("%s") >> chosen;
  return chosen == mend;
}
"""


def build_client(folder, switch):
    """The server stays as it is: each of these mends is the client's."""
    tree = folder / "source"
    for part in ("conf", "flr-client", "lib"):
        shutil.copytree(SOURCE / part, tree / part, dirs_exist_ok=True)
    shutil.copy(SOURCE / "Makefile", tree)
    with (tree / "lib/base/precompiled.h").open("a") as header:
        header.write(SWITCH % switch)
    for number, (_, _, replacements) in enumerate(MENDS, 1):
        for file, text, other in replacements:
            original = (tree / file).read_text()
            assert original.count(text) == 1, f"{file} no longer has exactly one {text}"
            switched = other.replace("OUT", f"is_out({number})").replace("{text}", text)
            (tree / file).write_text(original.replace(text, switched))
    words = ["make", "--silent", "BUILD=build", "WARNINGS=", "CXXFLAGS=-O0", "client"]
    subprocess.run(words, cwd=tree, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(BIN / "flr-server", tree / "build/bin")
    return tree / "build"


def first_failure(env, actions, *options):
    """The seed and the broken rule, or None."""
    words = [sys.executable, "-m", "team.play", "--stop-at-failure", "--whole", *options, "--focus"]
    story = subprocess.run(words + actions, env=env, capture_output=True, text=True, check=False)
    found = re.match(r"seed (\d+).*\n([^:\n]*):[^\n]*\n\d+ seeds", story.stdout, re.S)
    assert found or story.returncode == 0, story.stdout + story.stderr
    return found and found.groups()


def main():
    folder = Path(sys.argv[1]).resolve()
    switch = folder / "mend"
    env = os.environ | {"FLR_BUILD": str(build_client(folder, switch))}
    unnoticed = 0
    for number in map(int, sys.argv[2:] or range(1, len(MENDS) + 1)):
        name, actions, _ = MENDS[number - 1]
        switch.write_text(str(number))
        failure = first_failure(env, actions)
        # The same seed must pass with the mend, or it shows nothing about it.
        switch.write_text("0")
        if failure and not first_failure(env, actions, "--seeds=1", f"--first={failure[0]}"):
            print(f"{number}. Without '{name}': seed {failure[0]} fails: {failure[1]}", flush=True)
        else:
            print(f"{number}. Without '{name}': NOT SHOWN ({failure})", flush=True)
            unnoticed += 1
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
