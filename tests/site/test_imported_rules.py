"""An imported game's rules keep their labels, their order, their subrules and what stood beside them."""

import re

import pytest
from playwright.sync_api import expect

from support import FOUNDED, Table, run
from support.sites import broken_links, build, html_of, read

RULES = """# Late

## Rule 4E2: Tea

Tea is at four.

History:
Enacted by Ada.

### Rule 4E2.1: Milk

Milk goes first.

# Early

## Rule 7: Cake

Cake follows Rule 4E2, Rule 4E2.1 and Rule 7.2, as do Rules 2 and 7.2.

## Rule 2: Plates

Plates are round.

## Rule 7.2: Crumbs

Crumbs are swept.
"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Rule 7.2 has been repealed, and an amendment of Rule 4E2 is open."""
    folder = tmp_path_factory.mktemp("imported")
    (folder / "rules.md").write_text(RULES)
    (folder / "roster.csv").write_text("handle,points\nada,12\nbo,30\n")
    run(folder, "import", "first", "--rules", "rules.md", "--roster", "roster.csv", "--now", FOUNDED)
    table = Table.copy_of(folder / "first", folder / "game", 1)
    table.adopt("sweep", "ada", [{"repeal": "7.2"}])
    table.propose("later", "bo", [{"amend": "4E2", "replace": "four", "with": "five"}])
    table.tally()
    assert table.state()["void"] == []
    build(table.root)
    return table


@pytest.fixture(scope="module")
def numbers(table):
    return {rule["title"]: number for number, rule in table.state()["rules"].items()}


def test_no_page_shows_the_engines_own_number_for_a_rule(table, numbers):
    site = table.root / "site"
    tea = f"rules/{numbers['Tea']}"
    for url in (
        "",
        "rules",
        "rules/full",
        "rules/changes",
        tea,
        "proposals/later",
        "proposals/sweep",
        "chronicle",
    ):
        assert not re.search(r"\b1000\d\d", read(site, url).text), url
    for path in ("rules/README.md", f"{tea}.md", "proposals/later/README.md", "proposals/sweep/README.md"):
        assert not re.search(r"\b1000\d\d(?!\d*\.md)", table.read(path)), path
    assert "Amend Rule 4E2." in read(site, "proposals/later").text
    assert "Repealed Rule 7.2: Crumbs" in read(site, "rules").text and broken_links(site) == []


def test_a_label_in_prose_is_a_link_to_its_own_rule(table, numbers):
    law = html_of(table.root / "site", "rules/7").partition('class="law')[2].partition("</div>")[0]
    links = re.findall(r'rules/(\d+)/">(.*?)</a>', law)
    assert [words for _, words in links] == ["Rule 4E2", "Rule 4E2.1", "Rule 7.2", "2", "7.2"]
    tea, milk, crumbs, plates, crumbs_again = (number for number, _ in links)
    assert (tea, milk, plates) == (numbers["Tea"], numbers["Milk"], "2") and crumbs == crumbs_again != "7"


def test_a_rules_history_and_subrules_stand_beside_its_text(table, numbers):
    site = table.root / "site"
    tea = read(site, f"rules/{numbers['Tea']}").text
    assert re.search("Subrules Rule 4E2.1: Milk Its history before the game moved here Enacted by Ada", tea)
    assert "Part of Rule 4E2" in read(site, f"rules/{numbers['Milk']}").text
    assert "Enacted by Ada" in table.read(f"rules/{numbers['Tea']}.md")


def test_sections_and_rules_keep_the_documents_order(table):
    for text in (read(table.root / "site", "rules").text, table.read("rules/README.md")):
        assert re.search("Late.*Tea.*Milk.*Early.*Cake.*Plates", text.partition("Repealed")[0][-900:], re.S)


@pytest.mark.slow
def test_search_finds_a_label_and_a_past_day_keeps_the_order(table, numbers, visit):
    page = visit(table.root, "rules/as-of/?on=2025-01-01", width=1280)
    labels = [f"Rule {label}" for label in ("4E2", "4E2.1", "7", "2", "7.2")]
    expect(page.locator("h2.section ~ .rule .numeral")).to_have_text(labels)
    box, first = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__link").first
    for typed, title in {"4e2": "Tea", "Rule 4E2.1": "Milk"}.items():
        box.fill(typed)
        box.press("End")
        expect(first).to_have_attribute("href", re.compile(f"/rules/{numbers[title]}/$"), timeout=20_000)
