"""Share the long stretches of a large game's first build with a second processor."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from nomic_ledger.ledger.parallel import run_forked
from nomic_ledger.site.html.view import Site

MANY = 2000  # items; fewer are done before a second process would pay for itself

Item = TypeVar("Item")
Made = TypeVar("Made")


def make_each(
    site: Site, make: Callable[[Item], Made], items: Sequence[Item], own_share: float
) -> Iterator[Made]:
    """Yields what `make` gives for each item. Of many, another process does all but the first share.

    Of what that process changes in memory, only its missed names and its failures come back.
    """
    is_long = len(items) > MANY
    split = int(len(items) * own_share) if is_long else len(items)

    def make_rest() -> tuple[list[Made], list[list[str]], bool]:
        return list(map(make, items[split:])), site.missing_names.so_far(), site.failures.has_any

    with run_forked(make_rest, is_long) as rest:
        yield from map(make, items[:split])
        made, missed, has_failed = rest()
    site.missing_names.note(missed)
    site.failures.has_any |= has_failed
    yield from made
