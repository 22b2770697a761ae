"""Step counts are part of a game's record. A figure here may change only with SEMANTICS."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from language.runaways import RUNAWAYS
from language.support import DictView, ListView, Person, outcome, run
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.language import STEPS, Exhausted, Meter, Misuse

HERE = Path(__file__).parent


def steps_of(statement):
    """What one statement costs, apart from the work around it."""

    def spent(body):
        meter = Meter()
        (function,) = run(f"@keep\ndef f(n, s, xs, d, p, view, table):\n    {body}")
        values = [
            7,
            "text",
            [3, 1, 2],
            {"a": 1},
            Person("ada", score=1),
            ListView([1, 2]),
            DictView({"a": 1}),
        ]
        function.call(meter, values)
        return STEPS - meter.left

    return spent(statement) - spent("pass") + 1


def test_the_version_of_these_figures():
    assert (SEMANTICS, STEPS) == (3, 1_000_000)


@pytest.mark.parametrize(("statement", "steps"), json.loads((HERE / "costs.json").read_text()).items())
def test_cost_of_a_statement(statement, steps):
    assert steps_of(statement) == steps


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_runaway_programs_stop_at_their_exact_step_within_200_mb():
    result = subprocess.run(
        [sys.executable, "-X", "int_max_str_digits=640", HERE / "runaways.py"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONHASHSEED": "random"},
    )
    assert result.stderr == ""
    stops = json.loads(result.stdout)
    assert stops.keys() == RUNAWAYS.keys()
    assert stops == json.loads((HERE / "runaway_stops.json").read_text())


def test_a_budget_of_exactly_the_cost_is_enough_and_one_less_is_not():
    source = "total = 0\nfor n in range(10):\n    total += n\nshow(total)"
    cost = 20_000 - outcome(source)[2]
    assert outcome(source, cost) == (["(45,)"], None, 0)
    for steps in range(cost):
        _, fault, left = outcome(source, steps)
        assert isinstance(fault.__cause__, Exhausted) and left == 0


def test_a_spent_meter_stays_spent():
    meter = Meter(5)
    meter.charge(5)
    for steps in (10**20, 1):
        with pytest.raises(Misuse, match="out of steps"):
            meter.charge(steps)
        assert meter.left == 0


def test_coverage_names_the_lines_that_ran_and_costs_nothing():
    source = """
        def f(n):
            "Not a statement."
            if n == 0:
                return 0
            elif n == 1:
                return 1
            elif n == 2:
                return 2
        f(1)
    """
    watched, unwatched = Meter(), Meter()
    watched.lines = set()
    run(source, watched)
    run(source, unwatched)
    assert watched.lines == {("test", line) for line in (1, 3, 5, 6, 9)}
    assert unwatched.lines is None and watched.left == unwatched.left
