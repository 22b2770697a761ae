"""Recipes: ready proposals, with blanks to fill in, for what games soon add."""

from nomic_ledger.cookbook.catalogue import Recipe, all_recipes
from nomic_ledger.cookbook.fitting import choose_recipe, recipes_for

__all__ = ["Recipe", "all_recipes", "choose_recipe", "recipes_for"]
