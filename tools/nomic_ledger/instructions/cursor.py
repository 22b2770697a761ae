"""Move through an outline, one phrase at a time."""

import re
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from nomic_ledger.instructions.model import MarkedText, NotRead
from nomic_ledger.instructions.outline import Outline
from nomic_ledger.instructions.vocabulary import (
    CONDITION,
    EDIT,
    INSTRUCTION,
    LEAD_IN,
    OTHER_VERB,
    PASSAGE,
    RULE_VERB,
    pattern,
)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

REASON = rf",? (?:because|since)\b(?:(?!\b(?:{CONDITION}|{EDIT})\b)[^.{PASSAGE}]){{1,500}}(?=\.|\Z)"
NEXT_CLAUSE = (
    r"(?!,? ?(?-i:in|if|when|once)\b)[,;]?"
    rf"(?= ?(?:{INSTRUCTION}|{LEAD_IN}{RULE_VERB}\b|(?:and|then) (?:then )?{OTHER_VERB}\b))"
)
GOES_ON = rf"(?:{CONDITION}|only|but|except|when|once|until|with|and|or)\b"
NEW_PARAGRAPH = rf"\n\n(?!(?=(?-i:[a-z]))(?:{GOES_ON}|(?:to|in|at|as|by|after|before|the|a)\b)|{PASSAGE})"
NEW_SENTENCE = rf"(?!{GOES_ON}|(?-i:[a-z])|[(\s{PASSAGE}])"


class NoMatch(Exception):
    """The words at the cursor are not of the form that was tried."""


class Cursor:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.at = 0

    def since(self, start: int) -> str:
        return self.outline.text[start : self.at]

    def is_at_line_end(self) -> bool:
        return self.outline.text.startswith("\n", self.at)

    def sees(self, phrase: str) -> re.Match[str] | None:
        """Matches a phrase after any white space. It may not end in the middle of a word."""
        return pattern(rf" ?(?:{phrase})(?:(?<!\w)|(?!\w))").match(self.outline.text, self.at)

    def take(self, phrase: str) -> re.Match[str] | None:
        """Passes a phrase, if it is next."""
        if found := self.sees(phrase):
            self.at = found.end()
        return found

    def need(self, phrase: str) -> re.Match[str]:
        """Passes a phrase, and raises NoMatch if it is not next."""
        if not (found := self.take(phrase)):
            raise NoMatch
        return found

    def passage(self) -> MarkedText:
        self.need(rf"[:,]? ?{PASSAGE}")
        passage = self.outline.passages[self.at - 1]
        if not passage.has_clear_end:
            raise NotRead("It is not clear where its text ends. Put the text in quotes, or between { and }.")
        return passage

    def take_sentence_end(self) -> bool:
        """Passes the end of a sentence, if that is next. Any other words could qualify what went before."""
        text = self.outline.text
        if reason := pattern(REASON).match(text, self.at):
            self.at = reason.end()
        if self.take(r"[.!]++(?=\s|\Z)|\Z") or self.take(NEXT_CLAUSE):
            return True
        last = self.outline.passages.get(self.at - 1)
        gap = r"\s++" if last and last.text.endswith((".", "!", "?")) else r"\n"
        return bool(pattern(f"{NEW_PARAGRAPH}|{gap}{NEW_SENTENCE}").match(text, self.at))

    def is_at_sentence_end(self) -> bool:
        start = self.at
        is_end, self.at = self.take_sentence_end(), start
        return is_end

    def attempt(self, read: Callable[["Cursor", *Arguments], T], *arguments: *Arguments) -> T | None:
        """Returns what a reader makes of the next words. If they do not fit, the cursor stays put."""
        start = self.at
        try:
            return read(self, *arguments)
        except NoMatch:
            self.at = start
            return None
