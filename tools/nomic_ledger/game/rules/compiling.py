"""Compile rule code once for each text."""

from functools import lru_cache

from nomic_ledger.language import Program, compile_source


@lru_cache(maxsize=512)
def compiled(source: str, label: str, rule: int | None = None) -> Program:
    return compile_source(source, label, rule)
