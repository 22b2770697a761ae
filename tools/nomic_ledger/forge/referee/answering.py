"""An answer to every post that asks for something: that it is recorded, or else why not."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from nomic_ledger.forge.commands.own_words import own_words
from nomic_ledger.forge.hosts.port import ForgeError, Post
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.allowance import HOUR
from nomic_ledger.forge.receiving.desk import Outcome
from nomic_ledger.forge.receiving.inbox import (
    COUNTED,
    PREVIEW,
    REPLY,
    WAITS,
    Inbox,
    digest_of,
    fingerprint_of,
    preview_in,
)
from nomic_ledger.forge.receiving.recorded import entries_of_posts, is_issue, proposals_on, version_in
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.referee import LONGEST_OWED, Referee
from nomic_ledger.forge.referee.text import composing
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import is_post
from nomic_ledger.game.state.boxes import awaits_a_key
from nomic_ledger.game.state.times import later

LONGEST_HOLD = HOUR
WAITS_FOR_KEY = (
    "This waits, as a sealed vote or bid has closed and the referee lacks the secret that opens it. "
    "Do not send it again: it is judged as of when you sent it, once a maintainer has set the secret."
)


def hold_for_check(referee: Referee, inbox: Inbox, post: Post) -> bool:
    """Whether the tally should wait for a post's preview. It promises one in a comment, to time the wait."""
    preview, quota = inbox.preview_of(post), Quota(referee, inbox)
    if preview is None and quota.allows(post):
        label = f"{PREVIEW} {post.version} unchecked {digest_of(post)}"
        with suppress(ForgeError):  # then the tally goes on, and the proposal has to be confirmed
            made = quota.reply(post, label, "The referee is about to check this move.")
            preview = preview_in(made) if made else None
    if preview:
        inbox.previews[post.version] = preview
    return preview is not None and referee.now < later(preview.comment.at, LONGEST_HOLD)


def close_if_issue(referee: Referee, post: Post) -> None:
    """Close a refused move's issue, unless it is a proposal's thread, as after a refused edit."""
    if post.is_open_issue and not proposals_on(referee.ledger, post.thread):
        threads.close(referee.forge, post.thread)


class Answerer:
    """Answers what a tally has pushed, and what a killed one left unanswered."""

    def __init__(self, referee: Referee, inbox: Inbox) -> None:
        self.referee, self.inbox, self.quota = referee, inbox, Quota(referee, inbox)

    def answer(self, outcomes: list[Outcome], until: str) -> Iterator[str]:
        """Yields a line for each answer. Players come before strangers."""
        referee, inbox, memory = self.referee, self.inbox, self.referee.memory
        recorded = entries_of_posts(referee.ledger, inbox.since) if inbox.commands else {}
        by_post = {outcome.post: outcome for outcome in outcomes}
        owed, recordable = [until], [until]
        for post in sorted(
            inbox.commands, key=lambda post: gate.is_stranger(referee.ledger.state, post.author)
        ):
            entries, outcome = recorded.get(inbox.name_of(post), []), by_post.get(post)
            if outcome is None and 0 < len(entries) < len(inbox.commands[post]):
                outcome = Outcome(post).reject(
                    "Its other lines made no move.", "Send them again to learn why."
                )
            is_done = yield from self._answer(post, entries, outcome)
            if is_done:
                at = max(post.sent, post.updated_at)
                memory.settled[fingerprint_of(post)] = {"at": at, "lines": inbox.lines[post.key]}
            elif self._is_owed(post, is_refused=outcome is not None and not entries):
                owed.append(post.sent)
                recordable += [post.sent] * (not entries and post.sent >= referee.ledger.index.at)
        memory.taken_until = min(recordable)
        if not inbox.is_quick:
            memory.read_until = max(min(owed), later(until, -LONGEST_OWED))
            memory.settled = {key: old for key, old in memory.settled.items() if old["at"] >= inbox.since}

    def _answer(
        self, post: Post, entries: list[Entry], outcome: Outcome | None
    ) -> Generator[str, None, bool]:
        """Reply to a post or acknowledge it, yielding a line for each. Returns whether it is settled."""
        if not (entries or self.inbox.commands[post]):
            return True
        name = self.inbox.name_of(post)
        is_answered = name in self.inbox.answered(REPLY, COUNTED)
        if outcome and (outcome.rejections or outcome.repeats) and not is_answered:
            if not self.quota.allows(post):
                return False
            self._reply(outcome, entries)
            yield f"Thread {post.thread}: {'refused' if outcome.rejections else 'had recorded'} {post.key}."
        if entries:
            if not self.quota.allows(post, "thanks"):
                return False
            if self._acknowledge(post, entries):
                yield f"Thread {post.thread}: acknowledged {post.key}."
        elif outcome is None and awaits_a_key(self.referee.ledger.state):
            yield from self._tell_of_wait(post)
        return bool(entries or outcome or is_answered)

    def _is_owed(self, post: Post, is_refused: bool) -> bool:
        """Whether later runs must list an unanswered post again. One of a flood is given up."""
        preview, purpose = self.inbox.preview_of(post), self.quota.purpose_of(post)
        if (preview and preview.stage != "unchecked") or (is_refused and self.quota.left(post.author) <= 0):
            return False
        return purpose == "join" or not gate.is_stranger(self.referee.ledger.state, post.author)

    def _reply(self, outcome: Outcome, entries: list[Entry]) -> None:
        from nomic_ledger.forge.referee.advice import recorded_lines, write_outcome  # slow to import

        post, ledger, site = outcome.post, self.referee.ledger, self.referee.site_address
        with composing("The reply to a refused move") as text:
            if outcome.rejections:
                what = "Only part of this is" if entries or outcome.repeats else "This is not"
                text.add(f"### {what} recorded")
            text.add(recorded_lines(ledger, entries, site))
            write_outcome(ledger, outcome, site, text)
        label = f"{REPLY if outcome.rejections else COUNTED} {self.inbox.name_of(post)}"
        self.quota.reply(post, label, str(text))
        if not entries:
            close_if_issue(self.referee, post)

    def _tell_of_wait(self, post: Post) -> Iterator[str]:
        is_new = post in self.inbox.pending and post.version not in self.inbox.answered(WAITS)
        if is_new and not self.inbox.preview_of(post) and self.quota.allows(post):
            self.quota.reply(post, f"{WAITS} {post.version}", WAITS_FOR_KEY)
            yield f"Thread {post.thread}: {post.key} waits for the key."

    def _acknowledge(self, post: Post, entries: list[Entry]) -> bool:
        """Show that a post is recorded, unless that is done. The reaction, which marks that, is last."""
        from nomic_ledger.forge.referee.advice import has_more_to_tell, recorded_lines  # slow to import

        referee, receipt = self.referee, entries[0]["receipt"]
        assert is_post(receipt)
        if post.is_acknowledged and not post.edited_at:
            return False
        # A reaction shows nothing to someone who writes by mail, and says nothing of dice.
        needs_words = is_issue(receipt) or post.is_review or post.edited_at or own_words(post.body).is_mailed
        needs_words = needs_words or any(map(has_more_to_tell, entries))
        self.quota.note(post.version, post.author, "thanks")
        version, said = version_in(receipt), self.inbox.answered(REPLY, COUNTED)
        if needs_words and version not in said:
            with composing("A move's line") as text:
                text.add(recorded_lines(referee.ledger, entries, referee.site_address))
            made = threads.comment(referee.forge, receipt["thread"], f"{COUNTED} {version}", f"{text}\n")
            self.inbox.own += [made] if made else []
        is_finished = is_issue(receipt) and not proposals_on(referee.ledger, receipt["thread"])
        with threads.unless_shut():
            if is_finished and (post.is_open_issue or post.comment is not None):
                referee.forge.close_issue(receipt["thread"])
            if not (post.is_acknowledged or post.is_review):
                referee.forge.acknowledge(post)
        return True
