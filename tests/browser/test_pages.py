"""The verdict in a form, and the practice table, as a player meets them in Chromium."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from browser.engine import ENDLESS, state_of
from support import Table
from support.forms import control, fill, shown
from support.sites import build

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)> & [a](b)"
PATIENCE = 180_000  # milliseconds: starting Python is slow on a busy machine


def opened(visit, root, url, **options):
    state_of(root)
    page = visit(root, url, **options)
    page.set_default_timeout(PATIENCE)
    return page


def assert_usable(page, axe):
    page.evaluate(axe)
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("article img").count() == 0


def test_reading_and_voting_load_none_of_it(game, visit):
    root = game("macronomic")
    page, asked = opened(visit, root, ""), []
    page.context.on("request", lambda request: asked.append(request.url))
    slug = next(iter(state_of(root)["_undecided"]))
    for url in ("rules/", "practice/", f"proposals/{slug}/?player=ada&vote=FOR"):
        page.goto(url, wait_until="networkidle")
    assert " MB" in page.inner_text(".verdict")
    assert not [url for url in asked if "/engine/" in url]


def test_a_draft_is_judged_as_it_is_typed_then_practised_and_taken_back(game, visit, axe):
    changes = '[{"amend": "3", "settings": {"author_reward": "5"}}]'
    query = urlencode({"player": "nobody", "title": HOSTILE, "changes": changes})
    page = opened(visit, game("macronomic"), f"play/propose/?{query}")
    verdict = page.locator(".verdict")
    page.get_by_role("button", name="Check this move").click()
    verdict.get_by_text("Void", exact=True).wait_for()
    assert "Judged against the tally of 2025-06-01 12:00 UTC" in verdict.inner_text()
    page.get_by_label("Your handle").fill("ada")
    reward = page.locator('[name="fields.changes.0.settings.author_reward"]')
    reward.fill("five")
    verdict.get_by_text("The form is not ready.").wait_for()
    assert "Accepted" not in verdict.inner_text() and verdict.get_by_role("link").count() == 0
    reward.fill("5")
    verdict.get_by_text("Accepted", exact=True).wait_for()
    assert HOSTILE in verdict.inner_text() and "+author_reward: 5" in verdict.inner_text()
    verdict.get_by_text("Now playing").wait_for(state="detached")
    assert_usable(page, axe)

    page.get_by_role("link", name="Practise with it adopted").click()
    page.route("**/engine/*.{bin,zip}*", lambda route: route.abort())  # they are kept on the device by now
    page.get_by_role("button", name="Start practising").click()
    record = page.get_by_role("region", name="What has happened")
    record.get_by_text("+author_reward: 5").wait_for()
    page.get_by_role("button", name="The others vote AGAINST").first.click()
    page.get_by_role("button", name="A week on").click()
    record.get_by_text("The clock now says 2025-06-08").wait_for()
    assert "This is only practice" in page.inner_text("article") and HOSTILE in record.inner_text()
    assert_usable(page, axe)
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("The clock says 2025-06-01").wait_for()

    record.get_by_role("link", name="Rule 3").first.click()
    page.wait_for_url("**/rules/**")
    page.go_back()
    record.get_by_text("The others vote AGAINST on").wait_for()

    record.get_by_role("link", name="Take this to the real form").click()
    expect(reward).to_have_value("5")


def test_a_changed_vote_comes_back_from_practice_as_it_went(game, visit):
    root = game("macronomic")
    slug = next(slug for slug, each in state_of(root)["proposals"].items() if each["status"] == "open")
    page = opened(visit, root, f"proposals/{slug}/?player=ada&vote=FOR")
    fill(page, {"vote": "AGAINST"})
    page.get_by_role("button", name="Check this move").click()
    page.get_by_role("link", name="Practise from here").click()
    page.get_by_role("button", name="Start practising").click()
    page.get_by_role("link", name="Take this to the real form").click()
    page.wait_for_url(f"**/{slug}/*")
    assert shown(page).fields["vote"] == "AGAINST"


def test_a_sealed_vote_gets_no_forecast_and_comes_back_from_practice(tmp_path, visit, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a made-up secret for this one test, long enough")
    table = Table(tmp_path, players=["ada", "bo"], recipes=["sealed-votes"])
    table.propose("tea", "ada")
    table.tally(8)
    build(tmp_path)
    page = opened(visit, tmp_path, "proposals/tea/?player=bo&vote=AGAINST", now=table.now)
    page.get_by_role("button", name="Check this move").click()
    page.locator(".verdict").get_by_text("sealed until the close").wait_for()
    assert "closed now" not in page.inner_text(".verdict")
    page.get_by_role("link", name="Practise from here").click()
    page.get_by_role("button", name="Start practising").click()
    page.get_by_role("link", name="Take this to the real form").click()
    expect(page.get_by_role("radio", name="AGAINST")).to_be_checked(timeout=PATIENCE)
    assert "AGAINST" not in page.evaluate("JSON.stringify(localStorage)")


def test_the_last_vote_of_a_turn_closes_it_in_practice(tmp_path, visit):
    table = Table(tmp_path, "suber", ["ada", "bo"])
    table.propose("tea", "ada", [{"enact": "Tea", "text": "Players drink tea."}])
    table.vote("tea", ada="FOR")
    table.tally()
    build(tmp_path)
    page = opened(visit, tmp_path, "practice/")
    page.get_by_role("button", name="Start practising").click()
    page.get_by_label("Move", exact=True).select_option("ballot")
    page.locator("[name='fields.votes.tea.vote'][value=FOR]").check()
    assert page.get_by_label("Act as").input_value() == "bo"  # whom the game is waiting for
    page.get_by_role("button", name="Make the move").click()
    page.get_by_text("No proposal is undecided.").wait_for()
    assert "The next deadline is" in page.get_by_role("region", name="The clock").inner_text()


def test_practice_has_the_real_forms_and_starts_as_the_reader(game, visit, axe):
    page = opened(visit, game("paranoia"), "play/propose/")
    fill(page, {"player": "di"})
    page.goto("practice/")
    page.get_by_role("button", name="Start practising").click()
    assert page.get_by_label("Act as").input_value() == "di"
    page.get_by_label("Start from the cookbook").select_option("board")
    page.get_by_label("Title", exact=True).fill("Our island")
    page.get_by_role("button", name="Make the move").click()
    page.locator(".card", has_text="Our island").get_by_role("button", name="Suppose that").click()
    page.get_by_label("Move", exact=True).select_option("step")
    page.get_by_label("Direction").select_option("north")
    page.get_by_role("button", name="Make the move").click()
    page.get_by_role("heading", name="di walks north").wait_for()
    expect(page.locator(".holdings")).to_contain_text(re.compile(r"di, now\s*Row\s*2"), timeout=PATIENCE)
    records = page.get_by_role("region", name="Players and records")
    assert records.locator(".board").count() == 1 and "{" not in records.inner_text()
    assert_usable(page, axe)

    page.get_by_role("link", name="Take this to the real form").click()  # a step exists only in practice
    expect(control(page, "recipe")).to_have_value("board")
    assert shown(page).fields["title"] == "Our island"


def test_on_a_phone_the_verdict_stays_in_sight_and_says_who_applies_a_rule(game, visit):
    page = opened(visit, game("macronomic"), "play/propose/?player=ada&title=Wages")
    page.get_by_role("button", name="Check this move").click()
    page.get_by_label("Text", exact=True).fill("Everyone gets 5 points a week.")
    page.locator(".headline").get_by_text("players must apply it by hand").wait_for()
    assert page.locator(".headline .good").count() == 0
    page.get_by_text("Code and readings").click()
    page.get_by_label("Code", exact=True).fill("x = 1\ndef broken(:")
    page.locator(".headline").get_by_text("Void").wait_for()
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
    assert re.findall(r"line \d+", page.inner_text(".verdict").lower()) == ["line 2"]
    page.get_by_label("Write it in your own words").check()
    page.get_by_label("Your proposal").fill("Repeal Rule 6.")
    page.locator(".verdict").get_by_text("Change 1: Repeal Rule 6.").wait_for()


def test_the_page_answers_while_code_runs_away(game, visit):
    changes = urlencode({"changes": f'[{{"run": "{ENDLESS}"}}]'.replace("\n", "\\n")})
    page = opened(visit, game("macronomic"), f"play/propose/?player=ada&title=Loop&{changes}")
    page.get_by_role("button", name="Check this move").click()
    page.evaluate("() => { window.turns = 0; setInterval(() => turns++, 0); }")
    page.locator(".verdict").get_by_text("ran out of steps").first.wait_for()
    assert "Its changes would not apply" in page.inner_text("[data-part=verdict]")
    assert page.get_by_role("link", name="Practise with it adopted").count() == 0
    assert page.evaluate("turns") > 100 and any("/engine/" in worker.url for worker in page.workers)
