"""The recent posts that ask for something and what has become of each, and the recent pull requests.

There is no cursor. A post is done with once the ledger holds its receipt, or the referee has replied.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias, cast

from nomic_ledger.forge.hosts.port import Forge, Post, Recent
from nomic_ledger.forge.sources.allowance import within_lines
from nomic_ledger.forge.sources.commands import Approval, Command, Draft, Offered, Slip
from nomic_ledger.forge.sources.filing import PROPOSALS, file_text
from nomic_ledger.forge.sources.gate import VOTES
from nomic_ledger.forge.sources.labels import label_of
from nomic_ledger.forge.sources.reading import commands_in
from nomic_ledger.forge.sources.recorded import entries_of_posts
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import digest
from nomic_ledger.nets import report_caught

# The labels of the referee's answers.
REPLY, COUNTED, PREVIEW, WAITS = "reply", "counted", "preview", "waits"
# What the check has said of a text that cannot be recorded unseen, or what that text waits for.
Stage: TypeAlias = Literal["unchecked", "refused", "ready", "accept", "confirm"]
# Within a second come deadlines, merges, issues and votes' pull requests by number, comments by id, reviews.
Order: TypeAlias = tuple[str, int, int]
MERGE, THREAD, COMMENT, REVIEW = range(4)

MOVE_STANDS = "This has made a move already, which no edit can change. Send another move in a new comment."


class Preview(NamedTuple):
    """The referee's comment on a text that waits, with what its label says."""

    comment: Post
    version: str
    stage: Stage
    digest: str  # of the text as it was read

    @property
    def code(self) -> str:
        return self.digest[:8]


def preview_in(comment: Post) -> Preview | None:
    words = label_of(comment)
    if words[:1] != [PREVIEW] or len(words) < 4:
        return None
    return Preview(comment, words[1], cast(Stage, words[2]), words[3])


def digest_of(post: Post) -> str:
    """An issue's title counts only where it is a proposal's."""
    title = post.title if "/propose" in post.body.lower() else ""
    return sha256(f"{post.version}\n{title}{post.body}".encode()).hexdigest()[:32]


def fingerprint_of(post: Post) -> str:
    """Changes with each edit. An issue's time of update is left out, as every comment on it moves that."""
    return digest_of(replace(post, edited_at=post.updated_at if post.comment else None))


def order_of_post(post: Post) -> Order:
    if post.comment is None:
        return post.sent, THREAD, post.thread
    return post.sent, REVIEW if post.is_review else COMMENT, post.comment


def offered_by(game: Game) -> Offered:
    return Offered({*forms(game), SETTINGS_MOVE}, game.book.vote_options)


def _commands_or_none(post: Post, offered: Offered) -> list[Command]:
    try:
        return commands_in(post, offered)
    except Exception as error:
        report_caught(error, f"Reading {post.key}")
        return []


class Inbox:
    def __init__(
        self,
        forge: Forge,
        ledger: Ledger,
        recent: Recent,
        since: str,
        settled: Collection[str] = (),
        is_quick: bool = False,
    ) -> None:
        """`settled` only spares work: it has the fingerprints of the posts that need nothing more."""
        self.forge, self.since, self.is_quick = forge, since, is_quick
        self.pulls = {
            pull.number: pull for pull in recent.pulls if pull.base == ledger.state["_forge"]["branch"]
        }
        self.own = [post for post in recent.posts if label_of(post) and forge.is_referee(post.author)]
        self.previews = {preview.version: preview for preview in map(preview_in, self.own) if preview}
        self.spoilt: set[str] = set()  # the keys of posts with an edit that is not surely their sender's
        self.commands: dict[Post, list[Command]] = {}
        if recent.posts:
            offered = offered_by(ledger.game)
            in_order = sorted(recent.posts, key=order_of_post)
            asking = {post: lines for post in in_order if (lines := _commands_or_none(post, offered))}
            unsettled = {
                post: lines
                for post, lines in within_lines(asking).items()
                if fingerprint_of(post) not in settled
            }
            self._read(ledger, unsettled)
        recorded = entries_of_posts(ledger, since) if self.commands else {}
        refused = {version for version, each in self.previews.items() if each.stage == "refused"}
        done = recorded.keys() | refused | self.answered(REPLY) | self.answered(COUNTED)
        self.pending = [post for post in self.commands if self.name_of(post) not in done]

    def _read(self, ledger: Ledger, listed: dict[Post, list[Command]]) -> None:
        """Date each post by its sender's last edit, and keep what that edit has changed."""
        edits, start = (
            self.forge.edits(list(listed)),
            max(self.since, ledger.state["_forge"]["comments_since"]),
        )
        self.spoilt = {key for key, time in edits.items() if time is None}
        dated = {replace(post, edited_at=edits.get(post.key)): lines for post, lines in listed.items()}
        for post in sorted(dated, key=order_of_post):
            is_newly_spoilt = post.key in self.spoilt and post.comment and post.updated_at >= start
            if post.sent < start and not is_newly_spoilt:
                self.commands[post] = []
            else:
                self.commands[post] = (
                    self.changed(ledger, post, dated[post]) if post.key in edits else dated[post]
                )

    def changed(self, ledger: Ledger, post: Post, commands: list[Command]) -> list[Command]:
        """An edited post's commands, without those that its earlier text has made already."""
        versions = entries_of_posts(ledger, post.at)
        earlier = [
            entry
            for version, entries in versions.items()
            if version.partition(".")[0] == post.key and version != self.name_of(post)
            for entry in entries
        ]
        return changed_by_edit(ledger, post, commands, earlier) if earlier else commands

    def name_of(self, post: Post) -> str:
        """What the labels of the answers to a post call it."""
        return f"{post.key}.edited" if post.key in self.spoilt else post.version

    def answered(self, label: str) -> set[str]:
        """The names of the posts that have an answer of one kind."""
        return {words[1] for words in map(label_of, self.own) if words[0] == label and words[1:]}

    def preview_of(self, post: Post) -> Preview | None:
        return self.previews.get(self.name_of(post))

    def is_spoilt(self, post: Post) -> bool:
        preview = self.preview_of(post)
        return post.key in self.spoilt or (preview is not None and preview.digest != digest_of(post))

    def previews_for(self, comments: Iterable[Post], code: str) -> list[Preview]:
        """Those with a code, among the recent comments and some others."""
        others = (preview_in(each) for each in comments if self.forge.is_referee(each.author))
        known = {preview.version: preview for preview in others if preview} | self.previews
        return [each for each in known.values() if each.code == code and each.stage in ("accept", "confirm")]


def changed_by_edit(
    ledger: Ledger, post: Post, commands: list[Command], earlier: list[Entry]
) -> list[Command]:
    """A changed vote is cast anew, and a changed proposal is revised. Any other move stands."""
    votes = {
        (each.get("proposal"), each["move"].get("player")): each
        for each in earlier
        if "move" in each and each["move"]["kind"] in VOTES
    }
    others = [each for each in earlier if "move" not in each or each["move"]["kind"] not in VOTES]
    proposal = next(
        (each["move"] for each in others[::-1] if each.get("move", {}).get("kind") in PROPOSALS), None
    )
    files = [proposal] if proposal else [file_of(each) for each in (*votes.values(), *others)]
    standing = Counter(file["digest"] for file in files if file)
    changed: list[Command] = []
    for command in commands:
        if not isinstance(command, Draft):
            changed += [] if isinstance(command, Approval) else [command]
            continue
        text = command.text.encode()
        with suppress(Unfit):
            text = file_text(ledger, post, command)
        if standing[digest(text)]:
            standing[digest(text)] -= 1
        elif proposal and command.read().kind in PROPOSALS:
            changed.append(replace(command, path=proposal["path"]))
        elif others and command.read().kind not in VOTES:
            changed.append(Slip(MOVE_STANDS, command.line or "", command.line or ""))
        else:
            changed.append(command)
    return changed
