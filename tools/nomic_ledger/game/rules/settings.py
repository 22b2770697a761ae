"""Read the declaration of a setting, or of a value that the players keep by hand."""

from dataclasses import replace

from nomic_ledger import letters
from nomic_ledger.game.model.state import HandKept, State, Stored
from nomic_ledger.game.rules.names import check_field_name
from nomic_ledger.game.state.errors import Unfit, quoted, suggestion
from nomic_ledger.game.state.kinds import (
    KINDS,
    NUMBER,
    ChoiceKind,
    FlagKind,
    Kind,
    NumberKind,
    TableKind,
    TextKind,
    WholeKind,
    plain_number,
)
from nomic_ledger.game.state.lookups import WHOLE, name_of
from nomic_ledger.moves import Raw

PARTS = ("value", "type", "min", "max", "choices", "help")
TYPES = ("whole", "number", "flag", "text", "choice")
KEPT_TYPES = (*TYPES, "player")
MAX_COLUMNS = 20
ANYONE, OWNER = "anyone", "owner"
RECORDERS = {ANYONE: ANYONE, OWNER: OWNER, "their_owner": OWNER, "its_owner": OWNER}


def _parts_of(raw: Raw) -> dict[str, Raw]:
    return {name_of(key): part for key, part in raw.items()} if isinstance(raw, dict) else {"value": raw}


def declared_value(raw: Raw, state: State, types: tuple[str, ...] = TYPES) -> tuple[Kind, Stored]:
    """Reads a setting's kind and value, from `7` or from `{value: 7, min: 1, max: 30}`."""
    parts = _parts_of(raw)
    for key in parts:
        if key not in PARTS:
            as_table = 'For a table, write "{type: table, value: {…}}".' if "player" in types else ""
            remedy = f"{suggestion(key, PARTS)} {as_table}".strip()
            raise Unfit(f"{quoted(key)} is not part of a declared value.", remedy)
    value, choices = parts.get("value"), parts.get("choices", [])
    if not isinstance(value, str):
        raise Unfit("It needs one value.", "Write it as 7, or as {value: 7, min: 1, max: 30}.")
    if not isinstance(choices, list) or not all(isinstance(choice, str) for choice in choices):
        raise Unfit("Its choices must be a list of words.", "Write them as [low, high].")
    written_type = parts.get("type") or ("choice" if choices else _apparent_type(value))
    type_name = ChoiceKind(choices=types).parse(written_type, state)
    bound = (WholeKind if type_name == "whole" else NumberKind)(optional=True)
    kind = KINDS[type_name](
        help=TextKind().parse(parts.get("help", ""), state),
        optional=type_name == "player",
        min=bound.parse(parts.get("min", ""), state),
        max=bound.parse(parts.get("max", ""), state),
        choices=tuple(map(str, choices)) if type_name == "choice" else (),
    )
    return kind, kind.parse(value, state)


def _apparent_type(text: str) -> str:
    text = plain_number(letters.lower(text.strip()))
    if NUMBER.fullmatch(text):
        return "whole" if WHOLE.fullmatch(text) else "number"
    return "flag" if text in ("true", "false") else "text"


def hand_kept(name: str, raw: Raw, state: State) -> HandKept:
    """Reads a value that players record, from `0` or from `{value: 0, score: true, recorded_by: owner}`."""
    parts = _parts_of(raw)
    owner = ChoiceKind(choices=("player", "game")).parse(parts.pop("owner", "player"), state)
    check_field_name(owner, name)
    options = {key: parts.pop(key) for key in ("label", "score", "recorded_by") if key in parts}
    is_table = "columns" in parts or name_of(str(parts.get("type"))) == "table"
    kind, value = _declared_table(parts, state) if is_table else declared_value(parts, state, KEPT_TYPES)
    kept: HandKept = {"owner": owner, "kind": replace(kind, default=value).to_json()}
    if label := TextKind().parse(options.get("label", ""), state):
        kept["label"] = " ".join(label.split())[:200]
    if FlagKind().parse(options.get("score", "no"), state):
        if owner != "player" or not isinstance(kind, NumberKind | ChoiceKind):
            raise Unfit("A score is a player's number or choice.", "Take out score.")
        kept["score"] = True
    recorder = TextKind().parse(options.get("recorded_by", ""), state)
    recorder = RECORDERS.get(name_of(recorder), recorder)
    if recorder == OWNER and owner != "player":
        raise Unfit("A value of the game's has no owner to record it.", "Name an officer, or anyone.")
    if recorder:
        kept["recorded_by"] = recorder
    return kept


def _declared_table(parts: dict[str, Raw], state: State) -> tuple[Kind, Stored]:
    """Reads a table of names and amounts, or with `columns`, of names and rows."""
    help = TextKind().parse(parts.pop("help", ""), state)
    first_entries = parts.pop("value", {})
    item: Kind
    if "columns" in parts:
        item = TableKind(columns=_columns(parts["columns"], state))
    else:
        bounds = {key: part for key, part in parts.items() if key != "type"}
        first = bounds.get("min") or bounds.get("max") or "0"  # any amount that is within them
        item = declared_value({**bounds, "type": "number", "value": first}, state)[0]
    kind = TableKind(help=help, item=item)
    return kind, kind.parse(first_entries, state)


def _columns(raw: Raw, state: State) -> dict[str, Kind]:
    """Reads a table's columns from `[buyer, terms]`, which hold text, or from `{buyer: player, price: 0}`."""
    if isinstance(raw, str):
        raw = [*raw.split(",")]
    declared = raw if isinstance(raw, dict) else {str(name): "text" for name in raw}
    names = {name_of(name) for name in declared} - {""}
    if len(names) != len(raw) or not 0 < len(names) <= MAX_COLUMNS:
        cause = f"A table has 1 to {MAX_COLUMNS} columns, each with a name of its own."
        raise Unfit(cause, "Write them as in columns: [buyer, terms], or {buyer: player, price: 0}.")
    columns: dict[str, Kind] = {}
    for name, column in declared.items():
        if isinstance(column, str) and name_of(column) in KEPT_TYPES and name_of(column) != "choice":
            columns[name_of(name)] = next(kind() for each, kind in KINDS.items() if each == name_of(column))
        else:
            columns[name_of(name)] = declared_value(column, state, KEPT_TYPES)[0]
    return columns
