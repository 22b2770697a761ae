"""A build changes only what it must, and gives the site that a build from nothing would."""

import random
import shutil

import pytest

from nomic_ledger.ledger import ledger
from nomic_ledger.site.building import output, second_core
from nomic_ledger.site.html import archive
from support import Table, snapshot, stamp
from support.random_games import random_moves
from support.sites import build, read

CASES = """
field("game", "cases", Table("Disputes"))

@move("complain", about=Text("What is wrong"))
def complain(mover, about):
    game.cases[about] = {"by": mover, "about": about, "count": len(game.cases)}

@move("forget", about=Text("Which"))
def forget(about):
    game.cases.pop(about, None)
"""


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(archive, "ROWS_TO_A_PAGE", 6)


@pytest.fixture
def made(monkeypatch):
    """The address of each page that a build makes, whether or not it then writes it."""
    urls, finished = [], output.finished
    monkeypatch.setattr(output, "finished", lambda page: urls.append(page.url) or finished(page))
    return urls


def assert_as_from_nothing(table, monkeypatch):
    monkeypatch.setenv("NOMIC_TALLIED_AT", stamp(table.day))
    fresh = table.root.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    shutil.copytree(table.root / "ledger", fresh / "ledger")
    stepwise, whole = snapshot(build(table.root)), snapshot(build(fresh))
    assert [path for path in stepwise | whole if stepwise.get(path) != whole.get(path)] == []


def rewriting_moves(chance, table):
    """Moves after which an older page may have to read differently."""
    state = table.state()
    mover, slug = chance.choice(list(state["players"])), chance.choice(list(state["proposals"]))
    file, proposal = f"players/{mover}/odd-{table.day}.md".replace(".", "-", 1), state["proposals"][slug]
    next_number = max(each["number"] for each in state["proposals"].values()) + 1
    soon = f"See proposal {next_number} and Rule {max(map(int, state['rules'])) + 1}."
    repair = {"file": file, "move": "repair", "reason": soon}
    return [
        {**repair, "changes": [{"enact": "Plain", "text": soon}]},
        {**repair, "changes": [{"proposal": slug, "set": {"status": "rejected"}}]},
        {**repair, "changes": [{"enact": "Hats", "text": "Hats.", "keeps": {f"hats{next_number}": 1}}]},
        {"file": f"proposals/{slug}/proposal.md", "player": proposal["author"], "title": soon, "body": soon},
        {"file": file, "move": "redact", "path": f"proposals/{slug}/proposal.md", "reason": "Rude"},
        {"file": file, "move": chance.choice(["complain", "forget"]), "about": "zed", "body": soon},
        {"file": file, "move": "complain", "about": f"idea-{chance.randrange(60)}", "body": "Unfair."},
        {"file": f"proposals/{slug}/votes/{mover}--late.md", "player": mover, "vote": "PERHAPS"},
        {"file": "players/zed/join.md", "move": "join", "name": "Zed"},
    ]


@pytest.mark.parametrize(
    ("ruleset", "seed", "count"),
    [
        pytest.param("macronomic", 0, 24, marks=pytest.mark.slow),
        *(
            pytest.param(name, seed, 60, marks=pytest.mark.slow)
            for name in ("macronomic", "paranoia")
            for seed in (1, 2)
        ),
    ],
)
def test_after_any_moves_the_site_is_the_one_built_from_nothing(tmp_path, monkeypatch, ruleset, seed, count):
    table, chance = Table(tmp_path / "game", ruleset), random.Random(seed)
    rule = {"enact": "Cases", "text": "Anyone may complain.", "code": CASES}
    table.write("players/keeper/cases.md", move="repair", reason="Set up", changes=[rule])
    for number, move in enumerate(random_moves(ruleset, seed, count)):
        table.write(**move)
        if number > 6 and chance.random() < 0.3:
            table.tally()
            table.write(**chance.choice(rewriting_moves(chance, table)))
        if number > 6 and chance.random() < 0.3:
            table.tally()
            assert_as_from_nothing(table, monkeypatch)
    table.tally(table.day + 50)
    assert_as_from_nothing(table, monkeypatch)


@pytest.fixture
def played(table):
    """Two decided proposals and an open one, with the site built."""
    table.adopt("first", "ada", body="Proposal 4 will mend Rule 7.")
    table.adopt("second", "bo", [{"amend": 3, "settings": {"author_reward": 3}}])
    table.propose("third", "cy")
    table.tally(table.day + 8)
    build(table.root)
    return table


def test_a_vote_leaves_the_past_alone(played, made, monkeypatch):
    site = played.root / "site"
    times = {path: path.stat().st_mtime_ns for path in site.rglob("*") if path.is_file()}
    played.vote("third", di="FOR")
    played.tally()
    build(played.root)
    assert "proposals/third/" in made
    assert not {"proposals/first/", "proposals/second/", "chronicle/1/", "rules/3/", "rules/"} & set(made)
    changed = {path.relative_to(site).as_posix() for path in times if path.stat().st_mtime_ns != times[path]}
    assert "players/di/index.html" in changed and len(changed) < len(times) / 3
    assert_as_from_nothing(played, monkeypatch)


@pytest.mark.slow
def test_a_site_that_two_processes_built_is_the_same_and_is_kept_as_truly(played, made, monkeypatch):
    def build_in_two():
        shutil.rmtree(played.root / "site")
        made.clear()
        with monkeypatch.context() as patch:
            patch.setattr(second_core, "MANY", 0)
            patch.setattr(ledger, "MANY_SEGMENTS", 0)
            build(played.root)

    played.adopt("fourth", "di", body="Proposal 5 will undo this.")
    monkeypatch.setenv("NOMIC_TALLIED_AT", stamp(played.day))
    build_in_two()
    assert "proposals/fourth/" not in made  # the other process made it
    assert_as_from_nothing(played, monkeypatch)
    build_in_two()
    played.propose("fifth", "ada")
    played.tally()
    assert "../../proposals/fifth/" in read(build(played.root), "proposals/fourth").links


@pytest.mark.slow
def test_a_newcomer_a_close_and_a_new_rule_leave_it_alone_too(table, made, monkeypatch):
    table.adopt("first", "ada")
    build(table.root)
    made.clear()
    table.join("flo")
    table.adopt("second", "bo", [{"enact": "Tea", "text": "Tea is served."}])
    build(table.root)
    assert "rules/7/" in made and "proposals/first/" not in made
    assert_as_from_nothing(table, monkeypatch)


@pytest.mark.slow
def test_an_old_mention_becomes_a_link_once_there_is_such_a_thing(played):
    assert not {"../../proposals/fourth/", "../../rules/7/"} & set(
        read(played.root / "site", "proposals/first").links
    )
    played.propose("fourth", "di", [{"enact": "Tea", "text": "Tea is served."}])
    played.tally()
    assert "../../proposals/fourth/" in read(build(played.root), "proposals/first").links
    played.vote("fourth", ada="FOR")
    played.tally(played.day + 20)
    assert "../../rules/7/" in read(build(played.root), "proposals/first").links


@pytest.mark.slow
def test_a_bad_cache_or_a_damaged_site_changes_nothing(played, monkeypatch):
    site, cache = played.root / "site", played.root / ".nomic/site"
    monkeypatch.setenv("NOMIC_TALLIED_AT", stamp(played.day))
    old_cache = cache.read_bytes()
    other = Table(played.root.with_name("other"), players=["ada"])
    other.adopt("first", "ada", body="Another game's words.")
    build(other.root)
    played.tally(played.day + 20)
    right = snapshot(build(played.root))
    for harm in (
        lambda: cache.write_bytes(old_cache),
        lambda: cache.write_bytes(cache.read_bytes().replace(b"First", b"Worst")),
        lambda: shutil.copy(other.root / ".nomic/site", cache),
        lambda: shutil.copytree(other.root / "site", site, dirs_exist_ok=True),
        lambda: (site / "proposals/first/index.html").write_text("Rejected."),
        lambda: shutil.rmtree(site / "chronicle/1"),
        lambda: (
            shutil.rmtree(site / "rules"),
            (site / "rules").write_text(""),
            (site / "stray.txt").touch(),
        ),
    ):
        harm()
        assert snapshot(build(played.root)) == right


def test_new_settings_reach_every_page(played, monkeypatch):
    monkeypatch.setenv("NOMIC_SITE_URL", "https://pages.invalid/club/")
    site = build(played.root)
    assert "https://pages.invalid/club/chronicle/1/" in (site / "chronicle/1/index.html").read_text()
    assert "https://pages.invalid/club/proposals/first/" in (site / "sitemap.xml").read_text()
