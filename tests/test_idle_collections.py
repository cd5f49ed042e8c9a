"""Collections that are not in use are closed, and nobody can tell."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.programs import wait_for
from support.rpc import Connection, chunk, entry, error_code

# More than the server keeps open, of collections and of indexes alike.
NAMES = [f"c{n}" for n in range(20)]


def add_note(connection, user, name, path):
    """Commits a file with one note, and returns the count of that revision's notes."""
    content = f"// TODO: finish {path} in {name}\n".encode()
    connection.flr("putObjects", user, name, objects=[chunk(content)])
    changes = [{"path": path, "after": entry(content)}]
    key = path.ljust(16, "-")
    committed = connection.flr("commit", user, name, key=key, message="m", changes=changes)

    def notes_once_indexed():
        notes = connection.flr("listNotes", user, name, revision=committed["revision"])
        return error_code(notes) != "indexing" and notes

    return wait_for(notes_once_indexed)["total"]


def open_databases(server):
    """As 'collections/robot.db'."""
    targets = [link.resolve() for link in Path(f"/proc/{server.process.pid}/fd").iterdir()]
    return {str(file.relative_to(server.data)) for file in targets if file.suffix == ".db"}


def open_when_idle(server):
    """Indexing goes on briefly after a reply, and a file in use stays open beyond the limit."""

    def within_the_limits():
        files = open_databases(server)
        # Eight collections, four indexes, and the accounts.
        return len(files) == 8 + 4 + 1 and files

    return wait_for(within_the_limits)


@pytest.fixture
def use_the_others(server):
    rounds = []

    def use():
        rounds.append(f"round{len(rounds)}.c")
        for name in NAMES:
            assert add_note(connection, server.root, name, rounds[-1]) == len(rounds)
        wait_for(lambda: not {"collections/robot.db", "index/robot.db"} & open_databases(server))

    with Connection(server.port) as connection:
        for name in NAMES:
            connection.flr("createCollection", server.root, name)
        yield use


def test_only_the_last_few_stay_open(server, use_the_others):
    use_the_others()
    use_the_others()
    assert "collections/c19.db" in open_when_idle(server)


def test_listing_the_collections_opens_only_those_that_changed(server, a, use_the_others):
    use_the_others()
    server.root.flr("list", server.url(""))
    a.commit({"f": "1"})
    a.flr("todo")
    before = open_when_idle(server)
    listed = {row["name"]: row["revisions"] for row in server.root.json("list", server.url(""))}
    assert listed == dict.fromkeys([*NAMES, "robot"], 1)
    assert open_when_idle(server) == before


def test_the_edition_tells_of_every_write_and_of_nothing_else(server, a, use_the_others):
    with Connection(server.port) as connection:
        editions = []
        for n in range(3):
            a.commit({"f": str(n)})
            editions.append(connection.flr("open", server.root)["edition"])
            use_the_others()
            assert connection.flr("open", server.root)["edition"] == editions[-1]
    assert len(set(editions)) == 3


def test_an_index_that_was_deleted_while_closed_is_built_anew(server, a, use_the_others):
    a.commit({"m.c": "// TODO: brake\n"})
    a.flr("todo")
    use_the_others()
    (server.data / "index/robot.db").unlink()
    assert [note["text"] for note in a.json("todo")] == ["brake"]


def test_a_file_that_was_replaced_while_closed_is_refused_until_a_restart(
    server, a, use_the_others
):
    a.commit({"f": "1"})
    server.admin("backup", server.folder / "backup")
    a.commit({"f": "2"})
    use_the_others()
    shutil.copy(server.folder / "backup/collections/robot.db", server.collection_file)
    assert "replaced while the server was running" in a.refused("log")
    server.stop()
    server.start()
    assert server.root.checkout().read("f") == "1"


def test_closing_loses_nothing_under_load(server, use_the_others):
    def work(worker):
        with Connection(server.port) as connection:
            for name in NAMES[worker * 3 :] + NAMES[: worker * 3]:
                add_note(connection, server.root, name, f"worker{worker}.c")

    with ThreadPoolExecutor(6) as pool:
        done = pool.map(work, range(6))
        server.admin("backup", server.folder / "backup")
        list(done)
    with Connection(server.port) as connection:
        assert {add_note(connection, server.root, name, "last.c") for name in NAMES} == {7}
    server.admin("verify")
