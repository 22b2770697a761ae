"""The callback by which slow work reports its progress."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, items: list[Item], description: str) -> Iterable[Item]:
        """Give the items back one by one, while showing how many are done."""


def no_progress(items: list[Item], description: str) -> Iterable[Item]:
    return items
