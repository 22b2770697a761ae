"""The names with which rule code makes kinds: Text, Whole, List and the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nomic_ledger.game.api.arguments import text_argument, words_argument
from nomic_ledger.game.model.state import empty_state
from nomic_ledger.game.rules.names import check_field_name
from nomic_ledger.game.state import kinds
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_STORED_DEPTH
from nomic_ledger.game.state.values import as_number, to_stored
from nomic_ledger.language import Meter, Misuse

Maker = Callable[..., Kind]


def _finish(meter: Meter, kind: Kind, help: Any, default: Any, optional: Any) -> Kind:
    meter.charge(50 + len(kind.choices))
    kind = replace(kind, help=text_argument(help, "The help"), optional=bool(optional))
    if default is None:
        return kind
    return replace(kind, default=kind.check(to_stored(default, meter), empty_state()))


def _plain(kind: type[Kind]) -> Maker:
    def make(meter: Meter, /, help: Any = "", default: Any = None, optional: Any = False) -> Kind:
        return _finish(meter, kind(), help, default, optional)

    return make


def _number(kind: type[Kind]) -> Maker:
    def make(
        meter: Meter,
        /,
        help: Any = "",
        default: Any = None,
        optional: Any = False,
        min: Any = None,
        max: Any = None,
    ) -> Kind:
        low, high = (kind(optional=True).check(to_stored(end, meter), meter.host.state) for end in (min, max))
        if low is not None and high is not None and (as_number(low) or 0) > (as_number(high) or 0):
            raise Misuse("min is above max.")
        return _finish(meter, kind(min=low, max=high), help, default, optional)

    return make


def _container(kind: type[Kind]) -> Maker:
    def finish(
        meter: Meter,
        item: Kind | None,
        /,
        help: Any = "",
        default: Any = None,
        optional: Any = False,
        unique: Any = False,
    ) -> Kind:
        if unique and not (item and kind is kinds.ListKind):
            raise Misuse("Only a List with a kind for its items can be unique.")
        return _finish(meter, kind(item=item, unique=bool(unique)), help, default, optional)

    def make(meter: Meter, /, *arguments: Any, **named: Any) -> Kind:
        item = _item_kind(arguments[0]) if arguments and isinstance(arguments[0], Kind) else None
        rest = dict(zip(("help", "default", "optional"), arguments[1 if item else 0 :], strict=False))
        options = named | rest
        is_whole = len(options) == len(named) + len(arguments) - (1 if item else 0)
        if not is_whole or options.keys() - {"help", "default", "optional", "unique"}:
            raise Misuse(f"{kind.type.capitalize()} takes its items' kind, help, default= and optional=.")
        return finish(meter, item, **{"help": item.help if item else "", **options})

    return make


def _item_kind(item: Kind) -> Kind:
    depth, innermost = 1, item
    while innermost.item:
        depth, innermost = depth + 1, innermost.item
    if item.like or item.private or depth >= MAX_STORED_DEPTH:
        raise Misuse(f"Items cannot be Like or private, and nest at most {MAX_STORED_DEPTH} deep.")
    return item


def _text(
    meter: Meter, /, help: Any = "", default: Any = None, optional: Any = False, private: Any = False
) -> Kind:
    return _finish(meter, kinds.TextKind(private=bool(private)), help, default, optional)


def _choice(
    meter: Meter, /, choices: Any, help: Any = "", default: Any = None, optional: Any = False
) -> Kind:
    if not (words := words_argument(choices, "The choices")):
        raise Misuse("A Choice needs at least one choice.")
    return _finish(meter, kinds.ChoiceKind(choices=words), help, default, optional)


def _time(
    meter: Meter, /, help: Any = "", default: Any = None, optional: Any = False, words: Any = ()
) -> Kind:
    return _finish(meter, kinds.TimeKind(choices=words_argument(words, "words")), help, default, optional)


def _like(meter: Meter, /, owner: Any, name: Any, help: Any = "", optional: Any = False) -> Kind:
    check_field_name(owner, text_argument(name, "A field's name"))
    return _finish(meter, kinds.LikeKind(like=(owner, name)), help, None, optional)


KIND_NAMES: dict[str, Maker] = {
    "Flag": _plain(kinds.FlagKind),
    "Player": _plain(kinds.PlayerKind),
    "Proposal": _plain(kinds.ProposalKind),
    "Rule": _plain(kinds.RuleKind),
    "Table": _container(kinds.TableKind),
    "List": _container(kinds.ListKind),
    "Whole": _number(kinds.WholeKind),
    "Number": _number(kinds.NumberKind),
    "Text": _text,
    "Choice": _choice,
    "Time": _time,
    "Like": _like,
}
