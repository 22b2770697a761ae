"""Play a scripted, fictional game, so that there is something to look at."""

from pathlib import Path
from typing import Any, TypedDict

import yaml

from nomic_ledger.cookbook import choose_recipe
from nomic_ledger.demos.scripts import day_of, write_step
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.operations.new_game import new_game
from nomic_ledger.operations.tally import tally

DEMOS = Path(__file__).parent


class Demo(TypedDict):
    """A file in demos/."""

    name: str
    seed: str  # of the draws, so that the script's judges and winners are always the same
    days: float  # from the founding to the present
    steps: list[dict[str, Any]]  # each is a tally, or a move with whatever keys the rules ask for


def demo_names() -> list[str]:
    return sorted(path.stem for path in DEMOS.glob("*.yml"))


def play_demo(folder: Path, ruleset: str, now: str) -> None:
    """Found the game long enough ago for its script to end now, with votes still open."""
    if ruleset not in demo_names():
        raise Unusable(f'There is no demo of "{ruleset}". Name one of {", ".join(demo_names())}.')
    demo: Demo = yaml.safe_load((DEMOS / f"{ruleset}.yml").read_bytes())
    start = day_of(now, -demo["days"])
    new_game(folder, ruleset, start, demo["name"], demo["seed"])
    for step in demo["steps"]:
        if "tally" in step:
            tally(folder, day_of(start, step["tally"]))
        elif "recipe" in step:
            tally(folder, day_of(start, step["day"]))
            write_step(folder, start, _with_recipe(folder, step))
        else:
            write_step(folder, start, step)
    tally(folder, now)


def _with_recipe(folder: Path, step: dict[str, Any]) -> dict[str, Any]:
    """A proposal's step, with its `recipe` and `set` turned into changes."""
    values = {name: str(value) for name, value in step.get("set", {}).items()}
    recipe = choose_recipe(Ledger.open(folder).game, step["recipe"], values).titled(step["title"])
    return {key: value for key, value in step.items() if key not in ("recipe", "set")} | recipe.fields
