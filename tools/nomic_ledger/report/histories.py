"""The history of a rule and the statement of a player, read from the entries that concern it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.phrases import MAX_VALUE, clipped, one_line
from nomic_ledger.game.explain.records import BLANK, field_named, key_in_words
from nomic_ledger.game.explain.words import rule_change_in_words
from nomic_ledger.game.model.effects import (
    Effect,
    RuleChange,
    old_value_of,
    op_of,
    path_of,
    rule_changes_in,
    rule_of,
    value_of,
    with_reasons,
)
from nomic_ledger.game.model.entries import Entry, move_kind
from nomic_ledger.game.model.state import RuleVersion, State, Stored, fields_of
from nomic_ledger.game.state import lookups
from nomic_ledger.game.state.lookups import name_of_version
from nomic_ledger.game.state.store import clone, fold
from nomic_ledger.ledger.ledger import Ledger


class Cause(NamedTuple):
    """The step behind a change: when it was, what it was in words, and its move's file."""

    entry: int
    at: str
    words: str
    path: str | None
    proposal: str | None
    is_repair: bool
    reason: str = ""  # that a maintainer gave for a repair
    rule: int | None = None  # in a rule's history: the rule whose code changed it, with no vote


def cause_of(entry: Entry, state: State) -> Cause:
    path = entry["deadline"]["move"] if "deadline" in entry else None
    is_repair, reason = move_kind(entry) == "repair", ""
    if "move" in entry:
        path = entry["move"]["path"]
    if is_repair:
        reason = one_line(clipped(str(entry["move"].get("fields", {}).get("reason", "")), MAX_VALUE))
    words = headline(entry, state)
    return Cause(entry["n"], entry["at"], words, path, entry.get("proposal"), is_repair, reason)


@dataclass(frozen=True)
class RuleEvent:
    """An enactment, an amendment or a repeal; or a change to fields alone, as when one is declared."""

    cause: Cause
    before: RuleVersion | None  # None when it was enacted
    after: RuleVersion | None  # None when it was repealed
    summary: str
    number: int  # from this event on
    old_number: int | None = None  # if the rule left another number with this event

    @property
    def is_only_fields(self) -> bool:
        return bool(self.before and self.after and self.before["amendment"] == self.after["amendment"])


def numbers_of(state: State, number: int | str) -> list[str]:
    """Returns every number that a rule has had, ending with its present one."""
    earlier = {str(new): old for old, new in state["_renumbered"].items()}
    numbers = [present_number(state, number)]
    while numbers[-1] in earlier:
        numbers.append(earlier[numbers[-1]])
    return numbers[::-1]


def present_number(state: State, number: int | str) -> str:
    """Returns the number of a rule's page, given any number that the rule has had."""
    return str(lookups.present_number(state, int(number)))


def rule_labels(ledger: Ledger) -> dict[str, str]:
    """Returns the label of each imported rule that had no plain number, by every number it has had."""
    founding = amendments_in(ledger.read(1)) if "moved" in ledger.state["_about"] else []
    names = ((change.number, name_of_version(change.after, change.number)) for change in founding)
    labels = [(number, name) for number, name in names if name != str(number)]
    return {each: label for number, label in labels for each in numbers_of(ledger.state, number)}


def fold_rules(rules: dict[str, RuleVersion], effects: Iterable[Effect]) -> list[RuleChange]:
    """Applies one step's effects to `rules`. Returns each change, with the whole rule before and after.

    A write to a field is part of the step's latest change to that rule. It is skipped if `rules` lacks the
    rule. No version is changed in place, so earlier ones stay as they were.
    """
    whole: list[Effect] = []
    latest: dict[str, int] = {}  # a rule -> the place in `whole` of its latest change
    for effect in effects:
        path = path_of(effect)
        if path[:1] == ["_renumbered"]:
            whole.append(effect)
        elif path[:1] == ["rules"] and len(path) == 2:
            latest[path[1]] = len(whole)
            whole.append(effect)
            rules[path[1]] = value_of(effect)
            if op_of(effect) == "del":
                del rules[path[1]]
        elif path[:1] == ["rules"] and path[1] in rules:
            if path[1] not in latest:
                latest[path[1]] = len(whole)
                whole.append(["set", path[:2], None, rule_of(effect), rules[path[1]]])
            rules[path[1]] = clone(rules[path[1]])
            fold(cast(State, {"rules": rules}), [effect])
            op, place, _, *rest = whole[latest[path[1]]]
            whole[latest[path[1]]] = [op, place, rules[path[1]], *rest]
    return rule_changes_in(whole)


def amendments_in(entry: Entry) -> list[RuleChange]:
    """Returns an entry's enactments, amendments and repeals, with the fields that it went on to set."""
    return fold_rules({}, entry["effects"])


def rule_events(ledger: Ledger, number: str) -> Iterator[RuleEvent]:
    """Yields every change to a rule, folded from the ledger. `number` is any that the rule has had."""
    state, numbers = ledger.state, numbers_of(ledger.state, number)
    folded: dict[str, RuleVersion] = {}
    for entry in map(ledger.read, sorted({n for each in numbers for n in ledger.index.rules.get(each, ())})):
        own = (effect for effect in entry["effects"] if _is_about_rule(effect, numbers))
        cause = cause_of(entry, state)
        for change in fold_rules(folded, own):
            by = cause._replace(rule=change.cause) if _is_by_rule_code(change, entry) else cause
            yield RuleEvent(
                by,
                change.before,
                change.after,
                rule_change_in_words(change),
                change.number,
                change.old_number,
            )


def rule_versions(ledger: Ledger, number: str) -> list[RuleEvent]:
    """Returns a rule's enactment, its amendments and any repeal."""
    return [event for event in rule_events(ledger, number) if not event.is_only_fields]


def _is_about_rule(effect: Effect, numbers: list[str]) -> bool:
    path = path_of(effect)
    return len(path) >= 2 and path[0] in ("rules", "_renumbered") and path[1] in numbers


def shown_fields(state: State, rule: RuleVersion) -> dict[str, Stored]:
    """Returns a version's fields by name, but for the hidden and the blank. Some may be retired by now."""
    known = (name for name in rule if name in state["_fields"]["rule"] or f"rule.{name}" in state["_retired"])
    visible = (name for name in known if not field_named(state, "rule", name).get("hidden"))
    return {name: value for name in visible if (value := fields_of(rule)[name]) not in BLANK}


def _is_by_rule_code(change: RuleChange, entry: Entry) -> bool:
    """Returns whether a rule made the change of its own accord, and not to give effect to a proposal."""
    if change.cause is None or entry["kind"] == "found" or move_kind(entry) == "carry-out":
        return False
    applied = ["proposals", entry.get("proposal"), "applied"]
    writes = (effect for effect in entry["effects"] if path_of(effect) == applied)
    return not any(value_of(effect) and rule_of(effect) == change.cause for effect in writes)


class StatementLine(NamedTuple):
    cause: Cause
    field: str  # "active" for joining and leaving
    before: Stored  # None if there was nothing, as on joining
    after: Stored
    rule: int | None
    label: str
    reason: str = ""  # that the rule or the repair gave


def statement_lines(
    entries: Iterable[Entry], state: State, handle: str | None = None
) -> Iterator[tuple[str, StatementLine]]:
    """Yields every visible change to one player, or to all, with the handle of each."""
    for entry in entries:
        cause, newcomers, written = None, set(), set()
        for effect, reason in with_reasons(entry["effects"]):
            path = path_of(effect)
            if not path or path[0] != "players" or handle not in (None, path[1]):
                continue
            cause = cause or cause_of(entry, state)
            if len(path) == 2 and old_value_of(effect) is None:
                newcomers.add(path[1])
            for keys, before, after in _player_writes(effect):
                declared = field_named(state, "player", keys[0])
                if declared.get("hidden"):
                    continue
                name, label = keys[0], declared["label"]
                for key in keys[1:]:
                    name, label = f"{name} {key_in_words(key)}", f"{label}, {_key_label(key)}"
                if path[1] in newcomers and (path[1], name) not in written:
                    written.add((path[1], name))
                    before = None  # what they had for an instant was only the field's default
                line = StatementLine(
                    cause, name, before, after, rule_of(effect), label, reason or cause.reason
                )
                yield path[1], line


def _key_label(key: str | int) -> str:
    return f"item {key + 1}" if isinstance(key, int) else key_in_words(key)


def _player_writes(effect: Effect) -> Iterator[tuple[list[str], Stored, Stored]]:
    """Yields the keys within a player that an effect changes, each with its old and new value."""
    keys, old, new = path_of(effect)[2:], old_value_of(effect), value_of(effect)
    if keys:
        if len(keys) > 1 or op_of(effect) != "del":  # else the field is being retired
            yield keys, old, new
        return
    yield ["active"], False, True
    # Joining again starts afresh, and the statement must still add up.
    for name, value in (old or {}).items():
        if name not in ("active", "joined") and new.get(name) != value:
            yield [name], value, new.get(name)


def statement(ledger: Ledger, handle: str, last: int | None = None) -> list[StatementLine]:
    """Returns a player's statement, or the part of it from their last few entries."""
    numbers = ledger.index.players[handle][-last if last else 0 :]
    return [line for _, line in statement_lines(map(ledger.read, numbers), ledger.state, handle)]
