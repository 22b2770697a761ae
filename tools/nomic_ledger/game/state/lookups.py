"""Find the player, proposal or rule that some text names."""

import re

from nomic_ledger import letters
from nomic_ledger.game.model.state import RuleVersion, State
from nomic_ledger.game.state.errors import Unfit, quoted, suggestion
from nomic_ledger.moves import clean_handle

WHOLE = re.compile(r"[+-]?[0-9]{1,30}")


def name_of(text: str) -> str:
    """Returns a key or a choice with its case, spaces and hyphens evened out."""
    return "_".join(letters.lower(text).replace("-", " ").split())


def rule_number(text: str) -> int | None:
    match = re.fullmatch(r"(?:rule\s*)?#?([0-9]{1,9})", letters.lower(text.strip()))
    return int(match[1]) if match else None


def labelled_rule(state: State, text: str) -> int | None:
    """Returns the number of the rule in force that its group calls so, as in "Rule 4E2"."""
    wanted = re.sub(r"\Arule\s+", "", letters.lower(text.strip()))
    numbers = (number for number in state["rules"] if letters.lower(rule_name(state, number)) == wanted)
    return next(map(int, numbers), None)


def rule_name(state: State, number: int | str) -> str:
    """Returns what follows the word "Rule" for players: its group's own label, or else its number."""
    return name_of_version(state["rules"].get(str(number)), number)


def name_of_version(rule: RuleVersion | None, number: int | str) -> str:
    """Returns the label or the number of a rule that may no longer be in force."""
    is_imported = rule is not None and "_place" in rule  # any other's `label` is a field of the rules'
    return rule.get("label", str(number)) if rule and is_imported else str(number)


def present_number(state: State, number: int) -> int:
    """Returns the number that a rule has now, given any that it has had."""
    while str(number) in state["_renumbered"]:
        number = state["_renumbered"][str(number)]
    return number


def rule_in_force(state: State, number: int) -> int:
    """Returns a rule's present number, or raises Unfit if it is not in force."""
    present = present_number(state, number)
    if str(present) not in state["rules"]:
        raise Unfit(f"There is no Rule {number}.", "Name a rule that is in force.")
    return present


def active_handles(state: State) -> list[str]:
    return [handle for handle, player in state["players"].items() if player["active"]]


def active_player(state: State, text: str) -> str:
    """Returns the handle of the active player that some text names, or raises Unfit."""
    handle = clean_handle(text)
    if handle is None or handle not in state["players"]:
        raise Unfit(f"There is no player {quoted(text)}.", suggestion(text, active_handles(state)))
    if not state["players"][handle]["active"]:
        raise Unfit(f"{handle} has left the game.", "Name someone who is playing.")
    return handle


def slug_of(state: State, text: str) -> str:
    """Returns the slug of the proposal that a folder's name or a number stands for, or raises Unfit."""
    if text in state["proposals"]:
        return text
    alias = letters.lower(letters.nfc(text).strip()).removeprefix("#")
    alias = str(int(alias)) if WHOLE.fullmatch(alias) else alias
    slug = alias if alias in state["proposals"] else state["_aliases"].get(alias)
    if slug is None:
        undecided = state["_undecided"]
        remedy = suggestion(text, undecided) if undecided else "No proposal is waiting for votes."
        raise Unfit(f"There is no proposal {quoted(text)}.", remedy)
    return slug


def existing_slug(state: State, folder: str) -> str | None:
    """Returns the proposal that has this folder's name, in any letter case."""
    lower = letters.lower(folder)
    candidates = (folder, lower, state["_aliases"].get(lower))
    return next((slug for slug in candidates if slug in state["proposals"]), None)
