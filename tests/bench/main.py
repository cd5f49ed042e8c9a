"""Measures FLR beside its peers, and prints the tables of docs/performance.md."""

import argparse
from pathlib import Path

import app_speed
import conditions
import distance
import features
import growth
import hard_cases
import hidden_folders
import history_size
import in_browser
import large_copy
import rpc_speed
import scaling
import search_speed
import transfer
import under_wine
import web_speed
import zipped_saves
from systems import SYSTEMS
from workloads import RECIPES

PARTS = {
    "transfer": transfer.run,
    "daily": large_copy.run,
    "saves": zipped_saves.run,
    "conditions": conditions.run,
    "features": features.run,
    "history": history_size.run,
    "web": web_speed.run,
    "rpc": rpc_speed.run,
    "growth": growth.run,
    "huge": growth.run_huge_file,
    "distance": distance.run,
    "search": search_speed.run,
    "hidden": hidden_folders.run,
    "office": scaling.run_office,
    "app": app_speed.run,
    "browser": in_browser.run,
    # Last, because it ends the run when a limit is missed.
    "hard": hard_cases.run,
}
# These need a running Wine or SeaweedFS, so they run only when they are named.
ALL_PARTS = PARTS | {"wine": under_wine.run, "packs": scaling.run_packs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the workloads are kept; needs 20 GB")
    parser.add_argument("--parts", nargs="+", choices=ALL_PARTS, default=list(PARTS))
    parser.add_argument("--workloads", nargs="+", choices=RECIPES, default=list(RECIPES))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument(
        "--cases",
        nargs="+",
        choices=hard_cases.CASES,
        default=list(hard_cases.CASES),
        help="for the part 'hard'",
    )
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is shown")
    parser.add_argument(
        "--clones",
        nargs="+",
        type=Path,
        default=[],
        help="git clones for the part 'history', instead of a generated one",
    )
    options = parser.parse_args()
    options.folder = options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    for part in options.parts:
        ALL_PARTS[part](options)


if __name__ == "__main__":
    main()
