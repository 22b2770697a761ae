"""Every recipe, in every ruleset that it fits, goes through `check`, `tally` and `build`.

No exception is caught on the way, since tests run with the engine's safety nets off.
"""

import pytest

from cookbook.kitchen import Kitchen
from nomic_ledger.cookbook.catalogue import FOLDER, all_recipes
from support import REPOSITORY

SCORE = {"enact": "Score", "text": "Players have a score.", "keeps": {"score": 0}}


def test_the_index_and_the_manual_list_every_recipe():
    page = (REPOSITORY / "docs/cookbook.md").read_text(encoding="utf-8")
    assert {recipe.name for recipe in all_recipes()} == {path.stem for path in FOLDER.glob("*.md")}
    assert [recipe.name for recipe in all_recipes() if f"| `{recipe.name}` |" not in page] == []


def test_every_blank_is_in_its_rules_text():
    assert [
        (recipe.source, name)
        for recipe in all_recipes()
        for name in recipe.rule.get("settings", {})
        if f"{{{name}}}" not in recipe.rule["text"]
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["blank", "macronomic", "paranoia", "suber"])
def test_each_is_reviewed_and_adopted_with_those_before_it_in_force(tmp_path, ruleset, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret, long enough to be safe")
    game = Kitchen(tmp_path, ruleset, ["ada"])
    room = {"blank": SCORE, "suber": {"amend": 209, "settings": {"most": 99}}}
    if ruleset in room:
        game.make("ada", "repair", reason="Setting the scene", changes=[room[ruleset]])
    names = game.offered()
    for name in names:
        said = game.cook(name)
        assert "can fault" not in said and "deadlock" not in said and "would not apply" not in said, name
        game.tally()
        slug = list(game.state()["proposals"])[-1]
        game.run("vote", slug, "FOR", "--as", "ada", "--now", game.now)
        game.tally(game.day + 14)
        assert game.state()["proposals"][slug].get("applied"), name
    assert len(names) > 15
    game.propose(
        "last", "ada", [{"enact": "Hum", "text": "Hum.", "code": '@on("hum")\ndef hum():\n    pass'}]
    )
    assert "which nothing raises" in game.check()
    game.tally()
    game.run("build")
    game.run("verify")


def test_check_finds_a_deadlock_where_a_rule_watches_the_winners(tmp_path):
    game = Kitchen(tmp_path, "macronomic", ["ada", "bo", "cy"], recipes=["rounds"])
    game.propose("out", "ada", [{"repeal": 3}])
    assert "deadlock" in game.check()
