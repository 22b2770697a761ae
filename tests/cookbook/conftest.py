import pytest

from nomic_ledger.playtest import review


@pytest.fixture(autouse=True)
def short_reviews(monkeypatch):
    """Proposing plays a recipe only briefly. test_house_rules.py searches them all at length."""
    monkeypatch.setattr(review, "SEARCH_WORK", 10_000)
