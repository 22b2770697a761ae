"""The engine that a site publishes judges as `nomic check` does."""

import gzip
import re
import shutil
import subprocess
import sys

import pytest

from browser.engine import ENDLESS, RUNAWAYS, browser_engine, drafts, local_engine, proposal, state_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import write_move
from support import Table, run
from support.sites import NOW, broken_links, build, html_of

# How many of 200 drafts may be accepted. The suber demo's turn has had its proposal, so any other is void.
DEMOS = {"macronomic": range(51, 150), "paranoia": range(51, 150), "suber": range(30, 100)}
LINE = re.compile(r"\.md:\d+:")
CONTEXT = re.compile(r"|…|\|.*|Note: .*|[\w ,]+:")  # in what `check` prints


@pytest.fixture
def checker(tmp_path):
    """What `nomic check` prints for a draft in a copy of a game. Its exit code must agree."""

    def check(root, file, is_accepted):
        copy = tmp_path / f"checked-{root.parent.name}"
        if not copy.exists():
            shutil.copytree(root, copy, ignore=shutil.ignore_patterns("site", "tools"))
        (copy / file["path"]).parent.mkdir(exist_ok=True)
        (copy / file["path"]).write_text(file["text"], encoding="utf-8")
        said = run(copy, "check", "--now", NOW, code=0 if is_accepted else 1)
        (copy / file["path"]).unlink()
        return said

    return check


def as_check_prints(blocks, path):
    for block in blocks:
        if block["kind"] == "effect":
            yield block["text"] + ("" if block["rule"] is None else f"  [Rule {block['rule']}]")
        elif block["kind"] == "problem":
            yield f"{path}: {block['text']}"
        elif block["kind"] == "warning":
            yield f"Warning: {block['text']}"
        elif block["text"].startswith("Change "):
            yield block["text"]
        elif block["kind"] == "diff" and path.endswith("proposal.md"):  # the referee adds a repair's too
            yield from (line.strip() for line in block["text"].split("\n") if line[:1] in ("+", "-"))


def assert_as_check(ask, checker, root, file):
    """Every problem, effect, warning and changed line is the same, and in the same order."""
    answer = ask("verdict", file=file)
    heading, *printed, _ = map(str.strip, checker(root, file, answer["accepted"]).splitlines())
    blocks = answer["blocks"] + (ask("review", file=file) if answer["can_review"] else answer["warnings"])
    outlook = next((n for n, block in enumerate(blocks) if "closed now" in block["text"]), None)
    shown = list(as_check_prints(blocks[:outlook], file["path"]))
    assert [LINE.sub(".md:", line, 1) for line in printed if not CONTEXT.fullmatch(line)] == shown, file
    assert heading.endswith(blocks[0]["text"])
    return answer["accepted"]


@pytest.mark.slow
@pytest.mark.parametrize("name", DEMOS)
def test_verdicts_are_those_of_check(game, checker, name):
    ask = local_engine(root := game(name))
    accepted = [assert_as_check(ask, checker, root, file) for file in drafts(root, 8)]
    assert set(accepted) == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("name", DEMOS)
def test_verdicts_in_a_browser_are_those_of_check(game, visit, checker, name):
    root = game(name)
    ask = browser_engine(visit(root, "practice/"))
    accepted = [assert_as_check(ask, checker, root, file) for file in drafts(root, 200)]
    assert sum(accepted) in DEMOS[name]


@pytest.mark.slow
def test_so_are_those_on_a_turn_that_awaits_its_proposal(tmp_path, visit, checker):
    root = Table(tmp_path / "suber/game", "suber", ["ada"]).root
    run(root, "tally", "--now", NOW)
    build(root)
    ask = browser_engine(visit(root, "practice/"))
    changes = [
        {"enact": "Tea", "text": "Players drink tea."},
        {"amend": 206, "settings": {"penalty": 5}},
        {"amend": 112, "mutable": True},
        {"repeal": 203},
        {"repeal": 101},
    ]
    accepted = [assert_as_check(ask, checker, root, proposal("ada", [change])) for change in changes]
    assert accepted == [True, True, True, True, False]


@pytest.mark.slow
def test_runaway_code_stops_at_the_same_place_in_a_browser(game, visit):
    root = game("macronomic")
    here, there = local_engine(root), browser_engine(visit(root, "practice/"))
    for code in RUNAWAYS:
        file = proposal("ada", [{"run": code}])
        answer = here("verdict", file=file)
        assert answer["warnings"] or not answer["accepted"]
        assert there("verdict", file=file) == answer


def test_a_verdict_leaves_the_game_as_it_was(young):
    ask = local_engine(young)
    before, file = ask("table"), proposal("ada", [{"repeal": 2}, {"run": ENDLESS}])
    assert ask("verdict", file=file) == ask("verdict", file=file)
    assert ask("table") == before


def test_a_verdict_shows_what_was_read_in_a_proposals_own_words(young):
    ask = local_engine(young)

    def shown(body):
        file = proposal("ada", []) | {"text": write_move({"title": "Worded"}, body)}
        return [(block["kind"], block["text"]) for block in ask("verdict", file=file)["blocks"]]

    read = shown("Repeal Rule 6.")
    assert read[read.index(("quote", "Repeal Rule 6.")) + 1][0] == "diff"
    unread = shown("If Bo agrees, repeal Rule 6.")
    kind, heading = unread[unread.index(("quote", "If Bo agrees, repeal Rule 6.")) - 1]
    assert kind == "warning" and "Not understood" in heading


def test_a_mistake_in_code_is_shown_at_its_line(young):
    file = proposal("ada", [{"run": "x = 1\ndef broken(:\n    pass\n"}])
    (problem,) = [b for b in local_engine(young)("verdict", file=file)["blocks"] if "source" in b]
    assert problem["source"] == "def broken(:" and problem["text"].lower().count("line 2") == 1


def test_the_published_code_needs_no_library_that_the_browser_lacks(young):
    state_of(young)
    (archive,) = (young / "site/engine").glob("code-*.zip")
    script = "import sys; sys.path.insert(0, sys.argv[1]); import nomic_ledger.site.forms.worker"
    shutil.unpack_archive(archive, unpacked := young.parent / "unpacked")
    subprocess.run([sys.executable, "-I", "-S", "-c", script, unpacked], check=True)


def test_nothing_that_is_published_gives_a_real_draw(young):
    draws = Ledger.open(young).state["_draws"]
    assert state_of(young)["_draws"] == {**draws, "seed": "", "salt": ""}
    assert draws["seed"].encode() not in gzip.decompress((young / "site/engine/state.bin").read_bytes())


@pytest.mark.slow
def test_without_npm_the_site_is_whole_and_says_what_it_lacks(table, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("NOMIC_PACKAGES", str(tmp_path_factory.mktemp("none")))
    monkeypatch.setattr("shutil.which", lambda program: None)
    assert "The engine in the browser is left out" in table.run("build")
    site = build(table.root)
    assert "built without the engine" in html_of(site, "practice/") and broken_links(site) == []
    assert not (site / "engine").exists() and (site / "assets/verdict.js").read_bytes() == b""
