"""Hold the receipts to the forge. What it no longer shows cannot be checked, and that is no fault."""

from collections import Counter
from collections.abc import Callable, Iterator

from nomic_ledger.forge.audit.claims import Claims, caught
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.port import DELETED, Forge, Post, Pull, Pushes
from nomic_ledger.forge.sources.as_clerk import split_prefix
from nomic_ledger.forge.sources.commands import Approval, Draft, Offered
from nomic_ledger.forge.sources.filing import fields_in_file
from nomic_ledger.forge.sources.landings import fetch_head
from nomic_ledger.forge.sources.reading import PROPOSE, commands_in
from nomic_ledger.forge.sources.recorded import key_in, time_of_text, version_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import (
    MergeReceipt,
    Place,
    PostReceipt,
    Release,
    clerk_of,
    commit_of,
    is_merge,
    is_post,
    is_sent_pull,
    source_of,
)
from nomic_ledger.game.state.times import later
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.journal import Journal, Tampered
from nomic_ledger.moves import read_move

CLOCK_SLACK = 60
FEW = 5  # past this many, a list is cheaper than a request for each


class ForgeAudit:
    def __init__(self, claims: Claims, forge: Forge, git: Git, journal: Journal, branch: str) -> None:
        self.claims, self.forge, self.git, self.journal, self.branch = claims, forge, git, journal, branch
        self._pulls: dict[int, Pull | None] = {}
        self._posts: dict[str, Post | None] = {}
        self._pushes: dict[int, Pushes] = {}
        self._edits: dict[str, str | None] = {}
        self._uses: Counter[str] = Counter()  # how many entries each version of a post has made

    def unchecked(self) -> Iterator[tuple[int, str]]:
        """Raises Tampered where the forge contradicts a receipt. Yields those that it cannot bear out."""
        if self.claims.last_time > later(self.forge.now(), CLOCK_SLACK):
            raise Tampered(*self.journal.place_of(self.journal.count), "This entry is dated in the future.")
        self._read_in_bulk()
        for entry in self.claims.entries:
            receipt = entry["receipt"]
            why = self._merge(entry, receipt) if is_merge(receipt) else None
            if is_post(receipt):
                why = self._sent_pull(entry, receipt) if is_sent_pull(receipt) else self._post(entry, receipt)
            if why:
                yield entry["n"], why

    def _read_in_bulk(self) -> None:
        receipts = [entry["receipt"] for entry in self.claims.entries]
        merges, posts = list(filter(is_merge, receipts)), list(filter(is_post, receipts))
        if len({receipt["pull"] for receipt in merges}) > FEW:
            self._pulls = {pull.number: pull for pull in self.forge.closed_pulls(merges[0]["at"])}
        listed: dict[str, Post] = {}
        if len(posts) > FEW:
            listed = {post.key: post for post in self.forge.posts_since(posts[0]["at"])}
        sent_pulls = {receipt["thread"] for receipt in posts if is_sent_pull(receipt)}
        if len(sent_pulls) > FEW:
            self._pulls |= {pull.number: pull for pull in self.forge.closed_pulls(posts[0]["at"])}
        self._pushes = self.forge.pushes([pull for pull in map(self._pull, sorted(sent_pulls)) if pull])
        for receipt in (each for each in posts if not is_sent_pull(each)):
            places: list[Place] = [receipt, *filter(None, [receipt.get("release")])]
            for place in places:
                if (key := key_in(receipt["thread"], place)) not in self._posts:
                    self._posts[key] = listed.get(key) or self._fetch(receipt["thread"], place)
        self._edits = self.forge.edits([post for post in self._posts.values() if post], if_unsure=False)

    def _fetch(self, thread: int, place: Place) -> Post | None:
        return self.forge.post(thread, place.get("review") or place.get("comment"), "review" in place)

    def _pull(self, number: int) -> Pull | None:
        if number not in self._pulls:
            self._pulls[number] = self.forge.pull(number)
        return self._pulls[number]

    def _sent_pull(self, entry: Entry, receipt: PostReceipt) -> str | None:
        """A vote that counts from when its pull request had some commit."""
        number, at, head = receipt["thread"], receipt["at"], receipt["head"]
        pull, pushes = self._pull(number), self._pushes.get(number)
        if pull is None:
            return f"pull request {number} is hidden or gone"
        if pull.author.id not in (receipt["account"], DELETED.id) or not pull.created_at <= at <= (
            pull.merged_at or at
        ):
            raise caught(self.journal, entry, f"does not match pull request {number} on the forge")
        if pushes is None:
            return "the forge dates a pull request's commits only to a token, so set NOMIC_TOKEN"
        pushed = [
            max(push.at, pull.created_at) for push in pushes.heads if push.commit == head and push.is_exact
        ]
        was_there = bool(pushed) and min(pushed) <= at
        if not (was_there and (at in (*pushed, *pushes.ready_at) or "at_latest" in receipt)):
            if pushes.is_whole:
                raise caught(self.journal, entry, f"is not dated by a push to pull request {number}")
            return f"the forge no longer shows when pull request {number} had that commit"
        fetch_head(self.git, pull, self.branch, self.claims.cursor)
        if not self.git.fetch_commit(head):
            return f"the commit of pull request {number} is gone"
        path = entry["move"]["path"]
        if not self.claims.is_file_of(entry, read_move(path, self.git.read_path(head, path) or b"")):
            raise caught(self.journal, entry, f"is not what pull request {number} had in {path}")
        return f"the author of pull request {number} is deleted" if pull.author == DELETED else None

    def _merge(self, entry: Entry, receipt: MergeReceipt) -> str | None:
        number = receipt["pull"]
        pull = self._pull(number)
        if pull is None:
            return f"pull request {number} is hidden or gone"
        stated = (self.branch, receipt["head"], receipt["at"])
        is_theirs = pull.author.id in (receipt["account"], DELETED.id)
        is_same_merge = pull.merge in (commit_of(receipt), None)
        if not (is_theirs and is_same_merge) or stated != (pull.base, pull.head, pull.merged_at):
            raise caught(self.journal, entry, f"does not match pull request {number} on the forge")
        if "approved_by" in receipt and (why := self._approval(entry, pull, receipt["approved_by"])):
            return why
        if pull.merge is None:
            return "the forge names a merge commit only to a token, so set NOMIC_TOKEN"
        return f"the author of pull request {number} is deleted" if pull.author == DELETED else None

    def _approval(self, entry: Entry, pull: Pull, approver: int) -> str | None:
        reviewers = {
            review.author.id for review in self.forge.reviews(pull.number) if review.commit == pull.head
        }
        if approver in reviewers:
            return None
        if self.forge.account(approver) is None:  # a hidden account's reviews are hidden with it
            return f"the account that approved pull request {pull.number} is hidden or gone"
        raise caught(self.journal, entry, f"names an approval that pull request {pull.number} never had")

    def _post(self, entry: Entry, receipt: PostReceipt) -> str | None:
        key = key_in(receipt["thread"], receipt)
        if (post := self._posts[key]) and post.thread != receipt["thread"]:
            raise caught(self.journal, entry, f"does not match {key} on the forge")
        why = self._sent(
            entry, key, receipt, time_of_text(receipt), lambda post: self._makes(post, entry, receipt)
        )
        release = receipt.get("release")
        if release is None:
            return why

        def lets_it_through(post: Post) -> bool:
            approvals = (each for each in commands_in(post, Offered()) if isinstance(each, Approval))
            return any(each.command == release["command"] for each in approvals)

        doubt = self._sent(entry, key_in(0, release), release, receipt["at"], lets_it_through)
        return why or doubt

    def _sent(
        self, entry: Entry, key: str, claim: PostReceipt | Release, at: str, says_so: Callable[[Post], bool]
    ) -> str | None:
        """Who sent a post and when can never change. Its text can, and then only the last edit is known."""
        post, last_edit = self._posts[key], self._edits.get(key)
        if post is None:
            return f"{key} is hidden or gone"
        if post.author.id not in (claim["account"], DELETED.id) or post.at != claim.get("written", at):
            raise caught(self.journal, entry, f"does not match {key} on the forge")
        is_as_read = last_edit == at if "written" in claim else key not in self._edits
        if is_as_read and says_so(post):
            return f"the author of {key} is deleted" if post.author == DELETED else None
        edits = self.forge.edits([post])
        if "written" in claim and (key not in edits or (edits[key] or at) < at):
            raise caught(self.journal, entry, f"is dated by an edit that {key} never had")
        if key in edits and not ("written" in claim and is_as_read):
            return f"{key} has been edited since"
        if entry["n"] < self.claims.last_upgrade:
            return f"{key} was read by an earlier release, and reads otherwise today"
        raise caught(self.journal, entry, f"is not what {key} says on the forge")

    def _makes(self, post: Post, entry: Entry, receipt: PostReceipt) -> bool:
        kind = entry["move"]["kind"] if "move" in entry else SETTINGS_MOVE
        # A line is read by the moves that the game offered then, of which the entry's own was one.
        commands = commands_in(post, Offered({kind}))
        drafts = [each for each in commands if isinstance(each, Draft)]
        self._uses[version_in(receipt)] += 1
        if entry.get("void") or self._uses[version_in(receipt)] > len(drafts):
            return self._uses[version_in(receipt)] <= len(drafts)
        return any(self._says(draft, entry, post) for draft in drafts)

    def _says(self, draft: Draft, entry: Entry, post: Post) -> bool:
        """What a line leaves unnamed must be its thread's proposal, or be among its words."""
        move, recorded = draft.read(), entry["move"].get("fields", {}) if "move" in entry else {}
        receipt = entry.get("receipt")
        is_same_mover = move.player == entry["move"]["player"] if clerk_of(receipt) else not draft.is_entered
        if not is_same_mover or draft.source != source_of(receipt):
            return False
        is_on_thread = self.claims.threads.get(entry.get("proposal", "")) == post.thread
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
        return self.claims.says_the_same(entry, move)
