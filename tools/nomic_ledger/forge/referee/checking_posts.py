"""Preview the posts that cannot be recorded unseen, and say what each one waits for.

This runs proposals' code before anyone has accepted it, so it belongs in a job that cannot write contents.
"""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.referee import previews, threads
from nomic_ledger.forge.referee.advice import write_rejections
from nomic_ledger.forge.referee.answering import close_if_issue, stranger_mark
from nomic_ledger.forge.referee.checking import Verdict, verdict_or_apology
from nomic_ledger.forge.referee.publishing import site_address
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.sources.commands import Draft
from nomic_ledger.forge.sources.inbox import PREVIEW, Inbox, Stage, digest_of
from nomic_ledger.forge.sources.labels import labelled
from nomic_ledger.forge.sources.posts import EDITED, Outcome, PostReader
from nomic_ledger.forge.sources.timeline import Progress, UnreadablePost, take_in_order

HEADINGS: dict[str, str] = {
    "ready": "Valid: the referee will record it",
    "accept": "Valid: a maintainer may accept it",
    "confirm": "Valid, with a warning to confirm",
    "refused": "This is not recorded",
    "unchecked": "Not checked: a maintainer may still accept it",
}


def _caught_up(referee: Referee, inbox: Inbox) -> tuple[PostReader, Progress]:
    """A preview of the game as it is now, with the merges and posts that no tally has recorded."""
    while True:
        reader, landings = referee.reader(referee.ledger.preview(), inbox), referee.unrecorded()
        reader.ledger.bring_forward()
        try:
            return reader, take_in_order(
                reader, referee.git, landings, referee.tip, referee.now, len(landings)
            )
        except UnreadablePost as error:
            inbox.pending.remove(error.outcome().post)  # the tally answers it


def check_posts(referee: Referee, inbox: Inbox) -> Iterator[tuple[Post, Stage]]:
    """Yields each post that it answers."""
    for post in _caught_up(referee, inbox)[1].unchecked if inbox.pending else ():
        mark = stranger_mark(referee, inbox, post)
        if mark is None:
            continue
        verdict = verdict_or_apology(partial(_judge, referee, inbox, post), f"The check of {post.key}")
        assert verdict is not None
        stage = _stage_of(verdict)
        if _write(referee, inbox, post, f"{PREVIEW} {post.key} {stage} {digest_of(post)}{mark}", verdict):
            if stage == "refused":
                close_if_issue(referee, post)
            yield post, stage


def _stage_of(verdict: Verdict) -> Stage:
    stages: dict[str, Stage] = {"ready": "ready", "confirm": "confirm", "refused": "refused"}
    return stages.get(verdict.name, "accept")


def _judge(referee: Referee, inbox: Inbox, post: Post, text: Text) -> str:
    """Write the comment's text, and return the verdict's name."""
    commands, site = inbox.commands[post], partial(site_address, referee, may_ask=False)
    if inbox.is_edited(post):
        write_rejections(referee.ledger.game, Outcome(post).reject(EDITED, command=commands[0]), site, text)
        return "refused"
    reader = _caught_up(referee, inbox)[0]
    game, moves = reader.ledger.game, [each.read() for each in commands if isinstance(each, Draft)]
    is_ours, page_faults = reader.is_for_referee(post), previews.watch_pages(reader.ledger, moves)
    outcome = reader.take_as_if_approved(post, max(referee.now, reader.ledger.index.at), referee.tip)
    if outcome.rejections:
        write_rejections(game, outcome, site, text)
        return "refused"
    warnings = previews.warn(game, outcome.entries, text)
    previews.faults(page_faults(), text)
    previews.explain(game, outcome.entries, text)
    if not (is_ours and text.fitted()[1]):
        return "accept"
    return "confirm" if warnings or referee.reader(referee.ledger, inbox).is_late(post) else "ready"


def _write(referee: Referee, inbox: Inbox, post: Post, label: str, verdict: Verdict) -> bool:
    """Returns whether the thread took the comment."""
    code, stage = digest_of(post)[:8], _stage_of(verdict)
    next_step = {
        "accept": f"It counts once a maintainer sends this comment, and from that time: `/accept {code}`",
        "confirm": f"@{post.author.login}, if you mean it, send this comment: `/confirm {code}`",
    }
    parts = (f"### {HEADINGS[verdict.name]}", next_step.get(stage), verdict.text)
    text = "\n\n".join(filter(None, parts)) + "\n"
    if placeholder := inbox.previews.get(post.key):
        with threads.unless_shut():
            referee.forge.edit_comment(placeholder.comment, labelled(label, text))
            return True
        return False
    made = threads.comment(referee.forge, post.thread, label, text)
    inbox.own += [made] if made else []
    return made is not None
