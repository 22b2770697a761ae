"""Compile rule code once for each text."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nomic_ledger.language.program import Program


@lru_cache(maxsize=512)
def compiled(source: str, label: str, rule: int | None = None) -> "Program":
    from nomic_ledger.language.program import compile_source  # slow to import, and reading runs no code

    return compile_source(source, label, rule)
