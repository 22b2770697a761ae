"""Post the news on its threads, each piece once.

Only the comments themselves say what has been told. News is told in the ledger's order, so the search for
what is still untold goes backwards, and ends at the first piece that has been.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from nomic_ledger.forge.commands.labels import find, label_of
from nomic_ledger.forge.hosts.port import Account, Post
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.news import News, Newsroom
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text, composing


def announce(referee: Referee, recent: Sequence[Post] = ()) -> Iterator[str]:
    """Yields a line for each piece of news. `recent` are comments that have been read already."""
    room, told = Newsroom(referee), referee.memory.told

    def is_untold(news: News) -> bool:
        if news.label in told:
            return False
        if _is_told(referee, news, recent) or _is_told(referee, news, referee.forge.comments(news.thread)):
            told.append(news.label)
        return news.label not in told

    untold = list(takewhile(is_untold, room.latest_first()))
    for news in [*reversed(untold), *filter(is_untold, room.reminders())]:
        if not referee.forge.has_requests_to_spare():
            yield "The rest of the news waits for a later run, to keep some requests for recording."
            return
        with composing(f"The announcement {news.label}") as text:
            room.write(news, text)
        if _tell(referee, news, text):
            yield f"Thread {news.thread}: announced {news.label}."
        else:
            yield f"Thread {news.thread} takes no comments, so {news.label} is not announced."
        told.append(news.label)


def _found(referee: Referee, comments: Sequence[Post], label: str) -> list[Post]:
    def is_trusted(author: Account) -> bool:  # a maintainer may have run this by hand
        return gate.is_maintainer(referee.ledger.state, author) or referee.forge.is_referee(author)

    return find(comments, label, is_trusted)


def _is_told(referee: Referee, news: News, comments: Sequence[Post]) -> bool:
    """Whether all of some news is among the comments.

    Its first label may say `and N`, and its last `more N`.
    """
    found = _found(referee, comments, news.label)
    if found and label_of(found[0])[-2] == "and":
        return bool(_found(referee, comments, f"more {label_of(found[0])[-1]} {news.label}"))
    return bool(found)


def _tell(referee: Referee, news: News, text: Text) -> bool:
    """Post a piece of news. Returns whether the thread took it."""
    if news.closes_issue:
        threads.close(referee.forge, news.thread)
    first = f"{news.label} and {len(text.sequels)}" if text.sequels else news.label
    parts = {first: str(text)}
    parts |= {f"more {number} {news.label}": each for number, each in enumerate(text.sequels, start=1)}
    made = referee.forge.comments(news.thread) if text.sequels else []  # by a run that was killed
    return all(
        _found(referee, made, label) or threads.comment(referee.forge, news.thread, label, f"{part}\n")
        for label, part in parts.items()
    )
