"""A few dozen seeds of the team's model. `make team` runs 2,000."""

import pytest

from team import play


@pytest.mark.parametrize("seed", range(36))
def test_no_marker_is_lost(seed, record_property):
    commands, story = play.try_seed(seed)
    assert story is None, story
    record_property("commands checked against the team's model", commands)
