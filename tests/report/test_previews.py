"""Previews: what they warn of, what they cost, and how often they are worked out."""

from random import Random

import pytest

from nomic_ledger.game.explain.clashes import find_clashes
from nomic_ledger.game.rules.prose import replaced
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.report import previews
from nomic_ledger.report.previews import prospects_of
from nomic_ledger.site.pages.reviews import Reviews
from support import Table

RULE = {
    "enact": "Market",
    "text": "The market opens at dawn and shuts at dusk. Rope costs {price} coins, and lamps are free.",
    "settings": {"price": "3", "tax": "1"},
}
HASTE = [{"amend": 3, "settings": {"voting_days": "2"}}]


def replace(old, new):
    return {"amend": 7, "replace": old, "with": new}


def enact(code):
    return {"enact": "Trial", "text": "A trial.", "code": code}


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("market") / "game", players=["ada", "bo"])
    table.write("players/keeper/add.md", move="repair", reason="A rule to amend", changes=[RULE])
    table.propose("one", "ada")
    table.propose("two", "bo")
    table.tally()
    return table


def with_changes(market, one, two=None):
    ledger = Ledger.open(market.root)
    ledger.state["proposals"]["one"]["changes"] = [one]
    ledger.state["proposals"]["two"]["changes"] = [two] if two else []
    return ledger


@pytest.mark.parametrize(
    ("one", "two", "part"),
    [
        (replace("dawn", "noon"), replace("dusk", "midnight"), None),
        (replace("at dawn and", "at noon and"), replace("and shuts", "and closes"), None),
        (replace("dawn", "noon"), {"amend": 7, "settings": {"price": "4"}}, None),
        ({"amend": 7, "settings": {"tax": "2"}}, {"amend": 7, "settings": {"price": "4"}}, None),
        ({"amend": 7, "text": "Shut."}, {"amend": 6, "text": "Open."}, None),
        (replace("dawn", "noon"), replace("opens at dawn", "never opens at dawn"), "same passage"),
        (replace("opens at dawn", "opens, daily, at dawn"), replace("opens at", "opens by"), "same passage"),
        (
            replace("opens at dawn", "opens early at dawn"),
            replace("opens at dawn and", "opens at dawn or"),
            "same passage",
        ),
        (replace("dawn", "noon"), replace("free", "free after dawn"), "same passage"),
        (replace("dawn", "noon"), {"amend": 7, "text": "Shut."}, "text"),
        ({"amend": 7, "settings": {"price": "5"}}, {"amend": 7, "settings": {"price": "4"}}, "setting price"),
        (replace("dawn", "noon"), {"repeal": 7}, "fate"),
    ],
)
def test_only_proposals_that_truly_clash_are_said_to(market, one, two, part):
    found = find_clashes(with_changes(market, one, two).game)
    assert {slug: [each.proposal for each in found[slug]] for slug in found} == (
        {"one": ["two"], "two": ["one"]} if part else {}
    )
    assert all(f"the {part} of Rule 7" in each[0].words for each in found.values())


def test_two_replacements_are_said_to_clash_just_when_one_stops_the_other(market):
    chance, game = Random(1), Ledger.open(market.root).game
    words = [f"w{number:02}" for number in range(12)]
    game.state["rules"]["7"] |= dict.fromkeys(("text", "_template"), " ".join(words))

    def edit(mark):
        start = chance.randrange(len(words))
        old = words[start : start + chance.randint(1, 4)]
        new, at = old.copy(), chance.randrange(len(old))
        new[at : at + chance.randint(0, 1)] = [mark]
        return " ".join(old), " ".join(new)

    def stops(first, second):
        return second[0] not in replaced(" ".join(words), {}, *first)

    seen = set()
    for _ in range(300):
        one, two = edit("x"), edit("y")
        game.state["proposals"]["one"]["changes"] = [replace(*one)]
        game.state["proposals"]["two"]["changes"] = [replace(*two)]
        seen.add(clash := stops(one, two) or stops(two, one))
        assert bool(find_clashes(game)) == clash, (one, two)
    assert seen == {True, False}


def test_a_clash_is_on_both_pages_until_one_is_decided(table):
    table.propose("one", "ada", HASTE)
    table.tally(3)
    table.propose("two", "bo", [{"amend": 3, "settings": {"voting_days": "9"}}])
    assert "Warning: Proposal 1, “One”, also changes" in table.check()
    table.tally()
    assert "Proposal 2, “Two”, also changes" in table.read("proposals/one/README.md")
    assert "Proposal 1, “One”, also changes" in table.read("proposals/two/README.md")
    table.tally(15)
    assert "also changes" not in table.read("proposals/two/README.md")


SECRET = """\
field("game", "secret", Whole(), hidden=True)
field("game", "open", Whole())
@move("pick")
def pick():
"""


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (
            replace("lamps are free", "lamps cost {prices}"),
            "no setting for {prices}, so it stays as written. Did you mean {price}?",
        ),
        (replace("lamps are free", "lamps cost { Price }"), "Did you mean {price}?"),
        ({"enact": "New", "text": "Pay {fee}."}, "no setting for {fee}"),
        (replace("lamps are free", "lamps cost {price}"), None),
        (replace("lamps are free", "lamps are {1, 2, 3}"), None),
        (
            enact(SECRET + "    game.secret = roll(6)\n"),
            "Line 5 of its code keeps a draw in the hidden field secret",
        ),
        (
            enact(SECRET + "    face = draw([1, 2])\n    game.secret += face\n"),
            "Line 6 of its code keeps a draw",
        ),
        (enact(SECRET + "    game.open = roll(6)\n    game.secret = 1\n"), None),
        (
            enact('@move("purge")\ndef purge():\n    change(repeal=6)\n'),
            "Line 3 of its code can change rules",
        ),
        ({"run": "change(repeal=6)\n"}, None),
    ],
)
def test_warnings(market, change, warning):
    warnings = prospects_of(with_changes(market, change), cached=False)["one"].warnings
    assert [warning in each for each in warnings] == [True] if warning else warnings == []


@pytest.fixture
def worked_out(monkeypatch):
    """The slug of each proposal, each time that its changes are previewed."""
    slugs, preview = [], previews.preview_changes
    monkeypatch.setattr(previews, "preview_changes", lambda *given: slugs.append(given[1]) or preview(*given))
    return slugs


def test_a_preview_is_worked_out_once_for_a_state_but_verify_believes_no_cache(table, worked_out):
    table.propose("haste", "di", HASTE)
    table.tally(8)
    table.tally(8.5)
    cached = prospects_of(Ledger.open(table.root))
    assert worked_out == ["haste"]
    table.run("verify")
    assert worked_out == ["haste"] * 2
    assert cached == prospects_of(Ledger.open(table.root), cached=False)


def test_a_review_outlasts_votes_and_nothing_else(table, monkeypatch):
    positions = []

    def warnings():
        ledger = Ledger.open(table.root)
        return Reviews(ledger).warnings("haste", prospects_of(ledger)["haste"])

    def review(game, slug):
        positions.append((game.now, repr(game.state)))
        return [f"Review {len(positions)}"]

    monkeypatch.setattr("nomic_ledger.playtest.review.review", review)
    table.propose("haste", "di", HASTE)
    table.tally(8)
    assert warnings() == ["Review 1"]
    table.vote("haste", ada="FOR")
    table.tally()
    assert warnings() == ["Review 1"]
    (table.root / ".nomic/reviews").unlink()
    assert warnings() == ["Review 2"] and positions[0] == positions[1]
    table.join("flo")
    table.tally()
    assert warnings() == ["Review 3"]


def test_costly_proposals_share_a_budget_and_do_not_crowd_out_another_author(table, worked_out, monkeypatch):
    monkeypatch.setattr(previews, "MAX_STEPS", 1_500_000)
    for number in range(4):
        table.propose(f"loop-{number}", "di", [{"run": "while True:\n    pass\n"}])
    table.propose("haste", "ed", HASTE)
    table.tally()
    assert worked_out == ["loop-0", "haste", "loop-1"]
    page = table.read("proposals/loop-3/README.md")
    assert "too many costly proposals" in page and "while True" in page


def test_a_preview_that_fails_spoils_only_itself(table, surviving_bugs, monkeypatch, caplog):
    preview = previews.preview_changes
    monkeypatch.setattr(
        previews, "preview_changes", lambda *given: 1 / 0 if given[1] == "bad" else preview(*given)
    )
    table.propose("bad", "di", HASTE)
    table.propose("good", "ed", HASTE)
    table.vote("bad", ada="FOR")
    table.tally()
    assert "Its preview could not be made" in table.read("proposals/bad/README.md")
    assert "voting_days 7 → 2" in table.read("proposals/good/README.md")
    assert "The preview of proposal 1 failed" in caplog.text
    monkeypatch.setattr(previews, "preview_changes", preview)
    table.tally()
    assert "voting_days 7 → 2" in table.read("proposals/bad/README.md")
