"""The recipes that a game is founded with, as `--with` names them: "NAME", or "NAME KEY=VALUE ..."."""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nomic_ledger.cookbook import all_recipes, choose_recipe
from nomic_ledger.game.core import Game
from nomic_ledger.game.founding import add_house_rule
from nomic_ledger.game.model.effects import Effect
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.language import Fault, Misuse
from nomic_ledger.ledger.disk import Unusable


class HouseRule(NamedTuple):
    recipe: str
    values: dict[str, str]


def add_house_rules(game: Game, written: Sequence[str]) -> list[Effect]:
    """Enacts the recipes in the cookbook's order, so that the same recipes always make the same rules."""
    if not written:
        return []
    order = {recipe.name: place for place, recipe in enumerate(all_recipes())}
    effects: list[Effect] = []
    for name, values in sorted(_read(written), key=lambda each: order.get(each.recipe, -1)):
        try:
            recipe = choose_recipe(game, name, values)
        except Unfit as unfit:
            raise Unusable(str(unfit)) from None
        try:
            effects += add_house_rule(game, name, recipe.title, [*recipe.changes])
        except (Refusal, Fault, Misuse) as error:
            raise Unusable(f"The recipe {name} does not work with this ruleset. {error}") from None
    return effects


def with_blanks(written: Sequence[str], loose: Mapping[str, str]) -> tuple[list[str], dict[str, str]]:
    """Gives each loose value to every recipe with such a blank. Returns the recipes, and the values left."""
    blanks = {recipe.name: recipe.blanks for recipe in all_recipes()} if written else {}
    filled, left_over = [], dict(loose)
    for name, values in _read(written):
        taken = {key: value for key, value in loose.items() if name_of(key) in blanks.get(name, ())}
        left_over = {key: value for key, value in left_over.items() if key not in taken}
        filled.append(shlex.join([name, *(f"{key}={value}" for key, value in (taken | values).items())]))
    return filled, left_over


def _read(written: Sequence[str]) -> list[HouseRule]:
    """Returns the recipes that are named, with their values. One that is named twice alike counts once."""
    found: list[HouseRule] = []
    for text in written:
        try:
            words = shlex.split(text)
        except ValueError:
            raise Unusable(f"{quoted(text)} has a quotation mark with no partner.") from None
        for word in words:
            key, is_pair, value = word.partition("=")
            if not is_pair:
                found += [HouseRule(name.lower(), {}) for name in word.split(",") if name]
            elif found:
                found[-1].values[key] = value
            else:
                raise Unusable(f"Name a recipe before {quoted(word)}, as in --with 'winning target=50'.")
    return [each for place, each in enumerate(found) if each not in found[:place]]
