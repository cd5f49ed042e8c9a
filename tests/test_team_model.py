"""A few dozen seeds of the team's model. `make team` runs 2,000."""

import pytest

from team import play

# These reach rare cases: both sides kept after a rebuild of the index, a rejoin during a merge that
# needs a wider view, and a renamed file that is moved again without `flr mv`.
RARE_SEEDS = [2333, 2372, 2463]


@pytest.mark.parametrize("seed", [*range(36), *RARE_SEEDS])
def test_no_marker_is_lost(seed, record_property):
    commands, story = play.try_seed(seed)
    assert story is None, story
    record_property("commands checked against the team's model", commands)
