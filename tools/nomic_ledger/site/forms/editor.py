"""What the editor of changes is told: the rules as they stand, and the fields that a change can set."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import HandKept, Owner, Stored, StoredKind, fields_of
from nomic_ledger.game.play.value_changes import REPAIRABLE
from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.game.state.limits import MAX_TITLE
from nomic_ledger.game.state.lookups import rule_name
from nomic_ledger.game.state.values import shown, to_raw
from nomic_ledger.moves import Raw
from nomic_ledger.site.forms.fields import YES_OR_NO, FieldMaker, shortened
from nomic_ledger.site.forms.spec import Declarable, EditedRule, Editor, FormField, Option

TYPES: list[FormField] = [
    {"type": "whole", "label": "A whole number", "required": True},
    {"type": "number", "label": "Any number", "required": True},
    {"type": "flag", "label": "Yes or no", "required": True, "options": YES_OR_NO},
    {"type": "text", "label": "Text"},
    {"type": "choice", "label": "One of some words", "required": True},
]
SETTING: Declarable = {"noun": "A setting", "types": TYPES, "parts": [], "isInText": True}
TABLE: FormField = {"type": "table", "label": "A table, such as an inventory"}


def editor_spec(game: Game, fields: FieldMaker, move: str) -> Editor:
    is_act, is_repair = move == "act", move == "repair"
    settable = {owner: _settable(game, fields, owner, is_act) for owner in game.state["_fields"]}
    settable["proposal"][:0] = [fields.of(name, kind.to_json()) for name, kind in REPAIRABLE.items()]
    retirable = _retirable(game)
    verbs = {
        "enact": True,
        "amend": True,
        "repeal": True,
        "player": bool(settable["player"]),
        "game": bool(settable["game"]),
        "retire": bool(retirable),
        "win": True,
        "end_round": True,
        "proposal": is_repair,
        "run": True,
    }
    if is_act:
        verbs = {verb: verbs[verb] for verb in ("player", "game")}
    rules = {} if is_act else game.state["rules"]
    return {
        "verbs": [verb for verb, is_offered in verbs.items() if is_offered],
        "rules": {number: _edited(fields, number, settable["rule"]) for number in rules},
        "ruleOptions": fields.rules,
        "playerOptions": fields.players,
        "proposalOptions": fields.proposals if is_repair else [],
        "retirable": retirable,
        "fields": settable,
        "setting": SETTING,
        "kept": _hand_kept(game, fields),
        "maxTitle": MAX_TITLE,
        "isForAct": is_act,
    }


def _settable(game: Game, fields: FieldMaker, owner: Owner, is_act: bool) -> list[FormField]:
    """Returns the fields that a change can set. An act sets only those kept by hand, and may roll dice."""
    by_hand = {name for name, (whose, _) in game.book.by_hand.items() if whose == owner}
    return [
        fields.of(name, each["kind"], each["label"]) | {"isByHand": name in by_hand, "takesDice": is_act}
        for name, each in game.state["_fields"][owner].items()
        if not each.get("hidden") and (name in by_hand or not is_act)
    ]


def _retirable(game: Game) -> list[Option]:
    in_use = {field for declarations in game.book.modules.values() for field in declarations.fields}
    return [
        (f"{owner}.{name}", shortened(f"{field['label']} ({owner})"))
        for owner, declared in game.state["_fields"].items()
        for name, field in declared.items()
        if (owner, name) not in in_use
    ]


def _hand_kept(game: Game, fields: FieldMaker) -> Declarable:
    owners = [("player", "Each player has one"), ("game", "The game has one")]
    recorders = [("anyone", "Anyone"), ("owner", "The player whose value it is")]
    recorders += [(office.title, shortened(office.title)) for office in game.book.offices]
    recorders += [
        (name, shortened(field["label"]))
        for name, field in game.state["_fields"]["game"].items()
        if field["kind"]["type"] == "player"
    ]
    parts: list[FormField] = [
        {"name": "owner", "label": "Whose it is", "options": owners, "usual": "each player's"},
        {
            "name": "recorded_by",
            "label": "Who records it",
            "options": recorders + fields.players,
            "usual": "as the rules say",
        },
        {"name": "score", "label": "Orders the standings", "options": YES_OR_NO, "usual": "no"},
        {"name": "label", "label": "Heading", "type": "text"},
    ]
    player: FormField = {"type": "player", "label": "A player", "options": fields.players, "usual": "nobody"}
    return {
        "noun": "A value kept by hand",
        "types": [*TYPES, player, TABLE],
        "parts": parts,
        "isInText": False,
    }


def _edited(fields: FieldMaker, number: str, rule_fields: list[FormField]) -> EditedRule:
    rule = fields.state["rules"][number]
    return {
        "name": rule_name(fields.state, number),
        "title": rule["title"],
        "text": unwrapped(rule["_template"]),
        "code": rule["code"],
        "readings": unwrapped(rule["readings"]),
        "settings": [fields.of(name, rule["_kinds"][name]) for name in rule["settings"]],
        "values": {name: to_raw(value) for name, value in rule["settings"].items()},
        "shown": {name: shown(value) for name, value in rule["settings"].items()},
        "keeps": {name: _as_declared(kept) for name, kept in rule["keeps"].items()},
        "fields": {each["name"]: to_raw(fields_of(rule).get(each["name"])) for each in rule_fields},
    }


def _as_declared(kept: HandKept) -> Raw:
    """Returns a hand-kept value as a change would declare it."""
    parts = {name: part for name, part in kept.items() if name != "kind"}
    return to_raw(parts | _declaration(kept["kind"]))


def _declaration(kind: StoredKind) -> dict[str, Stored]:
    """Returns a kind as a change declares it. A table's limits and columns are those of its entries."""
    item = kind.get("item", kind)
    parts = {"type": kind["type"], "value": kind.get("default"), "help": kind.get("help"), **_limits(item)}
    if "columns" in item:
        parts["columns"] = {name: _column(column) for name, column in item["columns"].items()}
    return parts


def _limits(kind: StoredKind) -> dict[str, Stored]:
    return {name: part for name, part in kind.items() if name in ("min", "max", "choices")}


def _column(kind: StoredKind) -> Stored:
    """Returns a column as a change declares it: its type, or if it has limits, a value within them too."""
    if not (limits := _limits(kind)):
        return kind["type"]
    sample = kind["choices"][0] if "choices" in kind else next(iter(limits.values()))
    return {"type": kind["type"], "value": sample, **limits}
