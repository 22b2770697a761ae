"""The editor of changes."""

import pytest
from playwright.sync_api import expect

from support import run, stamp
from support.forms import fill, press, proposal_of, refused, send, shown
from support.sites import build, read

pytestmark = pytest.mark.slow


def adopt(table, *entries):
    for entry in entries:
        table.vote(entry["proposal"], ada="FOR", bo="FOR", cy="FOR")
    table.tally(table.day + 15)
    assert all(proposal_of(table.root, entry)["applied"] for entry in entries)
    return table.state()


def reword(page, edits):
    text = page.get_by_label("Text", exact=True)
    edited = text.input_value()
    for old, new in edits.items():
        assert old in edited
        edited = edited.replace(old, new, 1)
    text.fill(edited)


def test_two_amendments_of_one_rule_both_stand(small, playable, visit):
    table, entries = playable("club"), []
    before = table.state()["rules"]["3"]
    edits = {
        "ada": {"announces": "proclaims", "are counted": "are added up"},
        "bo": {"outnumbers": "exceeds"},
    }
    for handle, words in edits.items():
        page = visit(small("club").root, f"play/propose/?amend=3&player={handle}&title=By+{handle}")
        reword(page, words)
        entries.append(send(page, table.root, stamp(table.day)))
    expected = " ".join(before["text"].split())
    for old, new in (edits["ada"] | edits["bo"]).items():
        expected = expected.replace(old, new, 1)
    after = adopt(table, *entries)["rules"]["3"]
    assert after["text"].split() == expected.split() and after["amendment"] == before["amendment"] + 2


def test_two_amendments_of_one_passage_are_warned_of_on_both_pages(small, playable, visit):
    table, slugs = playable("club"), []
    edits = [{"outnumbers": "exceeds"}, {"outnumbers": "beats"}, {"announces": "proclaims"}]
    for words in edits:
        page = visit(small("club").root, f"play/propose/?amend=3&player=ada&title={len(slugs)}")
        reword(page, words)
        slugs.append(send(page, table.root, stamp(table.day))["proposal"])
    site = build(table.root)
    others = [
        {
            other
            for other in slugs
            if any(f"/{other}/" in link for link in read(site, f"proposals/{slug}/").links)
        }
        - {slug}
        for slug in slugs
    ]
    assert others == [{slugs[1]}, {slugs[0]}, set()]


def test_an_edit_that_takes_a_setting_out_of_the_text_goes_whole_and_says_so(small, visit):
    page = visit(small("club").root, "play/propose/?amend=3")
    reword(page, {"{voting_days}": "three"})
    expect(page.locator(".edit")).to_contain_text("This goes as the whole text")
    assert shown(page).fields["changes"] == [
        {"amend": "3", "text": page.get_by_label("Text", exact=True).input_value()}
    ]


def test_a_new_rule_is_marked_as_applied_by_hand_until_it_has_code(small, visit):
    page = visit(small("club").root, "play/propose/")
    page.get_by_label("Text", exact=True).fill("Everyone gets 5 points a week.")
    expect(page.get_by_text("the players apply it by hand")).to_be_visible()
    page.get_by_text("Code and readings").click()
    page.get_by_label("Code", exact=True).fill("pass")
    expect(page.get_by_text("the players apply it by hand")).to_have_count(0)


def test_imported_rules_are_picked_by_their_own_labels_in_their_own_order(tmp_path, visit):
    rules = "## Rule 4E2: Tea\n\nTea is at four.\n\n## Rule 7: Cake\n\nCake follows tea.\n"
    (tmp_path / "rules.md").write_text(rules)
    run(tmp_path, "import", "game", "--rules", "rules.md")
    build(tmp_path / "game")
    page = visit(tmp_path / "game", "play/propose/?amend=4e2")
    picker = page.get_by_role("combobox", name="Rule", exact=True)
    expect(picker.locator(":checked")).to_have_text("4E2: Tea")
    assert picker.locator("option").all_inner_texts()[1:3] == ["4E2: Tea", "7: Cake"]


def test_prose_is_not_hard_wrapped_in_the_editor(small, visit):
    page = visit(small("club").root, "play/propose/?amend=3")
    lines = page.get_by_label("Text", exact=True).input_value().splitlines()
    assert [line[:2] for line in lines[1:]] == ["", "1.", "2.", "3.", "4."]


@pytest.mark.parametrize(
    ("typed", "why"), [("five", "whole number"), ("0", "least allowed is 1"), ("", "Fill this in")]
)
def test_a_recipes_number_stays_a_number(small, visit, typed, why):
    page = visit(small("club").root, "play/propose/?recipe=quorum&player=ada")
    page.get_by_role("textbox", name="Quorum").fill(typed)
    assert why in refused(page)


def test_emptied_readings_are_removed_and_an_emptied_setting_is_refused(small, playable, visit):
    table, page = (
        playable("club"),
        visit(small("club").root, "play/propose/?amend=3&player=ada&title=Shorter"),
    )
    page.get_by_text("Code and readings").click()
    page.get_by_label("Readings").fill("")
    page.get_by_label("Voting days").fill("")
    assert "Fill this in" in refused(page)
    page.get_by_label("Voting days").fill("7")
    entry = send(page, table.root, stamp(table.day))
    assert entry["move"]["fields"]["changes"] == [{"amend": "3", "readings": ""}]
    assert adopt(table, entry)["rules"]["3"]["readings"] == ""


def test_a_rule_gets_a_setting_and_a_hand_kept_value_with_no_yaml(small, playable, visit):
    table, page = playable("club"), visit(small("club").root, "play/propose/?player=ada&title=Kudos")
    page.get_by_label("Text", exact=True).fill("A joke earns {joke_prize} kudos.")
    press(page, "A setting")
    fill(page, {"changes.0._settings.0.0": "Joke prize", "changes.0._settings.0.1.value": "2"})
    press(page, "A value kept by hand")
    assert "Fill this in" in refused(page)
    fill(
        page,
        {
            "changes.0._keeps.0.0": "Mood",
            "changes.0._keeps.0.1.type": "choice",
            "changes.0._keeps.0.1.owner": "game",
        },
    )
    fill(page, {"changes.0._keeps.0.1.choices.0": "glum", "changes.0._keeps.0.1.choices.1": "merry"})
    assert "not possible" in refused(page)
    fill(page, {"changes.0._keeps.0.1.value": "merry"})
    state = adopt(table, send(page, table.root, stamp(table.day)))
    assert state["rules"]["7"]["text"] == "A joke earns 2 kudos." and state["game"]["mood"] == "merry"
