"""The recent posts that ask for something and what has become of each, and the recent pull requests.

There is no cursor. A post is done with once the ledger holds its receipt, or the referee has replied.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias, TypedDict, cast

from nomic_ledger.forge.commands.labels import label_of
from nomic_ledger.forge.commands.lines import Command, Draft, Offered, Slip
from nomic_ledger.forge.commands.reading import commands_in
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.port import Post, Recent
from nomic_ledger.forge.receiving import allowance
from nomic_ledger.forge.receiving.edits import changed_by_edit
from nomic_ledger.forge.receiving.recorded import entries_of_posts
from nomic_ledger.game.core import Game
from nomic_ledger.game.play.forms import forms
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move
from nomic_ledger.unforeseen import report_caught

# The labels of the referee's answers.
REPLY, COUNTED, PREVIEW, WAITS = "reply", "counted", "preview", "waits"
# What the check has said of a text that cannot be recorded unseen, or what that text waits for.
Stage: TypeAlias = Literal["unchecked", "refused", "ready", "accept", "confirm"]
# Within a second come deadlines, merges, issues and votes' pull requests by number, comments by id, reviews.
Order: TypeAlias = tuple[str, int, int]
MERGE, THREAD, COMMENT, REVIEW = range(4)


class SettledPost(TypedDict):
    """What is remembered of a post that needs nothing more."""

    at: str
    lines: int  # its number of commands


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
    """Returns a hash of a post's version and text. An issue's title counts only where it is a proposal's."""
    title = post.title if "/propose" in post.body.lower() else ""
    return sha256(f"{post.version}\n{title}{post.body}".encode()).hexdigest()[:32]


def fingerprint_of(post: Post) -> str:
    """Returns a hash that changes with each edit, and not when an issue is only commented on."""
    return digest_of(replace(post, edited_at=post.updated_at if post.comment else None))


def order_of(time: str, key: str) -> Order:
    """Returns the place of the post that has some key."""
    kind, _, number = key.partition("-")
    return time, {"issue": THREAD, "comment": COMMENT, "review": REVIEW}[kind], int(number)


def order_of_post(post: Post) -> Order:
    return order_of(post.sent, post.key)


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
        settled: Mapping[str, SettledPost] = {},
        is_quick: bool = False,
    ) -> None:
        """Read the recent posts, but for those in `settled`. A quick inbox goes back only one run."""
        self.forge, self.since, self.is_quick = forge, since, is_quick
        branch = ledger.state["_forge"]["branch"]
        self.pulls = {pull.number: pull for pull in recent.pulls if pull.base == branch}
        self.own = [post for post in recent.posts if label_of(post) and forge.is_referee(post.author)]
        self.previews = {preview.version: preview for preview in map(preview_in, self.own) if preview}
        self.spoilt: set[str] = set()  # the keys of posts with an edit that is not surely their sender's
        self.lines: dict[str, int] = {}  # what each post that was read takes of its sender's allowance
        self.commands = self._read(ledger, recent.posts, settled) if recent.posts else {}
        recorded = entries_of_posts(ledger, since) if any(self.commands.values()) else {}
        refused = {version for version, each in self.previews.items() if each.stage == "refused"}
        done = recorded.keys() | refused | self.answered(REPLY, COUNTED)
        self.pending = [
            post for post, each in self.commands.items() if each and self.name_of(post) not in done
        ]

    def _read(
        self, ledger: Ledger, posts: list[Post], settled: Mapping[str, SettledPost]
    ) -> dict[Post, list[Command]]:
        """Returns the commands of each unsettled post, in order of time. Talk has none."""
        offered, used = cache(lambda: offered_by(ledger.game)), Counter[tuple[int, str]]()
        found: dict[Post, list[Command]] = {}
        for post in sorted(posts, key=order_of_post):
            slot = post.author.id, allowance.start_of_slot(post.at)
            if known := settled.get(fingerprint_of(post)):
                used[slot] += known["lines"]
                continue
            commands = _commands_or_none(post, offered()) if used[slot] <= allowance.LINES else []
            self.lines[post.key] = len(commands)
            used[slot] += len(commands)
            is_one_too_many = commands and used[slot] > allowance.LINES
            found[post] = [Slip(allowance.TOO_MANY_LINES, "", "")] if is_one_too_many else commands
        return self._dated_by_edits(ledger, found)

    def _dated_by_edits(self, ledger: Ledger, found: dict[Post, list[Command]]) -> dict[Post, list[Command]]:
        """Date each post by its sender's last edit, and keep what that edit has changed."""
        asking, seen = [post for post in found if found[post]], self.answered(REPLY, COUNTED, PREVIEW, WAITS)
        # Where a forge cannot tell an edit from a comment, the referee's own answer must not spoil an issue.
        edits = self.forge.edits([post for post in asking if post.key not in seen])
        edits |= self.forge.edits([post for post in asking if post.key in seen], if_unsure=False)
        self.spoilt = {key for key, time in edits.items() if time is None}
        start = max(self.since, ledger.state["_forge"]["comments_since"])
        dated = {replace(post, edited_at=edits.get(post.key)): commands for post, commands in found.items()}
        for post, commands in dated.items():
            is_newly_spoilt = post.key in self.spoilt and post.comment and post.updated_at >= start
            if post.sent < start and not is_newly_spoilt:
                dated[post] = []
            elif post.key in edits:
                dated[post] = changed_by_edit(ledger, post, self.name_of(post), commands)
        return {post: dated[post] for post in sorted(dated, key=order_of_post)}

    def name_of(self, post: Post) -> str:
        """Returns the name that a post has in the labels of the answers to it."""
        return f"{post.key}.edited" if post.key in self.spoilt else post.version

    def answered(self, *labels: str) -> set[str]:
        """Returns the names of the posts that have an answer of some kinds."""
        return {words[1] for words in map(label_of, self.own) if words[0] in labels and words[1:]}

    def moves_of(self, post: Post) -> list[Move]:
        """Returns the moves among a post's commands, as they were written."""
        return [command.read() for command in self.commands[post] if isinstance(command, Draft)]

    def preview_of(self, post: Post) -> Preview | None:
        return self.previews.get(self.name_of(post))

    def is_spoilt(self, post: Post) -> bool:
        preview = self.preview_of(post)
        return post.key in self.spoilt or (preview is not None and preview.digest != digest_of(post))

    def previews_for(self, comments: Iterable[Post], code: str) -> list[Preview]:
        """Returns the waiting previews that have a code, among the recent comments and some others."""
        others = (preview_in(each) for each in comments if self.forge.is_referee(each.author))
        known = {preview.version: preview for preview in others if preview} | self.previews
        return [each for each in known.values() if each.code == code and each.stage in ("accept", "confirm")]
