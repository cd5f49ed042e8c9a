"""Every test gets its own real server, with one collection.

`a` and `b` are the working copies of Alice and Bob, who are ordinary users with the role write.
"""

from collections import Counter
from contextlib import closing

import pytest

pytest.register_assert_rewrite("support")

from support import packs  # noqa: E402
from support.app import open_app  # noqa: E402, F401
from support.bucket import Bucket, object_store  # noqa: E402
from support.chromium import browser, page  # noqa: E402, F401
from support.wine import IS_UNDER_WINE  # noqa: E402
from support.world import Server  # noqa: E402
from windows.selection import why_skipped  # noqa: E402

collect_ignore = [] if IS_UNDER_WINE else ["windows"]


@pytest.fixture(scope="session")
def first_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("first")) as stopped:
        pass
    return stopped


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    with object_store(tmp_path_factory.mktemp("store")) as running:
        yield running


@pytest.fixture
def bucket(store):
    with closing(Bucket(store)) as opened:
        yield opened


def new_server(request, **options):
    folder, like = map(request.getfixturevalue, ["tmp_path", "first_server"])
    server = Server(folder, like=like, **options)
    if request.node.get_closest_marker("starts_without_packs"):
        return server
    if packs.FOR_ALL_TESTS == "bucket":
        packs.use(server, request.getfixturevalue("bucket"))
    elif packs.FOR_ALL_TESTS:
        packs.use(server, settings="folder = packs\n" + packs.AT_ONCE)
    return server


@pytest.fixture
def server(request):
    with new_server(request) as running:
        yield running


@pytest.fixture
def web(request):
    with new_server(request, web=True) as running:
        yield running


@pytest.fixture
def a(server):
    return server.user("alice").checkout()


@pytest.fixture
def b(server):
    return server.user("bob").checkout()


@pytest.fixture
def admin(server):
    """The working copy of a user with the role admin in the collection, but not of the server."""
    return server.user("ada", "admin").checkout()


def pytest_configure(config):
    meaning = "it sets packs up itself, or examines the bytes of the database"
    config.addinivalue_line("markers", f"starts_without_packs: {meaning}")


def pytest_collection_modifyitems(items):
    for item in items if IS_UNDER_WINE else []:
        if reason := why_skipped(item):
            item.add_marker(pytest.mark.skip(reason=reason))


def pytest_terminal_summary(terminalreporter):
    """Prints the totals of the counts that passing tests recorded with `record_property`."""
    totals = Counter()
    for report in terminalreporter.stats.get("passed", []):
        for name, count in report.user_properties:
            totals[name] += count
    for name, total in totals.items():
        terminalreporter.write_line(f"{name}: {total}")
