"""Whether an event or a tally should start another job, which costs some of the token's allowance."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from nomic_ledger.forge.commands.reading import commands_in
from nomic_ledger.forge.hosts.forge import account_from
from nomic_ledger.forge.hosts.port import Post, Pull
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.allowance import pulls_left
from nomic_ledger.forge.receiving.inbox import offered_by
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.recording import Tally
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.verdicts import standing_verdict
from nomic_ledger.forge.sources.posts import waits_for_check
from nomic_ledger.game.model.entries import move_kind
from nomic_ledger.ledger.disk import Unusable


class Event(NamedTuple):
    head: str | None  # for a fork, the payload lists no pull request, but does name its head
    thread: int | None
    post: Post | None


def read_event(path: Path) -> Event:
    try:
        payload = json.loads(path.read_bytes())
        head = payload["workflow_run"]["head_sha"] if "workflow_run" in payload else None
        thread = (payload.get("issue") or payload.get("pull_request") or {}).get("number")
        if "issue" not in payload:
            return Event(head, thread, None)
        data, comment = payload.get("comment") or payload["issue"], 1 if "comment" in payload else None
        author, body, title = account_from(data.get("user")), data.get("body") or "", data.get("title") or ""
        return Event(head, thread, Post(payload["issue"]["number"], comment, author, body, "", title=title))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Unusable(f"{path} is not the payload of a workflow's event.") from None


def need_of(referee: Referee, post: Post) -> Literal["preview", "tally", "nothing"]:
    """Returns the job that a post needs. An account that has had its replies must wait for the next run."""
    game = referee.ledger.game
    commands = commands_in(post, offered_by(game)) if referee.takes_comments else []
    if not commands or Quota(referee, referee.inbox_of()).left(post.author, "join") <= 0:
        return "nothing"
    return "preview" if all(waits_for_check(game, command) for command in commands) else "tally"


def is_sweep_due(referee: Referee, pulls: list[Pull], tally: Tally, is_scheduled: bool) -> bool:
    """Whether to check the pull requests and posts again. After votes alone, that waits for the schedule."""
    memory, inbox = referee.memory, tally.inbox
    if is_scheduled and pulls and memory.swept != referee.position():
        memory.swept = referee.position()
        return True
    if inbox and any(
        inbox.preview_of(post) or Quota(referee, inbox).allows(post) for post in tally.unchecked
    ):
        return True
    is_only_votes = all(move_kind(entry) in gate.VOTES for entry in tally.entries)
    checkable = (pull for pull, left in pulls_left(referee.ledger.state, pulls) if left >= -1)
    return any(not is_only_votes or standing_verdict(referee, pull) is None for pull in checkable)
