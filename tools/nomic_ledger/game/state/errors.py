"""The ways in which the game says no, and the wording that they share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from typing import Literal

from nomic_ledger import letters, unforeseen
from nomic_ledger.language import Fault, Interruption, Misuse

# The kind of a refusal, for a caller that rewords it or adds to it.
Code = Literal["", "empty", "missing", "not one value", "unknown part", "not sealed"]


class Refusal(Interruption):
    """The rules or the engine do not allow a move or a change. Nothing is broken."""

    def __init__(
        self, cause: str, remedy: str = "", key: str = "", rule: int | None = None, code: Code = ""
    ) -> None:
        super().__init__(cause)
        self.cause = with_full_stop(cause)
        self.remedy = with_full_stop(remedy)
        self.key = key  # the front matter key at fault, such as "vote", or "text" within a change
        self.change: int | None = None  # the place of the change at fault, from 0
        self.line = 0  # within the code at `key`, where that is at fault
        self.rule = rule  # that refuses
        self.code = code

    def __str__(self) -> str:
        return self.cause if self.rule is None else f"Rule {self.rule}: {self.cause}"


class Overruled(Refusal):
    """The function that is running must be taken back. The step goes on without it, where it can."""


class Unfit(Misuse):
    """A value or a name that this game has no place for. The message is one sentence."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".rstrip())
        self.cause = cause
        self.remedy = remedy

    def about(self, name: str) -> "Unfit":
        """Returns the same error, with the name of the value that it concerns."""
        return Unfit(f"{name}: {self.cause}", self.remedy)

    def as_refusal(self, key: str = "") -> Refusal:
        return Refusal(self.cause, self.remedy, key)


@contextmanager
def refusing_unfit(key: str = "") -> Iterator[None]:
    """Turns an unfit value into a refusal of the move that gave it, at a key of the move's file."""
    try:
        yield
    except Unfit as unfit:
        raise unfit.as_refusal(key) from None


def rule_label(number: int | str | None) -> str:
    return "The engine" if number is None else f"Rule {number}"


def rules_label(numbers: Sequence[int | str]) -> str:
    """Returns "Rule 3", or "Rules 3 and 4"."""
    return f"Rule{'s' if len(numbers) > 1 else ''} {listed(numbers, 'and')}"


def as_fault(error: Exception, rule: int | None) -> Fault:
    """Returns the fault to record for whatever stopped a step. `rule` is blamed if the error names none."""
    if isinstance(error, Fault):
        return error
    if isinstance(error, MemoryError):  # another machine might have had enough, so it is no result
        raise error
    if isinstance(error, Refusal):
        rule = rule if error.rule is None else error.rule
        message = f"It refused, where there is no move to refuse: {error.cause}"
    elif isinstance(error, Misuse):
        message = str(error)
    else:
        unforeseen.report_caught(error, "A step of the game")
        message = "The engine could not make this step."
    return Fault(rule_label(rule), 1, message, rule)


def with_full_stop(sentence: str) -> str:
    return sentence if not sentence or sentence.rstrip('")')[-1:] in ".?!…" else f"{sentence}."


def quoted(text: object) -> str:
    shown = " ".join(str(text).split())
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


def listed(words: Iterable[object], last: str = "or") -> str:
    """Joins up to 12 words, as in "a, b or c"."""
    shown = [str(word) for word in words]
    if len(shown) > 12:
        return ", ".join(shown[:12]) + ", …"
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Returns the known name that is most like a word, in any case, or None if none is close."""
    by_lower_case = {letters.lower(name[:100]): name for name in islice(known, 2000)}
    matches = get_close_matches(letters.lower(word[:60]), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str], always_list: bool = False) -> str:
    """Returns a remedy for an unknown word."""
    names = list(known)
    if match := nearest(word, names):
        return f'Did you mean "{match}"?' + (f" Use {listed(names)}." if always_list else "")
    return f"Use {listed(names)}." if names else "Leave it out."
