"""Which moves the game offers now, and what each of them takes."""

from dataclasses import replace
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.play.calling import RuleAnswer, prevailing
from nomic_ledger.game.rules.changes import read_changes, read_title
from nomic_ledger.game.rules.rulebook import Handler, Rulebook
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted, suggestion
from nomic_ledger.game.state.kinds import (
    ChangesKind,
    ChoiceKind,
    Kind,
    PlayerKind,
    ProposalKind,
    RuleKind,
    TableKind,
    TextKind,
    VotesKind,
    WholeKind,
)
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw

Values = dict[str, Stored]  # a move's inputs, by name
PRIVATE = "(private)"
TITLE = TextKind("A short name for the proposal")
CHANGES = ChangesKind("What is to change", optional=True)
REASON = TextKind("Why")


class Form(NamedTuple):
    """A move that can be made, and the inputs that it takes."""

    name: str
    help: str
    inputs: dict[str, Kind]
    rule: int | None = None  # None for a move that every game has
    for_maintainers: bool = False


BALLOT = Form("ballot", "Cast several votes at once.", {"votes": VotesKind("A vote for each proposal")})
CARRY_OUT = Form(
    "carry-out",
    "Spell out the changes of an adopted proposal that was only prose.",
    {
        "proposal": ProposalKind("The adopted proposal"),
        "changes": ChangesKind('What is to change, or "none"'),
    },
    for_maintainers=True,
)
REPAIR = Form(
    "repair",
    "Mend the game, whatever the rules say, and try again what was stuck.",
    {"reason": REASON, "changes": CHANGES},
    for_maintainers=True,
)
REDACT = Form(
    "redact",
    "Take down the words of a move, wherever the game shows them.",
    {
        "path": TextKind("The move's file"),
        "reason": REASON,
        "keys": TextKind(
            "Which of its values go, if not the usual ones, as in title, changes", optional=True
        ),
    },
    for_maintainers=True,
)
ENGINE_FORMS = {form.name: form for form in (BALLOT, CARRY_OUT, REPAIR, REDACT)}
MAINTAINERS_MOVES = {name for name, form in ENGINE_FORMS.items() if form.for_maintainers}

ACT_FORMS = (
    Form(
        "act",
        "Say what you do. You may roll dice, and change values that are kept by hand.",
        {
            "rule": RuleKind("The rule that allows it", optional=True),
            "add": TableKind("What to add to your own values, as in {wood: -3, coins: 2d6}", optional=True),
            "set": TableKind("New values of your own", optional=True),
            "changes": ChangesKind("Changes to anyone's values, and the game's", optional=True),
            "roll": TextKind("Dice that change nothing, as in 2d6", optional=True),
        },
    ),
    Form("agree", "Agree to an act that waits for you.", {"act": WholeKind("The act's number")}),
    Form("undo", "Take back an act, or turn down one that waits.", {"act": WholeKind("The act's number")}),
)


def hand_forms(game: Game) -> dict[str, Form]:
    """Returns the moves on values that are kept by hand, but for any that a rule offers itself."""
    book, found = game.book, {}
    if book.acts_rule is not None:
        free = (form for form in ACT_FORMS if form.name not in book.move)
        found = {form.name: form._replace(rule=book.acts_rule) for form in free}
    if book.by_hand:
        inputs = {
            "field": ChoiceKind("What is kept", choices=tuple(book.by_hand)),
            "of": PlayerKind("Whose it is, if it is a player's; by default yours", optional=True),
            "value": TextKind("The new value, or +3 to add to it"),
            "reason": REASON,
        }
        found["record"] = Form("record", "Change a value that the players keep by hand.", inputs)
    return found


def offer_of(game: Game, name: str, book: Rulebook | None = None) -> Handler | None:
    """Returns the rule's function that makes a move. Where several offer it, precedence picks one."""
    offers = (book or game.book).move.get(name)
    if not offers:
        return None
    if len(offers) == 1:
        return offers[0]
    place: int = prevailing(game, [RuleAnswer(offer.rule, place) for place, offer in enumerate(offers)]).value
    return offers[place]


def inputs_of(game: Game, offer: Handler, book: Rulebook | None = None) -> dict[str, Kind]:
    """Returns all that a rule's move takes: the engine's inputs, its own, and those that rules add."""
    book, name = book or game.book, offer.topic
    if name == "revise":
        propose = offer_of(game, "propose")
        return inputs_of(game, propose) if propose else {"title": TITLE, "changes": CHANGES}

    if offer not in book.forms:
        inputs: dict[str, Kind] = {"title": TITLE, "changes": CHANGES} if name == "propose" else {}
        if name == "vote":
            inputs["proposal"] = ProposalKind("The proposal")
            inputs["vote"] = ChoiceKind("Your vote", choices=tuple(book.vote_options))
        for field, kind in (offer.inputs | book.inputs.get(name, {})).items():
            if kind.like:
                owner = next(owner for owner in book.fields if owner == kind.like[0])
                kept = book.fields[owner].get(kind.like[1])
                borrowed = kept.kind if kept else TextKind()
                kind = replace(borrowed, help=kind.help or borrowed.help, optional=kind.optional)
            inputs[field] = kind
        book.forms[offer] = inputs
    return book.forms[offer]


def asked_for(inputs: dict[str, Kind]) -> dict[str, Kind]:
    """Returns the inputs without those that are both private and optional, which nothing would ever use."""
    return {name: kind for name, kind in inputs.items() if kind.required or not kind.private}


def forms(game: Game) -> dict[str, Form]:
    """Returns every move that can be made now, by name: the rules' first."""
    found = {}
    for name, offers in game.book.move.items():
        with game.sandbox():
            try:
                offer = offer_of(game, name) or offers[-1]
                inputs = inputs_of(game, offer)
            except (Fault, Refusal):
                continue  # the rules of precedence are broken, so the move cannot be made
        found[name] = Form(name, " ".join(offer.function.code.doc.split()), asked_for(inputs), offer.rule)
    return found | hand_forms(game) | ENGINE_FORMS


def fill_in(
    game: Game, name: str, inputs: dict[str, Kind], fields: dict[str, Raw]
) -> tuple[Values, list[Refusal]]:
    """Reads a move's fields. Returns its values in stored form, and everything that is wrong with them."""
    refusals = []
    for key in fields:
        if key not in inputs:
            remedy = suggestion(key, [*asked_for(inputs), "player", "at"])
            refusals.append(Refusal(f"A {name} move has no key {quoted(key)}.", remedy, key))
    values: Values = {}
    for key, kind in inputs.items():
        raw = fields.get(key, "")
        try:
            if _is_blank(raw, kind):
                values[key] = _value_if_blank(key, kind, is_written=key in fields)
            elif kind.private:
                values[key] = None  # rule code never sees it, so a replay does not need it
            elif kind.type == "changes":
                values[key], found = read_changes(raw, name == "repair", game.state)
                refusals += found
            elif kind.type == "votes":
                values[key] = raw
            elif kind is TITLE:
                values[key] = read_title(kind.parse(raw, game.state))
            else:
                values[key] = kind.parse(raw, game.state)
        except Unfit as unfit:
            refusals.append(unfit.about(key).as_refusal(key))
        except Refusal as refusal:
            refusal.key = key
            refusals.append(refusal)
    return values, refusals


def _is_blank(raw: Raw, kind: Kind) -> bool:
    if raw == [] and kind.type == "changes":  # this says that nothing changes
        return False
    return not (raw.strip() if isinstance(raw, str) else raw)


def _value_if_blank(key: str, kind: Kind, is_written: bool) -> Stored:
    """Returns an input's default, or refuses a move that needs the input."""
    if kind.required:
        wanted = kind.help if kind.type in ("text", "changes", "votes") and kind.help else kind
        cause = f"{key} is {'empty' if is_written else 'missing'}."
        raise Refusal(cause, f'Add a line "{key}: …" ({wanted}).', code="missing")
    return [] if kind.type == "changes" else kind.default


def public_fields(inputs: dict[str, Kind], fields: dict[str, Raw]) -> dict[str, Raw]:
    return {key: PRIVATE if raw and inputs[key].private else raw for key, raw in fields.items()}
