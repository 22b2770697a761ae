"""A long game's lists are cut into pages, and no player can make a page huge."""

import json
import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.site.html import archive
from nomic_ledger.site.pages import search
from support import Table, stamp
from support.sites import broken_links, build, read, urls_of

pytestmark = pytest.mark.slow
PROPOSALS = 130


@pytest.fixture(scope="module")
def long_game(tmp_path_factory):
    """With pages and a search index a tenth of their real size, so that a short game overflows them."""
    table = Table(tmp_path_factory.mktemp("long") / "game", players=["ada", "bo"])
    for number in range(1, PROPOSALS + 1):
        changes = [{"amend": 3, "settings": {"author_reward": number}}] if number % 4 == 0 else None
        table.propose(f"idea-{number}", "ada", changes, day=number, body=f"{'Words. ' * 200} Case{number}.")
        table.vote(f"idea-{number}", bo="FOR")
    table.tally(PROPOSALS + 20)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "ROWS_TO_A_PAGE", 50)
        patch.setattr(search, "MAX_TEXT_BYTES", 100_000)
        build(table.root)
    return table.root


def test_paged_lists_lose_nothing(long_game):
    site = long_game / "site"

    def found(folder, pattern):
        pages = [url for url in urls_of(site) if re.fullmatch(rf"{folder}/\d+/", url)]
        return sorted(int(number) for url in pages for number in re.findall(pattern, read(site, url).text))

    everything = list(range(1, PROPOSALS + 1))
    assert found("proposals/~all", r"Idea-(\d+)") == found("players/bo/votes", r"Idea-(\d+)") == everything
    assert sorted(set(found("players/ada/statement", r"Idea-(\d+)"))) == everything
    assert found("rules/3/history", r"Amendment (\d+)") == list(range(1, PROPOSALS // 4 + 1))
    assert found("chronicle", r"entry (\d+)") == list(range(1, 4 * PROPOSALS + 4))
    assert broken_links(site) == []


def test_old_proposals_are_found_by_title_alone(long_game):
    documents = json.loads((long_game / "site/search/search_index.json").read_bytes())["docs"]
    texts = {each["title"]: each["text"] for each in documents}
    assert texts["Proposal 1: Idea-1"] == ""
    assert f"Case{PROPOSALS}" in texts[f"Proposal {PROPOSALS}: Idea-{PROPOSALS}"]
    assert "Secretary of Truth" in texts["Rule 3: Proposals"]


def test_the_filter_reaches_the_older_pages(long_game, visit):
    page = visit(long_game, "proposals/?order=oldest")
    expect(page.locator("#all tbody tr")).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#all tbody tr")).to_have_count(PROPOSALS)
    page.locator("#all").get_by_role("link", name="Idea-1", exact=True).click()
    expect(page.locator("#content h1")).to_have_text("Idea-1")
    page.goto(f"rules/as-of/?on={stamp(22.5)}")
    expect(page.locator("#rule-3")).to_contain_text("then gains 8 loyalty")


def test_the_largest_legal_text_makes_no_page_over_a_megabyte(table):
    swelling = '"Rule 3' * 7_000
    rules = [{"enact": f"Long {n}", "text": swelling, "readings": swelling[::-1]} for n in range(3)]
    table.propose("long", "ada", rules, body='"' * 90_000)
    for handle in ("ada", "bo", "cy", "di", "ed"):
        table.write(f"proposals/long/votes/{handle}.md", player=handle, vote="FOR", body="<" * 400_000)
    table.tally(20)
    longer = table.adopt("longer", "bo", [{"amend": 7, "text": "' " * 24_000, "readings": swelling}])
    assert longer["applied"], longer["reason"]
    site = build(table.root)
    assert max(path.stat().st_size for path in site.rglob("*.html")) < 1_000_000
    parts = [read(site, url).text for url in urls_of(site) if url.startswith("proposals/long/")]
    assert "Go on to part 2" in parts[0]
    assert all(
        any(words in part for part in parts) for words in ("Long 0", "Long 2", "The tally, step by step")
    )
    assert broken_links(site) == []
