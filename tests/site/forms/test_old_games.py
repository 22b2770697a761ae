"""Forms for games of the first release, whose rules offer no lists."""

import json
from functools import cache

import pytest

from nomic_ledger.site.forms import possible
from support import REPOSITORY, Table
from support.sites import build

FROZEN = REPOSITORY / "tests/fixtures/format-1"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    @cache
    def built(name):
        table = Table.copy_of(FROZEN / name, tmp_path_factory.mktemp(name) / "game", 0)
        build(table.root)
        return table

    return built


def spec_of(table, move):
    script = table.read(f"site/play/{move}/spec.js")
    return json.loads(json.loads(script.removeprefix("window.nomicForm = ").removesuffix(";\n")))


def listed(cases, name):
    """The values that each player is offered, where those are fewer than the type allows."""
    return {
        handle: [value for value, _ in case["options"][name]]
        for case in cases
        for handle in case["players"]
        if name in case["options"]
    }


@pytest.mark.slow
def test_trials_find_each_judges_cases_and_who_may_still_vote(old):
    table = old("paranoia")
    cases = listed(spec_of(table, "judge")["possible"], "case")
    assert cases == {"ada": [], "bo": [], "cy": [], "di": ["2"], "ed": []}
    assert "A returning citizen" in table.read("site/play/judge/spec.js")
    (proposal,) = spec_of(table, "vote")["voting"]["proposals"]
    assert listed(proposal["possible"], "vote") == {"ada": [], "bo": [], "cy": []}
    assert listed(spec_of(table, "call")["possible"], "statement") == {}


@pytest.mark.slow
def test_trials_tell_a_key_that_must_exist_from_one_that_must_be_new(old):
    table = old("macronomic")
    ids = listed(spec_of(table, "opinion")["possible"], "id")
    assert {handle: keys for handle, keys in ids.items() if keys} == {
        "bo": ["41"],
        "cy": ["41"],
        "di": ["41"],
    }
    assert listed(spec_of(table, "internomic")["possible"], "id") == {}
    pending = listed(spec_of(table, "distribute")["possible"], "proposal")
    assert {handle: slugs for handle, slugs in pending.items() if slugs} == {"ed": ["still-open"]}


@pytest.mark.slow
def test_past_the_budget_a_form_offers_everything_and_not_a_part(tmp_path, monkeypatch):
    monkeypatch.setattr(possible, "BUDGET", 500)
    table = Table.copy_of(FROZEN / "paranoia", tmp_path / "game", 0)
    build(table.root)
    assert spec_of(table, "judge")["possible"] == []
    assert spec_of(table, "vote")["voting"]["proposals"][0]["possible"] == []


def test_trials_put_nothing_of_a_hidden_table_in_a_menu(tmp_path):
    table = Table(tmp_path / "game", players=["ada", "bo"])
    code = (
        'field("game", "caches", Table(), hidden=True)\n'
        '@move("bury")\ndef bury():\n    game.caches["old-oak"] = {"gold": 3}\n'
        '@move("dig", place=Text())\ndef dig(place):\n'
        '    require(place in game.caches, "Nothing is there.")\n    game.caches[place]["gold"] = 0\n'
    )
    table.adopt("treasure", "ada", [{"enact": "Treasure", "text": "Dig.", "code": code}])
    table.write("players/ada/bury.md", move="bury")
    table.tally()
    assert "old-oak" in table.state()["game"]["caches"]
    build(table.root)
    assert spec_of(table, "dig")["possible"] == []
