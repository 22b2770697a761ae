"""How much one account may make the referee read and record. Real play comes nowhere near it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.recorded import entries_since
from nomic_ledger.game.model.forge import account_of
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.times import later
from nomic_ledger.ledger.ledger import Ledger

HOUR = 3600
LINES = 100  # in each ten minutes of the clock
PULLS, STRANGERS_PULLS = 40, 3  # opened in each hour of the clock
PUSHES = 20  # to one pull request, that are checked in each hour of the clock
ENTRIES = 100  # in any hour
LOOKUPS = 10  # in one run, of the threads and texts that `/accept` and `/confirm` name

TOO_MANY_LINES = (
    f"The referee reads {LINES} commands from an account in ten minutes. "
    "This one, and any more in those minutes, are not read. Send what still matters again."
)
TOO_MANY_ENTRIES = f"The referee records {ENTRIES} moves from an account in an hour, and this is one more."


def start_of_slot(time: str) -> str:
    """Returns the start of the ten minutes that a time falls in."""
    return f"{time[:15]}0:00Z"


def pulls_left(state: State, pulls: Iterable[Pull]) -> Iterator[tuple[Pull, int]]:
    """Yields each pull request, with how many more its author could open in that hour. Below 0 is over."""
    used = Counter[tuple[int, str]]()
    for pull in sorted(pulls, key=lambda pull: pull.number):
        hour = pull.author.id, pull.created_at[:13]
        used[hour] += 1
        yield pull, (STRANGERS_PULLS if gate.is_stranger(state, pull.author) else PULLS) - used[hour]


def entries_left(ledger: Ledger, account: int, at: str) -> int:
    receipts = (entry["receipt"] for entry in entries_since(ledger, later(at, -HOUR)) if "receipt" in entry)
    return ENTRIES - sum(account_of(receipt) == account for receipt in receipts)
