"""The state as `nomic state --json` gives it, and what the pages read from it."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple, TypedDict

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.phrases import value_in_words
from nomic_ledger.game.explain.records import field_named
from nomic_ledger.game.model.state import RuleVersion, State, Stored, VoidMove, fields_of
from nomic_ledger.game.play.standings import holder_of
from nomic_ledger.game.state.values import exported

PublicRecords = dict[str, dict[str, Stored]]  # each holds the fields that the rules have named


class PublicState(TypedDict):
    players: PublicRecords
    proposals: PublicRecords
    rules: PublicRecords
    game: dict[str, Stored]
    winners: list[str]
    void: list[VoidMove]


def public_state(state: State) -> PublicState:
    """Returns the state without the keys that begin with `_`."""
    return {
        "players": _public(state["players"]),
        "proposals": _public(state["proposals"]),
        "rules": _public(state["rules"]),
        "game": {name: exported(value) for name, value in state["game"].items()},
        "winners": state["winners"],
        "void": state["void"],
    }


def _public(records: Mapping[str, Mapping[str, object]]) -> PublicRecords:
    return {
        name: {
            key: exported(value)
            for key, value in record.items()
            if key[0] != "_" and (key, value) != ("reason", None)
        }
        for name, record in records.items()
    }


def section_of(state: State, rule: RuleVersion) -> str:
    """Returns the section that a version of a rule is in, or "", even if that field is now retired."""
    name = next((name for name in rule if field_named(state, "rule", name).get("group")), None)
    section = fields_of(rule)[name] if name else None
    return "" if section in ("", None) else value_in_words(section)


def in_order(rules: Mapping[str, RuleVersion]) -> list[str]:
    """Returns the rules' numbers: imported ones in their document's order, then the rest by number."""
    return sorted(rules, key=lambda number: (rules[number].get("_place", inf), int(number)))


def sections_of(state: State, rules: Mapping[str, RuleVersion]) -> dict[str, dict[str, RuleVersion]]:
    """Groups rules by section, in the order of each one's first rule. Those in none come first, under ""."""
    sections: dict[str, dict[str, RuleVersion]] = {"": {}}
    for number in in_order(rules):
        sections.setdefault(section_of(state, rules[number]), {})[number] = rules[number]
    return {title: members for title, members in sections.items() if members}


class Officer(NamedTuple):
    title: str
    holder: str | None


def officers(game: Game) -> list[Officer]:
    return [Officer(office.title, holder_of(game, office)) for office in game.book.offices]


def officer_for(game: Game, duty: str) -> Officer | None:
    """Returns the officer who has a duty: "players", "proposals", or a field's name."""
    title = game.book.duties.get(duty)
    if title is None:
        return None
    return next((officer for officer in officers(game) if officer.title == title), Officer(title, None))
