"""The forms for values that are kept by hand: a record, an act, and agreeing to or undoing an act."""

from itertools import islice

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import act_in_words
from nomic_ledger.game.explain.phrases import joined, value_in_words
from nomic_ledger.game.model.state import Act, fields_of
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.site.forms.fields import MAX_LABEL, FieldMaker, shortened
from nomic_ledger.site.forms.spec import FormField, Option, Possible

MAX_ACTS = 100  # the latest, in a menu; a link may name an older one


def is_about_acts(game: Game, move: str) -> bool:
    """Returns whether a move is the engine's act, agree or undo, and not a rule's own of that name."""
    return move in ("act", "agree", "undo") and move not in game.book.move


def fit_record(game: Game, fields: FieldMaker, inputs: dict[str, FormField]) -> None:
    """Fits the record form: a control of the value's own type, and "whose" only for a player's value."""
    state, which, whose, value = game.state, inputs["field"], inputs["of"], inputs["value"]
    which["label"], which["help"], which["options"] = "What to record", "", []
    whose["label"], whose["help"], whose["usual"] = "Whose it is", "", "yours"
    whose["dependsOn"], whose["variants"] = "field", {}
    value["dependsOn"], value["variants"] = "field", {}
    players = {handle: fields_of(state["players"][handle]) for handle, _ in fields.players}
    for name, (owner, _) in game.book.by_hand.items():
        declared = state["_fields"][owner][name]
        holders = {"": state["game"]} if owner == "game" else players
        variant = fields.typed(declared["kind"]) | {"help": "The new value."}
        if variant["type"] == "table":
            variant = {"type": "text", "help": "All its entries, as in wood: 2, rope: 1."}
        elif variant["type"] in ("whole", "number"):
            variant |= {"isRecorded": True, "help": "The new value, or +3 to add to it."}
        variant["rows"] = int(variant["type"] == "text")
        variant["held"] = {holder: value_in_words(held[name], MAX_LABEL) for holder, held in holders.items()}
        which["options"].append((name, shortened(declared["label"])))
        whose["variants"][name] = {"isAbsent": owner == "game"}
        value["variants"][name] = variant


def fit_act(inputs: dict[str, FormField]) -> None:
    inputs["rule"] |= {"label": "Under which rule", "help": ""}
    inputs["roll"] |= {"label": "Roll dice", "help": "Such as 2d6. This roll changes no value.", "rows": 0}
    inputs["changes"]["label"] = "Other players' values, and the game's"
    for name in ("roll", "add", "set", "changes", "rule"):  # the commonest first
        inputs[name] = inputs.pop(name)


def act_options(game: Game) -> list[Option]:
    latest = islice(reversed(game.state["_acts"].items()), MAX_ACTS)
    return [_option(*each) for each in latest if each[1]["status"] in ("waiting", "done", "undoing")]


def acts_to_agree(game: Game) -> list[Possible]:
    """Returns the acts that wait for each player."""
    waiting = [(number, act) for number, act in game.state["_acts"].items() if act["waits_for"]]
    return [
        {
            "players": [handle],
            "options": {"act": [_option(*each) for each in waiting if handle in each[1]["waits_for"]]},
            "refusal": "",
        }
        for handle in active_handles(game.state)
    ]


def _option(number: str, act: Act) -> Option:
    terms = joined(list(act_in_words(act))) or "changes nothing"
    undoing = "Undoing act" if act["status"] == "undoing" else "Act"
    return number, shortened(f"{undoing} {number}, by {act['player']}, which {terms}.", 3 * MAX_LABEL)
