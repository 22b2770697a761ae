"""Nothing that a player sends, and no bug in one page, stops or swells the rest of the site."""

import pytest

from nomic_ledger.report import previews
from nomic_ledger.site.pages import chronicle, feed, players, proposals, records, reviews, trends
from support import Table
from support.sites import broken_links, build, read, urls_of

APOLOGY = "could not be made"


def broken(*_, **__):
    raise RecursionError


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("surviving") / "game", players=["ada", "bo"])
    table.adopt("old", "ada")
    table.propose("new", "bo")
    table.tally(table.day + 8)
    return table


@pytest.mark.parametrize(
    ("module", "function", "url", "still_shown"),
    [
        (proposals, "story_of", "proposals/old", "Proposal 1: Old"),
        (trends, "over_time", "players/ada", "Voting record"),
        pytest.param(
            chronicle, "steps_of", "chronicle", "ada votes FOR on proposal 1", marks=pytest.mark.slow
        ),
        pytest.param(players, "statement_lines", "players/ada", "Voting record", marks=pytest.mark.slow),
        pytest.param(records, "describe", "records/secretaries", "Kept under Rule", marks=pytest.mark.slow),
        pytest.param(previews, "preview_close", "proposals/new", "Cast your vote", marks=pytest.mark.slow),
    ],
)
def test_what_cannot_be_made_says_so_and_the_rest_is_built(
    played, surviving_bugs, monkeypatch, caplog, module, function, url, still_shown
):
    for cache in ("site", "previews"):
        (played.root / ".nomic" / cache).unlink(missing_ok=True)
    with monkeypatch.context() as patch:
        patch.setattr(module, function, broken)
        site = build(played.root)
    assert "RecursionError" in caplog.text
    assert APOLOGY in read(site, url).text and still_shown in read(site, url).text
    assert "Before the players" in read(site).text
    assert [link for _, link in broken_links(site) if "#" not in link] == []
    assert APOLOGY not in read(build(played.root), url).text


def test_a_file_that_cannot_be_made_is_left_out(played, surviving_bugs, monkeypatch, caplog):
    (played.root / ".nomic/site").unlink(missing_ok=True)
    monkeypatch.setattr(feed, "news", broken)
    site = build(played.root)
    assert "feed.xml" in caplog.text
    assert not (site / "feed.xml").exists() and (site / "deadlines.ics").exists()


def test_names_that_are_also_ours_are_only_names(tmp_path):
    names = ["items", "values", "keys", "get", "constructor", "statement", "index"]
    table = Table(tmp_path / "game", players=names)
    code = (
        'field("player", "items", Whole(), score=True)\nfield("game", "values", Table())\n'
        'field("game", "keys", List())\nvote_option("items", "Also a vote")\n'
        '@move("void", get=Text())\ndef keep(mover, get):\n'
        '    game.values[get] = {"items": mover, "keys": 1, "rule": "get"}\n'
        '@move("forge")\ndef make():\n    game.keys.append("items")\n'
    )
    table.adopt("items", "items", [{"enact": "Names", "text": "{get}", "settings": {"get": 1}, "code": code}])
    table.write("players/get/one.md", move="void", get="items")
    table.write("players/get/two.md", move="forge")
    table.propose("values", "keys")
    table.vote("values", items="items", get="FOR")
    table.tally(table.day + 8)
    assert table.state()["void"] == []
    site = build(table.root)
    home = read(site).text
    assert "1 FOR: get" in home and "1 items: items" in home
    assert "get plays “void”" in home and "get plays “forge”" in home
    assert "Entry Items Keys Rule items get 1 get" in read(site, "records/values").text
    assert broken_links(site) == []


@pytest.mark.slow
def test_a_small_proposal_cannot_make_a_large_site(table):
    before = sum(path.stat().st_size for path in build(table.root).rglob("*") if path.is_file())
    run = (
        'change(enact="B", text="{a}" * 900, settings={"a": "x" * 49})\n'
        'for i in range(15):\n    change(amend=7, settings={"a": "yz"[i % 2] * 49})\n'
    )
    table.propose("big", "ada", [{"run": run}])
    table.tally()
    site = build(table.root)
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) - before < 2_000_000
    assert any("too long" in read(site, url).text.lower() for url in urls_of(site) if "/big/" in url)


@pytest.mark.slow
def test_only_so_many_of_200_open_proposals_are_played_through(tmp_path, monkeypatch):
    table = Table(tmp_path / "game", players=[f"p{number}" for number in range(20)])
    for number in range(200):
        table.propose(f"idea-{number}", f"p{number % 20}", [{"amend": 3, "settings": {"voting_days": 9}}])
    table.tally(8)
    reviewed = []
    monkeypatch.setattr("nomic_ledger.playtest.review.review", lambda game, slug: reviewed.append(slug) or [])
    site = build(table.root)
    assert len(reviewed) == previews.MAX_REVIEWS
    assert reviews.NOT_REVIEWED in read(site, "proposals/idea-199").text
    assert "All 200 undecided proposals" in read(site).text
    table.vote("idea-0", p1="FOR")
    table.tally()
    build(table.root)
    assert len(reviewed) == previews.MAX_REVIEWS
