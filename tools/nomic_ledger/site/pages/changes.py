"""A proposal's changes as its page shows them: each in words, with what it does to its rule."""

from contextlib import suppress
from typing import NamedTuple

from nomic_ledger.game.explain.records import field_named
from nomic_ledger.game.model.effects import RuleChange
from nomic_ledger.game.model.state import Change, RuleVersion, State, fields_of
from nomic_ledger.game.rules.changes import rule_fields, verb_of
from nomic_ledger.game.rules.versions import blank_rule, next_version
from nomic_ledger.game.state.errors import Refusal, Unfit
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.report.wording import ChangeText, change_in_words
from nomic_ledger.site.html.diffs import Diff, Differ
from nomic_ledger.site.pages.rules import Rules

Versions = tuple[RuleVersion | None, RuleVersion | None]  # before and after
MAX_UNLISTED = 50


class ShownChange(NamedTuple):
    summary: str
    passages: list[ChangeText]  # as its author wrote them
    diff: Diff | None  # None where it changes no rule, fits none, or the page has no room for more
    enforcement: str = ""


def shown_changes(
    rules: Rules, listed: list[Change], made: list[RuleChange], entry: int
) -> list[ShownChange]:
    """Returns the listed changes, then those of the changes `made` that none of them accounts for.

    A change that was not made is shown against its rule as it stood before `entry`.
    """
    differ, unlisted, shown = Differ(rules.site.text), list(made), []
    for change in listed:
        words, versions = change_in_words(change), _take_made(unlisted, change)
        versions = None if differ.is_spent else versions or _drafted(rules, change, entry)
        summary, diff = (_brief(change), differ.of(*versions)) if versions else (words.summary, None)
        shown.append(ShownChange(summary, words.passages, diff, words.enforcement))
    for each in unlisted[:MAX_UNLISTED]:
        diff = differ.of(each.before, each.after)
        shown.append(ShownChange(f"By rule code: Rule {each.number}", [], diff))
    if rest := unlisted[MAX_UNLISTED:]:
        numbers = ", ".join(dict.fromkeys(f"Rule {each.number}" for each in rest))
        shown.append(
            ShownChange(f"By rule code, {len(rest)} more changes than can be shown: {numbers}", [], None)
        )
    return shown


def _brief(change: Change) -> str:
    """Returns a change without the parts that its diff shows."""
    verb = verb_of(change)
    brief: Change = {}
    fields_of(brief).update({verb: fields_of(change)[verb], **rule_fields(change)})
    return change_in_words(brief).summary


def _take_made(made: list[RuleChange], change: Change) -> Versions | None:
    """Removes from `made` the first that a change accounts for, and returns its rule's two versions."""
    verb = verb_of(change)
    for at, each in enumerate(made):
        number = each.number if each.old_number is None else each.old_number
        subject = each.after["title"] if each.after and not each.before else number
        did = "enact" if not each.before else "amend" if each.after else "repeal"
        if (verb, fields_of(change)[verb]) == (did, subject):
            del made[at]
            return each.before, each.after
    return None


def _drafted(rules: Rules, change: Change, entry: int) -> Versions | None:
    """Returns what a change that was never applied would have made of its rule."""
    verb, state = verb_of(change), rules.site.game.state
    with suppress(Refusal, Unfit):
        if verb == "enact":
            return None, _next(state, blank_rule(change["enact"]), change)
        if verb in ("amend", "repeal") and (before := rules.before(fields_of(change)[verb], entry)):
            return before, _next(state, before, change) if verb == "amend" else None
    return None


def _next(state: State, before: RuleVersion, change: Change) -> RuleVersion:
    after = next_version(state, before, change)
    for name, raw in rule_fields(change).items():
        fields_of(after)[name] = Kind.from_json(field_named(state, "rule", name)["kind"]).parse(raw, state)
    return after
