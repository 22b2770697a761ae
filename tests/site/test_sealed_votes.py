"""Before the close the pages show who has voted, and not how."""

import pytest

from nomic_ledger.sealing import SECRET_VARIABLE
from support import Table, snapshot, stamp
from support.sites import broken_links, build, read

SECRET = "a fictional secret, which is long enough to be taken for a safe one"
BOXES = """
@on("voting opens")
def seal_the_votes(proposal):
    make_box("vote", ["vote"], proposal=proposal)
"""


def sealed_game(root, vote):
    table = Table(root, players=["ada", "bo", "cy"])
    rule = {"enact": "Seals", "text": "Votes are sealed.", "code": BOXES}
    table.write("players/ada/seals.md", move="repair", reason="Set up", changes=[rule])
    table.propose("tea", "ada")
    table.tally(8)
    table.run("vote", "tea", vote, "--as", "bo", "--now", stamp(8))
    table.tally()
    return table


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv(SECRET_VARIABLE, SECRET)
    table = sealed_game(tmp_path / "game", "AGAINST")
    monkeypatch.delenv(SECRET_VARIABLE)
    return table


def test_the_pages_name_the_voter_and_are_the_same_whatever_the_vote(table, tmp_path, monkeypatch):
    site = build(table.root)
    assert "sealed until the close" in read(site).text and "1 sealed: bo" in read(site).text
    assert (
        "bo sealed" in read(site, "proposals/tea").text
        and "closed now" not in read(site, "proposals/tea").text
    )
    assert "./proposals/tea/#vote" in read(site).links and "?vote=" not in " ".join(read(site).links)
    monkeypatch.setenv(SECRET_VARIABLE, SECRET)
    ours, other = snapshot(site), snapshot(build(sealed_game(tmp_path / "other", "FOR").root))
    assert [path for path in ours if path.endswith(".html") and ours[path] != other[path]] == []


@pytest.mark.slow
def test_a_close_waits_for_the_secret_and_then_shows_every_vote(table, monkeypatch):
    table.write("proposals/tea/votes/cy.md", player="cy", sealed="A" * 744)
    table.tally(20)
    site = build(table.root)
    assert "The count waits" in read(site).text and "Cast your vote" not in read(site, "proposals/tea").text
    assert broken_links(site) == []
    monkeypatch.setenv(SECRET_VARIABLE, SECRET)
    table.tally()
    page = read(build(table.root), "proposals/tea").text
    assert "bo AGAINST in the Party 2025-01-09" in page and "The final count: 0 FOR, 1 AGAINST" in page
    assert "cy no vote sent a spoilt seal" in page and "or it was damaged" in page
    assert broken_links(site) == []
