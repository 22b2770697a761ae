"""Read the recipes from their files. The settings of a recipe's rule are its blanks."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

import yaml

from nomic_ledger.game.model.state import empty_state
from nomic_ledger.game.rules.settings import declared_value
from nomic_ledger.game.state.errors import Unfit, listed, quoted
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.moves import Raw, read_front_matter

FOLDER = Path(__file__).parent / "recipes"
SEPARATORS = {"text": "\n\n", "readings": "\n\n", "code": "\n\n\n"}  # between a rule's part and its addition


class IndexEntry(TypedDict, total=False):
    """Where and how a recipe fits. recipes/index.yml and recipes/additions.yml explain the keys."""

    needs: list[str]
    outranks: dict[str, str]
    repeats: bool
    replaces: int


@dataclass(frozen=True)
class Recipe:
    source: str  # its file, or its key in additions.yml
    fields: dict[str, Any]  # the front matter of a proposal, without `player`
    body: str
    listing: IndexEntry

    @property
    def name(self) -> str:
        return self.source.partition(".")[0]

    @property
    def title(self) -> str:
        return str(self.fields["title"])

    @property
    def changes(self) -> list[dict[str, Raw]]:
        return list(self.fields["changes"])

    @property
    def rule(self) -> dict[str, Any]:
        """The change that writes its rule."""
        return self.changes[0]

    @property
    def blanks(self) -> dict[str, Kind]:
        """Each blank's kind, with its present value as the default."""
        settings = self.rule.get("settings", {})
        declared = {name: declared_value(raw, empty_state()) for name, raw in settings.items()}
        return {name: replace(kind, default=value) for name, (kind, value) in declared.items()}

    def titled(self, title: str) -> "Recipe":
        """Returns a copy with another title. A rule that can be enacted several times takes it too."""
        recipe = deepcopy(self)
        recipe.fields["title"] = title
        if self.listing.get("repeats"):
            recipe.rule["enact"] = title
        return recipe

    def filled(self, values: Mapping[str, str]) -> "Recipe":
        """Returns a copy with these values in its blanks."""
        recipe, blanks = deepcopy(self), self.blanks
        for key, value in values.items():
            if (name := name_of(key)) not in blanks:
                remedy = f"Its blanks are {listed(blanks, 'and')}." if blanks else "It has none."
                raise Unfit(f"The recipe {self.name} has no blank {quoted(key)}. {remedy}")
            try:
                blanks[name].parse(value, empty_state())
            except Unfit as unfit:
                raise unfit.about(f"{self.name}, {name}") from None
            recipe.rule["settings"][name]["value"] = value
        return recipe


@cache
def all_recipes() -> tuple[Recipe, ...]:
    """Returns the recipes in the order of the index, each preceded by its forms for single rulesets."""
    index: dict[str, IndexEntry] = yaml.safe_load((FOLDER / "index.yml").read_bytes())
    additions: dict[str, dict[str, Any]] = yaml.safe_load((FOLDER / "additions.yml").read_bytes())
    recipes = []
    for file, listing in index.items():
        document = read_front_matter(file, (FOLDER / file).read_bytes())
        general = Recipe(file, document.fields, document.body, listing)
        for source, addition in additions.items():
            if source.startswith(f"{general.name}."):
                recipes.append(_with_addition(general, source, addition))
        recipes.append(general)
    return tuple(recipes)


def _with_addition(general: Recipe, source: str, addition: dict[str, Any]) -> Recipe:
    body = f"{general.body.strip()}\n\n{addition['body']}"
    recipe = Recipe(source, deepcopy(general.fields), body, addition["listing"])
    for part, separator in SEPARATORS.items():
        if part in addition:
            recipe.rule[part] = f"{recipe.rule[part].rstrip()}{separator}{addition[part]}"
    return recipe
