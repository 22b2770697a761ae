"""Keeps deep calls quick, wherever on Python's own stack they begin."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def on_roomy_stack(work: Callable[[], Result]) -> Result:
    """Do some work with 2 MB of Python's stack in one piece. Wrap a whole run of calls, not each one.

    CPython takes its stack from the system in 16 KB pieces, and gives each back at once. A loop that
    happens to call across the edge of a piece runs up to 100 times slower. This function claims a
    frame of 2 MB, for which CPython takes a piece of 4 MB, and the work runs in the rest of that.
    """
    return work()


on_roomy_stack.__code__ = on_roomy_stack.__code__.replace(co_stacksize=1 << 18)
