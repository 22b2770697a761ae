"""Preview the posts that cannot be recorded unseen, and say what each one waits for.

This runs proposals' code before anyone has accepted it, so it belongs in a job that cannot write contents.
"""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.receiving.desk import Desk, Outcome
from nomic_ledger.forge.receiving.inbox import PREVIEW, Inbox, Stage, digest_of
from nomic_ledger.forge.referee import previews, threads
from nomic_ledger.forge.referee.advice import write_outcome
from nomic_ledger.forge.referee.answering import close_if_issue
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text, composing
from nomic_ledger.forge.sources.posts import EDITED, PostReader, UnreadablePost, is_late
from nomic_ledger.game.state.boxes import awaits_a_key

# Each verdict's stage, and the heading of its comment.
POST_VERDICTS: dict[str, tuple[Stage, str]] = {
    "ready": ("ready", "Valid: the referee will record it"),
    "accept": ("accept", "Valid: a maintainer may accept it"),
    "confirm": ("confirm", "Valid, with a warning to confirm"),
    "refused": ("refused", "This is not recorded"),
    "repeat": ("refused", "This was sent before"),
    "unchecked": ("accept", "Not checked: a maintainer may still accept it"),
}


def _caught_up(referee: Referee, inbox: Inbox, until: str | None = None) -> Desk:
    """Returns a preview of the game as it is now or was at some time, with all that no tally has recorded."""
    while True:
        try:
            return referee.preview(inbox, until=until)
        except UnreadablePost as error:
            inbox.pending.remove(error.outcome().post)  # the tally answers it


def _reader_for(referee: Referee, inbox: Inbox, post: Post) -> PostReader:
    """Returns a reader on the game as it stands when a post would count: when it was sent, or else now."""
    if not is_late(referee.ledger, post):
        reader = PostReader(_caught_up(referee, inbox, post.sent))
        if reader.is_for_referee(post):
            return reader
    return PostReader(_caught_up(referee, inbox))


def check_posts(referee: Referee, inbox: Inbox) -> Iterator[tuple[Post, Stage]]:
    """Yields each post that it answers. One that comes after a close which waits for its key is left."""
    quota = Quota(referee, inbox)
    for post in _caught_up(referee, inbox).unchecked if inbox.pending else ():
        if not (inbox.preview_of(post) or quota.allows(post)):
            continue
        reader = _reader_for(referee, inbox, post)
        if awaits_a_key(reader.ledger.state):
            continue
        verdict = "unchecked"  # if judging meets a bug
        with composing(f"The check of {post.key}") as text:
            verdict = _judge(referee, reader, post, text)
        stage = POST_VERDICTS[verdict][0]
        if _write(quota, post, verdict, str(text)):
            if stage == "refused":
                close_if_issue(referee, post)
            yield post, stage


def _judge(referee: Referee, reader: PostReader, post: Post, text: Text) -> str:
    """Write the comment's text, and return the verdict's name."""
    inbox = reader.inbox
    commands, site = inbox.commands[post], partial(referee.site_address, may_ask=False)
    if inbox.is_spoilt(post):
        write_outcome(referee.ledger, Outcome(post).reject(EDITED, command=commands[0]), site, text)
        return "refused"
    game, moves = reader.ledger.game, inbox.moves_of(post)
    is_ours, page_faults = reader.is_for_referee(post), previews.watch_pages(reader.ledger, moves)
    outcome = reader.take_as_if_approved(post, max(reader.desk.until, reader.ledger.index.at))
    write_outcome(reader.ledger, outcome, site, text)
    if outcome.rejections or not outcome.entries:
        return "refused" if outcome.rejections else "repeat"
    warnings = previews.warn(game, outcome.entries, text)
    previews.faults(page_faults(), text)
    previews.explain(game, outcome.entries, text)
    if text.is_cut or not is_ours:
        return "accept"
    return "confirm" if warnings or is_late(referee.ledger, post) else "ready"


def _write(quota: Quota, post: Post, verdict: str, reasons: str) -> bool:
    """Post a verdict, in place of any comment that promised one. Returns whether the thread took it."""
    (stage, heading), digest = POST_VERDICTS[verdict], digest_of(post)
    label, code = f"{PREVIEW} {quota.inbox.name_of(post)} {stage} {digest}", digest[:8]
    next_step = {
        "accept": f"It counts once a maintainer sends this comment, and from that time: `/accept {code}`",
        "confirm": f"@{post.author.login}, if you mean it, send this comment: `/confirm {code}`",
    }
    text = "\n\n".join(filter(None, (f"### {heading}", next_step.get(stage), reasons)))
    if promise := quota.inbox.preview_of(post):
        label += f" {quota.mark(post.author)}"
        return threads.edit(quota.referee.forge, promise.comment, label, f"{text}\n")
    return quota.reply(post, label, text) is not None
