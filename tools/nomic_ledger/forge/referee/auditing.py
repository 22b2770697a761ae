"""Before the referee builds on the ledger, it checks what was added since the last commit that it names."""

from nomic_ledger.forge.audit.claims import Claims
from nomic_ledger.forge.audit.history import check_history, entries_at
from nomic_ledger.forge.audit.on_forge import ForgeAudit
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.settings.attachment import cursor_of
from nomic_ledger.forge.sources.landings import history_since
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.journal import Journal, Tampered
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.replay import replay

AUDITED = "audited"  # the cache that names the last journal that was audited, or that the referee wrote


def trust_own_tally(referee: Referee) -> None:
    cache.store(referee.worktree.root, AUDITED, True, key=referee.journal_ids())


def audit_last_tally(referee: Referee) -> list[tuple[int, str]]:
    """Raises Tampered. Returns the entries that the forge can no longer bear out, each with the reason."""
    root, git, branch = referee.worktree.root, referee.git, referee.branch
    if cache.load(root, AUDITED, key=referee.journal_ids()):
        return []
    cursor = cursor_of(root)
    history_since(git, branch, cursor, referee.tip)
    journal = Journal(root)
    trusted = entries_at(git, cursor, journal)
    if trusted is None:
        cause = f"The ledger does not carry on from the one at the commit {cursor[:10]}."
        raise Tampered(*journal.place_of(journal.firsts[-1]), cause)
    claims = Claims(trusted)
    replayed = replay(root, claims.watch, trusted)
    journal = replayed.journal
    journal.blob_ids = referee.journal_ids()
    check_history(claims, git, journal, history_since(git, branch, claims.start, claims.cursor), referee.tip)
    unchecked = list(ForgeAudit(claims, referee.forge, git, journal, branch).unchecked())
    referee.adopt(Ledger(journal, replayed.folded, writable=True))
    trust_own_tally(referee)
    return unchecked
