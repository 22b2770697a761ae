"""Work out a proposal that gives a game's shipped rules and recipes the wording of this release."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nomic_ledger.cookbook.shipped import ShippedRule, digest_of, known_wordings, shipped_rules
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import RuleVersion, State, fields_of
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.game.steps import try_move
from nomic_ledger.game.submissions import Submission
from nomic_ledger.moves import Problem, Raw, read_move, write_move

TITLE = "Bring the shipped rules up to date"
# An import ends its one rule with a line for each mark that the group's rules bear.
IMPORTED_MARKS = re.compile(r'(?:^field\("rule", "[^"\n]+", Text\(\)[^\n]*\n?)+\s*\Z', re.MULTILINE)

Amendment = dict[str, Any]


@dataclass
class Update:
    fields: dict[str, Raw] = field(default_factory=dict)  # of the proposal; empty if there is nothing to do
    notes: list[str] = field(default_factory=list)  # on what it leaves alone

    @property
    def body(self) -> str:
        lead = "These rules came with the engine, and this gives them the wording of its present release."
        return "\n\n".join([lead, *self.notes])


def update_for(game: Game, handle: str) -> Update:
    """Returns the update, cut down to what the rules let this player propose now."""
    state, update, amendments = game.state, Update(), []
    for number, rule in state["rules"].items():
        code, marks = _without_marks(state, rule["code"])
        if known := known_wordings().get(digest_of(rule["_template"], rule["readings"], code)):
            if parts := _newer_parts(state, int(number), *known, marks):
                amendments.append({"amend": number, **parts})
        elif _came_with_the_engine(state, int(number), rule):
            update.notes.append(f"Rule {number}, {rule['title']}, has been amended, and is left alone.")
    for first_number in _founding_rules(state):
        if str(present_number(state, first_number)) not in state["rules"]:
            update.notes.append(f"Rule {first_number} has been repealed, and stays so.")
    if amendments:
        update.fields = _front_matter(game, _proposable(game, handle, amendments, update.notes))
    return update


def _without_marks(state: State, code: str) -> tuple[str, str]:
    """Splits a rule's code into the shipped part, and the lines that an import added."""
    found = IMPORTED_MARKS.search(code) if "moved" in state["_about"] else None
    return (code[: found.start()], found[0]) if found else (code, "")


def _newer_parts(
    state: State, number: int, shipped: ShippedRule, first_values: dict[str, str], marks: str
) -> Amendment:
    """Returns the shipped parts that differ. A setting is among them only if it is new, or never chosen."""
    rule = state["rules"][str(number)]
    text, readings, code = shipped.wording
    parts: Amendment = {}
    if text.split() != rule["_template"].split():
        parts["text"] = text
    if readings.split() != rule["readings"].split():
        parts["readings"] = readings
    if code.strip() != _without_marks(state, rule["code"])[0].strip():
        parts["code"] = f"{code}\n\n{marks}" if marks else code
    chosen = set(_settings_chosen_by_vote(state, number))
    settings = {}
    for name, default in shipped.defaults.items():
        is_untouched = name not in chosen and to_raw(rule["settings"].get(name)) == first_values.get(name)
        if name not in rule["settings"] or (is_untouched and default != first_values[name]):
            settings[name] = shipped.parts["settings"][name]
    return parts | ({"settings": settings} if settings else {})


def _settings_chosen_by_vote(state: State, number: int) -> Iterator[str]:
    for proposal in state["proposals"].values():
        for change in proposal["changes"] if proposal.get("applied") else ():
            if "amend" in change and present_number(state, change["amend"]) == number:
                yield from change.get("settings", {})


def _founding_rules(state: State) -> list[int]:
    """Returns the first numbers of the rules that the game was founded with, if its ruleset ships."""
    if "moved" in state["_about"]:
        return [0] if "0" in state["rules"] and state["rules"]["0"]["code"] else []
    folder = re.split(r"\W", state["_about"]["ruleset"].lower())[0]
    return [int(source.split("/")[1]) for source in shipped_rules() if source.startswith(f"{folder}/")]


def _came_with_the_engine(state: State, number: int, rule: RuleVersion) -> bool:
    titles = {each.title for each in shipped_rules().values()}
    is_founding = rule.get("_first_number", number) in _founding_rules(state)
    return is_founding or (bool(rule["code"]) and rule["title"] in titles)


def _proposable(game: Game, handle: str, amendments: list[Amendment], notes: list[str]) -> list[Amendment]:
    """Returns the amendments that can go in one proposal. Adds a note about the others."""
    if not _problems_in_proposing(game, handle, amendments):
        return amendments
    allowed, refused = [], {}
    for amendment in amendments:
        if problems := _problems_in_proposing(game, handle, [amendment]):
            refused[amendment["amend"]] = problems[0]
        else:
            allowed.append(amendment)
    if not allowed:
        return amendments[:1]  # so that the command, in refusing it, says why
    notes += [
        f"Rule {number} cannot be updated yet. {each.cause} {each.remedy}" for number, each in refused.items()
    ]
    if not _problems_in_proposing(game, handle, allowed):
        return allowed
    later = listed((f"Rule {amendment['amend']}" for amendment in allowed[1:]), "and")
    notes.append(f"The rules allow one change at a time, so another update must follow for {later}.")
    return allowed[:1]


def _problems_in_proposing(game: Game, handle: str, amendments: list[Amendment]) -> list[Problem]:
    path = f"proposals/update-{len(game.state['proposals'])}-trial/proposal.md"
    move = read_move(path, write_move({"player": handle, **_front_matter(game, amendments)}, "").encode())
    with game.sandbox():
        return try_move(game, Submission(move, game.now, is_maintainer=False))


def _front_matter(game: Game, amendments: list[Amendment]) -> dict[str, Raw]:
    """Returns the proposal's keys. Where proposals and rules have a rank, it takes its highest rule's."""
    fields: dict[str, Raw] = {"title": TITLE}
    rules = [fields_of(game.state["rules"][amendment["amend"]]) for amendment in amendments]
    form = forms(game).get("propose")
    for name, kind in form.inputs.items() if form else ():
        if ranks := [rule[name] for rule in rules if rule.get(name) in kind.choices]:
            fields[name] = max(ranks, key=kind.choices.index)
    return fields | {"changes": [*amendments]}
