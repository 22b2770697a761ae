"""What a proposal's author is unlikely to have meant, and what its voters could overlook."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.phrases import one_line
from nomic_ledger.game.founding import unknown_names
from nomic_ledger.game.model.effects import RuleChange
from nomic_ledger.game.model.state import Change
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.rules.prose import PLACEHOLDER
from nomic_ledger.game.state.errors import nearest
from nomic_ledger.game.state.lookups import name_of, present_number

VALUE_PARTS = {"player", "game", "add", "set"}
MAX_WARNINGS = 20
MAX_BRACES_READ = 20  # in one rule
BRACES = re.compile(r"\{[^{}\n]{1,60}\}")
WORD = re.compile(r"\w+", re.ASCII)
# `drawn = ...`, `game.secret = ...`, `game.secrets[key] += ...` or `game.secrets.append(...)`
WRITE = re.compile(r"\s*(?P<target>[\w.]+?)(?:\[[^=]{0,100}\])?(?:\s*[-+]?=(?!=)|\.append\()", re.ASCII)


def warnings_about(game: Game, changes: list[Change], made: list[RuleChange], hidden: list[str]) -> list[str]:
    """Returns the warnings about a proposal's changes.

    `made` is what the changes would do to rules, and `hidden` names the fields that would be hidden.
    """
    found = chain(
        (warning for change in changes for warning in _about_code(game, change, hidden)),
        (warning for change in changes for warning in _about_amendment(game, change)),
        (warning for change in made for warning in _about_placeholders(change)),
    )
    warnings = [one_line(warning) for warning in islice(found, MAX_WARNINGS + 1)]
    if len(warnings) > MAX_WARNINGS:
        warnings[-1] = "There are more warnings than can be shown."
    return list(dict.fromkeys(warnings))


def _about_code(game: Game, change: Change, hidden: list[str]) -> Iterator[str]:
    code = change.get("code") or change.get("run", "")
    if not code:
        return
    if "code" in change and (line := _first_change_of_rules(code)):
        yield f"Line {line} of its code can change rules with no further vote."
    for name, line in unknown_names(game, code).items():
        yield f'Line {line} of its code uses "{name}", which is not defined, so that line would fault.'
    for name, line in _draws_into(code, hidden):
        yield (
            f"Line {line} of its code keeps a draw in the hidden field {name}, but that is no secret. "
            "Every draw is published, so that anyone can check it."
        )


def _first_change_of_rules(code: str) -> int | None:
    """Returns the first line that uses `change` for anything but a player's or the game's values."""
    if "change" not in compiled(code, "The code").free_names:
        return None
    nodes = list(ast.walk(ast.parse(code)))
    calls = (node for node in nodes if isinstance(node, ast.Call) and not node.args)
    harmless = {call.func for call in calls if {each.arg for each in call.keywords} <= VALUE_PARTS}
    uses = (node for node in nodes if isinstance(node, ast.Name) and node.id == "change")
    return min((use.lineno for use in uses if use not in harmless), default=None)


def _draws_into(code: str, fields: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Yields the lines that put a draw in one of the fields, directly or by way of a variable."""
    drawn, names = {"draw", "roll"}, set(fields)
    for number, line in enumerate(code.split("\n"), start=1):
        write = WRITE.match(line)
        if write and drawn.intersection(WORD.findall(line, write.end())):
            owner, _, name = write["target"].rpartition(".")
            if owner and name in names:
                yield name, number
            elif not owner and "[" not in write[0]:
                drawn.add(name)


def _about_amendment(game: Game, change: Change) -> Iterator[str]:
    number = present_number(game.state, change["amend"]) if "amend" in change else None
    rule = game.state["rules"].get(str(number))
    if rule is None:
        return
    name = f"Rule {number}"
    new_prose = "replace" in change or change.get("text", rule["_template"]) != rule["_template"]
    new_code = change.get("code", rule["code"]).strip() != rule["code"].strip()
    if new_prose and rule["code"] and not new_code and "settings" not in change:
        yield f"{name}'s wording changes but not its code or settings, so the tally stays the same."
    if new_code and not change["code"]:
        yield f"An empty `code` removes all of {name}'s code. To keep it, leave that line out."
    elif new_code and not new_prose:
        yield f"{name}'s code changes but not its wording, so the two may no longer agree."
    for setting in rule["settings"] if "text" in change else ():
        if f"{{{setting}}}" in rule["_template"] and f"{{{setting}}}" not in change["text"]:
            yield f"{name}'s new wording no longer shows {setting}. Write {{{setting}}} where it goes."


def _about_placeholders(change: RuleChange) -> Iterator[str]:
    """Warns of new words in braces that look like a setting's place, and that no setting fills."""
    if change.after is None:
        return
    settings, old_text = change.after["settings"], change.before["_template"] if change.before else ""
    unfilled = (each for each in BRACES.findall(change.after["_template"]) if each[1:-1] not in settings)
    for braces in islice(dict.fromkeys(unfilled), MAX_BRACES_READ):
        if braces in old_text:
            continue
        meant = nearest(name_of(braces[1:-1]), settings)
        if meant or PLACEHOLDER.fullmatch(braces):
            remedy = (
                f"Did you mean {{{meant}}}?" if meant else "If it should be a value, add it under settings."
            )
            yield f"Rule {change.number} has no setting for {braces}, so it stays as written. {remedy}"
