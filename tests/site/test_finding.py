"""Search, the proposals' filter and the rules on a past day, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.site.html import archive
from support import Table, stamp
from support.sites import build

pytestmark = pytest.mark.slow
PROPOSALS = 130
CASES = """
field("rule", "section", Text(), group=True)
field("game", "reports", List(), summary="From {by}")

@move("report")
def report(mover):
    game.reports.append({"by": mover})

@move("dismiss")
def dismiss():
    game.reports.pop(0)

field("game", "cases", Table(), each="Case {key}", summary="{about}")

@move("complain", about=Text())
def complain(mover, about):
    game.cases[len(game.cases) + 1] = {"about": about, "by": mover}
"""
TITLES = {
    7: "Café hours",
    10: "Undo proposal 1",
    12: "お茶の時間を決める",
    13: "時の間",
    14: "ผู้เล่นทุกคนต้องลงคะแนน",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    table = Table(
        tmp_path_factory.mktemp("finding") / "game", players=["ada", "adam", "will", "zoë", "dis", "di"]
    )
    rule = {"enact": "Cases", "text": "The auditor\u2019s count will be final.", "code": CASES}
    table.write(
        "players/ada/cases.md",
        move="repair",
        reason="Set up",
        changes=[rule, {"amend": 5, "section": "Skulduggery"}],
    )
    for handle, accusation in {"ada": "He hid the biscuits.", "will": "She watered the marmalade."}.items():
        table.write(f"players/{handle}/report.md", move="report", body=accusation)
    table.write("players/ada/dismiss.md", move="dismiss")
    table.write("players/will/case.md", move="complain", about="Cold tea", body="The samovar was unplugged.")
    for number in range(1, PROPOSALS + 1):
        changes = [{"amend": 3, "settings": {"voting_days": 5}}] if number == 20 else None
        title, body = (
            TITLES.get(number, f"Idea {number + 1}"),
            "ada will say that proposal 1 and Rule 3 are fine.",
        )
        table.propose(f"idea-{number}", "ada", changes, day=number, title=title, body=body)
        table.vote(f"idea-{number}", ada="FOR")
    table.tally(PROPOSALS + 20)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "ROWS_TO_A_PAGE", 50)
        build(table.root)
    return table.root


FIRST_RESULTS = {
    "proposal 1": "proposals/idea-1/",
    "Proposal #13": "proposals/idea-13/",
    "#5": "proposals/idea-5/",
    "rule 3": "rules/3/",
    "@ada": "players/ada/",
    "ada": "players/ada/",
    "will": "players/will/",
    "zoe": "players/zo%C3%AB/",
    "Zoe\u0308": "players/zo%C3%AB/",
    "auditor's": "rules/7/",
    "auditor\u2019s count": "rules/7/",
    "cafe": "proposals/idea-7/",
    "sámovar": "records/cases/",
    "case 1": "records/cases/",
    "時間": "proposals/idea-12/",
    "ทุกคน": "proposals/idea-14/",
    "skulduggery": "rules/5/",
    "marmalade": "records/reports/",
    "cold: (tea^": "records/cases/",
}


def test_search_puts_what_was_named_first(root, visit):
    page = visit(root, width=1280)
    box, first = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__link").first
    for typed, url in FIRST_RESULTS.items():
        box.fill("")
        box.press("End")
        expect(first).to_have_count(0)
        box.fill(typed)
        box.press("End")
        expect(first, typed).to_have_attribute("href", re.compile(f"/{url}$"), timeout=20_000)
    page.get_by_role("heading", name="Case 1: Cold tea").click()
    expect(page.locator(":target")).to_contain_text("The samovar was unplugged.")


@pytest.mark.parametrize(("typed", "url"), [("proposal 1", "proposals/idea-1/"), ("di", "players/di/")])
def test_enter_opens_the_top_result(root, visit, typed, url):
    page = visit(root, width=1280)
    box = page.get_by_role("textbox", name="Search")
    box.fill(typed)
    box.press("End")
    first = page.locator(".md-search-result__link").first
    expect(first).to_have_attribute("href", re.compile(f"/{url}$"), timeout=20_000)
    box.press("Enter")
    expect(page).to_have_url(re.compile(f"/{url}$"))


def test_a_record_in_a_list_keeps_its_own_words_when_another_leaves(root, visit):
    card = visit(root, "records/reports/").locator("#record-1")
    expect(card).to_contain_text(re.compile("From will.*She watered the marmalade", re.S))
    expect(card).not_to_contain_text("biscuits")


def test_the_filter_takes_a_number_however_it_is_written(root, visit):
    page = visit(root, "proposals/")
    for typed in ("#7", "proposal 7", "7", "cafe"):
        page.get_by_label("Find").fill("no such thing")
        expect(page.get_by_role("status")).to_contain_text("0 of")
        page.get_by_label("Find").fill(typed)
        expect(page.locator("#all td:nth-child(2)").first).to_have_text("Café hours")


def test_back_returns_to_the_longer_list_and_the_place_in_it(root, visit):
    page = visit(root, "proposals/")
    page.get_by_role("button", name="Show more").click()
    link = page.locator("#all").get_by_role("link", name="Café hours")
    link.click()
    expect(page.locator("#content h1")).to_have_text("Café hours")
    page.go_back()
    expect(page.locator("#all tbody tr")).to_have_count(PROPOSALS)
    expect(link).to_be_in_viewport()


def test_a_past_day_has_the_settings_readings_and_code_of_that_day(root, visit):
    page = visit(root, f"rules/as-of/?on={stamp(10)[:10]}")
    rule = page.locator("#rule-3")
    rule.get_by_text("Its settings, readings and code").click()
    expect(rule.get_by_role("row", name="voting_days")).to_contain_text("7")
    expect(rule).to_contain_text(
        re.compile("Readings.*A proposal cannot be revised.*Code.*count_votes", re.S)
    )
    rule.get_by_role("heading").first.get_by_role("link").click()
    assert page.url.endswith("rules/as-of/?on=2025-01-11#rule-3")
    expect(rule).to_contain_text("open for 7 days")


@pytest.mark.parametrize("asked", ["8 January", "2025-02-31", "01/02/2025"])
def test_a_date_that_is_not_understood_shows_no_rules(root, visit, asked):
    page = visit(root, f"rules/as-of/?on={asked}")
    expect(page.get_by_role("status")).to_contain_text(f"“{asked}” is not a date")
    expect(page.locator(".rule")).to_have_count(0)


def test_a_link_to_a_past_rule_and_back_keep_the_place(root, visit):
    page = visit(root, "rules/as-of/?on=2025-01-11#rule-6")
    expect(page.locator("#rule-6 h2")).to_be_in_viewport()
    today = page.get_by_role("link", name="Rule 3 today")
    today.click()
    expect(page.locator("#content h1")).to_have_text("Proposals")
    page.go_back()
    expect(today).to_be_in_viewport()
    page.get_by_role("button", name="Later change").click()
    expect(page.locator("#rule-3")).to_contain_text("open for 5 days")
    page.go_back()
    expect(page.locator("#rule-3")).to_contain_text("open for 7 days")
    expect(page.get_by_label("Day")).to_have_value("2025-01-11")
