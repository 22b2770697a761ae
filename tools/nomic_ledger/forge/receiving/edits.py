"""What an edit changes in a post that has made moves already."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from nomic_ledger.forge.commands.lines import Approval, Command, Draft, Slip
from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.receiving.filing import PROPOSALS, file_text
from nomic_ledger.forge.receiving.gate import VOTES
from nomic_ledger.forge.receiving.recorded import entries_of_posts
from nomic_ledger.game.model.entries import move_kind
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import digest

MOVE_STANDS = "This has made a move already, which no edit can change. Send another move in a new comment."


def changed_by_edit(ledger: Ledger, post: Post, version: str, commands: list[Command]) -> list[Command]:
    """Returns the commands of one version of a post, without those that its other versions have made.

    A changed vote or proposal is kept, and any other changed move becomes a Slip.
    """
    earlier = [
        entry
        for other, entries in entries_of_posts(ledger, post.at).items()
        if other.partition(".")[0] == post.key and other != version
        for entry in entries
    ]
    if not earlier:
        return commands
    votes = {
        (each.get("proposal"), each["move"].get("player")): each
        for each in earlier
        if move_kind(each) in VOTES
    }
    others = [each for each in earlier if move_kind(each) not in VOTES]
    proposal = next((each["move"] for each in others[::-1] if move_kind(each) in PROPOSALS), None)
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
