"""Play the scripted games in tests/games. Its README describes them."""

import yaml

from nomic_ledger.scripts import write_step
from support import FOUNDED, Table


def differences(expected, actual, where="state"):
    if isinstance(expected, dict) and isinstance(actual, dict) and (expected or where == "state"):
        for key, value in expected.items():
            yield from differences(value, actual.get(str(key)), f"{where}.{key}")
    elif expected != actual or type(expected) is not type(actual):
        yield f"{where} is {actual!r}, expected {expected!r}"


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
    table.run("verify")
    return table
