"""Move files: bytes in, a Move or its problems out. Knows no game, opens no file and reads no clock."""

from collections.abc import Mapping

from nomic_ledger.moves.characters import digest, hidden_character
from nomic_ledger.moves.document import read_front_matter, without_body
from nomic_ledger.moves.limits import MAX_FILE_BYTES
from nomic_ledger.moves.model import Move, Problem, Raw
from nomic_ledger.moves.names import clean_handle
from nomic_ledger.moves.paths import READMES, classify, stray_problem
from nomic_ledger.moves.reader import read_move
from nomic_ledger.moves.times import parse_time

__all__ = [
    "MAX_FILE_BYTES",
    "READMES",
    "Move",
    "Problem",
    "Raw",
    "classify",
    "clean_handle",
    "digest",
    "hidden_character",
    "parse_time",
    "read_front_matter",
    "read_move",
    "stray_problem",
    "without_body",
    "write_move",
]


def write_move(fields: Mapping[str, object], body: str = "") -> str:
    """Returns the text of a move file that reads back with every value intact."""
    from nomic_ledger.moves.writer import move_text  # most runs write no move, and need not load PyYAML

    return move_text(fields, body)
