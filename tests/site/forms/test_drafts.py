"""A form sends what it shows, and loses nothing that was typed, however the player comes and goes."""

import pytest
from playwright.sync_api import expect

from support import stamp
from support.forms import control, fill, press, refused, send, shown, written

pytestmark = pytest.mark.slow


def test_a_new_amendment_carries_nothing_of_one_that_was_sent(small, playable, visit):
    table, page = playable("club"), visit(small("club").root, "rules/3/")
    page.get_by_role("link", name="Propose an amendment").click()
    fill(page, {"player": "ada", "title": "Quicker", "body": "A week is long."})
    assert "leaves everything as it is" in refused(page)
    page.get_by_label("Voting days").fill("3")
    entry = send(page, table.root, stamp(table.day))
    assert entry["move"]["fields"]["changes"] == [{"amend": "3", "settings": {"voting_days": "3"}}]

    page.goto("rules/5/")
    page.get_by_role("link", name="Propose an amendment").click()
    expect(page.get_by_role("combobox", name="Rule")).to_have_value("5")
    assert (shown(page).fields, shown(page).body) == ({"move": "propose", "player": "ada"}, "")

    page.get_by_text("Earlier drafts").click()
    press(page, "Bring back")
    assert written(page)[0] == entry["move"]["path"] and shown(page).body == "A week is long."
    press(page, "Start another")
    assert shown(page).fields == {"move": "propose", "player": "ada"}


def test_a_proposal_typed_over_a_sent_one_goes_only_once_the_player_says_which_it_is(small, playable, visit):
    table, page = playable("club"), visit(small("club").root, "play/propose/?player=ada")
    fill(page, {"title": "Hats"})
    send(page, table.root, table.now)
    page.reload()
    fill(page, {"title": "Scarves", "body": "Warm."})
    for name in ("Revise that", "Start another"):
        expect(page.get_by_role("button", name=name).first).to_be_in_viewport()
    assert "Revise that" in refused(page)
    press(page, "Start another")
    send(page, table.root, table.now)
    assert {"Hats", "Scarves"} <= {each["title"] for each in table.state()["proposals"].values()}
    page.get_by_text("Earlier drafts").click()
    press(page, "Bring back")
    assert shown(page).fields["title"] == "Hats"


def test_a_local_move_is_dated_when_it_is_first_handed_over_and_counts_however_late_the_tally(
    small, playable, visit
):
    table = playable("club")
    page = visit(small("club").root, "proposals/tea/?player=di&vote=FOR", now=stamp(table.day))
    page.clock.set_fixed_time(stamp(table.day + 1))
    path, text = written(page)
    page.clock.set_fixed_time(stamp(table.day + 2))
    assert written(page) == (path, text) and stamp(table.day + 1).replace("Z", ".000Z") in text
    (table.root / path).parent.mkdir()
    (table.root / path).write_text(text)
    table.tally(100)
    assert table.state()["proposals"]["tea"]["ballots"]["di"] == "FOR"


def test_a_link_on_the_same_page_changes_the_vote_each_time(small, visit):
    page = visit(small("club").root, "proposals/tea/")
    for _ in range(2):
        fill(page, {"player": "di", "vote": "FOR"})
        page.evaluate("location.href = '#?vote=AGAINST'")
        expect(page.get_by_role("radio", name="AGAINST")).to_be_checked()
        assert shown(page).fields.items() >= {"player": "di", "vote": "AGAINST"}.items()
    page.evaluate("location.href = '#vote'")
    assert "vote: AGAINST" in written(page)[1]


def test_a_ballot_that_was_sent_does_not_undo_a_later_vote(small, playable, visit):
    table, page = playable("club"), visit(small("club").root, "play/ballot/")
    now = stamp(table.day)
    fill(page, {"player": "di", "votes.tea.vote": "FOR", "votes.cake.vote": "FOR", "body": "Both."})
    send(page, table.root, now)
    page.goto("proposals/tea/")
    fill(page, {"vote": "AGAINST"})
    send(page, table.root, now)
    page.goto("play/ballot/")
    fill(page, {"votes.cake.vote": "AGAINST"})
    entry = send(page, table.root, now)
    assert entry["move"]["fields"] == {"votes": {"cake": "AGAINST"}} and "body" not in entry
    assert table.state()["proposals"]["tea"]["votes"] == {"di": "AGAINST"}


def test_after_back_the_file_is_the_vote_on_the_screen(small, visit):
    page = visit(small("club").root, "proposals/tea/?vote=FOR#vote")
    fill(page, {"player": "di"})
    page.goto("./")
    page.goto("proposals/tea/?vote=AGAINST#vote")
    fill(page, {"body": "No."})
    page.go_back()
    page.go_back()
    expect(page.get_by_role("radio", name="FOR").first).to_be_checked()
    assert "vote: FOR\n" in written(page)[1] and shown(page).body == ""


def test_a_link_wins_over_a_draft_that_says_otherwise(small, visit):
    page = visit(small("club").root, "proposals/tea/?vote=FOR")
    fill(page, {"player": "di", "vote": "AGAINST"})
    page.reload()
    assert shown(page).fields["vote"] == "AGAINST"
    page.goto("./")
    page.goto("proposals/tea/?vote=FOR")
    assert shown(page).fields["vote"] == "FOR"


def test_after_back_a_private_input_is_still_there_and_the_device_does_not_keep_it(small, visit):
    page = visit(small("wishes").root, "play/whisper/")
    fill(page, {"player": "ada", "secret": "Rosebud"})
    expect(page.locator('[data-key="fields.secret"]')).to_contain_text("file is public")
    page.locator("#content").get_by_role("link", name="Rule").first.click()
    page.go_back()
    expect(control(page, "secret")).to_have_value("Rosebud")
    assert "Rosebud" in written(page)[1] and "Rosebud" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_revision_is_taken_up_where_it_was_left(small, visit):
    page = visit(small("complex").root, "proposals/mine/")
    page.get_by_role("link", name="Revise").click()
    fill(page, {"player": "ada", "title": "Better hats"})
    page.goto("proposals/mine/")
    page.get_by_role("link", name="Revise").click()
    expect(control(page, "title")).to_have_value("Better hats")
    fill(page, {"proposal": "also-mine"})
    expect(control(page, "title")).to_have_value("Also-mine")
    fill(page, {"proposal": "mine"})
    expect(control(page, "title")).to_have_value("Better hats")
    assert written(page)[0] == "proposals/mine/proposal.md"


@pytest.mark.parametrize(
    "discard",
    [
        lambda page: fill(page, {"recipe": "quorum"}),
        lambda page: page.get_by_role("combobox", name="Rule").select_option("5"),
        lambda page: press(page, "Remove change 1"),
        lambda page: press(page, "Start again"),
    ],
    ids=["another recipe", "another rule", "remove", "start again"],
)
def test_whatever_discards_an_edit_can_be_undone_now_or_later(small, visit, discard):
    page = visit(small("club").root, "play/propose/?amend=3")
    fill(page, {"player": "ada", "title": "Quicker"})
    page.get_by_label("Voting days").fill("3")
    before = shown(page).fields
    discard(page)
    assert shown(page).fields != before
    press(page, "Undo")
    assert shown(page).fields == before

    discard(page)
    fill(page, {"title": "Something else"})
    page.reload()
    page.get_by_text("Earlier drafts").click()
    press(page, "Bring back")
    assert shown(page).fields == before


def test_what_is_typed_before_the_scripts_load_stays(small, visit):
    page, held = visit(small("club").root, "play/propose/"), []
    fill(page, {"player": "ada", "title": "An older title"})
    page.route("**/assets/forms.js", lambda route: held.append(route))
    page.goto("./")
    page.goto("play/propose/", wait_until="commit")
    control(page, "body").fill("Typed early.")
    control(page, "title").press_sequentially("Ear")
    expect(page.locator(".file")).to_have_text("Loading the form…")
    held[0].continue_()
    expect(page.locator("[data-part=text]")).to_be_visible()
    page.keyboard.type("ly")
    assert (shown(page).fields["title"], shown(page).body) == ("Early", "Typed early.")
    page.get_by_text("Earlier drafts").click()
    press(page, "Bring back")
    assert shown(page).fields["title"] == "An older title"


@pytest.mark.parametrize(
    ("url", "values", "edit"),
    [("play/propose/", {"title": "Tea"}, None), ("proposals/tea/", {"vote": "FOR"}, {"vote": "AGAINST"})],
)
def test_copy_reload_copy_is_one_move(small, visit, url, values, edit):
    page = visit(small("club").root, url)
    fill(page, {"player": "ada", **values})
    first = written(page)
    page.reload()
    assert written(page) == first
    # A mended proposal is still that proposal, and a changed vote is a later move.
    press(page, "Revise that")
    fill(page, edit or {"title": "Green tea"})
    path = written(page)[0]
    assert path > first[0] if edit else path == first[0]


def test_two_tabs_with_one_draft_show_the_same(small, visit):
    first = visit(small("club").root, "play/propose/")
    fill(first, {"player": "ada", "title": "Tea"})
    second = first.context.new_page()
    second.goto(first.url)
    fill(second, {"body": "From the second tab."})
    expect(control(first, "body")).to_have_value("From the second tab.")
    sent = written(first)
    expect(second.locator(".sent").first).to_be_visible()
    assert written(second) == sent


def test_a_browser_that_refuses_storage_says_so_and_still_undoes(small, visit):
    page = visit(small("club").root)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("play/propose/")
    fill(page, {"player": "ada", "title": "Tea"})
    expect(page.locator(".drafts")).to_contain_text("not keeping your draft")
    press(page, "Start again")
    press(page, "Undo")
    assert "title: Tea" in written(page)[1]
