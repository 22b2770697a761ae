"""Games that earlier releases wrote get today's rules by adopting what `nomic propose --update` writes."""

import pytest

from cookbook.kitchen import Kitchen
from nomic_ledger.game.state.times import DAY, seconds_between
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.playtest import review
from support import FOUNDED, REPOSITORY

FIXTURES = REPOSITORY / "tests/fixtures"
UP_TO_DATE = "There is nothing to update"


@pytest.fixture(autouse=True)
def short_reviews(monkeypatch):
    monkeypatch.setattr(review, "SEARCH_WORK", 10_000)


class StoredGame(Kitchen):
    @classmethod
    def open_copy(cls, name, root):
        day = seconds_between(FOUNDED, Ledger.open(FIXTURES / name).index.at) / DAY
        game = cls.copy_of(FIXTURES / name, root / "game", day)
        game.tally(day + 30)
        return game

    def active(self):
        return [handle for handle, player in self.state()["players"].items() if player["active"]]

    def propose_update(self, code=0):
        self.day += 0.001
        author = self.state()["game"].get("turn", self.active()[0])
        return self.run("propose", "--update", "--as", author, "--now", self.now, code=code)

    def update(self):
        """Adopt one update. Returns the proposal, and what the command printed."""
        said = self.propose_update()
        self.tally()
        slug = list(self.state()["proposals"])[-1]
        self.vote(slug, **dict.fromkeys(self.active(), "FOR"))
        self.tally(self.day + 15)
        proposal = self.state()["proposals"][slug]
        assert proposal.get("applied"), proposal.get("reason")
        return proposal, said


def wording(state):
    rules = state["rules"].values()
    return {rule["title"]: (rule["readings"], rule["code"].strip()) for rule in rules}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["macronomic", "paranoia"])
def test_a_game_of_the_first_release_keeps_its_settings_and_gets_todays_code(tmp_path, ruleset):
    game = StoredGame.open_copy(f"format-1/{ruleset}", tmp_path)
    before = game.state()["rules"]
    proposal, said = game.update()
    shipped, updated = wording(Kitchen(tmp_path / "new", ruleset).state()), wording(game.state())
    left_alone = [title for title in shipped if title in updated and updated[title] != shipped[title]]
    assert all(f"{title}, has been amended, and is left alone" in said for title in left_alone)
    assert len(left_alone) <= 2 < len(proposal["changes"])
    assert [rule["settings"] for rule in game.state()["rules"].values()] == [
        rule["settings"] for rule in before.values()
    ]
    assert UP_TO_DATE in game.propose_update()
    game.run("verify")


def test_subers_rules_are_updated_one_in_each_turn(tmp_path):
    game = StoredGame.open_copy("0.2.0/suber", tmp_path)
    first, said = game.update()
    assert len(first["changes"]) == 1 and "another update must follow for Rule" in said
    game.update()
    assert UP_TO_DATE in game.propose_update()
    shipped = Kitchen(tmp_path / "new", "suber").state()
    assert {code for _, code in wording(shipped).values()} <= {
        code for _, code in wording(game.state()).values()
    }

    author = game.state()["game"]["turn"]
    game.propose("stuck", author, [{"repeal": 210}])
    game.tally()
    rejection = {"proposal": "stuck", "set": {"status": "rejected"}}
    assert game.make("ada", "repair", reason="It faults", changes=[rejection]) is None
    assert game.state()["game"]["turn"] != author
    game.run("verify")


def test_an_immutable_rule_of_subers_is_named_and_waits(tmp_path):
    game = StoredGame.open_copy("0.2.0/suber", tmp_path)
    game.make("ada", "repair", reason="Setting the scene", changes=[{"amend": 212, "mutable": False}])
    assert "Rule 212 is immutable. Transmute it first" in game.update()[1]
    assert "Transmute it first" in game.propose_update(code=1)


def test_an_imported_game_gets_the_safe_defaults_and_all_of_a_game_in_prose(tmp_path):
    game = StoredGame.open_copy("0.2.0/imported", tmp_path)
    ada, bo = game.active()[:2]
    before = game.state()
    game.update()
    assert game.state()["players"][bo]["points"] == before["players"][bo]["points"]
    assert game.state()["rules"]["0"]["keeps"] == before["rules"]["0"]["keeps"]
    assert f"Only {bo}" in game.make(ada, "record", field="points", of=bo, value=-1000, reason="Spite")
    assert game.make(bo, "act", add={"points": "1d1"}) is None
    assert game.make(bo, "leave") is None and game.make(bo, "join") is None
    assert game.player(bo)["points"] == before["players"][bo]["points"] + 1
    assert UP_TO_DATE in game.propose_update()
    game.run("verify")


def test_a_setting_that_the_players_chose_stays_though_its_default_has_moved(tmp_path):
    game = StoredGame.open_copy("0.2.0/imported", tmp_path)
    assert game.adopt("trust", game.active()[0], [{"amend": 0, "settings": {"recorded_by": "anyone"}}])[
        "applied"
    ]
    game.update()
    assert game.state()["rules"]["0"]["settings"]["recorded_by"] == "anyone"


def test_amended_and_repealed_rules_are_named(tmp_path):
    game = StoredGame.open_copy("format-1/macronomic", tmp_path)
    changes = [{"amend": 5, "title": "Members", "replace": "Anyone", "with": "Anybody"}, {"repeal": 4}]
    assert game.make("ada", "repair", reason="Setting the scene", changes=changes) is None
    said = game.propose_update()
    assert "Rule 5, Members, has been amended" in said and "Rule 4 has been repealed" in said
    game.tally()
    assert {4, 5}.isdisjoint(
        change["amend"] for change in list(game.state()["proposals"].values())[-1]["changes"]
    )


@pytest.mark.parametrize("ruleset", ["blank", "macronomic", "paranoia", "suber"])
def test_a_new_game_is_up_to_date(tmp_path, ruleset):
    game = StoredGame(tmp_path, ruleset, ["ada"], recipes=["idle-players", "rounds"])
    said = game.propose_update()
    assert UP_TO_DATE in said and "left alone" not in said


def test_an_imported_game_keeps_its_marks_and_its_immutable_rules_are_guarded(tmp_path):
    game = StoredGame.open_copy("0.2.0/imported", tmp_path)
    marks = 'field("rule", "mutability", Text())\nfield("rule", "section", Text(), group=True)\n'
    as_imported = {"amend": 0, "code": f"{game.state()['rules']['0']['code']}\n\n{marks}"}
    changes = [as_imported, {"amend": 101, "mutability": "Immutable", "section": "Faith"}]
    assert game.make("ada", "repair", reason="As an import with marks left it", changes=changes) is None
    game.update()
    assert game.state()["rules"]["0"]["code"].endswith(marks)
    game.propose("out", "bo", [{"repeal": 101}])
    assert "needs 100% of all the players" in game.check()
    game.vote("out", ada="FOR", bo="FOR")
    game.tally(game.day + 8)
    assert game.state()["rules"]["101"]["section"] == "Faith" and UP_TO_DATE in game.propose_update()
