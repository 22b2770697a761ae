"""The workflow "Found a game", in a copy of this repository on the stand-in."""

import shutil

import pytest
import yaml

from forge.actions import Actions
from forge.games import line_to_send
from forge.going_live import PROPOSAL, ROSTER, RULES
from forge.tools import git
from nomic_ledger.game.state.times import DAY
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.operations.new_game import shipped_rulesets
from support import REPOSITORY

# Enough of the template. The engine under test is installed already.
TEMPLATE = (".github", "ledger", "players", "proposals", "rules", "tests/forge/setup")


@pytest.fixture
def template(empty, hub):
    for name in TEMPLATE:
        shutil.copytree(REPOSITORY / name, empty.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    empty.publish()
    hub.events.clear()
    empty.actions = Actions(empty.server, empty.folder)
    return empty


def found(game, **inputs):
    """Returns the run's summary."""
    (summary := game.folder / "summary.md").write_text("")
    game.hub.events.clear()
    game.actions.deliver("workflow_dispatch", {"workflow": "found.yml", "inputs": inputs})
    return summary.read_text()


def test_the_workflow_offers_every_ruleset():
    inputs = yaml.safe_load((REPOSITORY / ".github/workflows/found.yml").read_text())[True][
        "workflow_dispatch"
    ]
    assert sorted(inputs["inputs"]["ruleset"]["options"]) == shipped_rulesets()


@pytest.mark.slow
def test_a_ruleset_replaces_the_example_once_and_the_name_stays_text(template, hub):
    name, workflows = '--help "$(id)" `id` ${NOMIC_TOKEN}', git(hub.bare, "rev-parse", "main:.github")
    summary = found(template, name=name, ruleset="suber")
    assert "The game is founded" in summary and "https://keeper.example.org/game/" in summary
    state = template.state()
    assert (
        not state["players"]
        and "101" in state["rules"]
        and Ledger.open(template.root).state["_about"]["name"] == name
    )
    assert hub.read("players/ada/join.md") is hub.read("tests/forge.going_live.py") is None
    assert git(hub.bare, "rev-parse", "main:.github") == workflows  # a workflow's token may not change them
    assert hub.workflows == {"ci.yml": "disabled_manually"}
    template.actions.settle()
    assert hub.publications and not template.actions.failures
    tip = hub.tip
    assert "A game is being played" in found(template, name="Again") and hub.tip == tip


@pytest.mark.slow
def test_an_uploaded_game_is_founded_and_plays_a_whole_vote(template, hub):
    hub.push({"Our-rules.md": RULES, "scores.csv": ROSTER})
    summary = found(
        template, name="The tea club", rules="Our-rules.md", roster="scores.csv", next_proposal="7"
    )
    for words in (
        "Found 2 rules",
        "Found 3 players",
        "ann plays from the account ada",
        "given for cat",
        "stays in this repository",
    ):
        assert words in summary
    template.actions.settle()
    thread = hub.open_issue("ada", PROPOSAL)
    template.actions.settle()
    hub.comment(thread, "keeper", line_to_send(hub.comments(thread)))
    template.actions.settle()
    for login in ("ada", "bo"):
        hub.comment(thread, login, "/vote 7 for")
    hub.wait(15 * DAY)
    template.actions.settle()
    assert (
        not template.actions.failures and template.state()["rules"]["2"]["text"].strip() == "Tea is at five."
    )
    template.verify()


@pytest.mark.slow
def test_each_refusal_is_in_the_summary_and_changes_nothing(template, hub):
    contacts = "handle,points,email\nann,3,ann@example.org\n"
    tip = hub.push({"rules.md": RULES, "contacts.csv": contacts, "empty.txt": "No rule is here.\n"})
    cases = [
        ({"rules": "rules.md", "roster": "contacts.csv"}, "delete the repository"),
        ({"rules": "empty.txt"}, "Nothing was created"),
        ({"rules": "rules.docx"}, 'no file "rules.docx"'),
        ({"rules": "../event.json"}, "has no file"),
        ({"rules": "rules"}, "under another name"),
        ({"rules": ".git/config"}, "has no file"),
        ({"roster": "contacts.csv"}, "name the document"),
        ({"ruleset": "rules"}, "Choose one of"),
        ({"rules": "rules.md", "next_proposal": "soon"}, "--next-proposal"),
        ({"name": " "}, "Give the game a name"),
    ]
    for inputs, words in cases:
        summary = found(template, **{"name": "The tea club", **inputs})
        assert "The game is not founded" in summary and words in summary
        assert "ann@example.org" not in summary + template.actions.log[-1]
    hub.pages = None
    assert "Settings > Pages" in found(template, name="The tea club")
    assert hub.tip == tip and len(template.actions.failures) == len(cases) + 1
