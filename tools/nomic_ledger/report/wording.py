"""A proposal's changes as its author wrote them, and the difference between two versions of a rule."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from nomic_ledger.game.explain.phrases import capitalized, joined, name_in_words, one_line
from nomic_ledger.game.model.state import Change, HandKept, RuleVersion, Stored, StoredKind, fields_of
from nomic_ledger.game.rules.changes import passages, rule_fields, verb_of
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.values import shown
from nomic_ledger.report.matching import common_runs

OWN_PARTS = ("title", "amendment", "text", "settings", "code", "readings", "keeps")
SUMMARIES = {
    "amend": "Amend Rule {}",
    "enact": "Enact “{}”",
    "repeal": "Repeal Rule {}",
    "player": "Change the player {}",
    "proposal": "Change the proposal {}",
    "game": "Change the game",
    "run": "Run code, once",
    "retire": "Retire {}",
    "win": "{} wins",
    "end_round": "End the round, as “{}”",
}
BY_HAND = "This rule has no code, so the players apply it by hand."
# What an imported rule may have beside its text, with the heading of each.
ANNOTATIONS = {"_notes": "Notes", "_history": "Its history before the game moved here"}
PASSAGES = {"text": "Text", "readings": "Readings", "code": "Code", "run": "Code"}


class Passage(NamedTuple):
    label: str
    text: str
    is_code: bool


class ChangeInWords(NamedTuple):
    """Every part of one change, so that none can hide."""

    summary: str
    passages: list[Passage]
    enforcement: str  # if it leaves a rule for the players to apply


def outlook_in_words(status: str) -> str:
    """What would come of a vote that closed now, given the status that its preview ends with."""
    undecided = {"undrawn": "a draw would decide it", "open": "it would wait for its result to be declared"}
    return undecided.get(status, f"it would be {status}")


def _declared(raw: Stored) -> str:
    """`{value: 3, min: 0}` as "3 (min: 0)"."""
    if not isinstance(raw, dict) or "value" not in raw:
        return shown(raw)
    rest = {key: part for key, part in raw.items() if key != "value"}
    return shown(raw["value"]) + (f" ({shown(rest)})" if rest else "")


def change_in_words(change: Change) -> ChangeInWords:
    verb, parts = verb_of(change), fields_of(change)
    details = [f"retitle it “{change['title']}”"] if "title" in change else []
    values = {**change.get("settings", {}), **change.get("set", {}), **change.get("game", {})}
    details += [f"set {name} to {_declared(value)}" for name, value in values.items()]
    for name, added in change.get("add", {}).items():
        amounts = (
            [f"{shown(each)} {key}" for key, each in added.items()]
            if isinstance(added, dict)
            else [shown(added)]
        )
        details.append(f"add {joined(amounts)} to {name}")
    details += [
        f"keep {name} by hand, from {_declared(kept)}" for name, kept in change.get("keeps", {}).items()
    ]
    if verb == "repeal" and change.get("retire"):
        details.append("retire its fields too")
    if verb in ("amend", "enact"):
        details += [f"set {name} to {shown(value)}" for name, value in rule_fields(change).items()]
    summary = SUMMARIES[verb].format(shown(parts[verb])) + (f": {'; '.join(details)}." if details else ".")
    is_by_hand = (verb == "enact" or "code" in change) and not change.get("code", "").strip()
    return ChangeInWords(one_line(summary), list(_passages(change)), BY_HAND if is_by_hand else "")


def _passages(change: Change) -> Iterator[Passage]:
    for old, new in zip(passages(change.get("replace", [])), passages(change.get("with", [])), strict=True):
        yield Passage("Replace", old, is_code=False)
        yield Passage("With", new, is_code=False)
    for part, label in PASSAGES.items():
        if part in change:
            yield Passage(label, fields_of(change)[part], is_code=label == "Code")


class RulePart(NamedTuple):
    """One part of a rule, in two versions. A part that a version lacks is None."""

    name: str  # as a proposal would name it
    style: Literal["value", "prose", "code"]
    old: str | None
    new: str | None

    @property
    def label(self) -> str:
        return capitalized(name_in_words(self.name))


def changed_parts(before: RuleVersion | None, after: RuleVersion | None) -> list[RulePart]:
    """Every part in which two versions of a rule differ."""
    old, new = (dict(_short_parts(rule)) if rule else {} for rule in (before, after))
    parts = [RulePart(key[1], "value", old.get(key), new.get(key)) for key in {**old, **new}]
    was, now = (fields_of(rule) if rule else {} for rule in (before, after))
    if was.get("text") == now.get("text"):  # a setting and the same value in plain words read alike
        parts.append(
            RulePart("text with its settings' names", "prose", was.get("_template"), now.get("_template"))
        )
    parts += [
        RulePart(name, "prose", was.get(name) or None, now.get(name) or None) for name in ("text", "readings")
    ]
    parts.append(RulePart("code", "code", was.get("code") or None, now.get("code") or None))
    return [part for part in parts if part.old != part.new and (part.old or part.new)]


def _short_parts(rule: RuleVersion) -> Iterator[tuple[tuple[str, str], str]]:
    """Each by its sort and its name, since a setting may share its name with a field."""
    yield ("title", "title"), rule["title"]
    for name, value in fields_of(rule).items():
        if name not in OWN_PARTS and not name.startswith("_"):
            yield ("field", name), shown(value)
    for name, value in rule["settings"].items():
        yield ("setting", name), shown(value)
    for name, kind in rule["_kinds"].items():
        yield ("range", f"{name} may be"), _kind_in_words(kind)
    for name, kept in rule["keeps"].items():
        yield ("kept", f"{name}, kept by hand"), _kept_in_words(kept)


def _kind_in_words(stored: StoredKind) -> str:
    choices = stored.get("choices")  # every one of them, where a message would name only the first few
    words = f"one of {', '.join(choices)}" if choices else str(Kind.from_json(stored))
    return f"{words} ({stored['help']})" if stored.get("help") else words


def _kept_in_words(kept: HandKept) -> str:
    first = shown(Kind.from_json(kept["kind"]).initial)
    words = [f"for the {kept['owner']}: {_kind_in_words(kept['kind'])}", f"at first {first}"]
    if "label" in kept:
        words.append(f"shown as “{kept['label']}”")
    if kept.get("score"):
        words.append("the score")
    if "recorded_by" in kept:
        words.append(f"recorded by the {kept['recorded_by']}")
    return ", ".join(words)


def rule_diff(before: RuleVersion | None, after: RuleVersion | None) -> str:
    """The lines that differ, marked as in a unified diff, each with a line of context."""
    parts = changed_parts(before, after)
    values = [
        f"{mark}{part.name}: {line}"
        for part in parts
        if part.style == "value"
        for mark, value in (("-", part.old), ("+", part.new))
        if value is not None
        for line in value.split("\n")
    ]
    longer = [list(_line_diff(part.old, part.new)) for part in parts if part.style != "value"]
    return "\n\n".join("\n".join(lines) for lines in (values, *longer) if lines)


def _line_diff(before: str | None, after: str | None) -> Iterator[str]:
    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (before, after))
    if old == new:
        yield " (Only the line break at its end changes.)"
        return
    runs = common_runs(old, new)
    at_old = at_new = 0
    for place, (a, b, size) in enumerate(runs):
        yield from (f"-{line}" for line in old[at_old:a])
        yield from (f"+{line}" for line in new[at_new:b])
        same = [f" {line}" for line in new[b : b + size]]
        context = same[:1] if place else [], same[-1:] if place < len(runs) - 1 else []
        yield from same if size <= sum(map(len, context)) + 1 else [*context[0], "…", *context[1]]
        at_old, at_new = a + size, b + size
