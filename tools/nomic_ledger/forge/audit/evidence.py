"""What a source's receipts are held to: the ledger's claims, git, and the forge."""

from collections.abc import Collection
from dataclasses import dataclass, field

from nomic_ledger.forge.audit.claims import Claims, caught
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.ledger.journal import Journal, Tampered

FEW = 5  # past this many, a list is cheaper than a request for each


@dataclass
class Evidence:
    claims: Claims
    forge: Forge
    git: Git
    journal: Journal
    branch: str
    _pulls: dict[int, Pull | None] = field(default_factory=dict)

    def pulls(self, numbers: Collection[int], since: str) -> dict[int, Pull | None]:
        """Returns some pull requests that changed after a time, with None for each that is hidden or gone."""
        if len(numbers) > FEW:
            self._pulls |= {pull.number: pull for pull in self.forge.closed_pulls(since)}
        self._pulls |= {each: self.forge.pull(each) for each in sorted(numbers) if each not in self._pulls}
        return {number: self._pulls[number] for number in sorted(numbers)}

    def caught(self, entry: Entry, words: str) -> Tampered:
        return caught(self.journal, entry, words)
