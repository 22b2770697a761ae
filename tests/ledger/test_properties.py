"""Seeded games of random moves, legal and not, in both rulesets."""

import os
import random
import shutil
from contextlib import contextmanager

import pytest

from nomic_ledger.game.state.store import clone
from nomic_ledger.game.steps import open_game
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.playtest.review import review
from support import Table, snapshot
from support.random_games import COUNTER, random_moves

GAMES = [
    pytest.param(ruleset, seed, marks=[pytest.mark.slow] if seed or ruleset == "paranoia" else [])
    for ruleset in ("macronomic", "paranoia")
    for seed in range(3)
]
each_game = pytest.mark.parametrize(("ruleset", "seed"), GAMES)


def played(root, ruleset, moves):
    table = Table(root, ruleset)
    for move in moves:
        table.write(**move)
    table.tally(moves[-1]["day"] + 3)
    return table


@each_game
def test_one_tally_equals_a_tally_after_every_move(tmp_path, ruleset, seed):
    moves = random_moves(ruleset, seed, 60)
    stepwise = Table(tmp_path / "stepwise", ruleset)
    for move in moves:
        stepwise.write(**move)
        stepwise.tally()
    stepwise.tally(moves[-1]["day"] + 3)
    assert snapshot(stepwise.root) == snapshot(played(tmp_path / "once", ruleset, moves).root)
    assert any(proposal.get("applied") for proposal in stepwise.state()["proposals"].values())


@each_game
def test_running_the_rules_again_gives_the_recorded_effects(tmp_path, ruleset, seed):
    table = played(tmp_path, ruleset, random_moves(ruleset, seed, 300))
    state = table.state()
    assert "the rules agree" in table.run("verify")
    shutil.rmtree(tmp_path / ".nomic")
    assert table.state() == state


@each_game
def test_the_order_in_which_files_are_listed_never_matters(tmp_path, monkeypatch, ruleset, seed):
    moves = [{**move, "day": round(move["day"]) + 1} for move in random_moves(ruleset, seed, 80)]
    expected = snapshot(played(tmp_path / "plain", ruleset, moves).root)
    chance, scandir = random.Random(seed), os.scandir

    @contextmanager
    def shuffled(path):
        with scandir(path) as entries:
            listed = list(entries)
        yield chance.sample(listed, len(listed))

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", shuffled)
        other = played(tmp_path / "shuffled", ruleset, moves)
    assert snapshot(other.root) == expected


@each_game
def test_a_void_move_changes_nothing_else(tmp_path, ruleset, seed):
    moves = random_moves(ruleset, seed, 150)
    ledger = Ledger.open(played(tmp_path / "all", ruleset, moves).root)
    void = {entry["move"]["path"] for entry in ledger.entries() if entry.get("void")}
    without = Ledger.open(
        played(
            tmp_path / "legal",
            ruleset,
            [m for m in moves if m["file"] not in void]
            + [{**moves[-1], "file": "players/x/x.md", "move": "x"}],
        ).root
    )
    assert void
    assert {**ledger.state, "void": []} == {**without.state, "void": []}


@each_game
def test_every_change_names_its_rule_and_its_move(tmp_path, ruleset, seed):
    ledger = Ledger.open(played(tmp_path, ruleset, random_moves(ruleset, seed, 150)).root)
    for entry in ledger.entries(2):
        assert (tmp_path / (entry["move"]["path"] if "move" in entry else entry["deadline"]["move"])).exists()
        for op, path, _, rule, *_ in entry["effects"]:
            assert op == "note" or path[0] in ("void", "_stored_by") or str(rule) in ledger.index.rules, entry


@each_game
def test_a_preview_leaves_the_game_as_it_was(tmp_path, ruleset, seed):
    table = played(tmp_path, ruleset, random_moves(ruleset, seed, 60))
    table.join("zed")  # the random author of the last proposal may have left
    table.propose("last", "zed", [{"enact": "Dice", "text": "A die is thrown.", "code": COUNTER}])
    table.tally()
    state = Ledger.open(table.root).state
    before, game = repr(state), open_game(clone(state), "2030-01-01T00:00:00Z")
    assert state["_undecided"]
    for slug in state["_undecided"]:
        review(game, slug)
    assert repr(game.state) == before  # the order of keys too, which rule code can see
