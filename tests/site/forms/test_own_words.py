"""Proposals in their authors' words: making, revising and carrying them out."""

import pytest
from playwright.sync_api import expect

from support.forms import control, fill, press, proposal_of, refused, send, shown

pytestmark = pytest.mark.slow
AMENDMENT = 'Amend Rule 2 by replacing "five" with "six".'


def test_a_proposal_is_read_from_its_own_words_unless_it_says_that_it_changes_nothing(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/propose/?player=ada&title=Six")
    page.get_by_label("Text", exact=True).fill("A rule that was thought better of.")
    page.get_by_label("Write it in your own words").check()
    assert "Your proposal: Fill this in" in refused(page)
    page.get_by_label("Your proposal").fill(AMENDMENT)
    changes = proposal_of(table.root, send(page, table.root, table.now))["changes"]
    assert changes == [{"amend": 2, "replace": "five", "with": "six"}]

    page.get_by_label("It changes no rule or value").check()
    press(page, "Start another")
    assert proposal_of(table.root, send(page, table.root, table.now))["changes"] == []
    page.get_by_label("Pick the changes").check()
    expect(page.get_by_label("Text", exact=True)).to_have_value("A rule that was thought better of.")


def test_revising_the_words_revises_the_changes(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/revise/?player=bo&proposal=worded")
    expect(page.get_by_label("Write it in your own words")).to_be_checked()
    fill(page, {"body": AMENDMENT})
    assert proposal_of(table.root, send(page, table.root, table.now))["changes"][0]["with"] == "six"


def test_carrying_out_starts_from_what_was_understood_or_says_that_nothing_is_needed(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/carry-out/?player=keeper")
    fill(page, {"proposal": "unclear"})
    expect(page.locator("form.move blockquote")).to_contain_text("If Bo agrees")
    expect(control(page, "changes.0.with")).to_have_value("six")
    send(page, table.root, table.now)
    assert table.state()["rules"]["2"]["text"] == "Players trade six things a day."

    fill(page, {"proposal": "thanks"})
    assert "Add at least one change" in refused(page)
    page.get_by_label("No change is needed").check()
    assert shown(page).fields["changes"] == "none"
    send(page, table.root, table.now)
