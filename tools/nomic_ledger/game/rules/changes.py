"""Read a list of changes, and refuse those that no game could apply."""

import re
from typing import Any, cast

from nomic_ledger import letters
from nomic_ledger.game.model.state import Change, State, fields_of
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.state.dice import looks_like_dice, read_dice
from nomic_ledger.game.state.errors import Refusal, listed, nearest, quoted, refusing_unfit, suggestion
from nomic_ledger.game.state.kinds import FLAGS, NUMBER, plain_number
from nomic_ledger.game.state.limits import MAX_CHANGES, MAX_CODE, MAX_PASSAGES, MAX_PROSE, MAX_TITLE
from nomic_ledger.game.state.lookups import labelled_rule, name_of, rule_number
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw, clean_handle, hidden_character

RULE_PARTS = ("text", "settings", "code", "readings", "keeps")
PARTS = {
    "amend": ("title", "replace", "with", *RULE_PARTS),
    "enact": RULE_PARTS,
    "repeal": ("retire",),
    "player": ("add", "set"),
    "game": ("add",),
    "run": (),
    "proposal": ("set",),
    "retire": (),
    "win": (),
    "end_round": (),
}
# Beside another verb, these are a part of it, or a field that the rules have given to rules.
WEAK_VERBS = ("retire", "win", "end_round")
TABLE_PARTS = ("settings", "keeps", "add", "set", "game")
FIELD_PATH = re.compile(r"(player|proposal|rule|game)\.\S+")


def verb_of(change: Change) -> str:
    return next(iter(change))


def rule_fields(change: Change) -> dict[str, Raw]:
    """Returns the parts of an amend or enact that name fields which rules define."""
    verb = verb_of(change)
    own = (verb, *PARTS[verb])
    return {name: raw for name, raw in fields_of(change).items() if name not in own}


def value_parts(change: Change) -> dict[str, dict[str, Raw]]:
    """Returns the parts of a `player` or a `game` change that name values, in the order written."""
    return {part: values for part, values in fields_of(change).items() if part != "player"}


def read_changes(
    raw: Raw, repairing: bool = False, state: State | None = None
) -> tuple[list[Change], list[Refusal]]:
    """Returns the changes that a file lists, and everything that is wrong with them.

    With a state, a rule may be named by its label.
    """
    is_none = isinstance(raw, str) and name_of(raw) in ("", "none")
    items = [] if is_none else [raw] if isinstance(raw, dict) else raw
    if not isinstance(items, list):
        remedy = 'Put each change on a line of its own, as in "  - repeal: 6".'
        return [], [Refusal("changes must be a list.", remedy, "changes")]
    if len(items) > MAX_CHANGES:
        cause = f"There are {len(items):,} changes, and the limit is {MAX_CHANGES}."
        return [], [Refusal(cause, "Split them over several proposals.", "changes")]
    if (size := sum(map(_code_size, items))) > MAX_CODE:
        cause = f"The changes hold {size:,} characters of code, and the limit is {MAX_CODE:,}."
        return [], [Refusal(cause, "Split them over several proposals.", "changes")]
    changes, refusals = [], []
    for index, item in enumerate(items):
        change, found = read_change(_with_numbers(item, state) if state else item, repairing)
        for refusal in found:
            place = "changes" if isinstance(raw, dict) else f"changes.{index}"
            refusal.key = f"{place}.{refusal.key}".rstrip(".")
        changes.append(change)
        refusals += found
    return changes, refusals


def _with_numbers(item: Raw, state: State) -> Raw:
    """Returns a change with the number of its rule in the place of a label."""
    if not isinstance(item, dict):
        return item
    named = [key for key in item if name_of(key) in ("amend", "repeal")]
    numbers = {key: labelled_rule(state, str(item[key])) for key in named}
    return item | {key: str(number) for key, number in numbers.items() if number is not None}


def _code_size(item: Raw) -> int:
    parts = item.items() if isinstance(item, dict) else ()
    return sum(len(part) for key, part in parts if name_of(key) in ("code", "run"))


def read_change(item: Raw, repairing: bool = False) -> tuple[Change, list[Refusal]]:
    """Returns the sound parts of one change, and a refusal for each of the others."""
    parts = {name_of(key): part for key, part in item.items()} if isinstance(item, dict) else {}
    try:
        verb = _verb_among(parts, [verb for verb in PARTS if repairing or verb != "proposal"])
    except Refusal as refusal:
        return {}, [refusal]
    read, refusals = {}, []
    for name in (verb, *(key for key in parts if key != verb)):
        try:
            if name == verb or name in PARTS[verb]:
                read[name] = _read_part(verb, name, parts[name])
            else:
                read[name] = _read_field(verb, name, parts[name], PARTS[verb])
        except Refusal as refusal:
            refusal.key = name
            refusals.append(refusal)
    change = cast(Change, read)
    if not refusals and (missing := _missing_part(verb, change)):
        refusals.append(Refusal(*missing, verb))
    return change, refusals


def _verb_among(parts: dict[str, Raw], verbs: list[str]) -> str:
    named = [key for key in parts if key in verbs]
    if not {"amend", "enact", "repeal"}.isdisjoint(named):
        named = [key for key in named if key not in WEAK_VERBS]
    if len(named) > 1:
        remedy = 'Start each change with its own "- ".'
        raise Refusal(f"One change has both {listed(named, 'and')}.", remedy, named[1])
    if named:
        return named[0]
    if parts:
        first = next(iter(parts))
        raise Refusal(f"{quoted(first)} is no kind of change.", suggestion(first, verbs), first)
    raise Refusal("This is not a change.", f'Start it with {listed(verbs)}, as in "- repeal: 6".')


def _read_field(verb: str, name: str, raw: Raw, known: tuple[str, ...]) -> Raw:
    """Returns a part that the verb does not know, if it may be a field of rules by the time of the close."""
    if verb not in ("amend", "enact") or name in PARTS["amend"] or nearest(name, known, 0.8):
        raise Refusal(f"{verb} takes no {quoted(name)}.", suggestion(name, known), code="unknown part")
    return raw


def _read_part(verb: str, name: str, raw: Raw) -> Any:
    if name == "game" and raw in ("", {}):
        return {}  # its `add` says what changes
    if name in TABLE_PARTS:
        return _read_table(name, raw)
    if name == "retire":
        return _read_retired(verb, raw)
    if name == "readings" and isinstance(raw, list) and all(isinstance(item, str) for item in raw):
        raw = "\n".join(f"- {item}" for item in raw)
    if name in ("replace", "with") and isinstance(raw, list):
        if not 0 < len(raw) <= MAX_PASSAGES:
            raise Refusal(f"{name} lists 1 to {MAX_PASSAGES} passages.", "Give the whole text instead.")
        return [_read_one_value(name, passage) for passage in raw]
    return _read_one_value(name, raw)


def _read_one_value(name: str, raw: Raw) -> str | int:
    if not isinstance(raw, str):
        cause = f"{name} takes one value, not a list or a table."
        raise Refusal(cause, "Put the value in quotes.", code="not one value")
    if hidden := hidden_character(raw):
        raise Refusal(f"{name} holds the hidden character {hidden}.", "Delete it.")
    if not raw.strip() and name not in ("with", "code", "readings"):
        raise Refusal(f"{name} is empty.", "Fill it in.", code="empty")
    if name in ("code", "run"):
        return _read_code(raw)
    if name in ("amend", "repeal"):
        if (number := rule_number(raw)) is None:
            raise Refusal(f"{quoted(raw)} is not a rule's number.", f'Write it as in "{name}: 3".')
        return number
    if name in ("player", "win"):
        if (handle := clean_handle(raw)) is None:
            raise Refusal(f"{quoted(raw)} is not a handle.", f'Write it as in "{name}: ada".')
        return handle
    if name in ("enact", "title", "end_round"):
        return read_title(raw)
    if len(raw) > MAX_PROSE:
        raise Refusal(f"{name} is longer than {MAX_PROSE:,} characters.", "Shorten it.")
    if name in ("text", "readings"):
        return _trimmed(raw)
    return raw.strip()


def _trimmed(prose: str) -> str:
    """Strips the blank lines round prose. Where it has several lines, the first keeps its indent."""
    start = len(prose) - len(prose.lstrip())
    if "\n" not in prose.strip():
        return prose.strip()
    return prose[prose.rfind("\n", 0, start) + 1 :].rstrip()


def _read_retired(verb: str, raw: Raw) -> bool | list[str]:
    if verb == "repeal":
        if not isinstance(raw, str) or letters.lower(raw.strip()) not in FLAGS:
            raise Refusal("In a repeal, retire is true or false.", 'Write "retire: true".')
        return FLAGS[letters.lower(raw.strip())]
    names = [letters.lower(str(name).strip()) for name in (raw if isinstance(raw, list) else [raw])]
    if not names or not all(map(FIELD_PATH.fullmatch, names)):
        raise Refusal("retire names fields with their owners.", 'Write it as in "retire: [player.coins]".')
    return names


def read_title(raw: str) -> str:
    if len(title := " ".join(raw.split())) > MAX_TITLE:
        raise Refusal(f"A title is at most {MAX_TITLE} characters long.", "Shorten it.", "title")
    return title


def _read_table(name: str, raw: Raw) -> dict[str, Raw]:
    if not isinstance(raw, dict) or not raw:
        raise Refusal(f"{name} needs names with values.", f'Write it as in "{name}: {{name: 5}}".')
    for key, added in raw.items() if name == "add" else ():
        _require_amounts(key, added)
    named: dict[str, Raw] = {}
    for key, value in raw.items():
        if name_of(key) in named:
            raise Refusal(f"{quoted(name_of(key))} is given twice.", "Keep one of them.")
        named[name_of(key)] = value
    return named


def _require_amounts(name: str, added: Raw) -> None:
    """Refuses what is added, unless it is a number, dice, or a table of those."""
    if isinstance(added, dict):
        for amount in added.values():
            _require_amounts(name, amount)
    elif isinstance(added, str) and looks_like_dice(added):
        with refusing_unfit():
            read_dice(added)
    elif not (isinstance(added, str) and NUMBER.fullmatch(plain_number(added.strip()))):
        cause = f"What is added to {quoted(name)} must be a number of at most 18 digits."
        remedy = f'For an entry of a table, write "{name}: {{Name: 1}}". Use set for other values.'
        raise Refusal(cause, remedy)


def _read_code(source: str) -> str:
    try:
        compiled(source, "The code")
    except Fault as fault:
        refusal = Refusal(f"Line {fault.line} of the code: {fault.message}", "Correct that line.")
        refusal.line = fault.line if "\n" in source else 0
        raise refusal from None
    return source if source.strip() else ""


def passages(part: str | list[str]) -> list[str]:
    """Returns the passages of a `replace` or a `with`, which may be one or a list."""
    return [part] if isinstance(part, str) else part


def _missing_part(verb: str, change: Change) -> tuple[str, str] | None:
    """Returns the cause and the remedy, if a change's parts are sound but do not make a whole."""
    if verb == "amend" and len(change) == 1:
        return "The amendment does not say what changes.", f"Add {listed(PARTS[verb])}."
    if ("replace" in change) != ("with" in change):
        return "replace and with go together.", "Give the old words in replace, and the new ones in with."
    if "replace" in change and len(passages(change["replace"])) != len(passages(change["with"])):
        cause = "replace and with list different numbers of passages."
        return cause, "Give one new passage for each old one."
    if verb == "game" and not change["game"] and "add" not in change:
        return "game needs names with values.", 'Write it as in "game: {name: 5}".'
    if "replace" in change and "text" in change:
        return "The amendment has both text and replace.", "Keep one of them."
    if verb == "enact" and "text" not in change:
        return "The new rule has no text.", 'Add a line such as "text: What the rule says."'
    if verb in ("player", "proposal") and len(change) == 1:
        return f"The change does not say what happens to the {verb}.", f"Add {listed(PARTS[verb])}."
    return None
