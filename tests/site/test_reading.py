"""Reading the site in a browser."""

import io
import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support import Table, run
from support.sites import build, urls_of

pytestmark = pytest.mark.slow

GAMES = ["macronomic", "paranoia", "empty"]
SPILL = "document.documentElement.scrollWidth - innerWidth"
# The theme hides what spills over, so the page's own width would not show it.
CLIPPED = """[...document.querySelectorAll('#content *, .sections a')]
    .filter(each => !each.closest('.scroll *, svg *') && each.getBoundingClientRect().right > innerWidth + 1)
    .map(each => each.outerHTML.slice(0, 80))"""
# Words of an ordinary length that are drawn on two lines.
BROKEN_WORDS = """(() => {
    const texts = document.createTreeWalker(document.getElementById('content'), NodeFilter.SHOW_TEXT);
    const broken = [], range = new Range();
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/(?<![\\w,])[\\w,]{2,22}(?![\\w,])/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const tops = new Set([...range.getClientRects()].map(box => Math.round(box.top)));
            if (tops.size > 1 && !texts.currentNode.parentElement.closest('svg, pre')) broken.push(word[0]);
        }
    }
    return broken;
})()"""
BRIGHTNESS = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"


def one_of_each_kind(root):
    proposals = json.loads(run(root, "state", "--json"))["proposals"]

    def kind(url):
        section, name, *_ = [*url.split("/"), ""]
        if section == "proposals" and name in proposals:
            return proposals[name]["status"], proposals[name].get("applied")
        if section == "play" and name not in ("", "join", "propose", "ballot", "repair"):
            return "move"
        return re.sub(r"(?<=^players/)[^/]+|[0-9]+", "*", url)

    return sorted({kind(url): url for url in urls_of(root / "site")}.values())


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_page_can_be_read_on_a_phone_without_javascript(game, visit, name):
    page = visit(game(name), java_script_enabled=False, color_scheme="dark")
    for url in one_of_each_kind(game(name)):
        page.goto(url or "./")
        heading, spill, clipped, brightness = page.evaluate(
            f"[document.querySelector('h1').innerText, {SPILL}, {CLIPPED}, {BRIGHTNESS}]"
        )
        assert heading and spill <= 0 and not clipped and brightness < 60, url


@pytest.mark.parametrize("name", ["macronomic", "paranoia"])
def test_every_page_loads_with_no_error_and_no_third_party(game, visit, name):
    page = visit(game(name))
    for url in urls_of(game(name) / "site"):
        assert page.goto(url or "./").ok
        assert page.evaluate(f"[{CLIPPED}, {BROKEN_WORDS}]") == [[], []], url
        assert "Last tallied 1 Jun 2025" in page.locator(".colophon").inner_text()


@pytest.mark.parametrize(
    ("name", "scheme", "width"),
    [("macronomic", "light", 360), ("macronomic", "dark", 1280), ("paranoia", "dark", 360)],
)
def test_axe_finds_nothing_serious(game, visit, axe, name, scheme, width):
    page, findings = visit(game(name), width=width, color_scheme=scheme), []
    for url in [*one_of_each_kind(game(name)), "play/propose/?amend=3&recipe=quorum"]:
        page.goto(url or "./")
        assert (page.evaluate(BRIGHTNESS) > 200) == (scheme == "light")
        page.evaluate(axe)
        for found in page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)"):
            if found["impact"] in ("serious", "critical"):
                findings.append((url, found["id"], found["nodes"][0]["html"][:120]))
    assert not findings


def test_deadlines_are_in_the_readers_zone(game, visit):
    page = visit(game("macronomic"), timezone_id="Asia/Tokyo")
    closes = page.locator(".live time").first
    expect(closes).to_have_attribute("datetime", "2025-06-03T12:00:00Z")
    expect(closes).to_contain_text("3 Jun 2025, 21:00 GMT+9")


def test_the_reader_can_overrule_the_systems_colours(game, visit):
    page = visit(game("empty"), color_scheme="dark")
    page.get_by_title("Switch to light colours").click()
    page.goto("rules/")
    assert page.evaluate(BRIGHTNESS) > 200


@pytest.mark.parametrize("name", ["macronomic", "paranoia"])
def test_a_picked_day_shows_the_rules_as_they_stood(game, visit, name):
    page, seen = visit(game(name), "rules/as-of/"), set()
    for day in ("2025-04-06", "2025-04-15", "2025-04-25", "2025-05-10", "2025-05-31"):
        rules = json.loads(run(game(name), "state", "--json", "--at", f"{day}T23:59:59Z"))["rules"]
        page.get_by_label("Day").fill(day)
        expect(page.get_by_role("status")).to_contain_text(f"in force at {int(day[8:])} ")
        headings = [f"Rule {number} {rule['title']}" for number, rule in rules.items()]
        expect(page.locator("#past-rules h2")).to_have_text(headings)
        for shown, rule in zip(
            page.locator("#past-rules .law").all_inner_texts(), rules.values(), strict=True
        ):
            assert re.findall(r"\w+", shown) == re.findall(r"\w+", rule["text"])
        seen.add(json.dumps(rules))
    assert len(seen) >= 3
    page.get_by_label("Day").fill("2020-01-01")
    expect(page.get_by_role("status")).to_contain_text("not founded until")
    page.get_by_role("button", name="Later change").click()
    page.reload()
    expect(page.locator("#past-rules h2").first).to_be_visible()
    expect(page.get_by_role("button", name="Earlier change")).to_be_disabled()


def test_proposals_can_be_filtered_and_sorted(game, visit):
    proposals = json.loads(run(game("macronomic"), "state", "--json"))["proposals"].values()
    page = visit(game("macronomic"), "proposals/")
    titles = page.locator("#all td:nth-child(2)")
    page.get_by_role("combobox", name="Status").select_option("adopted")
    page.get_by_label("Sort by").select_option("oldest")
    adopted = [each for each in proposals if each["status"] == "adopted"]
    expect(titles).to_have_text([each["title"] for each in adopted])
    page.get_by_role("combobox", name="Author").select_option("di")
    page.reload()
    expect(titles).to_have_text([each["title"] for each in adopted if each["author"] == "di"])
    page.goto("proposals/?status=waiting")
    expect(titles).to_have_text(["We should have a flag"])
    page.goto("proposals/?words=TEA&order=title")
    expect(titles).to_have_text(["Tea for good ideas", "Weaker tea"])


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ("anthem", "A national anthem"),
        ("biscuit tariffs", "Internomic"),
        ("Marchetti", "di"),
        ("revolutionary party", "The Revolutionary Party"),
    ],
)
def test_search_leads_to_the_page(game, visit, words, heading):
    page = visit(game("macronomic"), "rules/3/")
    page.locator(".md-header__button[for=__search]").click()
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    page.locator(".md-search-result__link").first.click()
    expect(page.locator("#content h1")).to_have_text(heading)


def test_a_phone_opens_on_a_proposal_whose_buttons_go_when_its_vote_closes(game, visit):
    page = visit(game("macronomic"))
    card = page.locator(".live").first
    expect(card.get_by_role("link", name="AGAINST")).to_be_in_viewport(ratio=1)
    expect(card.get_by_text("too late to vote")).to_be_hidden()
    expect(page.get_by_role("link", name="Vote on 3 proposals")).to_be_visible()
    page.clock.set_system_time("2025-06-03T12:00:00Z")
    page.reload()
    expect(card.get_by_role("link", name="AGAINST")).to_be_hidden()
    expect(card.get_by_text("too late to vote")).to_be_visible()
    expect(card.locator(".badge:visible")).to_have_text("closed, awaiting its result")
    expect(card.get_by_text("Yet to vote")).to_be_hidden()
    expect(page.get_by_role("link", name="Vote on 2 proposals")).to_be_visible()
    expect(page.locator(".live").nth(1).get_by_role("link", name="AGAINST")).to_be_visible()


def test_long_handles_names_and_numbers_are_not_broken_on_a_phone(tmp_path, visit):
    handle = "maximiliana_featherby"
    table = Table(tmp_path / "game", players=[handle, "bo"])
    table.adopt("rich", handle, [{"player": handle, "add": {"loyalty": 123_456_789_012}}])
    table.propose("open", handle)
    table.tally()
    build(table.root)
    page = visit(table.root)
    for url in (
        "./",
        "players/",
        f"players/{handle}/",
        "proposals/",
        "proposals/rich/",
        "rules/3/",
        "statistics/",
    ):
        page.goto(url)
        assert page.evaluate(f"[{CLIPPED}, {BROKEN_WORDS}]") == [[], []], url


def test_the_contents_are_open_on_a_wide_screen(game, visit):
    expect(visit(game("empty"), "rules/", width=1280).locator(".contents a").first).to_be_visible()


@pytest.mark.parametrize("url", ["rules/", "rules/as-of/?on=2025-05-01"])
def test_in_print_the_game_is_named_and_no_heading_ends_a_page(game, visit, url):
    page = visit(game("paranoia"), url)
    expect(page.locator(".rule").first).to_be_visible()
    name = page.locator(".brand").inner_text()
    for paper in ("A4", "A5", "Letter"):
        sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
        assert len(sheets) > 3 and name.partition(" (")[0] in sheets[0]
        for sheet in sheets[:-1]:
            assert not re.match(r"Rule \d+ [A-Z]|.*Clearance: ", sheet.strip().splitlines()[-1]), sheet


WIDE = "\n".join(
    [
        "| " + " | ".join(f"heading{column}" for column in range(14)) + " |",
        "|" + " --- |" * 14,
        "| " + " | ".join(f"quantity{column}" for column in range(14)) + " |",
        "",
        "```",
        "    ".join(f"column{column}" for column in range(20)),
        "```",
    ]
)
BOARD = """
MAP = [["~", "", "", "", "~"], [""] * 5, ["", "", "^ " + " ".join(HANDLES), "", ""], [""] * 5, ["~"] * 5]
field("game", "island", List(List(Text()), default=MAP), grid=True, labels={"~": "water", "^": "hills"})
field("game", "rankings", Table(List(Text()), default={"ada": HANDLES[::-1], "bo": HANDLES}))
# A comment that runs on, well past the seventy-second column of the page, all the way to its very last word.
"""
HANDLES = ["ada", "bo", "maximiliana", "wolfgang", "zoe"]


@pytest.fixture(scope="module")
def wide_game(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("wide") / "game", players=HANDLES)
    rule = {"enact": "Wide", "text": WIDE, "code": f"HANDLES = {HANDLES}{BOARD}"}
    table.adopt("wide", "ada", [rule])
    build(table.root)
    return table.root


@pytest.mark.parametrize("url", ["rules/7/", "rules/full/", "proposals/wide/"])
def test_print_cuts_off_no_code_table_or_block(wide_game, visit, url):
    sheets = PdfReader(io.BytesIO(visit(wide_game, url).pdf(format="A4"))).pages
    printed = "".join("".join(sheet.extract_text() for sheet in sheets).split())
    assert [word for word in re.findall(r"\w+", WIDE + BOARD) if word not in printed] == []
    assert "allthewaytoitsverylastword" in printed


def test_a_crowded_board_fits_a_phone_with_every_name_and_a_key(wide_game, visit):
    page = visit(wide_game, "records/island/")
    assert page.locator(".scroll:has(.board)").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    expect(page.locator(".board tbody tr").nth(2).locator("td").nth(2).get_by_role("link")).to_have_text(
        HANDLES
    )
    expect(page.locator(".key > div")).to_have_text(["~water", "^hills"])
    expect(page.locator("#content details").first).to_contain_text("Row 1: water in columns 1 and 5.")


def test_a_ranking_is_numbered(wide_game, visit):
    items = visit(wide_game, "records/rankings/").locator("dd").first.get_by_role("listitem")
    expect(items).to_have_text(HANDLES[::-1])
    assert items.first.evaluate("item => getComputedStyle(item).listStyleType") == "decimal"


def test_the_printed_ruleset_has_every_rule_and_no_navigation(game, visit):
    page = visit(game("paranoia"), "rules/", color_scheme="dark")
    page.emulate_media(media="print")
    assert page.locator(".rule:visible").count() == len(
        json.loads(run(game("paranoia"), "state", "--json"))["rules"]
    )
    assert page.locator("nav:visible").count() == 0
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == "light"


def test_a_page_fetches_no_large_file_but_the_search_index(game, visit):
    page, fetched = visit(game("macronomic")), []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    with page.expect_request("**/search_index.json"):
        page.goto("proposals/", wait_until="networkidle")
    assert [name for name in fetched if name.endswith((".json", ".xml"))] == ["search_index.json"]


def test_the_built_folder_can_be_read_with_no_server(game, browser):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((game("macronomic") / "site/index.html").as_uri())
        page.get_by_role("link", name="AGAINST").first.click()
        expect(page.locator("[data-part=text]")).to_have_value(re.compile("vote: AGAINST"))
