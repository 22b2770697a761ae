"""The names with which rule code makes kinds: Text, Whole, List and the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nomic_ledger.game.api.arguments import owner_argument, text_argument, words_argument
from nomic_ledger.game.model.state import empty_state
from nomic_ledger.game.state import kinds
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_STORED_DEPTH
from nomic_ledger.game.state.values import as_number, to_stored
from nomic_ledger.language import Meter, Misuse

Maker = Callable[..., Kind]


def _with_options(meter: Meter, kind: Kind, help: Any, default: Any, optional: Any) -> Kind:
    meter.charge(50 + len(kind.choices))
    kind = replace(kind, help=text_argument(help, "The help"), optional=bool(optional))
    if default is None:
        return kind
    return replace(kind, default=kind.check(to_stored(default, meter), empty_state()))


def _plain_maker(kind: type[Kind]) -> Maker:
    def make(meter: Meter, /, help: Any = "", default: Any = None, optional: Any = False) -> Kind:
        return _with_options(meter, kind(), help, default, optional)

    return make


def _number_maker(kind: type[Kind]) -> Maker:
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
        return _with_options(meter, kind(min=low, max=high), help, default, optional)

    return make


def _container_maker(kind: type[Kind]) -> Maker:
    def make(meter: Meter, /, *arguments: Any, **named: Any) -> Kind:
        item = _item_kind(arguments[0]) if arguments and isinstance(arguments[0], Kind) else None
        rest = arguments[1:] if item else arguments
        options = named | dict(zip(("help", "default", "optional"), rest, strict=False))
        is_each_taken = len(options) == len(named) + len(rest)  # none is given twice, or is one too many
        if not is_each_taken or options.keys() - {"help", "default", "optional", "unique"}:
            raise Misuse(f"{kind.type.capitalize()} takes its items' kind, help, default= and optional=.")
        unique = bool(options.get("unique"))
        if unique and not (item and kind is kinds.ListKind):
            raise Misuse("Only a List with a kind for its items can be unique.")
        made, help = kind(item=item, unique=unique), options.get("help", item.help if item else "")
        return _with_options(meter, made, help, options.get("default"), options.get("optional"))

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
    return _with_options(meter, kinds.TextKind(private=bool(private)), help, default, optional)


def _choice(
    meter: Meter, /, choices: Any, help: Any = "", default: Any = None, optional: Any = False
) -> Kind:
    if not (words := words_argument(choices, "The choices")):
        raise Misuse("A Choice needs at least one choice.")
    return _with_options(meter, kinds.ChoiceKind(choices=words), help, default, optional)


def _time(
    meter: Meter, /, help: Any = "", default: Any = None, optional: Any = False, words: Any = ()
) -> Kind:
    kind = kinds.TimeKind(choices=words_argument(words, "words"))
    return _with_options(meter, kind, help, default, optional)


def _like(meter: Meter, /, owner: Any, name: Any, help: Any = "", optional: Any = False) -> Kind:
    owner_argument(owner, name)
    return _with_options(meter, kinds.LikeKind(like=(owner, name)), help, None, optional)


KIND_NAMES: dict[str, Maker] = {
    "Flag": _plain_maker(kinds.FlagKind),
    "Player": _plain_maker(kinds.PlayerKind),
    "Proposal": _plain_maker(kinds.ProposalKind),
    "Rule": _plain_maker(kinds.RuleKind),
    "Table": _container_maker(kinds.TableKind),
    "List": _container_maker(kinds.ListKind),
    "Whole": _number_maker(kinds.WholeKind),
    "Number": _number_maker(kinds.NumberKind),
    "Text": _text,
    "Choice": _choice,
    "Time": _time,
    "Like": _like,
}
