"""Checks the team's model itself: with each mend of a lost edit taken out again, it must fail.

From the tests folder: python3 -m team.mutants FOLDER [NAME...]. It builds in FOLDER.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.programs import BIN, SOURCE

MAX_SEEDS = 2000
# What each mend does, and the replacements that take it out: (file, text, other text).
MENDS = {
    "undo restores both rows of a rename": [
        ("flr-client/workcopy/plan.cpp", "undo_.note_rename_source(step(path).before);", ""),
    ],
    "a recorded rename wins over a new file of the old name": [
        ("lib/api/reading.cpp", ".for_merge = true", ".for_merge = false"),
        (
            "lib/content/rename_merge.cpp",
            "old_place->second.*side.version != old_place->second.base",
            "!(old_place->second.*side.version)",
        ),
    ],
    "a doubtful guess carries no edit": [
        ("lib/content/merge_sides.cpp", "doubtful.insert(change.from);", ""),
    ],
    "a file that needs a lock is not merged by lines": [
        ("flr-client/workcopy/line_merge.cpp", "attributes.has(path, Attribute::kLock)", "false"),
    ],
    "a commit lands only on the copy's own history": [
        (
            "flr-client/commands/update.cpp",
            "rev ? named_target(copy, *rev)",
            "rev ? api::Resolve::Reply{named_target(copy, *rev).revision, false, old_branch}",
        ),
        ("flr-client/commands/commit.cpp", ".base = position.revision", ".base = 0"),
    ],
    "a lock belongs to its working copy": [
        ("flr-client/workcopy/identity.cpp", "return {id, place};", 'return {"", ""};'),
    ],
    "a rejoin merges onto the head": [
        (
            "flr-client/workcopy/rejoin.cpp",
            "shared_ = found.front();",
            "shared_ = found.front(); const auto tip = head_of_branch();"
            "const api::NumberedId head{tip, copy_.server().call(api::Open{tip}).known_id};",
        ),
        (
            "flr-client/workcopy/rejoin.cpp",
            "has_id)->first;",
            "has_id)->first; shared_ = head.number == 0 ? *shared_ : head;",
        ),
    ],
    "an open merge is known by its id": [
        (
            "flr-client/workcopy/working_copy.cpp",
            "reply.merging_id == at.merging_id",
            "bool(reply.merging_id)",
        ),
    ],
    "a rebuilt index keeps a merge's marks": [
        ("flr-client/workcopy/origin.cpp", "at.merging != 0 || ", ""),
    ],
    "a purged file is not taken for deleted": [
        ("flr-client/workcopy/plan.cpp", "step.row.left_out = true;", ""),
    ],
}


def build_client(folder, replacements):
    """Only the client is built: every mend here is the client's."""
    tree = folder / "source"
    for file, text, other in replacements:
        original = (tree / file).read_text()
        assert original.count(text) == 1, f"{file} no longer has exactly one {text}"
        (tree / file).write_text(original.replace(text, other))
    words = ["make", "--silent", "JOINED=1", "WARNINGS=", "CXXFLAGS=-O0", "client"]
    subprocess.run(words, cwd=tree, check=True, stdout=subprocess.DEVNULL)
    for file, _, _ in replacements:
        shutil.copyfile(SOURCE / file, tree / file)
    shutil.copy(BIN / "flr-server", tree / "build/bin")
    return tree / "build"


def main():
    folder, names = Path(sys.argv[1]).resolve(), sys.argv[2:] or MENDS
    for part in ("conf", "flr-client", "lib"):
        shutil.copytree(
            SOURCE / part,
            folder / "source" / part,
            dirs_exist_ok=True,
            copy_function=shutil.copyfile,
        )
    shutil.copy(SOURCE / "Makefile", folder / "source")
    shutil.copymode(SOURCE / "conf/install-packages.sh", folder / "source/conf/install-packages.sh")

    unnoticed = 0
    for name in names:
        env = os.environ | {"FLR_BUILD": str(build_client(folder, MENDS[name]))}
        words = [
            sys.executable,
            "-m",
            "team.play",
            f"--seeds={MAX_SEEDS}",
            "--stop-at-failure",
            "--whole",
        ]
        story = subprocess.run(words, env=env, capture_output=True, text=True, check=False).stdout
        found = re.match(r"(seed \d+).*\n([^:\n]*):[^\n]*\n\d+ seeds", story, re.S)
        unnoticed += not found
        print(
            f"Without '{name}': {f'{found[1]} fails: {found[2]}' if found else 'NOT NOTICED'}",
            flush=True,
        )
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
