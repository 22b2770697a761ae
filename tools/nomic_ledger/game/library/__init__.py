"""The names that rule code can use. docs/rule-code.md describes them."""

from nomic_ledger.game.api.declarations import DECLARATIONS
from nomic_ledger.game.api.kind_names import KIND_NAMES
from nomic_ledger.game.library import acting, reading, sealed_moves, telling, timing, trials  # noqa: F401
from nomic_ledger.game.library.offering import OFFERED  # which importing those has filled
from nomic_ledger.language import HostFunction

_FUNCTIONS = {**KIND_NAMES, **DECLARATIONS, **OFFERED}
NAMES = {name: HostFunction(name, function) for name, function in _FUNCTIONS.items()}
