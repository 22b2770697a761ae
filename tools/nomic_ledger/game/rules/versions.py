"""Write a new version of a rule, from the one before and a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from nomic_ledger.game.model.state import Change, RuleVersion, State
from nomic_ledger.game.rules.changes import passages
from nomic_ledger.game.rules.names import NAME
from nomic_ledger.game.rules.prose import filled, replaced
from nomic_ledger.game.rules.settings import declared_value, hand_kept
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted, suggestion
from nomic_ledger.game.state.kinds import Kind, refuse_increment
from nomic_ledger.game.state.limits import MAX_SETTINGS
from nomic_ledger.game.state.store import clone
from nomic_ledger.moves import Raw


def blank_rule(title: str) -> RuleVersion:
    """Returns the version that comes before a new rule's first."""
    return {
        "title": title,
        "amendment": -1,
        "text": "",
        "settings": {},
        "code": "",
        "readings": "",
        "keeps": {},
        "_template": "",
        "_kinds": {},
    }


def next_version(state: State, before: RuleVersion, change: Change) -> RuleVersion:
    """Returns the rule after a change, but for the fields that other rules give it."""
    rule: RuleVersion = clone(before)
    rule["amendment"] += 1
    rule["title"] = change.get("title", rule["title"])
    rule["code"] = change.get("code", rule["code"])
    rule["readings"] = change.get("readings", rule["readings"])
    for old, new in zip(passages(change.get("replace", [])), passages(change.get("with", [])), strict=True):
        rule["_template"] = replaced(rule["_template"], rule["settings"], old, new)
    rule["_template"] = change.get("text", rule["_template"])
    for name, raw in change.get("settings", {}).items():
        with _refused_at("settings", name):
            _put_setting(state, rule, name, raw, may_add="enact" in change)
    for name, raw in change.get("keeps", {}).items():
        with _refused_at("keeps", name):
            rule["keeps"][name] = hand_kept(name, raw, state)
    rule["text"] = filled(rule["_template"], rule["settings"])
    return rule


@contextmanager
def _refused_at(part: str, name: str) -> Iterator[None]:
    try:
        yield
    except Unfit as unfit:
        raise unfit.about(name).as_refusal(f"{part}.{name}") from None
    except Refusal as refusal:
        refusal.key = f"{part}.{name}"
        raise


def _put_setting(state: State, rule: RuleVersion, name: str, raw: Raw, may_add: bool) -> None:
    settings = rule["settings"]
    if name in settings and not isinstance(raw, dict):
        kind = Kind.from_json(rule["_kinds"][name])
        refuse_increment(kind, raw, "Give the new value itself, with no plus.")
        settings[name] = kind.parse(raw, state)
        return
    # A bare name that nothing uses is more likely a slip than a new setting.
    is_used = f"{{{name}}}" in rule["_template"] or f"settings.{name}" in rule["code"]
    if not (may_add or is_used or isinstance(raw, dict)):
        raise Refusal(f"The rule has no setting {quoted(name)}.", suggestion(name, settings))
    if not NAME.fullmatch(name):
        raise Refusal(f"{quoted(name)} cannot name a setting.", "Use lower-case letters, digits and _.")
    kind, settings[name] = declared_value(raw, state)
    rule["_kinds"][name] = kind.to_json()
    if len(settings) > MAX_SETTINGS:
        raise Refusal(f"A rule has at most {MAX_SETTINGS} settings.", "Split it in two rules.")
