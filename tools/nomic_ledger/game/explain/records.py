"""The values that rules keep, and changes to them, in words. A record is one entry of a table or a list."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from nomic_ledger.game.explain.phrases import (
    MAX_VALUE,
    capitalized,
    clipped,
    name_in_words,
    one_line,
    value_in_words,
    value_quoted,
    within_sentence,
)
from nomic_ledger.game.model.effects import (
    Effect,
    Location,
    had_value,
    old_value_of,
    op_of,
    path_of,
    rule_of,
    value_of,
)
from nomic_ledger.game.model.state import Owner, State, Stored, StoredField
from nomic_ledger.game.state.values import is_table

PART = re.compile(r"\{([^{}]{1,60})\}")
MAX_PARTS_NAMED = 8
BLANK: tuple[Stored, ...] = (None, "", {}, [])


def field_named(state: State, owner: Owner, name: str) -> StoredField:
    """Returns a field's declaration, even if it is retired. A field of the engine's gets a plain one."""
    declared = state["_fields"][owner].get(name) or state["_retired"].get(f"{owner}.{name}")
    return declared or {"kind": {"type": "text"}, "rule": 0, "label": capitalized(name_in_words(name))}


def key_in_words(key: str | int) -> str:
    """Returns a table's key, or a list's place counted from 1."""
    return str(key + 1) if isinstance(key, int) else one_line(clipped(key, 80))


def part_label(field: StoredField, name: str) -> str:
    return field.get("labels", {}).get(name) or capitalized(name_in_words(key_in_words(name)))


def record_title(field: StoredField, key: str, item: Stored = None) -> str:
    """Returns a record's title, such as "Case 2"."""
    if "each" in field:
        return _filled(field["each"], key, item)
    return f"No. {key}" if key.isascii() and key.isdecimal() else key_in_words(key)


def record_summary(field: StoredField, key: str, item: Stored) -> str:
    """Returns a record in one line: as the rule words it, or else its first few parts."""
    if not is_table(item):
        return value_in_words(item)
    return _filled(field["summary"], key, item) if "summary" in field else _parts_in_words(field, item)


def _filled(pattern: str, key: str, item: Stored) -> str:
    parts = item if is_table(item) else {}

    def part(match: re.Match[str]) -> str:
        return value_in_words(key if match[1] == "key" else parts.get(match[1]))

    return one_line(clipped(PART.sub(part, pattern), MAX_VALUE))


def _parts_in_words(field: StoredField, item: dict[str, Stored]) -> str:
    names = [name for name, part in item.items() if part not in BLANK]
    parts = [
        f"{within_sentence(part_label(field, name))} {value_quoted(item[name])}"
        for name in islice(names, MAX_PARTS_NAMED)
    ]
    more = f", and {len(names) - len(parts)} more" if len(names) > len(parts) else ""
    return ", ".join(parts) + more


class _Write(NamedTuple):
    """A change at some keys within a field."""

    keys: Location
    op: str
    old: Stored
    new: Stored


def field_change(
    effect: Effect, state: State, owner: Owner, holder: str = "", is_first: bool = False
) -> Iterator[str]:
    """Yields the sentences for an effect on a field, or within one.

    `holder` names the player or proposal that has the field. If `is_first`, the old value goes unsaid.
    """
    field_name, *keys = path_of(effect)[1 if owner == "game" else 2 :]
    field, is_first = field_named(state, owner, field_name), is_first or not had_value(effect)
    old, new = None if is_first else old_value_of(effect), value_of(effect)
    is_bookkeeping = not keys and (op_of(effect) == "del" or (is_first and new in BLANK))
    if field.get("hidden") or is_bookkeeping:
        return
    label = within_sentence(field["label"]) if holder else field["label"]
    if holder and not keys and not is_table(new) and not field.get("grid"):
        change = "is" if old in BLANK else f"{value_in_words(old)} →"
        yield f"{holder}: {label} {change} {value_in_words(new)}"
        return
    wording = _FieldWording(field, f"{holder}'s {label}" if holder else label)
    for write in _smallest(_Write(keys, op_of(effect), old, new), field.get("grid", False)):
        if write.op == "set" and write.old in BLANK and write.new in BLANK:
            continue
        sentence = wording.sentence(write)
        yield sentence if sentence.rstrip("”").endswith((".", "?", "!", "…")) else f"{sentence}."


def keys_changed(effect: Effect) -> Iterator[tuple[str, Effect]]:
    """Splits an effect on a field of the game's by record, and yields each one's key and effect.

    A list's keys are its places, counted from 1.
    """
    path, old, new = path_of(effect), old_value_of(effect), value_of(effect)
    if len(path) > 2:
        yield path[2] if isinstance(path[2], str) else key_in_words(path[2]), effect
    elif is_table(new):
        for write in _smallest(_Write([], op_of(effect), old or {}, new)):
            was = [] if write.old is None else [write.old]
            yield write.keys[0], [write.op, [*path, *write.keys], write.new, rule_of(effect), *was]


def _smallest(write: _Write, is_grid: bool = False) -> Iterator[_Write]:
    """Splits the replacement of a whole table or grid into the changes to its entries."""
    old, new = write.old, write.new
    if is_grid and isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (is_table(old) and is_table(new)):
        yield write
        return
    for key in {**old, **new}:
        if key not in old or key not in new or old[key] != new[key]:
            op = "set" if key in new else "del"
            yield from _smallest(_Write([*write.keys, key], op, old.get(key), new.get(key)), is_grid)


class _FieldWording(NamedTuple):
    """How changes within one field read."""

    field: StoredField
    name: str

    def sentence(self, write: _Write) -> str:
        keys, op, old, new = write
        if self.field.get("grid"):
            return self._on_grid(write)
        if not keys:
            return f"{self.name} {_becomes(old, new)}"
        item, verb = (old, "is removed from") if op == "del" else (new, "is added to")
        if len(keys) == 1 and is_table(item) and (op in ("add", "del") or old is None):
            summary = record_summary(self.field, key_in_words(keys[0]), item)
            entry = capitalized(self._entry(keys[0], item))
            return f"{entry} {verb} {self.name}{summary and ': '}{summary}"
        if isinstance(keys[-1], int) and op in ("add", "del"):
            return f"{value_quoted(item)} {verb} {self._place(keys[:-1])}"
        subject = self._entry(keys[0]) if len(keys) == 1 else self._part(keys[-1])
        return f"In {self._place(keys[:-1])}, {subject} {'is removed' if op == 'del' else _becomes(old, new)}"

    def _on_grid(self, write: _Write) -> str:
        keys = [key_in_words(key) for key in write.keys]
        if len(keys) >= 2:
            return f"In {self.name}, row {keys[0]}, column {keys[1]} {_becomes(write.old, write.new)}"
        change = "is cleared" if write.new in BLANK else "is laid out"
        return f"In {self.name}, row {keys[0]} {change}" if keys else f"{self.name} {change}"

    def _has_title(self, item: Stored) -> bool:
        """Returns whether a record's title can be made. Without the record, it may use only the key."""
        pattern = self.field.get("each")
        return pattern is not None and (item is not None or set(PART.findall(pattern)) <= {"key"})

    def _entry(self, key: str | int, item: Stored = None) -> str:
        words = key_in_words(key)
        if self._has_title(item):
            return record_title(self.field, words, item)
        if words.isascii() and words.isdecimal():
            return f"entry {words}"
        return self._part(key)

    def _part(self, key: str | int) -> str:
        """Names a part of a record, in quotation marks, as a key may be a handle, a noun or neither."""
        if isinstance(key, int) or (key.isascii() and key.isdecimal()):
            return f"item {key_in_words(key)}"
        return f"“{self.field.get('labels', {}).get(key) or name_in_words(key_in_words(key))}”"

    def _place(self, keys: Location) -> str:
        """Names a place in the field, as in "“votes” of Case 2" or "“votes” of entry 2 of Judgements"."""
        names = [*map(self._part, reversed(keys[1:])), *map(self._entry, keys[:1])]
        is_enough = bool(keys) and self._has_title(None) and self.name == self.field["label"]
        return " of ".join(names if is_enough else [*names, self.name])


def _becomes(old: Stored, new: Stored) -> str:
    if new in BLANK:
        return f"is no longer {value_quoted(old)}"
    if old in BLANK:
        return f"is now {value_quoted(new)}"
    return f"changes from {value_quoted(old)} to {value_quoted(new)}"
