"""The values that the rules say are possible now for an input of a move. Forms list them."""

import re
from collections.abc import Iterable, Mapping, MutableSequence
from itertools import islice

from nomic_ledger import letters
from nomic_ledger.game.api.records import Player
from nomic_ledger.game.core import Game
from nomic_ledger.game.play.calling import invoke
from nomic_ledger.game.state.errors import as_fault
from nomic_ledger.game.state.kinds import Kind, ListKind, TableKind, TextKind
from nomic_ledger.game.state.limits import MAX_CHOICES, MAX_TITLE
from nomic_ledger.game.state.values import to_raw, to_stored
from nomic_ledger.language import Meter, text_of
from nomic_ledger.moves import Raw

NAME_ON_A_LINE = re.compile(r"(?<![^,\n])[^,:=\n]+")  # of a list or a table, as in "wood: 2, rope: 1"
OFFER_STEPS = 20_000  # a site asks once for each player


def offered(
    game: Game, move: str, input: str, handle: str, allowance: Meter | None = None
) -> dict[str, str] | None:
    """Returns the values possible for an input, as a file gives them, each with its label or "".

    Returns None if no rule says. Where several say, only what all of them offer is possible. A rule whose
    code faults says nothing. The steps that it takes are taken off the allowance.
    """
    found: dict[str, str] | None = None
    for handler in game.book.offers.get(f"{move}.{input}", ()):
        with game.taken_back():
            game.step = game.step._replace(meter=game.new_meter(OFFER_STEPS), acting=game.book)
            game.previewing = True
            try:
                values = _labelled(game, invoke(game, handler, {"mover": Player(game, handle)}))
            except Exception as error:
                as_fault(error, handler.rule)  # reports it, if it is a bug of ours
                values = None
            if allowance:
                allowance.left -= OFFER_STEPS - max(game.meter.left, 0)
        if found is None:
            found = values
        elif values is not None:
            found = {value: label or values[value] for value, label in found.items() if value in values}
    return found


def spelt_as_offered(
    game: Game, move: str, handle: str, inputs: Mapping[str, Kind], fields: dict[str, Raw]
) -> dict[str, Raw]:
    """Returns a move's fields, with "wood" as "Wood" where that is the only such value on offer."""
    respelt = dict(fields)
    for key, raw in fields.items():
        # The other kinds, such as a proposal or a choice, are looked up in any letter case.
        is_free_text = isinstance(inputs.get(key), TextKind | ListKind | TableKind)
        if is_free_text and (values := offered(game, move, key, handle, game.meter)):
            respelt[key] = _respelt(raw, values)
    return respelt


def _respelt(raw: Raw, values: Iterable[str]) -> Raw:
    spellings: dict[str, list[str]] = {}
    for value in values:
        spellings.setdefault(letters.lower(value), []).append(value)

    def spelt(text: str) -> str:
        alike = spellings.get(letters.lower(text.strip()), [])
        return alike[0] if len(alike) == 1 else text

    if isinstance(raw, dict):
        respelt = {spelt(key): item for key, item in raw.items()}
        return respelt if len(respelt) == len(raw) else raw
    if isinstance(raw, list):
        return [spelt(item) if isinstance(item, str) else item for item in raw]
    if letters.lower(raw.strip()) in spellings:
        return spelt(raw)
    return NAME_ON_A_LINE.sub(lambda name: spelt(name[0]), raw)


def _labelled(game: Game, result: object) -> dict[str, str] | None:
    if not isinstance(result, Mapping | MutableSequence | tuple):
        return None
    labels = {}
    for value in islice(result, MAX_CHOICES):
        label = text_of(result[value], game.meter) if isinstance(result, Mapping) else ""
        labels[str(to_raw(to_stored(value, game.meter)))] = " ".join(label[:MAX_TITLE].split())
    return labels
