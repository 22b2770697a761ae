"""Make a ruleset of what an import has found: the group's rules, one rule to play by, and the players."""

import json
from collections.abc import Iterable, Mapping
from itertools import count

from nomic_ledger import letters
from nomic_ledger.game.founding import Ruleset, read_ruleset
from nomic_ledger.game.model.state import About, Change, Origin, Owner, empty_state, fields_of
from nomic_ledger.game.rules.changes import PARTS
from nomic_ledger.game.rules.files import FoundingRule
from nomic_ledger.game.rules.settings import declared_value
from nomic_ledger.game.state.errors import Unfit, quoted, suggestion
from nomic_ledger.game.state.fields import ENGINE_NAMES
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.importing.model import FoundRule, Leftover
from nomic_ledger.importing.roster import Roster
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.markdown.escaping import fenced
from nomic_ledger.moves import Move, Raw, clean_handle
from nomic_ledger.operations.new_game import ruleset_files

LEFTOVER_PAGE = "docs/imported.md"
_NO_LIMIT = 1 << 30  # on the bytes of a text that is kept
_SECTION = "section"
# The added rule's settings that may name a player, with what else each takes.
_OFFICES = {"recorded_by": ("their owner", "anyone", "owner", "its owner"), "decided_by": ("count",)}


def added_number(rules: Mapping[int, FoundRule]) -> int:
    """Returns the added rule's number: 0 if that is free, so that the group's numbering goes on as before."""
    plain = [number for number, rule in rules.items() if rule.label == str(number)]
    return max(plain) + 1 if 0 in rules else 0


def assemble(
    rules: Mapping[int, FoundRule], roster: Roster, next_proposal: int, settings: Mapping[str, str]
) -> Ruleset:
    (added,) = read_ruleset(ruleset_files("blank")).rules.values()
    added.source, added.code_line = Move(roster.path or rules[min(rules)].path, "rule"), 0
    _choose_settings(added.change["settings"], settings)
    if roster.handles:
        _check_officers(settings, roster)
    marks = {number: _marks_of(rule) for number, rule in rules.items()}
    mark_names = field_names("rule", {mark: None for each in marks.values() for mark in each})
    added.change["code"] += _declarations(mark_names, added.change["code"])

    founding = {added_number(rules): added}
    numbers = {rule: number for number, rule in rules.items()}
    for place, (number, rule) in enumerate(rules.items(), 1):
        change: Change = {"enact": rule.title, "text": rule.text}
        fields_of(change).update({mark_names[mark]: value for mark, value in marks[number].items()})
        source, origin = Move(rule.path, "rule", lines={"": rule.line}), _origin(rule, place, numbers)
        founding[number] = FoundingRule(source, change, rule.amendment, origin=origin)

    players: dict[str, dict[str, Raw]] = {handle: {} for handle in roster.handles}
    names = field_names("player", (column.heading for column in roster.columns))
    for column in roster.columns:
        kind = {"value": "0", "type": "number"} if column.holds_numbers else {"value": "", "type": "text"}
        kept: Raw = {**kind, "label": column.heading, "score": "yes" if column is roster.score else "no"}
        if not _declares(added.change["code"], "player", names[column.heading]):
            added.change.setdefault("keeps", {})[names[column.heading]] = kept
        for handle, value in column.values.items():
            players[handle][names[column.heading]] = value

    about: About = {
        "ruleset": "imported",
        "description": f"Rule {added_number(rules)} was added on moving here. The rest came with the game.",
        "moved": {"next_proposal": next_proposal, "logins": roster.logins},
    }
    return Ruleset(founding, about, players=players, inactive=roster.idle)


def _origin(rule: FoundRule, place: int, numbers: Mapping[FoundRule, int]) -> Origin:
    origin: Origin = {"_place": place}
    if rule.label != str(numbers[rule]):
        origin["label"] = rule.label
    if rule.parent and rule.parent in numbers:
        origin["_parent"] = numbers[rule.parent]
    if rule.history:
        origin["_history"] = rule.history
    if rule.notes:
        origin["_notes"] = rule.notes
    return origin


def _choose_settings(declared: dict[str, Raw], chosen: Mapping[str, str]) -> None:
    for name, value in chosen.items():
        setting = declared.get(name_of(name))
        if not isinstance(setting, dict):
            raise Unusable(f"The added rule has no setting {quoted(name)}. {suggestion(name, declared)}")
        setting["value"] = value
        try:
            declared_value(setting, empty_state())
        except Unfit as unfit:
            raise Unusable(f"--set {name}: {unfit.cause} {unfit.remedy}") from None


def _check_officers(settings: Mapping[str, str], roster: Roster) -> None:
    """Refuses an officer who is not playing, since nobody could do their job."""
    playing = [handle for handle in roster.handles if handle not in roster.idle]
    for name, value in settings.items():
        others = _OFFICES.get(name_of(name))
        if others and value.lower() not in others and clean_handle(value) not in playing:
            hint = suggestion(value, [*others[:2], *playing])
            raise Unusable(f"--set {name}: {quoted(value)} is no active player on the roster. {hint}")


def _marks_of(rule: FoundRule) -> dict[str, str]:
    return rule.marks | ({_SECTION: rule.section} if rule.section else {})


def field_names(owner: Owner, headings: Iterable[str]) -> dict[str, str]:
    """Returns a name for each heading's field: the heading in lower case, as far as the engine allows."""
    taken = set(ENGINE_NAMES[owner])
    if owner == "rule":
        taken |= {*PARTS, "label"}
    names = {}
    for heading in headings:
        lower = letters.nfc(letters.lower(heading))
        name = "_".join("".join(c if letters.category(c)[0] in "LMN" else " " for c in lower).split())[:40]
        if name in taken or not letters.is_alpha(name[:1]):
            name = f"imported_{name}"
        if name in taken:
            name = next(each for n in count(2) if (each := f"{name}_{n}") not in taken)
        taken.add(name)
        names[heading] = name
    return names


def _declares(code: str, owner: Owner, name: str) -> bool:
    return f'field("{owner}", "{name}"' in code


def _declarations(names: Mapping[str, str], code: str) -> str:
    """Returns the code that gives every rule a field for each mark, unless `code` already does."""
    lines = []
    for mark, name in names.items():
        if _declares(code, "rule", name):
            continue
        written = json.dumps(name, ensure_ascii=False)
        lines.append(f'field("rule", {written}, Text(){", group=True" if mark == _SECTION else ""})\n')
    return "\n\n" + "".join(lines) if lines else ""


def leftover_pages(leftovers: list[Leftover]) -> dict[str, str]:
    """Returns the page that keeps the text which belongs to no rule, by its path. It may not be needed."""
    texts = [fenced(each.text, "text", _NO_LIMIT) for each in leftovers if each.is_kept]
    opening = [
        "# Text that came with the rules",
        "This text stood beside the rules when the game was moved here. It is part of no rule.",
    ]
    return {LEFTOVER_PAGE: "\n\n".join([*opening, *texts]) + "\n"} if texts else {}
