"""Every test gets its own real server, with a collection and two users' working copies."""

from collections import Counter

import pytest

pytest.register_assert_rewrite("support")

from support.world import Server  # noqa: E402


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def web(tmp_path):
    with Server(tmp_path, web=True) as running:
        yield running


@pytest.fixture
def a(server):
    return server.user("alice").checkout()


@pytest.fixture
def b(server):
    return server.user("bob").checkout()


def pytest_terminal_summary(terminalreporter):
    """Sums up what the tests that passed have counted."""
    totals = Counter()
    for report in terminalreporter.stats.get("passed", []):
        for name, count in report.user_properties:
            totals[name] += count
    for name, total in totals.items():
        terminalreporter.write_line(f"{name}: {total}")
