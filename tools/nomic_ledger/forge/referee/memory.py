"""What one run of the referee leaves for the next. It only spares requests: losing it changes no result."""

from dataclasses import asdict, dataclass, field, replace

from nomic_ledger.ledger.ledger import Ledger

NAME = "referee"
TOLD_KEPT = 1000


@dataclass
class Memory:
    saved: str = ""  # the commit whose pages were last found to be as the ledger makes them
    caught_up: str = ""  # a commit whose ledger was found to account for every commit up to it
    read_until: str = ""  # no post before this time is still owed an answer
    taken_until: str = ""  # no post before this time can still be recorded by itself
    settled: dict[str, tuple[str, int]] = field(default_factory=dict)  # as the inbox takes it
    answers: dict[str, list[str]] = field(default_factory=dict)  # each of the last hour -> its time and mark
    told: list[str] = field(default_factory=list)  # the labels of the latest announcements
    checked: dict[str, str] = field(default_factory=dict)  # a pull request's head -> the game's position then
    swept: str = ""  # the position at which the schedule last had every pull request checked
    site: str | None = None  # where the forge serves the site
    site_asked_on: str = ""  # a date

    @classmethod
    def recall(cls, ledger: Ledger) -> "Memory":
        memory = cls(**(ledger.recall(NAME) or {}))
        memory.settled = {
            name: (at, lines) for name, (at, lines) in memory.settled.items()
        }  # JSON has no tuples
        return memory

    def keep(self, ledger: Ledger) -> bool:
        """Returns whether it holds anything new, beyond the passing of time."""
        del self.told[:-TOLD_KEPT]
        is_new = (
            replace(self.recall(ledger), read_until=self.read_until, taken_until=self.taken_until) != self
        )
        ledger.remember(NAME, asdict(self))
        return is_new
