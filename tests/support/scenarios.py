"""Play the scripted games in tests/rulesets/games. Its README describes them."""

import yaml

from nomic_ledger.demos.scripts import write_step
from nomic_ledger.game.state.times import DAY, seconds_between
from nomic_ledger.ledger.ledger import Ledger
from support import FOUNDED, Table


def differences(expected, actual, where="state"):
    if isinstance(expected, dict) and isinstance(actual, dict) and (expected or where == "state"):
        for key, value in expected.items():
            yield from differences(value, actual.get(str(key)), f"{where}.{key}")
    elif expected != actual or type(expected) is not type(actual):
        yield f"{where} is {actual!r}, expected {expected!r}"


def waiting_on(root):
    """Each move that the game expects, as "HANDLE MOVE INPUT... by DAY"."""
    lines = []
    for expected in Ledger.open(root).state["_expected"].values():
        by = ["by", f"{seconds_between(FOUNDED, expected['by']) / DAY:g}"] if expected["by"] else []
        lines.append(" ".join([expected["player"], expected["move"], *expected["inputs"].values(), *by]))
    return sorted(lines)


def load(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def play(script, root):
    table = Table(root, script["ruleset"], script.get("players", ()))
    void_so_far = 0
    for step in script["steps"]:
        if "tally" not in step:
            write_step(root, FOUNDED, step)
        else:
            output = table.tally(step["tally"])
            state = table.state()
            void, void_so_far = state["void"][void_so_far:], len(state["void"])
            assert sorted(move["path"] for move in void) == sorted(step.get("void", [])), (
                step["tally"],
                void,
            )
            assert not list(differences(step.get("expect", {}), state)), f"day {step['tally']}:\n{output}"
            for words in step.get("says", []):
                assert words in output
            if "waiting" in step:
                assert waiting_on(root) == sorted(step["waiting"]), f"day {step['tally']}"
    table.run("verify")
    return table
