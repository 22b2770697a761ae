"""`nomic new --with`."""

import json

import pytest

from cookbook.kitchen import Kitchen
from support import FOUNDED, run


def found(folder, ruleset, *words, code=0):
    return run(folder, "new", "game", "--ruleset", ruleset, "--now", FOUNDED, *words, code=code)


def rules_of(folder):
    return json.loads(run(folder / "game", "state", "--json"))["rules"]


def test_house_rules_are_on_the_record(tmp_path):
    found(tmp_path, "paranoia", "--with", "Board, quorum", "--with", "judgements", "--with", "board")
    rules = rules_of(tmp_path)
    assert [(rules[n]["title"], rules[n]["clearance"]) for n in ("301", "302")] == [
        ("Quorum", "Indigo"),
        ("The board", "Red"),
    ]
    assert len(rules) == 32 and rules["212"]["amendment"] == 1
    pages = {n: (tmp_path / f"game/rules/{n}.md").read_text(encoding="utf-8") for n in (203, 212, 301)}
    assert "is enacted as a house rule" in pages[301] and "is amended as a house rule" in pages[212]
    assert "house rule" not in pages[203] and "repair" not in pages[301]
    assert "Verified 1 entry" in run(tmp_path / "game", "verify")


def test_house_rules_take_values_for_their_blanks(tmp_path):
    found(
        tmp_path,
        "suber",
        "--with",
        "action name='chop wood' per=week",
        "--with",
        "reward amount=2 reward amount=3",
    )
    texts = [rule["text"].split("\n")[0] for number, rule in rules_of(tmp_path).items() if int(number) > 213]
    assert texts == [
        "Whenever a proposal has been adopted, a reward of 2 points is paid.",
        "Whenever a proposal has been adopted, a reward of 3 points is paid.",
        "A player may chop wood once in each week, paying nothing for 1d6 points.",
    ]


def test_a_later_amendment_is_not_called_a_house_rule(tmp_path):
    found(tmp_path, "macronomic", "--with", "quorum")
    (tmp_path / "game/players/ada").mkdir()
    repair = "---\nmove: repair\nreason: Fewer\nchanges: [{amend: 7, settings: {quorum: 2}}]\n---\n"
    (tmp_path / "game/players/ada/repair.md").write_text(repair)
    assert "Rule 7 is amended: quorum 3 → 2." in run(tmp_path / "game", "tally", "--now", FOUNDED)
    run(tmp_path / "game", "verify")


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["macronomic", "paranoia", "suber", "blank"])
def test_a_game_with_every_recipe_has_no_fault_and_no_deadlock(tmp_path, ruleset, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret, long enough to be safe")
    found(tmp_path, ruleset, "--with", ",".join(Kitchen(tmp_path / "plain", ruleset).offered()))
    report = json.loads(run(tmp_path / "game", "playtest", "--effort", 40, "--json"))
    assert [each for each in report["findings"] if each["kind"] in ("fault", "deadlock")] == []


@pytest.mark.parametrize(
    ("recipe", "complaint"),
    [
        ("qourum", 'Did you mean "quorum"?'),
        ("leaving", "does not fit this ruleset"),
        ("winning goal=5", "Its blanks are target and value."),
        ("winning value=clearance", "plasticreds or clones"),
        ("target=5", "Name a recipe before"),
        ("action name='dig", "no partner"),
        ("action gains='2 hats'", 'no number "hats"'),
    ],
)
def test_a_wrong_recipe_founds_nothing(tmp_path, recipe, complaint):
    assert complaint in found(tmp_path, "paranoia", "--with", recipe, code=2)
    assert list(tmp_path.iterdir()) == []
