"""What a player needs to see in order to fill in a form: what they hold, and where they stand."""

import re

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Owner, Stored, fields_of
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.site.forms.hand_kept import is_about_acts
from nomic_ledger.site.forms.spec import Held, Holdings
from nomic_ledger.site.html.text import HtmlText
from nomic_ledger.site.html.values import Values

ATTRIBUTE = re.compile(r"\.(\w+)")
LINK_TAG = re.compile(r"</?a\b[^>]*>")
PROCEDURE = ("join", "propose", "revise", "vote")  # these spend nothing, unless they ask for an amount


def as_held(game: Game, owner: Owner, values: dict[str, Stored]) -> list[Held]:
    """Returns values as the site draws them, but with no links: what is made in practice has no page."""
    drawer, declared = Values(HtmlText(game.state, (), {})), game.state["_fields"][owner]
    return [
        (declared[name]["label"], LINK_TAG.sub("", drawer.of_field(value, declared[name])))
        for name, value in values.items()
    ]


def holdings_for(game: Game, form: Form) -> Holdings:
    state, named = game.state, _fields_named(game, form)
    own = [
        name
        for name, field in game.book.fields["player"].items()
        if name in named and not field.hidden and field.kind.type not in ("text", "time")
    ]
    boards = {
        name: state["game"][name]
        for name, field in state["_fields"]["game"].items()
        if name in named and field.get("grid") and not field.get("hidden")
    }
    players = {handle: fields_of(state["players"][handle]) for handle in active_handles(state) if own}
    return {
        "players": {
            handle: as_held(game, "player", {name: fields[name] for name in own})
            for handle, fields in players.items()
        },
        "boards": as_held(game, "game", boards),
    }


def _fields_named(game: Game, form: Form) -> set[str]:
    """Returns the names that a move's rules use or declare. For an act, all that it can change."""
    asks_amount = any(kind.type in ("whole", "number") for kind in form.inputs.values())
    if form.for_maintainers or (form.name in PROCEDURE and not asks_amount):
        return set()
    if is_about_acts(game, form.name):
        return set(game.book.by_hand)
    book, named = game.book, set()
    for handler in (*book.move.get(form.name, ()), *book.check.get(form.name, ())):
        rule = book.rules[str(handler.rule)]
        named.update(ATTRIBUTE.findall(rule["code"]))
        named.update(value for value in rule["settings"].values() if isinstance(value, str))
        named.update(name for name, field in book.fields["game"].items() if field.rule == handler.rule)
    return named
