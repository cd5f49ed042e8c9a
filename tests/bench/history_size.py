"""What a long source history takes to import, and to store."""

from report import against, seconds, size, table, times
from systems import Flr, Git
from workloads import generated_history

EXPORT = "fast-export --branches --tags --signed-tags=strip --reencode=no"


def measure(name, clone, root):
    with Git(root / "run") as git:
        stream = git.shell(f"git {EXPORT}", clone) if clone else generated_history(500, 1141, 3)
        git_time = git.timed("git fast-import --quiet", "data/c", stream).seconds
        commits = int(git.shell("git rev-list --all --count", "data/c"))
        git.shell("git gc -q --aggressive", "data/c")
        git_size = git.stored()
        git.shell("fossil import --git history.fossil", stdin=stream)
        fossil_size = (git.folder / "history.fossil").stat().st_size
    with Flr(root / "run") as flr:
        with flr.running():
            flr.shell(flr.start_collection)
            flr_time = flr.timed(flr.import_stream, stdin=stream).seconds
            flr.shell(flr.checkout)
            flr.shell(flr.catch_up, "second")
        flr_size, index_size = (
            (flr.folder / "data" / folder / "c.db").stat().st_size
            for folder in ("collections", "index")
        )
    return [
        f"{name}, {commits:,} commits",
        f"{seconds(flr_time)}, {times(git_time / flr_time)} git's speed",
        *map(size, (flr_size, index_size, git_size, fossil_size)),
        *against(fossil_size / flr_size, 1),
    ]


def run(options):
    clones = {clone.resolve().stem: clone.resolve() for clone in options.clones}
    rows = [measure(*each, options.folder) for each in (clones or {"Generated": None}).items()]
    heading = ["History", "Import", "FLR", "Its comment index", "git, packed hard", "Fossil"]
    table([*heading, "Lead on Fossil", "Target"], rows)
