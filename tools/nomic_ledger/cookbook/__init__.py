"""Recipes: ready proposals for what games soon add. The settings of a recipe's rule are its blanks."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

import yaml

from nomic_ledger.game.api.records import add_player
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import State, empty_state
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.play.settling import bring_into_force
from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.rules.settings import declared_value
from nomic_ledger.game.state.errors import Refusal, Unfit, listed, quoted, suggestion
from nomic_ledger.game.state.kinds import Kind, NumberKind
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.game.steps import open_game
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw, read_front_matter

FOLDER = Path(__file__).parent / "recipes"
ANY_NUMBER = "$number"


class IndexLine(TypedDict, total=False):
    """What recipes/index.yml says about a file. Its opening comment explains the keys."""

    needs: list[str]
    outranks: dict[str, str]
    repeats: bool


@dataclass(frozen=True)
class Recipe:
    file: str
    fields: dict[str, Any]  # the front matter of a proposal, without `player`
    body: str
    listing: IndexLine

    @property
    def name(self) -> str:
        return self.file.partition(".")[0]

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
        """A copy with another title. A rule that can be enacted several times takes it too."""
        recipe = deepcopy(self)
        recipe.fields["title"] = title
        if self.listing.get("repeats"):
            recipe.rule["enact"] = title
        return recipe

    def filled(self, values: Mapping[str, str]) -> "Recipe":
        """A copy with these values in its blanks."""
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
    """Every file of the cookbook, in the order of the index, and fitted to no game."""
    index: dict[str, IndexLine] = yaml.safe_load((FOLDER / "index.yml").read_bytes())
    documents = {file: read_front_matter(file, (FOLDER / file).read_bytes()) for file in index}
    return tuple(Recipe(file, each.fields, each.body, index[file]) for file, each in documents.items())


def recipes_for(state: State) -> list[Recipe]:
    """The recipes that a game can adopt, each fitted to it."""
    game = open_game(state, state["_about"]["founded"])
    return [recipe for recipe in _fitting(game).values() if not _is_in_force(recipe, game.book)]


def choose_recipe(game: Game, name: str, values: Mapping[str, str]) -> Recipe:
    """A recipe, fitted to the game and filled in."""
    fitting, name = _fitting(game), name_of(name).replace("_", "-")
    known = {recipe.name: recipe for recipe in all_recipes()}
    if name not in known:
        raise Unfit(f"There is no recipe {quoted(name)}. {suggestion(name, fitting, always_list=True)}")
    if name not in fitting and "number" in known[name].listing.get("needs", []):
        remedy = "First enact a rule that keeps one, as in keeps: {coins: 0}."
        raise Unfit(f"The recipe {name} needs a number that players have, and there is none. {remedy}")
    if name not in fitting:
        raise Unfit(f"The recipe {name} does not fit this ruleset. These do: {', '.join(fitting)}.")
    if _is_in_force(fitting[name], game.book):
        raise Unfit(f"The game has the recipe {name} already. To change it, amend its rule's settings.")
    recipe = fitting[name].filled(values)
    if "name" in recipe.blanks:
        _require_new_move(game, recipe.blanks["name"].default)
    if values:
        _require_accepted(game, recipe)
    return recipe


def _require_accepted(game: Game, recipe: Recipe) -> None:
    """Start the rule in a sandbox, since it may check its own blanks, and may need a player to do so."""
    before = game.book.modules
    with game.sandbox():
        try:
            if not any(player["active"] for player in game.state["players"].values()):
                add_player(game, "someone")
            apply_all(game, read_changes([*recipe.changes])[0], None)
            bring_into_force(game, [number for number in game.book.modules if number not in before])
        except Refusal as refusal:
            raise Unfit(f"{recipe.name}: {refusal.cause} {refusal.remedy}") from None
        except Fault as fault:
            raise Unfit(f"The recipe {recipe.name} does not work in this game. {fault}") from None


def _require_new_move(game: Game, words: str) -> None:
    """A blank called `name` names a move, which would push out any other of that name."""
    if (move := name_of(words).replace("_", "-")) in forms(game):
        raise Unfit(f"The game has a move {quoted(move)} already. Give this one another name.")


def _is_in_force(recipe: Recipe, book: Rulebook) -> bool:
    title = recipe.rule.get("enact", recipe.rule.get("title"))
    return not recipe.listing.get("repeats") and any(rule["title"] == title for rule in book.rules.values())


def _fitting(game: Game) -> dict[str, Recipe]:
    """Of each recipe, the first file whose needs the game meets."""
    book, numbers = game.book, _numbers(game.book)
    has = {f"field {owner}.{name}" for owner, fields in book.fields.items() for name in fields}
    topics: dict[str, Iterable[object]] = {
        "vote": book.vote_options,
        "move": forms(game),
        "answer": book.answer,
        "rule": book.rules,
    }
    has |= {f"{kind} {name}" for kind, names in topics.items() for name in names}
    has |= {"number"} if numbers else set()
    fitting: dict[str, Recipe] = {}
    for recipe in all_recipes():
        if recipe.name not in fitting and all(_is_met(need, has) for need in recipe.listing.get("needs", [])):
            fitting[recipe.name] = _fitted(recipe, book, numbers)
    return fitting


def _is_met(need: str, has: set[str]) -> bool:
    ways = need.split(" or ")
    return any(way.removeprefix("no ") not in has if way.startswith("no ") else way in has for way in ways)


def _numbers(book: Rulebook) -> list[str]:
    """The numbers that players have, scores first."""
    fields = book.fields["player"]
    names = [
        name for name, field in fields.items() if isinstance(field.kind, NumberKind) and not field.hidden
    ]
    return sorted(names, key=lambda name: not fields[name].score)


def _fitted(original: Recipe, book: Rulebook, numbers: list[str]) -> Recipe:
    recipe = deepcopy(original)
    for name, value in recipe.listing.get("outranks", {}).items():
        if name in book.fields["rule"] and name in book.fields["proposal"]:
            recipe.fields[name] = recipe.rule[name] = value
    for setting in recipe.rule.get("settings", {}).values():
        if setting["value"] == ANY_NUMBER:
            setting["choices"] = numbers
        if ANY_NUMBER in setting["value"]:
            setting["value"] = setting["value"].replace(ANY_NUMBER, numbers[0])
    return recipe
