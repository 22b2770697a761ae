"""A proposal's changes in words, as its author wrote them."""

from collections.abc import Iterator
from typing import NamedTuple

from nomic_ledger.game.explain.phrases import joined, one_line
from nomic_ledger.game.model.state import Change, Stored, fields_of
from nomic_ledger.game.rules.changes import passages, rule_fields, verb_of
from nomic_ledger.game.state.values import shown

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


class ChangeText(NamedTuple):
    label: str
    text: str
    is_code: bool


class ChangeInWords(NamedTuple):
    """Every part of one change, so that none can hide."""

    summary: str
    passages: list[ChangeText]
    enforcement: str  # if it leaves a rule for the players to apply


def outlook_in_words(status: str) -> str:
    """Returns what would come of a vote that closed now, given the status that its preview ends with."""
    undecided = {"undrawn": "a draw would decide it", "open": "it would wait for its result to be declared"}
    return undecided.get(status, f"it would be {status}")


def _declared(raw: Stored) -> str:
    """Returns a declared value in words: `{value: 3, min: 0}` is "3 (min: 0)"."""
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


def _passages(change: Change) -> Iterator[ChangeText]:
    for old, new in zip(passages(change.get("replace", [])), passages(change.get("with", [])), strict=True):
        yield ChangeText("Replace", old, is_code=False)
        yield ChangeText("With", new, is_code=False)
    for part, label in PASSAGES.items():
        if part in change:
            yield ChangeText(label, fields_of(change)[part], is_code=label == "Code")
