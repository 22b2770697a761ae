"""The names that rule code can use. docs/rule-code.md describes them."""

from collections.abc import Callable
from typing import Any

from nomic_ledger.game.api.declarations import DECLARATIONS
from nomic_ledger.game.api.kind_names import KIND_NAMES
from nomic_ledger.game.library import acting, amendability, reading, sealed_moves, telling, timing, trials
from nomic_ledger.language import HostFunction

_FUNCTIONS: dict[str, Callable[..., Any]] = {**KIND_NAMES, **DECLARATIONS}
for _part in (reading, acting, timing, telling, trials, amendability, sealed_moves):
    _FUNCTIONS |= _part.shelf.functions
NAMES = {name: HostFunction(name, function) for name, function in _FUNCTIONS.items()}
