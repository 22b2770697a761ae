"""When a tally should have the check look again, which costs a job and some of the token's allowance."""

from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.referee.answering import purpose_of
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.recording import Tally
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.verdicts import standing_verdict
from nomic_ledger.forge.sources import gate
from nomic_ledger.forge.sources.allowance import pulls_left


def is_sweep_due(referee: Referee, pulls: list[Pull], tally: Tally, is_scheduled: bool) -> bool:
    """A vote seldom changes a verdict, so after votes alone the details wait for the schedule."""
    memory, inbox = referee.memory, tally.inbox
    if is_scheduled and pulls and memory.swept != referee.position():
        memory.swept = referee.position()
        return True
    if inbox and any(
        inbox.preview_of(post) or Quota(referee, inbox).allows(post.author, purpose_of(inbox, post))
        for post in tally.unchecked
    ):
        return True
    is_only_votes = all("move" in entry and entry["move"]["kind"] in gate.VOTES for entry in tally.entries)
    checkable = (pull for pull, left in pulls_left(referee.ledger.state, pulls) if left >= -1)
    return any(not is_only_votes or standing_verdict(referee, pull) is None for pull in checkable)
