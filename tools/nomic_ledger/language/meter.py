"""The budget of a run, the limits and the weights of the cost table.

Where a program runs out of steps is part of a game's record, so any change to what is charged,
here or at a call of `charge`, changes what a game does: see docs/architecture.md.
"""

from typing import Any

from .errors import Exhausted

STEPS = 1_000_000

MAX_SOURCE = 64_000
MAX_TOKEN = 100
MAX_NESTING = 50
MAX_BRANCHES = 100
MAX_CALL_DEPTH = 60
MAX_VALUE_DEPTH = 32
MAX_BITS = 1024  # 309 digits: below the lowest limit that Python can put on int-to-text
SMALL = 1 << 60  # whole numbers below this cost nothing extra, and hash to themselves

COMPILING = 10  # for each character, which the host charges before it compiles
CALL = 3
FUNCTION_ENTRY = 3
FUNCTION_CREATION = 4
COMPREHENSION = 4
HOST_ACCESS = 3
FRACTION = 12
CHARACTERS_PER_STEP = 16
BITS_PER_STEP = 32
SLOTS_PER_STEP = 4
SHIFTS_PER_STEP = 64


class Meter:
    """Counts down the steps of one run, across every function that it calls."""

    __slots__ = ("depth", "host", "left", "lines", "made")

    def __init__(self, steps: int = STEPS, host: Any = None) -> None:
        self.left = steps
        self.host = host
        self.depth = 0
        self.lines: set[tuple[str, int]] | None = None
        self.made: list[Any] | None = None  # while a top level runs, the functions to freeze after it

    def charge(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise self.exhausted()

    def exhausted(self) -> Exhausted:
        self.left = 0
        return Exhausted("the code ran out of steps; look for an endless loop or a very large value")
