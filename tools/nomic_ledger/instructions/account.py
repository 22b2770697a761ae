"""What was read in a recorded proposal, in words that any page, comment or terminal can draw."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.rules.prose import PLACEHOLDER
from nomic_ledger.moves import Raw

MAX_QUOTE = 400
HEADINGS = {
    "unread": "Not understood, so the proposal changes no rule",
    "caution": "Check this",
    "left": "Left to the players",
    "change": "What was read",
}


class Note(NamedTuple):
    heading: str
    quote: str  # the author's words, on one line; empty if the entry has no body
    advice: str
    is_warning: bool


@dataclass
class ReadingAccount:
    instructions: list[str] = field(default_factory=list)  # the author's words for each change
    notes: list[Note] = field(default_factory=list)

    def instruction(self, index: int) -> str:
        return self.instructions[index] if index < len(self.instructions) else ""


def account_of(entry: Entry, body: str = "") -> ReadingAccount:
    """Words an entry's findings. Every quote comes from its body, and so goes when that is redacted.

    A void move's body is never recorded, so whoever has it at hand gives it.
    """
    account, body, is_void = ReadingAccount(), entry.get("body", body), entry.get("void", False)
    for finding in entry.get("reading", ()):
        kind, quote, advice = finding["kind"], _quote(body, finding["span"]), finding.get("advice", "")
        if kind == "change":
            account.instructions.append(quote)
        elif kind == "unread" or (quote and not is_void):
            account.notes.append(Note(HEADINGS[kind], quote, advice, kind != "left"))
    if is_void and (count := len(account.instructions)):
        advice = f"Its words were read as {count} change{'s' * (count > 1)}, and it was judged so."
        account.notes.append(Note(HEADINGS["change"], "", advice, False))
    account.notes.sort(key=lambda note: list(HEADINGS.values()).index(note.heading))
    return account


def _quote(body: str, span: list[int]) -> str:
    words = " ".join(body[span[0] : span[1]].split())
    return words if len(words) <= MAX_QUOTE else f"{words[: MAX_QUOTE - 100]} \u2026 {words[-90:]}"


def was_read(entry: Entry) -> bool:
    """Returns whether the entry's changes came from its body."""
    return any(finding["kind"] == "change" for finding in entry.get("reading", ()))


def written_fields(entry: Entry) -> dict[str, Raw]:
    """Returns a move's fields as its file gave them."""
    fields = entry["move"].get("fields", {})
    return {key: raw for key, raw in fields.items() if key != "changes" or not was_read(entry)}


def is_backed_by(entry: Entry, body: str) -> bool:
    """Returns whether each change is of a kind that is ever read, and adds only its sentence's words.

    The grammar may have grown since, so the body is not read again.
    """
    if not was_read(entry):
        return True
    changes = entry["move"].get("fields", {}).get("changes")
    spans = [finding["span"] for finding in entry["reading"] if finding["kind"] == "change"]
    if not isinstance(changes, list) or len(changes) != len(spans):
        return False
    return all(_says(body[start:end], change) for (start, end), change in zip(spans, changes, strict=True))


def _says(sentence: str, change: Raw) -> bool:
    """Returns whether a sentence could have given this change."""
    if not isinstance(change, dict) or next(iter(change), "") not in ("amend", "enact", "repeal"):
        return False
    if change.keys() & {"code", "keeps", "readings", "retire"}:
        return False
    new = _words([change.get(part, "") for part in ("title", "text", "with")], without=PLACEHOLDER)
    known = _words([sentence, change.get("replace", ""), "s"])
    # An edit may join its words to the rule's, so a word need only begin with a known one.
    return bool(sentence) and all(word.startswith(tuple(known)) for word in new - known)


def _words(raw: Raw, without: re.Pattern[str] | None = None) -> set[str]:
    """Returns the words in a value, but no numbers, since a new item of a list is given one."""
    if isinstance(raw, str):
        return set(re.findall(r"[^\W\d_]+", without.sub(" ", raw) if without else raw))
    return {word for each in raw for word in _words(each, without)}
