"""Preview the posts that cannot be recorded unseen, and say what each one waits for.

This runs proposals' code before anyone has accepted it, so it belongs in a job that cannot write contents.
"""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.referee import previews, threads
from nomic_ledger.forge.referee.advice import write_outcome
from nomic_ledger.forge.referee.answering import close_if_issue, purpose_of
from nomic_ledger.forge.referee.checking import verdict_or_apology
from nomic_ledger.forge.referee.publishing import site_address
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.referee.verdicts import WrittenVerdict
from nomic_ledger.forge.sources.commands import Draft
from nomic_ledger.forge.sources.desk import Desk, Outcome
from nomic_ledger.forge.sources.inbox import PREVIEW, Inbox, Stage, digest_of
from nomic_ledger.forge.sources.labels import labelled
from nomic_ledger.forge.sources.posts import EDITED, PostReader, UnreadablePost, is_late
from nomic_ledger.game.state.boxes import awaits_a_key

HEADINGS: dict[str, str] = {
    "ready": "Valid: the referee will record it",
    "accept": "Valid: a maintainer may accept it",
    "confirm": "Valid, with a warning to confirm",
    "refused": "This is not recorded",
    "repeat": "This was sent before",
    "unchecked": "Not checked: a maintainer may still accept it",
}


def _caught_up(referee: Referee, inbox: Inbox, until: str | None = None) -> Desk:
    """A preview of the game as it is now or was at some time, with all that no tally has recorded."""
    while True:
        try:
            return referee.preview(inbox, until=until)
        except UnreadablePost as error:
            inbox.pending.remove(error.outcome().post)  # the tally answers it


def _reader_for(referee: Referee, inbox: Inbox, post: Post) -> PostReader:
    """On the game as it stands when the post would count: when it was sent, or else now."""
    if not is_late(referee.ledger, post) and (
        reader := PostReader(_caught_up(referee, inbox, post.sent))
    ).is_for_referee(post):
        return reader
    return PostReader(_caught_up(referee, inbox))


def check_posts(referee: Referee, inbox: Inbox) -> Iterator[tuple[Post, Stage]]:
    """Yields each post that it answers. One that comes after a close which waits for its key is left."""
    quota = Quota(referee, inbox)
    for post in _caught_up(referee, inbox).unchecked if inbox.pending else ():
        if not (inbox.preview_of(post) or quota.allows(post.author, purpose_of(inbox, post))):
            continue
        reader = _reader_for(referee, inbox, post)
        if awaits_a_key(reader.ledger.state):
            continue
        verdict = verdict_or_apology(partial(_judge, referee, reader, post), f"The check of {post.key}")
        assert verdict is not None
        stage = _stage_of(verdict)
        if _write(quota, inbox, post, f"{PREVIEW} {inbox.name_of(post)} {stage} {digest_of(post)}", verdict):
            if stage == "refused":
                close_if_issue(referee, post)
            yield post, stage


def _stage_of(verdict: WrittenVerdict) -> Stage:
    stages: dict[str, Stage] = {
        "ready": "ready",
        "confirm": "confirm",
        "refused": "refused",
        "repeat": "refused",
    }
    return stages.get(verdict.name, "accept")


def _judge(referee: Referee, reader: PostReader, post: Post, text: Text) -> str:
    """Write the comment's text, and return the verdict's name."""
    inbox = reader.inbox
    commands, site = inbox.commands[post], partial(site_address, referee, may_ask=False)
    if inbox.is_spoilt(post):
        write_outcome(referee.ledger, Outcome(post).reject(EDITED, command=commands[0]), site, text)
        return "refused"
    game, moves = reader.ledger.game, [each.read() for each in commands if isinstance(each, Draft)]
    is_ours, page_faults = reader.is_for_referee(post), previews.watch_pages(reader.ledger, moves)
    outcome = reader.take_as_if_approved(post, max(reader.desk.until, reader.ledger.index.at))
    write_outcome(reader.ledger, outcome, site, text)
    if outcome.rejections or not outcome.entries:
        return "refused" if outcome.rejections else "repeat"
    warnings = previews.warn(game, outcome.entries, text)
    previews.faults(page_faults(), text)
    previews.explain(game, outcome.entries, text)
    if not (is_ours and text.fitted()[1]):
        return "accept"
    return "confirm" if warnings or is_late(referee.ledger, post) else "ready"


def _write(quota: Quota, inbox: Inbox, post: Post, label: str, verdict: WrittenVerdict) -> bool:
    """Returns whether the thread took the comment."""
    code, stage = digest_of(post)[:8], _stage_of(verdict)
    next_step = {
        "accept": f"It counts once a maintainer sends this comment, and from that time: `/accept {code}`",
        "confirm": f"@{post.author.login}, if you mean it, send this comment: `/confirm {code}`",
    }
    parts = (f"### {HEADINGS[verdict.name]}", next_step.get(stage), verdict.text)
    text = "\n\n".join(filter(None, parts))
    if placeholder := inbox.preview_of(post):
        with threads.unless_shut():
            quota.referee.forge.edit_comment(
                placeholder.comment, labelled(f"{label} {quota.mark(post.author)}", f"{text}\n")
            )
            return True
        return False
    return quota.comment(post.thread, post.author, label, text, purpose_of(inbox, post)) is not None
