"""What a workflow's event is about, and what its post needs. This costs no request, so talk is free."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.hosts.rest import account_from
from nomic_ledger.forge.referee.quota import Quota
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.sources.inbox import offered_by
from nomic_ledger.forge.sources.posts import waits_for_check
from nomic_ledger.forge.sources.reading import commands_in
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
    """An account that has had its replies for the hour starts nothing. The next run still reads its posts."""
    game = referee.ledger.game
    commands = commands_in(post, offered_by(game)) if referee.takes_comments else []
    if not commands or Quota(referee).left(post.author, "join") <= 0:
        return "nothing"
    return "preview" if all(waits_for_check(game, command) for command in commands) else "tally"
