"""The one comment that the referee keeps on a pull request, and what its hidden label remembers."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from nomic_ledger.forge.commands import labels
from nomic_ledger.forge.commands.reading import approvals_in
from nomic_ledger.forge.hosts.port import Post, Pull, Status
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text, text_or_apology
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


class WrittenVerdict(NamedTuple):
    name: str
    text: str


def verdict_or_apology(judge: Callable[[Text], str | None], what: str) -> WrittenVerdict | None:
    """Returns what `judge` decides and writes, or the verdict `unchecked` if it meets a bug."""
    names: list[str | None] = []
    text = text_or_apology(lambda text: names.append(judge(text)), what)
    name = names[0] if names else "unchecked"
    return WrittenVerdict(name, str(text)) if name else None


class VerdictLabel(NamedTuple):
    head: str = ""
    name: str = ""
    fingerprint: str = ""
    hour: str = ""  # of the last change of head, if there was one
    changes: str = "0"  # of head, in that hour

    def changes_in(self, now: str) -> int:
        return int(self.changes) if self.hour == now[:13] and self.changes.isdecimal() else 0


def comments_on(referee: Referee, pull: Pull) -> list[Post]:
    return referee.forge.comments(pull.number) if pull.comments is None else list(pull.comments)


def confirmations_in(pull: Pull, comments: list[Post]) -> dict[Post, set[str]]:
    """Returns each comment in which a pull request's author says `/confirm`, with its codes."""
    codes = {
        comment: {each.code for each in approvals_in(comment) if each.command == "confirm"}
        for comment in comments
        if comment.author.id == pull.author.id and "confirm" in comment.body.lower()
    }
    return {comment: given for comment, given in codes.items() if given}


def fingerprint(pull: Pull, comments: list[Post]) -> str:
    """Returns a hash of all that bears on a pull request's verdict, apart from its head and the game."""
    facts = (
        pull.is_draft,
        [(each.key, sorted(codes)) for each, codes in confirmations_in(pull, comments).items()],
    )
    return sha256(repr(facts).encode()).hexdigest()[:16]


def own_verdicts(referee: Referee, comments: list[Post]) -> list[Post]:
    """Returns the referee's verdicts among some comments.

    There are several only if two checks ran at once.
    """
    return labels.find(comments, LABEL, referee.forge.is_referee)


def label_in(verdicts: list[Post]) -> VerdictLabel:
    return VerdictLabel(*labels.label_of(verdicts[0])[1:6]) if verdicts else VerdictLabel()


def standing_verdict(referee: Referee, pull: Pull) -> str | None:
    """Returns what the check last said, unless the pull request has changed since."""
    comments = comments_on(referee, pull)
    said = label_in(own_verdicts(referee, comments))
    return said.name if (said.head, said.fingerprint) == (pull.head, fingerprint(pull, comments)) else None


def write_verdict(referee: Referee, pull: Pull, verdict: WrittenVerdict, comments: list[Post]) -> bool:
    """Make or update a pull request's one comment. Returns whether that took a write."""
    own = own_verdicts(referee, comments)
    before, label = label_in(own), f"{LABEL} {pull.head} {verdict.name} {fingerprint(pull, comments)}"
    if own and before.head != pull.head:
        label += f" {referee.now[:13]} {before.changes_in(referee.now) + 1}"
    elif before.hour:
        label += f" {before.hour} {before.changes}"
    again = "" if verdict.name in ("counted", "counts") else " A move is judged again when it is merged."
    footer = f"<sub>Checked at {readable(referee.now)}.{again}</sub>"
    text = f"### {VERDICTS[verdict.name][1]}\n\n{verdict.text}\n\n{footer}\n"
    if not own:
        return threads.comment(referee.forge, pull.number, label, text) is not None
    is_same = own[0].body.rpartition("<sub>")[0] == labels.labelled(label, text).rpartition("<sub>")[0]
    return not is_same and threads.edit(referee.forge, own[0], label, text)
