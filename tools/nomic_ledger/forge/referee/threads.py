"""Writing on a thread, which may be locked or gone."""

from collections.abc import Iterator
from contextlib import contextmanager

from nomic_ledger.forge.commands.labels import find, labelled
from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.port import ForgeError, Post, Unanswered

POST_ATTEMPTS = 3
SHUT = (403, 404, 410, 422, 423)


@contextmanager
def unless_shut() -> Iterator[None]:
    """Give up on a thread that is locked or gone, since that must not stop the game."""
    try:
        yield
    except ForgeError as error:
        # A token that lacks the permission gets 403 too, and that must be seen.
        if error.status not in SHUT or (error.status == 403 and "lock" not in str(error).lower()):
            raise


def comment(forge: Forge, thread: int, label: str, text: str) -> Post | None:
    """Post a labelled comment, once. Returns None if the thread takes no comments."""
    with unless_shut():
        for attempt in range(1, POST_ATTEMPTS + 1):
            try:
                return forge.add_comment(thread, labelled(label, text))
            except Unanswered:
                # It may have been carried out all the same, so look before sending it again.
                transport.pause(2**attempt)
                if made := find(forge.comments(thread), label, forge.is_referee):
                    return made[0]
                if attempt == POST_ATTEMPTS:
                    raise
    return None


def edit(forge: Forge, comment: Post, label: str, text: str) -> bool:
    """Replace one of the referee's comments. Returns whether the thread allowed it."""
    with unless_shut():
        forge.edit_comment(comment, labelled(label, text))
        return True
    return False


def close(forge: Forge, thread: int) -> None:
    with unless_shut():
        forge.close_issue(thread)
