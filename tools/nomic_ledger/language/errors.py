"""What goes wrong in rule code."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from typing import NoReturn

from nomic_ledger import unforeseen


class Fault(Exception):
    """Rule code was refused or stopped, at a known line. `rule` is the number that it was compiled with."""

    def __init__(self, label: str, line: int, message: str, rule: int | None = None) -> None:
        super().__init__(label, line, message, rule)
        self.rule = rule
        self.label = label
        self.line = line
        self.message = message

    def __str__(self) -> str:
        return f"{self.label}, line {self.line}: {self.message}"


class Misuse(Exception):
    """Raised by code that does not know the line. The interpreter makes a Fault of it."""


class Exhausted(Misuse):
    """The meter has no steps left."""


class Interruption(Exception):
    """The base of the host's own ways to end a run. It passes through rule code unchanged."""


def raise_at_line(error: Exception, label: str, line: int, rule: int | None) -> NoReturn:
    """Raises the Fault for whatever stopped a line, unless the error must reach the host as it is."""
    # Running out of memory says nothing about the code, and another machine would not, so it is no Fault.
    if isinstance(error, (Fault, Interruption, MemoryError)):
        raise error
    if isinstance(error, Misuse):
        raise Fault(label, line, str(error), rule) from error
    unforeseen.report_caught(error, f"{label}, line {line},")
    # Python's own wording is left out, as it varies by release.
    raise Fault(label, line, "the engine could not run this line; write it in another way", rule) from error


def suggestion(name: str, known: Iterable[str]) -> str:
    """Returns the end of a message that offers the nearest known name, or "" if none is near."""
    nearest = get_close_matches(name[:30], list(islice(known, 300)), n=1)  # bounded: nobody pays for it
    return f"; did you mean {nearest[0]}?" if nearest else ""


def shortened(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[:limit] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
