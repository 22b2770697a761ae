"""How to ask for a value of each type that the rules declare."""

from itertools import islice
from math import inf

from nomic_ledger.game.explain.phrases import capitalized, clipped, name_in_words, value_in_words
from nomic_ledger.game.model.state import State, StoredKind
from nomic_ledger.game.state.limits import MAX_TEXT
from nomic_ledger.game.state.lookups import active_handles, rule_name
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves.characters import reveal
from nomic_ledger.site.forms.spec import FormField, Option

MAX_DECIDED = 500  # proposals in a menu; a link may name an older one
MAX_LABEL = 100
YES_OR_NO = [("true", "Yes"), ("false", "No")]


class FieldMaker:
    """Makes fields, which share the menus of players, rules and proposals."""

    def __init__(self, state: State) -> None:
        self.state = state
        decided = (slug for slug in reversed(state["proposals"]) if slug not in state["_undecided"])
        self.players = [(handle, handle) for handle in sorted(active_handles(state))]
        in_order = sorted(state["rules"].items(), key=lambda each: each[1].get("_place", inf))
        self.rules = [
            (number, shortened(f"{rule_name(state, number)}: {rule['title']}")) for number, rule in in_order
        ]
        self.proposals = [
            self.proposal(slug) for slug in (*state["_undecided"], *islice(decided, MAX_DECIDED))
        ]

    def proposal(self, slug: str) -> Option:
        proposal = self.state["proposals"][slug]
        return slug, shortened(f"{proposal['number']}: {proposal['title']}")

    def of(self, name: str, kind: StoredKind, label: str = "") -> FormField:
        field = self.typed(kind)
        field["name"], field["label"] = name, reveal(label) or capitalized(name_in_words(name))
        field["help"] = as_sentence(kind.get("help", ""))
        field["required"] = not kind.get("optional") and kind.get("default") is None
        if kind.get("private"):
            field["private"] = True
        elif kind["type"] == "text":
            field["rows"] = 1
        if kind.get("default") is not None:
            field["usual"] = value_in_words(kind["default"])
        return field

    def typed(self, kind: StoredKind) -> FormField:
        field: FormField = {"type": kind["type"]}
        choices = [(choice, reveal(choice).replace("_", " ")) for choice in kind.get("choices", ())]
        menus = {
            "choice": choices,
            "flag": YES_OR_NO,
            "player": self.players,
            "rule": self.rules,
            "proposal": self.proposals,
        }
        if kind["type"] in menus:
            field["options"] = menus[kind["type"]]
        elif kind["type"] == "time":
            field["words"] = choices
        elif kind["type"] == "text":
            field["maxLength"] = MAX_TEXT
        if kind.get("min") is not None:
            field["min"] = str(to_raw(kind["min"]))
        if kind.get("max") is not None:
            field["max"] = str(to_raw(kind["max"]))
        if kind.get("unique"):
            field["unique"] = True
        if "columns" in kind:
            field["columns"] = [self.of(name, column) for name, column in kind["columns"].items()]
        if "item" in kind:
            field["item"] = self.typed(kind["item"])
        return field


def shortened(label: str, length: int = MAX_LABEL) -> str:
    return reveal(clipped(label, length))


def as_sentence(words: str) -> str:
    return reveal(words if not words or words.endswith((".", "?", "!")) else f"{words}.")
