import pytest


@pytest.fixture
def idea(table):
    """With the proposal `idea`, made by di on day 1."""
    table.propose("idea", "di", day=1)
    table.tally()
    return table
