"""The names with which the top level of a rule's code declares fields, moves and handlers."""

from collections.abc import Callable, Mapping
from typing import Any

from nomic_ledger.game.api.arguments import owner_argument, text_argument, whole_argument, words_argument
from nomic_ledger.game.core import Game
from nomic_ledger.game.rules.names import NAME, check_move_name, is_field_name
from nomic_ledger.game.rules.rulebook import (
    CHECKS,
    EVENTS,
    QUESTIONS,
    Declarations,
    Decorator,
    Handler,
    Office,
    Topic,
)
from nomic_ledger.game.state.errors import listed, quoted
from nomic_ledger.game.state.fields import TABLES, Field, label_of
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_CHOICES, MAX_DECLARATIONS
from nomic_ledger.game.state.store import WHOLE_RECORD
from nomic_ledger.language import Function, HostFunction, Meter, Misuse

ENGINE_INPUTS = {"propose": ("title", "changes", "proposal"), "vote": ("vote", "proposal")}
RESERVED_INPUTS = ("move", "player", "at", "mover", "is_bot", "rejoining", "body")


def _declaring(meter: Meter) -> Declarations:
    """Counts one more declaration of the rule whose top level is running, and returns them all."""
    game: Game = meter.host
    declarations = game.step.declaring
    if declarations is None:
        raise Misuse("This declares something, so it belongs at the top level of a rule's code.")
    declarations.count += 1
    if declarations.count > MAX_DECLARATIONS:
        raise Misuse(f"A rule makes at most {MAX_DECLARATIONS} declarations.")
    return declarations


def _field(
    meter: Meter,
    /,
    owner: Any,
    name: Any,
    kind: Any,
    label: Any = "",
    score: Any = False,
    hidden: Any = False,
    unique: Any = False,
    inherit: Any = False,
    *,
    own: Any = False,
    group: Any = False,
    grid: Any = False,
    each: Any = "",
    summary: Any = "",
    labels: Any = None,
) -> None:
    declarations, owner = _declaring(meter), owner_argument(owner, name)
    if not isinstance(kind, Kind) or kind.like or kind.private:
        raise Misuse("A field needs a kind such as Whole() or Text(), and cannot be Like or private.")
    if (score or unique) and owner != "player":
        raise Misuse("Only a player's field can be a score, or unique.")
    if score and kind.type not in ("whole", "number", "choice"):
        raise Misuse("A score is a Whole, a Number or a Choice.")
    if group and (owner != "rule" or kind.type not in ("text", "choice")):
        raise Misuse("Only a rule's Text or Choice can group the rules.")
    if grid and kind.type != "list":
        raise Misuse("A grid is a List of rows.")
    declarations.fields[owner, name] = Field(
        kind,
        declarations.rule,
        text_argument(label, "The label") or label_of(name),
        score=bool(score),
        hidden=bool(hidden),
        unique=bool(unique),
        inherit=bool(inherit),
        own=bool(own),
        group=bool(group),
        grid=bool(grid),
        each=text_argument(each, "each"),
        summary=text_argument(summary, "The summary"),
        labels=_labels(meter, labels or {}),
    )


def _labels(meter: Meter, labels: Any) -> dict[str, str]:
    if not isinstance(labels, Mapping) or len(labels) > MAX_CHOICES:
        raise Misuse(f"labels is a dict of at most {MAX_CHOICES} keys, each with its label.")
    checked = {text_argument(key, "A key"): text_argument(labels[key], "A label") for key in labels}
    meter.charge(sum(len(key) + len(label) for key, label in checked.items()))
    return checked


def _inputs(move: str, inputs: dict[str, Any]) -> dict[str, Kind]:
    for name, kind in inputs.items():
        if not NAME.fullmatch(name) or name in (*RESERVED_INPUTS, *ENGINE_INPUTS.get(move, ())):
            raise Misuse(f"A move cannot have an input named {quoted(name)}. Choose another name.")
        if not isinstance(kind, Kind):
            raise Misuse(f"The input {name} needs a kind such as Text() or Player().")
    return dict(inputs)


def _move_name(name: Any) -> str:
    return check_move_name(text_argument(name, "A move's name"))


def _decorator(
    decorator: Decorator, topic: str, gives: tuple[str, ...] | None, **details: Any
) -> HostFunction:
    """Returns a decorator that subscribes a function to a topic.

    The function may ask only for the names in `gives`, or for any if that is None.
    """

    def subscribe(meter: Meter, /, function: Any) -> Function:
        declarations = _declaring(meter)
        if not isinstance(function, Function):
            raise Misuse(f"@{decorator} goes on the line above a def.")
        for name in function.code.params[: function.code.required]:
            if gives is not None and name not in gives:
                offered = listed(gives, "and") or "nothing"
                raise Misuse(f"{function.name} asks for {quoted(name)}, but is given {offered}.")
        declarations.handlers.append(Handler(declarations.rule, decorator, topic, function, **details))
        return function

    return HostFunction(decorator, subscribe)


def _on(meter: Meter, /, event: Any, order: Any = 0) -> HostFunction:
    name = text_argument(event, "An event's name")
    return _decorator("on", name, EVENTS.get(name), order=whole_argument(order, "order"))


def _answer(meter: Meter, /, question: Any) -> HostFunction:
    name = text_argument(question, "A question")
    return _decorator("answer", name, QUESTIONS.get(name))


def _check(meter: Meter, /, action: Any) -> HostFunction:
    name = text_argument(action, "What is checked")
    return _decorator("check", name, CHECKS.get(name))


def _move(meter: Meter, name: Any, /, **inputs: Any) -> HostFunction:
    name = _move_name(name)
    if name == "revise" and inputs:
        raise Misuse('A revision has the inputs of "propose". Declare them there.')
    return _decorator("move", name, None, inputs=_inputs(name, inputs))


def _takes(meter: Meter, name: Any, /, **inputs: Any) -> None:
    _declaring(meter).inputs.append((_move_name(name), _inputs(name, inputs)))


def _offers(meter: Meter, /, move: Any, input: Any) -> HostFunction:
    return _decorator("offers", f"{_move_name(move)}.{text_argument(input, 'An input')}", ("mover",))


def _standing(meter: Meter, /, *watched: Any, order: Any = 0) -> HostFunction:
    names = words_argument(watched, "What a standing rule watches") or ("",)
    watches = tuple(_watched(name) for name in names)
    return _decorator("standing", "", (), order=whole_argument(order, "order"), watches=watches)


def _watched(name: str) -> Topic:
    if name == "game.winners":
        return "winners", WHOLE_RECORD
    owner, _, field = name.partition(".")
    table = next((table for each, table in TABLES.items() if each == owner), None)
    if table is None or not is_field_name(field):
        raise Misuse('Name what the rule watches, as in @standing("player.active", "game.pot").')
    return table, field


def _vote_option(meter: Meter, /, name: Any, help: Any = "") -> None:
    if not 0 < len(text_argument(name, "A vote").strip()) <= 50:
        raise Misuse("A vote is a word of at most 50 characters.")
    _declaring(meter).vote_options[name.strip()] = text_argument(help, "The help")


def _count_votes(meter: Meter, /, favour: Any, against: Any) -> None:
    _declaring(meter).sides = (text_argument(favour, "favour"), text_argument(against, "against"))


def _number_from(meter: Meter, /, proposals: Any = 1, rules: Any = 0) -> None:
    if max(whole_argument(proposals, "proposals"), whole_argument(rules, "rules")) > 10**8:
        raise Misuse("Numbering starts at 100,000,000 at the most.")
    _declaring(meter).first_numbers = {"proposal": proposals, "rule": rules}


def _office(meter: Meter, /, title: Any, field: Any, key: Any = None) -> None:
    owner_argument("game", field)
    key = None if key is None else text_argument(key, "The key")
    _declaring(meter).offices.append(Office(text_argument(title, "An office's title"), field, key))


def _duty(meter: Meter, /, topic: Any, office: Any) -> None:
    _declaring(meter).duties[text_argument(topic, "A duty")] = text_argument(office, "An office's title")


def _allow_acts(meter: Meter, /) -> None:
    _declaring(meter).allows_acts = True


DECLARATIONS: dict[str, Callable[..., Any]] = {
    "field": _field,
    "on": _on,
    "answer": _answer,
    "check": _check,
    "move": _move,
    "takes": _takes,
    "offers": _offers,
    "standing": _standing,
    "vote_option": _vote_option,
    "count_votes": _count_votes,
    "number_from": _number_from,
    "office": _office,
    "duty": _duty,
    "allow_acts": _allow_acts,
}
