"""The moves in comments, issues and reviews, and their audit. One that is refused leaves no entry."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from nomic_ledger.forge.audit.claims import FEW, Evidence
from nomic_ledger.forge.commands.lines import Approval, Command, Draft, Offered, Slip, split_prefix
from nomic_ledger.forge.commands.reading import PROPOSE, approvals_in, commands_in
from nomic_ledger.forge.hosts.port import DELETED, Post
from nomic_ledger.forge.receiving import allowance, gate
from nomic_ledger.forge.receiving.desk import Arrival, Desk, Hold, Outcome, Rejection
from nomic_ledger.forge.receiving.edits import changed_by_edit
from nomic_ledger.forge.receiving.filing import PROPOSALS, fields_in_file, file_draft
from nomic_ledger.forge.receiving.inbox import (
    MERGE,
    Order,
    Preview,
    digest_of,
    offered_by,
    order_of,
    order_of_post,
)
from nomic_ledger.forge.receiving.recorded import (
    entries_of_posts,
    is_issue,
    is_written,
    key_in,
    proposals_on,
    time_of_text,
    version_in,
)
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.entries import Entry, move_kind
from nomic_ledger.game.model.forge import (
    ApprovalReceipt,
    Place,
    PostReceipt,
    Receipt,
    clerk_of,
    is_post,
    source_of,
    takes_comments,
    thread_of,
)
from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Problem
from nomic_ledger.unforeseen import report_caught

EDITED = (
    "This was edited, and the forge does not show that its sender did that, so the new text does not count."
)
LATE = "The referee saw this only after it had recorded later events, and the ledger's order is final."
CROWDED = "This move has to wait for approval, so it needs a comment of its own."
UNREADABLE = "The referee could not read this, through a fault of its own. Send the move by pull request."


class UnreadablePost(Exception):
    """A bug of ours was met halfway through a post. The ledger in memory must be thrown away."""

    def __init__(self, post: Post) -> None:
        self.post = post

    def outcome(self) -> Outcome:
        assert isinstance(self.__cause__, Exception)
        report_caught(self.__cause__, f"Reading {self.post.key}")
        return Outcome(self.post).reject(UNREADABLE)


def arrivals(desk: Desk) -> Iterator[Arrival]:
    reader = PostReader(desk)
    return (Arrival(order_of_post(post), partial(reader.arrive, post)) for post in desk.inbox.pending)


def waits_for_check(game: Game, command: Command) -> bool:
    """Whether a command cannot be recorded unseen. A vote never waits, nor a join that a clerk enters."""
    if not isinstance(command, Draft):
        return False
    move = command.read()
    if move.kind == "join" and command.is_entered:
        return False
    return move.kind not in gate.VOTES and (move.kind in PROPOSALS or not gate.referee_may_take(game, [move]))


def is_late(ledger: Ledger, post: Post) -> bool:
    """Whether a post comes before the ledger's last entry."""
    entry = ledger.read(ledger.journal.count)
    last: Order = entry["at"], MERGE, 0
    if is_written(receipt := entry.get("receipt")):
        last = order_of(entry["at"], key_in(receipt["thread"], receipt.get("release") or receipt))
    return order_of_post(post) < last


def _place_of(post: Post) -> Place:
    place = Place()
    if post.comment is not None:
        place["review" if post.is_review else "comment"] = post.comment
    if post.edited_at:
        place["written"] = post.at
    return place


class PostReader:
    """Takes posts to a desk's ledger, and notes what came of each."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.ledger, self.inbox = desk, desk.ledger, desk.inbox
        self._comments, self._text = cache(self.inbox.forge.comments), cache(self._fetch_text)
        self._looked_up = Counter[int]()  # by account

    def arrive(self, post: Post) -> None:
        if not takes_comments(self.ledger.state["_forge"]):
            return
        try:
            self._arrive(post)
        except (Unusable, Hold):
            raise
        except Exception as error:
            raise UnreadablePost(post) from error

    def _arrive(self, post: Post) -> None:
        """Take a post, or leave it for the check. A proposal that the check has passed counts as sent."""
        desk, preview, commands = self.desk, self.inbox.preview_of(post), self.inbox.commands[post]
        needs_preview = all(waits_for_check(self.ledger.game, each) for each in commands)
        if preview is None and (not needs_preview or self.inbox.is_spoilt(post)):
            desk.outcomes.append(self._take(post, is_previewed=False))
        elif preview is None or preview.stage == "unchecked":
            desk.unchecked.append(post)
            if self.is_for_referee(post) and not is_late(self.ledger, post) and desk.hold_for_preview(post):
                raise Hold
        elif preview.stage == "ready" and self.is_for_referee(post):
            desk.outcomes.append(self._take(post, is_previewed=True))

    def is_for_referee(self, post: Post) -> bool:
        """Whether the game lets it through with no maintainer."""
        state, moves = self.ledger.state, self.inbox.moves_of(post)
        is_entered = any(gate.is_entered(state, move, post.author) for move in moves)
        is_player = is_entered or gate.seat_of(state, post.author) is not None
        return is_player and gate.referee_may_take(self.ledger.game, moves)

    def _take(self, post: Post, is_previewed: bool) -> Outcome:
        outcome, came_late = Outcome(post), is_late(self.ledger, post)
        for command in self.inbox.commands[post]:
            if self._is_talk(post, command):
                continue
            if self.inbox.is_spoilt(post):
                outcome.reject(EDITED, command=command)
            elif isinstance(command, Slip):
                outcome.reject(command.cause, command=command)
            elif came_late:
                self._reject_late(outcome, command)
            elif isinstance(command, Approval):
                self._approve(outcome, command)
            elif waits_for_check(self.ledger.game, command) and not is_previewed:
                outcome.reject(CROWDED, command=command)
            else:
                self._take_draft(outcome, post, command, self._receipt(post, post.sent))
        return outcome

    def take_as_if_approved(self, post: Post, at: str) -> Outcome:
        outcome = Outcome(post)
        for command in self.inbox.commands[post]:
            if isinstance(command, Draft):
                self._take_draft(outcome, post, command, self._receipt(post, at))
        return outcome

    def _receipt(self, post: Post, at: str) -> PostReceipt:
        return {**self.desk.receipt(post.thread, post.author, at), **_place_of(post)}

    def _is_talk(self, post: Post, command: Command) -> bool:
        """Whether a line is none of the tally's business where it stands."""
        if isinstance(command, Slip) and command.needs_move:
            return command.needs_move not in self.ledger.game.book.move
        if isinstance(command, Slip) and command.needs_open_vote:
            records = (
                self.ledger.state["proposals"][slug] for slug in proposals_on(self.ledger, post.thread)
            )
            return not any(each["made"] <= post.sent < (each["closes"] or "~") for each in records)
        if not isinstance(command, Approval) or command.command != "confirm":
            return False
        # On a pull request, its author's `/confirm` answers the check's warning, and the check reads it.
        pull = self.inbox.pulls.get(post.thread)
        is_own_pull = pull is not None and pull.author.id == post.author.id and not post.is_review
        was_open = pull is not None and post.sent <= (pull.closed_at or post.sent)
        return is_own_pull and was_open and not self.inbox.previews_for([], command.code)

    def _take_draft(self, outcome: Outcome, post: Post, draft: Draft, receipt: PostReceipt) -> None:
        filed = file_draft(self.ledger, post, draft)
        if filed.earlier and filed.is_repeat:
            outcome.repeats.append(filed.earlier)
            return
        if filed.is_entered:
            receipt["clerk"] = True
        if draft.source:
            receipt["source"] = draft.source
        entry, problems = self.desk.put(filed.move, filed.data, post.author, receipt)
        outcome.entries += [entry] if entry else []
        if problems:
            outcome.rejections.append(Rejection(problems, draft, filed.move, filed.earlier))

    def _reject_late(self, outcome: Outcome, command: Draft | Approval) -> None:
        """Refuse a command that came after later entries were recorded.

        It is also told what would be wrong with it now, since a killed run may have refused it in time.
        """
        post, at = outcome.post, self.ledger.index.at
        if isinstance(command, Approval):
            outcome.reject(LATE, command=command)
            return
        filed = file_draft(self.ledger, post, command)
        if filed.earlier and filed.is_repeat:
            outcome.repeats.append(filed.earlier)
            return
        submission = Submission(filed.move, at, False, post.author.is_bot, self._receipt(post, at))
        problems = self.desk.try_out(submission)[1]
        outcome.rejections.append(Rejection([Problem("", 1, LATE, ""), *problems], command, filed.move))

    def _approve(self, outcome: Outcome, approval: Approval) -> None:
        """Take the text that an `/accept` or a `/confirm` lets through."""
        post = outcome.post
        try:
            text, drafts = self._waiting_text(post, approval)
        except Unfit as unfit:
            outcome.reject(unfit.cause, unfit.remedy, approval)
            return
        release: ApprovalReceipt = {
            "command": approval.command,
            "account": post.author.id,
            "sent": text.sent,
            **_place_of(post),
        }
        for draft in drafts:
            self._take_draft(outcome, text, draft, self._receipt(text, post.sent) | {"release": release})

    def _waiting_text(self, post: Post, approval: Approval) -> tuple[Post, list[Draft]]:
        """Returns the post that an approval names, and its drafts. Raises Unfit if it may not pass."""
        state = self.ledger.state
        if approval.command == "accept" and not gate.is_maintainer(state, post.author):
            raise Unfit("Only a maintainer may accept a move.", "Ask one to send this line.")
        preview = self._preview_named(post, approval)
        for_maintainer = Unfit(
            "This move waits for a maintainer.", f"Ask one to send `/accept {preview.code}`."
        )
        if approval.command == "confirm" and preview.stage != "confirm":
            raise for_maintainer
        self._count_lookup(post)
        text = self._text(preview.comment.thread, preview.version)
        if text is None or digest_of(text) != preview.digest:
            cause = "The text with this code was edited or deleted after the referee had read it."
            raise Unfit(
                cause, "Use the code in the referee's latest comment, or have its author send it again."
            )
        if text.version in entries_of_posts(self.ledger, text.sent):
            raise Unfit("The text with this code has been recorded already.", "")
        commands = commands_in(text, offered_by(self.ledger.game))
        commands = changed_by_edit(self.ledger, text, text.version, commands) if text.edited_at else commands
        drafts = [command for command in commands if isinstance(command, Draft)]
        if approval.command == "confirm" and text.author.id != post.author.id:
            raise Unfit("Only its author may confirm a move.", "")
        moves = [draft.read() for draft in drafts]
        if approval.command == "confirm" and not gate.referee_may_take(self.ledger.game, moves):
            raise for_maintainer
        return text, drafts

    def _fetch_text(self, thread: int, version: str) -> Post | None:
        """Returns a post, unless it is gone or was edited by another, who could edit its preview too."""
        forge = self.inbox.forge
        kind, _, number = version.partition(".")[0].partition("-")
        text = forge.post(thread, None if kind == "issue" else int(number), is_review=kind == "review")
        edits = forge.edits([text], if_unsure=False) if text else {}
        if text is None or (text.key in edits and edits[text.key] is None):
            return None
        return replace(text, edited_at=edits.get(text.key))

    def _preview_named(self, post: Post, approval: Approval) -> Preview:
        if post.comment is None:
            raise Unfit(f"/{approval.command} goes in a comment.", "Send it on the thread of the move.")
        found = self.inbox.previews_for([], approval.code)
        if not found and not gate.is_stranger(self.ledger.state, post.author):
            self._count_lookup(post)
            found = self.inbox.previews_for(self._comments(post.thread), approval.code)
        if len(found) != 1:
            cause = f"No one text is waiting under the code {quoted(approval.code)}."
            raise Unfit(cause, "Copy the line from the referee's comment, and send it on that thread.")
        return found[0]

    def _count_lookup(self, post: Post) -> None:
        """Raises Unfit once an account has caused too many requests, unless it is a maintainer's."""
        self._looked_up[post.author.id] += 1
        is_too_many = self._looked_up[post.author.id] > allowance.LOOKUPS
        if is_too_many and not gate.is_maintainer(self.ledger.state, post.author):
            raise Unfit("You have sent more codes than the referee looks up at once.", "Send this one again.")


made = is_written


def origin(receipt: Receipt) -> str:
    if is_issue(receipt):
        return f"issue {thread_of(receipt)}"
    where = "a review of pull request" if "review" in receipt else "a comment on thread"
    return f"{where} {thread_of(receipt)}"


def audit(evidence: Evidence, entries: list[Entry]) -> Iterator[tuple[Entry, str | None]]:
    posted = [(entry, receipt) for entry in entries if is_post(receipt := entry["receipt"])]
    auditor = PostAuditor(evidence, [receipt for _, receipt in posted])
    return ((entry, auditor.check(entry, receipt)) for entry, receipt in posted)


class PostAuditor:
    """Holds entries to the posts that their receipts name."""

    def __init__(self, evidence: Evidence, receipts: list[PostReceipt]) -> None:
        self._evidence, self._forge, self._claims = evidence, evidence.forge, evidence.claims
        listed = self._forge.posts_since(receipts[0]["at"]) if len(receipts) > FEW else []
        by_key = {post.key: post for post in listed}
        self._posts: dict[str, Post | None] = {}
        for receipt in receipts:
            places: list[Place] = [receipt, *filter(None, [receipt.get("release")])]
            for place in places:
                if (key := key_in(receipt["thread"], place)) not in self._posts:
                    self._posts[key] = by_key.get(key) or self._fetch(receipt["thread"], place)
        self._edits = self._forge.edits([post for post in self._posts.values() if post], if_unsure=False)
        self._uses: Counter[str] = Counter()  # how many entries each version of a post has made

    def _fetch(self, thread: int, place: Place) -> Post | None:
        return self._forge.post(thread, place.get("review") or place.get("comment"), "review" in place)

    def check(self, entry: Entry, receipt: PostReceipt) -> str | None:
        """Check an entry against its post and any approval. Returns why that cannot be done, or None."""
        key = key_in(receipt["thread"], receipt)
        if (post := self._posts[key]) and post.thread != receipt["thread"]:
            raise self._evidence.caught(entry, f"does not match {key} on the forge")
        why = self._sent(
            entry, key, receipt, time_of_text(receipt), lambda post: self._makes(post, entry, receipt)
        )
        release = receipt.get("release")
        if release is None:
            return why

        def lets_it_through(post: Post) -> bool:
            return any(each.command == release["command"] for each in approvals_in(post))

        doubt = self._sent(entry, key_in(0, release), release, receipt["at"], lets_it_through)
        return why or doubt

    def _sent(
        self,
        entry: Entry,
        key: str,
        claim: PostReceipt | ApprovalReceipt,
        at: str,
        says_so: Callable[[Post], bool],
    ) -> str | None:
        """Check a post's sender and time, and its text unless that has been edited since it was read."""
        post, last_edit = self._posts[key], self._edits.get(key)
        if post is None:
            return f"{key} is hidden or gone"
        if post.author.id not in (claim["account"], DELETED.id) or post.at != claim.get("written", at):
            raise self._evidence.caught(entry, f"does not match {key} on the forge")
        is_as_read = last_edit == at if "written" in claim else key not in self._edits
        if is_as_read and says_so(post):
            return f"the author of {key} is deleted" if post.author == DELETED else None
        edits = self._forge.edits([post])
        if "written" in claim and (key not in edits or (edits[key] or at) < at):
            raise self._evidence.caught(entry, f"is dated by an edit that {key} never had")
        if key in edits and not ("written" in claim and is_as_read):
            return f"{key} has been edited since"
        if entry["n"] < self._claims.last_upgrade:
            return f"{key} was read by an earlier release, and reads otherwise today"
        raise self._evidence.caught(entry, f"is not what {key} says on the forge")

    def _makes(self, post: Post, entry: Entry, receipt: PostReceipt) -> bool:
        """Whether a post has a line for an entry, and has not made more entries than it has lines."""
        kind = move_kind(entry) or SETTINGS_MOVE
        # A line is read by the moves that the game offered then, of which the entry's own was one.
        commands = commands_in(post, Offered({kind}))
        drafts = [each for each in commands if isinstance(each, Draft)]
        self._uses[version_in(receipt)] += 1
        if self._uses[version_in(receipt)] > len(drafts):
            return False
        return bool(entry.get("void")) or any(self._says(draft, entry, post) for draft in drafts)

    def _says(self, draft: Draft, entry: Entry, post: Post) -> bool:
        """Whether a draft says what an entry records, given its thread and its unnamed words."""
        move, recorded = draft.read(), entry["move"].get("fields", {}) if "move" in entry else {}
        receipt = entry.get("receipt")
        is_same_mover = move.player == entry["move"]["player"] if clerk_of(receipt) else not draft.is_entered
        if not is_same_mover or draft.source != source_of(receipt):
            return False
        is_on_thread = self._claims.threads.get(entry.get("proposal", "")) == post.thread
        if move.kind == "vote" and "proposal" not in move.fields and not is_on_thread:
            return False
        move.fields = fields_in_file(move)
        for key, value in recorded.items() if draft.line else ():
            is_in_words = value in (draft.words, *draft.words.split(maxsplit=1))
            if key not in move.fields and (
                is_in_words or (key == "proposal" and is_on_thread and value == entry["proposal"])
            ):
                move.fields[key] = value
        if PROPOSE.match(split_prefix(post.body.lstrip())[1]) and "title" in recorded:
            move.fields["title"] = recorded["title"]  # an issue's title can change, with no mark of an edit
        return self._claims.says_the_same(entry, move)
