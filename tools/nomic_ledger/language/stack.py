"""Keeps Python's own stack from deciding when rule code stops."""

import sys

from .meter import MAX_NESTING

# The most Python frames between one call of rule code and the next, with room for the host's.
FRAMES_PER_CALL = 4 * MAX_NESTING + 50


def widen_stack(frames: int) -> None:
    """Moves Python's recursion limit, so that our own limit on depth is always met first."""
    sys.setrecursionlimit(sys.getrecursionlimit() + frames)
