"""Find the recipes that a game can adopt, and fit them to its rules."""

from collections.abc import Iterable, Mapping
from copy import deepcopy

from nomic_ledger.cookbook.catalogue import Recipe, all_recipes
from nomic_ledger.game.api.records import add_player
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.amending import impose
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted, suggestion
from nomic_ledger.game.state.kinds import NumberKind
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.game.steps import open_game
from nomic_ledger.language import Fault

ANY_NUMBER = "$number"


def recipes_for(state: State) -> list[Recipe]:
    """Returns the recipes that a game can adopt, each fitted to it."""
    game = open_game(state, state["_about"]["founded"])
    return [recipe for recipe in _fitting_recipes(game).values() if not _is_in_force(recipe, game.book)]


def choose_recipe(game: Game, name: str, values: Mapping[str, str]) -> Recipe:
    """Returns a recipe, fitted to the game and filled in. Raises Unfit, with a remedy, if it will not do."""
    fitting, name = _fitting_recipes(game), name_of(name).replace("_", "-")
    known = {recipe.name: recipe for recipe in all_recipes()}
    if name not in known:
        raise Unfit(f"There is no recipe {quoted(name)}. {suggestion(name, fitting, always_list=True)}")
    if _is_in_force(known[name], game.book):
        raise Unfit(f"The game has the recipe {name} already. To change it, amend its rule's settings.")
    if name not in fitting and "number" in known[name].listing.get("needs", []):
        remedy = "First enact a rule that keeps one, as in keeps: {coins: 0}."
        raise Unfit(f"The recipe {name} needs a number that players have, and there is none. {remedy}")
    if name not in fitting:
        others = ", ".join(other for other, recipe in fitting.items() if not _is_in_force(recipe, game.book))
        raise Unfit(f"The recipe {name} does not fit this ruleset. These do: {others}.")
    recipe = fitting[name].filled(values)
    if "name" in recipe.blanks:
        _require_new_move(game, recipe.blanks["name"].default)
    if values:
        _require_accepted(game, recipe)
    return recipe


def _require_accepted(game: Game, recipe: Recipe) -> None:
    """Enacts the rule in a sandbox that has a player, so that its code can refuse its blanks."""
    with game.sandbox():
        try:
            if not any(player["active"] for player in game.state["players"].values()):
                add_player(game, "someone")
            impose(game, read_changes([*recipe.changes])[0])
        except Refusal as refusal:
            raise Unfit(f"{recipe.name}: {refusal.cause} {refusal.remedy}") from None
        except Fault as fault:
            raise Unfit(f"The recipe {recipe.name} does not work in this game. {fault}") from None


def _require_new_move(game: Game, words: str) -> None:
    """Refuses a `name` blank if the game has a move of that name, which the recipe would push out."""
    if (move := name_of(words).replace("_", "-")) in forms(game):
        raise Unfit(f"The game has a move {quoted(move)} already. Give this one another name.")


def _is_in_force(recipe: Recipe, book: Rulebook) -> bool:
    title = recipe.rule.get("enact", recipe.rule.get("title"))
    return not recipe.listing.get("repeats") and any(rule["title"] == title for rule in book.rules.values())


def _fitting_recipes(game: Game) -> dict[str, Recipe]:
    """Returns, by name, the first form of each recipe whose needs the game meets."""
    features = _features_of(game)
    fitting: dict[str, Recipe] = {}
    for recipe in all_recipes():
        needs = recipe.listing.get("needs", [])
        if recipe.name not in fitting and all(_is_met(need, features) for need in needs):
            fitting[recipe.name] = _fitted(recipe, game.book)
    return fitting


def _features_of(game: Game) -> set[str]:
    """Returns all that the game has, in the words of the index's `needs`."""
    book = game.book
    topics: dict[str, Iterable[object]] = {
        "field": [f"{owner}.{name}" for owner, fields in book.fields.items() for name in fields],
        "vote": book.vote_options,
        "move": forms(game),
        "answer": book.answer,
        "rule": book.rules,
    }
    features = {f"{topic} {name}" for topic, names in topics.items() for name in names}
    return features | {"number"} if _player_numbers(book) else features


def _is_met(need: str, features: set[str]) -> bool:
    return any(
        way.removeprefix("no ") not in features if way.startswith("no ") else way in features
        for way in need.split(" or ")
    )


def _player_numbers(book: Rulebook) -> list[str]:
    """Returns the names of the numbers that players have, scores first."""
    fields = book.fields["player"]
    names = [
        name for name, field in fields.items() if isinstance(field.kind, NumberKind) and not field.hidden
    ]
    return sorted(names, key=lambda name: not fields[name].score)


def _fitted(original: Recipe, book: Rulebook) -> Recipe:
    """Returns a copy that has the game's own numbers and ranks, and amends any rule that it replaces."""
    recipe, numbers = deepcopy(original), _player_numbers(book)
    if (replaced := str(recipe.listing.get("replaces"))) in book.rules:
        title = recipe.rule.pop("enact")
        recipe.fields["changes"][0] = {"amend": replaced, "title": title, **recipe.rule}
    for name, value in recipe.listing.get("outranks", {}).items():
        if name in book.fields["rule"] and name in book.fields["proposal"]:
            recipe.fields[name] = recipe.rule[name] = value
    for setting in recipe.rule.get("settings", {}).values():
        if setting["value"] == ANY_NUMBER:
            setting["choices"] = numbers
        if ANY_NUMBER in setting["value"]:
            setting["value"] = setting["value"].replace(ANY_NUMBER, numbers[0])
    return recipe
