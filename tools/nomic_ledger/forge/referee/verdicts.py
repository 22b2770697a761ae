"""The one comment that the referee keeps on a pull request, and what its hidden label remembers."""

from hashlib import sha256
from typing import NamedTuple

from nomic_ledger.forge.commands import labels
from nomic_ledger.forge.commands.reading import approvals_in
from nomic_ledger.forge.hosts.port import Post, Pull, Status
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.game.state.times import readable

LABEL = "verdict"
# Each verdict's status, and the heading of its comment.
VERDICTS: dict[str, tuple[Status, str]] = {
    "counted": ("success", "Counted"),
    "counts": ("success", "Valid: it counts from when it was sent"),
    "ready": ("success", "Valid: the referee will merge it"),
    "valid": ("success", "Valid: a maintainer may merge it"),
    "draft": ("pending", "Valid, but still a draft"),
    "warned": ("pending", "Valid, with a warning to confirm"),
    "unapproved": ("failure", "Refused until a second person approves it"),
    "refused": ("failure", "Refused"),
    "no-move": ("success", "No move: this is for the maintainers to review"),
    "waiting": ("pending", "Not judged yet"),
    "unchecked": ("pending", "Not checked"),
}


class VerdictLabel(NamedTuple):
    head: str = ""
    name: str = ""
    fingerprint: str = ""
    hour: str = ""  # of the last change of head, if there was one
    changes: str = "0"  # of head, in that hour

    def changes_in(self, now: str) -> int:
        return int(self.changes) if self.hour == now[:13] and self.changes.isdecimal() else 0


class PullThread:
    """A pull request's comments as they were read: the referee's verdict, and its author's `/confirm`."""

    def __init__(self, referee: Referee, pull: Pull) -> None:
        self.referee, self.pull = referee, pull
        comments = referee.forge.comments(pull.number) if pull.comments is None else pull.comments
        # There are several only if two checks ran at once.
        self.verdicts = labels.find(comments, LABEL, referee.forge.is_referee)
        self.said = VerdictLabel(*labels.label_of(self.verdicts[0])[1:6]) if self.verdicts else VerdictLabel()
        own = (each for each in comments if each.author.id == pull.author.id)
        self.confirmations = {each: codes for each in own if (codes := _codes_confirmed_in(each))}
        # It covers all that bears on the verdict, apart from the head and the game.
        facts = pull.is_draft, [(each.key, sorted(codes)) for each, codes in self.confirmations.items()]
        self._fingerprint = sha256(repr(facts).encode()).hexdigest()[:16]

    @property
    def standing_verdict(self) -> str | None:
        """What the check last said, unless the pull request has changed since."""
        is_same = (self.said.head, self.said.fingerprint) == (self.pull.head, self._fingerprint)
        return self.said.name if is_same else None

    def write_verdict(self, name: str, reasons: str) -> bool:
        """Make or update the referee's one comment. Returns whether that took a write."""
        forge, now, pull, said = self.referee.forge, self.referee.now, self.pull, self.said
        label = f"{LABEL} {pull.head} {name} {self._fingerprint}"
        if self.verdicts and said.head != pull.head:
            label += f" {now[:13]} {said.changes_in(now) + 1}"
        elif said.hour:
            label += f" {said.hour} {said.changes}"
        again = "" if name in ("counted", "counts") else " A move is judged again when it is merged."
        text = f"### {VERDICTS[name][1]}\n\n{reasons}\n\n<sub>Checked at {readable(now)}.{again}</sub>\n"
        if not self.verdicts:
            return threads.comment(forge, pull.number, label, text) is not None
        old = self.verdicts[0]
        is_same = old.body.rpartition("<sub>")[0] == labels.labelled(label, text).rpartition("<sub>")[0]
        return not is_same and threads.edit(forge, old, label, text)


def _codes_confirmed_in(comment: Post) -> set[str]:
    approvals = approvals_in(comment) if "confirm" in comment.body.lower() else []
    return {each.code for each in approvals if each.command == "confirm"}


def standing_verdict(referee: Referee, pull: Pull) -> str | None:
    return PullThread(referee, pull).standing_verdict
