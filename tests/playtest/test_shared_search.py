"""The playtest shares its search with `require_amendable`, whose ways and moves decide what a game does."""

from collections import Counter

from nomic_ledger.game.play import trying
from playtest.playing import ruleset_with
from support import Table

LOCKABLE = """
field("game", "locked", Flag())
@move("hum")
def hum():
    pass
@check("propose")
def unlocked():
    require(not game.locked, "Locked.")
@check("changes")
def changeable():
    require_amendable([rule(3)], by=after(days=28))"""


def test_a_trial_tries_its_own_ways_and_none_of_the_playtests(tmp_path, monkeypatch):
    table = Table(tmp_path / "game", ruleset_with(tmp_path / "rules", "macronomic", LOCKABLE), ["ada", "bo"])
    made, judge = Counter(), trying.judge
    monkeypatch.setattr(trying, "judge", lambda game, move: made.update([move.kind]) or judge(game, move))
    proposal = table.adopt("lock", "ada", [{"game": {"locked": True}}])
    assert not proposal["applied"]
    assert (
        "It tried an amendment that every player supports, proposing on a later day, making other moves "
        "first, raising its author's standing first, a repeal, repealing Rule 250 first, repealing Rule 0 "
        "first, repealing Rule 1 first and 5 more players."
    ) in proposal["reason"]
    assert (made["propose"], made["hum"], made["join"]) == (107, 20, 10)
