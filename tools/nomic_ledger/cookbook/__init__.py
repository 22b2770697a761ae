"""Ready proposals for what games soon add. docs/cookbook.md shows each of them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from nomic_ledger.game.model.state import State
from nomic_ledger.game.steps import open_game
from nomic_ledger.moves import Raw, read_front_matter

FOLDER = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Recipe:
    """One file of the cookbook. A recipe has several files if rulesets need it written differently."""

    name: str
    title: str
    summary: str
    text: str  # a whole proposal.md, without `player`
    changes: list[dict[str, Raw]]
    file: str
    needs: frozenset[str]  # what a game must have for it to fit, as index.yml names such things
    clashes: frozenset[str]  # what a game must not have


@cache
def all_recipes() -> tuple[Recipe, ...]:
    """Every variant of every recipe, in the order of the index."""
    index: dict[str, list[str]] = yaml.safe_load((FOLDER / "index.yml").read_bytes())
    return tuple(_read(file, conditions) for file, conditions in index.items())


def _read(file: str, conditions: list[str]) -> Recipe:
    text = (FOLDER / file).read_text(encoding="utf-8")
    document = read_front_matter(file, text.encode())
    changes = [change for change in document.fields["changes"] if isinstance(change, dict)]
    summary = " ".join(document.body.partition("\n\n")[0].split())
    name, title = file.partition(".")[0], str(document.fields["title"])
    needs = frozenset(each for each in conditions if not each.startswith("no "))
    clashes = frozenset(each.removeprefix("no ") for each in conditions if each not in needs)
    return Recipe(name, title, summary, text, changes, file, needs, clashes)


def recipes_for(state: State) -> list[Recipe]:
    """Of each recipe, the first variant whose needs the game meets, unless the game has it already."""
    book = open_game(state, "").book
    has = {f"field {owner}.{name}" for owner, fields in book.fields.items() for name in fields}
    has |= {f"vote {name}" for name in book.vote_options} | {f"move {name}" for name in book.move}
    has |= {f"rule {number}" for number in book.rules}
    fitting: dict[str, Recipe] = {}
    for recipe in all_recipes():
        if recipe.needs <= has and has.isdisjoint(recipe.clashes):
            fitting.setdefault(recipe.name, recipe)
    titles = [rule["title"] for rule in state["rules"].values()]
    return [
        recipe
        for recipe in fitting.values()
        if not any(change.get("enact", change.get("title")) in titles for change in recipe.changes)
    ]
