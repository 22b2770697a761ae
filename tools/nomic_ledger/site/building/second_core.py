"""Share the long stretches of a large game's first build with a second processor."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from nomic_ledger.ledger.parallel import in_batches
from nomic_ledger.site.html.view import Site

MANY = 2000  # items; fewer are done before a second process would pay for itself

Item = TypeVar("Item")
Made = TypeVar("Made")


def make_each(
    site: Site, make: Callable[[Item], Made], items: Sequence[Item], takes_turns: bool = True
) -> Iterator[Made]:
    """Yields what `make` gives for each item. Of many, another process does half, or all.

    Of what that process changes in memory, only its missed names and its failures come back.
    """

    def make_batch(batch: Sequence[Item]) -> tuple[list[Made], list[list[str]], bool]:
        return list(map(make, batch)), site.missing_names.so_far(), site.failures.has_any

    for made, missed, has_failed in in_batches(make_batch, items, len(items) > MANY, takes_turns):
        site.missing_names.note(missed)
        site.failures.has_any |= has_failed
        yield from made
