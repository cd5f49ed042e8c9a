"""Every test gets its own real server, with a collection and two users' working copies."""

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
