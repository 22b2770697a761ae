"""How many answers an account gets in an hour, so that a flood cannot use up the token's requests.

Each answer's label ends in a mark that says whom it was for. The memory has those that are no longer listed.
"""

from typing import Literal

from nomic_ledger.forge.commands.labels import label_of
from nomic_ledger.forge.hosts.port import Account, Post
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.allowance import HOUR
from nomic_ledger.forge.receiving.inbox import Inbox
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.game.state.times import later

Purpose = Literal["reply", "join", "thanks"]  # thanks: the reaction and the line for a recorded move
MOST_EACH = {"stranger": 3, "player": 20, "thanks": 40}
# The replies to all strangers together. A join gets one when other things no longer do.
STRANGERS_JOINS, STRANGERS_REPLIES = 10, 7
LAST = "This is the last reply that you get this hour. Until then, a move with no 🚀 is not recorded."


class Quota:
    def __init__(self, referee: Referee, inbox: Inbox) -> None:
        self.referee, self.inbox = referee, inbox
        given = referee.memory.answers | {own.key: [own.at, label_of(own)[-1]] for own in inbox.own}
        since = later(referee.now, -HOUR)
        self.given = referee.memory.answers = {
            key: [at, mark]
            for key, (at, mark) in given.items()
            if at >= since and mark.partition("-")[0] in MOST_EACH
        }

    def purpose_of(self, post: Post) -> Purpose:
        return "join" if any(move.kind == "join" for move in self.inbox.moves_of(post)) else "reply"

    def mark(self, account: Account, purpose: Purpose = "reply") -> str:
        is_stranger = gate.is_stranger(self.referee.ledger.state, account)
        return f"{'thanks' if purpose == 'thanks' else 'stranger' if is_stranger else 'player'}-{account.id}"

    def left(self, account: Account, purpose: Purpose = "reply") -> int:
        mark, marks = self.mark(account, purpose), [mark for _, mark in self.given.values()]
        left = MOST_EACH[mark.partition("-")[0]] - marks.count(mark)
        if mark.startswith("stranger"):
            shared = STRANGERS_JOINS if purpose == "join" else STRANGERS_REPLIES
            return min(left, shared - sum(each.startswith("stranger") for each in marks))
        return left

    def allows(self, post: Post, purpose: Purpose | None = None) -> bool:
        """Whether a post may be answered now."""
        left = self.left(post.author, purpose or self.purpose_of(post))
        return left > 0 and self.referee.forge.has_requests_to_spare()

    def note(self, name: str, account: Account, purpose: Purpose) -> None:
        self.given[name] = [self.referee.now, self.mark(account, purpose)]

    def reply(self, post: Post, label: str, text: str) -> Post | None:
        """Answer a post, and count the answer. Returns None if the thread takes no comments."""
        purpose = self.purpose_of(post)
        if self.left(post.author, purpose) == 1:
            text += f"\n\n{LAST}"
        made = threads.comment(
            self.referee.forge, post.thread, f"{label} {self.mark(post.author)}", f"{text}\n"
        )
        self.note(made.key if made else label, post.author, purpose)
        if made:
            self.inbox.own.append(made)
        return made
