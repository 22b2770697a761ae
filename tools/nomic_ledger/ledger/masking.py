"""How the state and earlier entries read once some words have been taken down.

The journal keeps the words, since its hashes and `verify` need them. Whatever is shown gets a mark instead.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, cast

import orjson

from nomic_ledger import letters
from nomic_ledger.game.model.effects import Effect, Location, had_value, op_of
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.forge import Receipt
from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.state.fields import ENGINE_NAMES

MARK = re.compile(r"\[redacted [0-9.]+\]")
SHORTEST_EXCERPT = 20  # characters of a text that was cut short to be quoted
WORD_CHARACTER = re.compile(r"[A-Za-z0-9_-]")
# The keys under which the engine's own records hold what players wrote.
QUOTING_KEYS = ("title", "reason")
VALUE_TABLES = ("args", "inputs", "standings")
CHANGES_KEYS = ("changes", "_carried_out")
RULE_PROSE_KEYS = ("title", "text", "_template", "readings")
# What a place in the state holds: players' words, the wording of rules and changes, or the engine's data.
Content = Literal["words", "law", "data"]


def field_depth(path: Location) -> int | None:
    """If a path leads into a field that the rules keep, how many of its keys name that field."""
    if path[0] == "game":
        return 2 if len(path) > 1 else None
    if len(path) < 3 or path[0] not in ("players", "proposals") or str(path[2]).startswith("_"):
        return None
    return None if path[2] in ENGINE_NAMES["player" if path[0] == "players" else "proposal"] else 3


def _content_at(path: Location) -> Content:
    if path[0] == "_fields":  # a field may be called anything, such as "title"
        return "data"
    if field_depth(path) or any(key in VALUE_TABLES for key in path[2:-1]):
        return "words"
    if path[0] == "_acts":  # the values in an act's changes and alterations
        return "words" if len(path) > 4 else "data"
    if path[0] == "rules":
        return "law" if len(path) == 3 and path[2] in RULE_PROSE_KEYS else "data"
    if path[0] == "proposals" and len(path) > 2 and path[2] in CHANGES_KEYS:
        return "law"
    return "words" if len(path) == 3 and path[2] in QUOTING_KEYS else "data"


def texts_in(value: Stored, with_keys: bool = False) -> Iterator[str]:
    """Every text in a value, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        yield from value if with_keys and isinstance(value, dict) else ()
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item, with_keys)


def _spellings(words: str) -> list[str]:
    """The ways in which the engine and rules repeat a text."""
    one_line = " ".join(words.split())
    capitalized = letters.upper(one_line[:1]) + one_line[1:]
    return list(dict.fromkeys([words, one_line, capitalized, letters.upper(one_line)]))


def _replaced(text: str, words: str, mark: str) -> str:
    """Replace the words wherever they stand whole, or are cut short as in a quotation."""
    start = text.find(opening := words[:SHORTEST_EXCERPT])
    while start >= 0:
        end = start + len(opening)
        while end < len(text) and end - start < len(words) and text[end] == words[end - start]:
            end += 1
        if end - start == len(words):
            is_match = not _is_within_word(text, start) and not _is_within_word(text, end)
        else:
            is_match = end == len(text) or text.startswith(("…", "..."), end)
        if is_match:
            text = text[:start] + mark + text[end:]
        start = text.find(opening, start + (len(mark) if is_match else 1))
    return text


def _is_within_word(text: str, place: int) -> bool:
    """Whether a place in a text is in the middle of a word."""
    return place > 0 and len(WORD_CHARACTER.findall(text[place - 1 : place + 1])) == 2


def occurs_in(text: str, words: str) -> bool:
    return any(_replaced(text, spelling, "") != text for spelling in _spellings(words))


class Mask:
    """What one redaction or repair takes down."""

    def __init__(self, number: int, details: Details) -> None:
        self.number = number  # of its entry
        self.mark = f"[redacted {number}]"
        self.moves = frozenset(details.get("moves", ()))
        law = details.get("law", [])
        taken_down = sorted([*details.get("words", []), *law], key=len, reverse=True)
        # Each has a mark of its own, so that names and a table's keys stay distinct.
        self._marks = {
            words: f"[redacted {number}.{place}]" if place > 1 else self.mark
            for place, words in enumerate(taken_down, start=1)
        }
        self._spellings: dict[Content, list[tuple[str, str]]] = {
            "words": [(each, self._marks[words]) for words in taken_down for each in _spellings(words)],
            "law": [(words, self._marks[words]) for words in taken_down if words in law],
        }
        self._openings = {orjson.dumps(each[:SHORTEST_EXCERPT])[1:-1] for each, _ in self._spellings["words"]}

    def concerns(self, number: int, line: bytes) -> bool:
        """Whether an entry may read differently, going by its line. Most do not, and this is quick."""
        if number >= self.number:
            return number == self.number
        return number in self.moves or any(opening in line for opening in self._openings)

    def value(self, value: Any, content: Content = "words") -> Any:
        """Returns a value with marks for the words taken down. A key is replaced only if all of it goes."""
        if isinstance(value, str):
            for words, mark in self._spellings[content]:
                value = _replaced(value, words, mark)
        elif isinstance(value, list):
            return [self.value(item, content) for item in value]
        elif isinstance(value, dict):
            marks = self._marks if content == "words" else {}
            return {marks.get(key, key): self.value(item, content) for key, item in value.items()}
        return value

    def value_at(self, path: Location, value: Any) -> Any:
        """Returns a part of the state with marks in players' words, and none in the engine's data."""
        if (content := _content_at(path)) != "data":
            return self.value(value, content)
        if isinstance(value, dict):
            return {key: self.value_at([*path, key], item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.value_at([*path, index], item) for index, item in enumerate(value)]
        return value

    def entry(self, entry: Entry) -> Entry:
        """Returns a masked copy of an entry, which must be no later than this take-down."""
        masked, is_target = entry.copy(), entry["n"] in self.moves
        effects = (self._effect(effect, is_target) for effect in entry["effects"])
        masked["effects"] = [
            effect for effect in effects if entry["n"] < self.number or _changes_a_value(effect)
        ]
        if "deadline" in entry:
            masked["deadline"] = self.value_at(["_deadlines", ""], entry["deadline"])
        if "fault" in entry:
            message = self.mark if is_target else self.value(entry["fault"]["message"])
            masked["fault"] = {**entry["fault"], "message": message}
        if "problems" in entry:
            masked["problems"] = [
                {
                    "line": problem["line"],
                    "cause": self.mark if is_target else self.value(problem["cause"]),
                    "remedy": "" if is_target else self.value(problem["remedy"]),
                }
                for problem in entry["problems"]
            ]
        if "details" in entry:
            kept = {
                key: part for key, part in entry["details"].items() if key not in ("words", "law", "text")
            }
            masked["details"] = cast(Details, kept)
            if "summary" in kept:
                masked["details"]["summary"] = self.value(kept["summary"])
        if is_target and "source" in entry.get("receipt", ()):  # a clerk's link to where it was said
            masked["receipt"] = cast(Receipt, {**entry["receipt"], "source": ""})
        if "move" in entry:
            move = masked["move"] = entry["move"].copy()
            if is_target and entry.get("void"):
                move["kind"] = ""
                move.pop("fields", None)
            if "fields" in move:
                move["fields"] = self.fields(move["kind"], move["fields"])
        return masked

    def fields(self, kind: str, fields: dict[str, Any]) -> dict[str, Any]:
        """Returns a move's fields with marks for the words taken down."""
        masked = {key: raw if key in ("proposal", "path") else self.value(raw) for key, raw in fields.items()}
        if kind in ("propose", "carry-out") and "changes" in fields:
            masked["changes"] = self.value(fields["changes"], "law")
        return masked

    def _effect(self, effect: Effect, is_target: bool) -> Effect:
        op, path, value, rule, *old = effect
        if op == "note":
            return [op, path, self.value(value), rule]
        if is_target and op == "tell" and path[0] == "void":  # it may quote any part of the file
            return [op, path, self.mark, rule, *old]
        depth = field_depth(path) or len(path)
        masked_path = [*path[:depth], *(self._marks.get(key, key) for key in path[depth:])]
        if path[0] == "void" and value == self.mark:
            old = [value]
        return [
            op,
            masked_path,
            self.value_at(path, value),
            rule,
            *(self.value_at(path, each) for each in old),
        ]


def _changes_a_value(effect: Effect) -> bool:
    """Whether an effect, once masked, still has a new value that differs from its old one."""
    return op_of(effect) == "del" or not had_value(effect) or effect[2] != effect[4]
