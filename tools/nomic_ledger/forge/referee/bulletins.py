"""Send the game's news to the chats and mailboxes that NOMIC_NOTIFY names, as one message for each run.

What each address has been sent is kept on the forge, in a ref beside the branch, since a cache may be lost.
A run claims that ref, sends, and then writes what was delivered. So news can come twice, if a run is killed
between the last two, and is never dropped.
"""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial

import orjson

from nomic_ledger.forge.hosts.git import GitError
from nomic_ledger.forge.referee.alarms import FAILURES_TO_TELL, Alarm
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.game.state.times import seconds_between
from nomic_ledger.ledger import cache

NOTIFY_VARIABLE = "NOMIC_NOTIFY"
REF = "nomic/news"
CLAIM_SECONDS = 60  # after this, the run that claimed the ref is taken to have been killed
OWN_CLAIM = "news-claim"  # a cache: the commit of this clone's last claim


@dataclass
class Delivery:
    """How far one address has been told. It is known by its place in the list, since it is a secret."""

    entry: int  # results up to this entry have been sent
    labels: list[str] = field(default_factory=list)  # the votes and waits that have been sent
    failures: int = 0  # in a row


class DeliveryLog:
    """What each address has been sent: JSON in the message of an empty commit, which the ref points to."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.git = referee, referee.git
        self.commit, self.claimed_at, self.deliveries = "", "", list[Delivery]()
        try:
            self.git.fetch(REF)
        except GitError as error:
            if error.status == 404:
                return
            raise
        self.commit = self.git.text("rev-parse", f"refs/nomic/{REF}")
        with suppress(ValueError, LookupError, TypeError):  # one that was spoilt starts afresh
            kept = orjson.loads(self.git.text("log", "-1", "--no-show-signature", "--format=%B", self.commit))
            self.claimed_at, self.deliveries = kept["claimed_at"], [Delivery(**each) for each in kept["sent"]]

    @property
    def is_claimed(self) -> bool:
        """Whether another run may be sending. A clone has one run at a time, so its own claim is dead."""
        if not self.claimed_at or cache.load(self.referee.worktree.root, OWN_CLAIM) == self.commit:
            return False
        now = max(self.referee.now, self.referee.forge.now())
        return abs(seconds_between(self.claimed_at, now)) < CLAIM_SECONDS

    def write(self, deliveries: Sequence[Delivery], is_claim: bool = False) -> bool:
        """Replace the log on the forge. Returns False if another run has written first."""
        kept = {
            "claimed_at": self.referee.forge.now() if is_claim else "",
            "sent": [*map(asdict, deliveries)],
        }
        kept["run"] = os.urandom(8).hex()  # or two runs could make the same commit, and both think it theirs
        words = ["commit-tree", "--no-gpg-sign", self.git.text("mktree")]
        commit = self.git.text(*words, feed=orjson.dumps(kept))
        if is_claim:
            cache.store(self.referee.worktree.root, OWN_CLAIM, commit)
        lease = f"--force-with-lease=refs/{REF}:{self.commit}"
        complaint = self.git.push(f"{commit}:refs/{REF}", "--no-verify", lease)
        if complaint is None:
            self.commit = commit
            return True
        now_on_forge = DeliveryLog(self.referee).commit
        if now_on_forge == self.commit:
            raise GitError(f"git could not push refs/{REF}, which says what news was sent: {complaint}")
        self.commit = now_on_forge
        return now_on_forge == commit  # only the answer was lost


def send_news(referee: Referee) -> Iterator[str]:
    """Yields a line for each address that had news. No line shows an address."""
    addresses = os.environ.get(NOTIFY_VARIABLE, "").split()
    if not addresses:
        return
    from nomic_ledger.forge.referee.bulletin_text import Bulletin  # most games name no address

    while (log := DeliveryLog(referee)).is_claimed:
        referee.wait(CLAIM_SECONDS // 12)
    if any(each.entry > referee.ledger.journal.count for each in log.deliveries):
        return  # a run with a later ledger has been here
    bulletin = Bulletin(referee)
    newcomers = [Delivery(bulletin.start()) for _ in addresses[len(log.deliveries) :]]
    deliveries = log.deliveries + newcomers
    if len(deliveries) > len(addresses):  # nothing shows which was removed, so all go back to the least told
        deliveries = [min(deliveries, key=lambda each: (-each.failures, each.entry))] * len(addresses)
    untold = [bulletin.items_after(each.entry, each.labels) for each in deliveries]
    if not any(untold):
        if deliveries != log.deliveries:
            log.write(deliveries)
        return
    if not log.write(deliveries, is_claim=True):
        yield "Another run is sending the news."
        return
    failures_before, troubles = max(each.failures for each in deliveries), []
    for place, (address, items) in enumerate(zip(addresses, untold, strict=True)):
        name = f"Address {place + 1} of {NOTIFY_VARIABLE}"
        if trouble := items and _deliver(address, bulletin.title, partial(bulletin.text, items)):
            deliveries[place] = replace(deliveries[place], failures=deliveries[place].failures + 1)
            troubles.append(f"{name} {trouble}.")
            yield f"{troubles[-1]} The next run tries again."
        else:
            deliveries[place] = Delivery(referee.ledger.journal.count, bulletin.labels)
            yield f"{name} has had all the news."
    log.write(deliveries)
    failures = max(each.failures for each in deliveries)
    if max(failures, failures_before) >= FAILURES_TO_TELL:
        Alarm(referee, "news").note(failures, " ".join(troubles))


def _deliver(address: str, title: str, text_within: Callable[[int], str]) -> str | None:
    """Send one address as much news as it has room for. Returns what went wrong, or None."""
    import apprise  # slow to import, and most runs have no news

    with _without_logs():
        services = apprise.Apprise()
        if not services.add(address):
            return "is not one that Apprise can use"
        body = text_within(min(service.body_maxlen for service in services))
        is_sent = services.notify(body, title, body_format=apprise.NotifyFormat.TEXT)
    return None if is_sent else "did not take the news"


@contextmanager
def _without_logs() -> Iterator[None]:
    """Switch logging off, since Apprise and the libraries under it log addresses, which hold passwords."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
