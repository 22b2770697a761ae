"""The rule language: a metered, deterministic subset of Python. It knows nothing of games.

These are the names that a host shares with its programs. The interpreter itself starts at `program.py`.
"""

from .errors import Exhausted, Fault, Interruption, Misuse
from .functions import Function, HostFunction
from .meter import COMPILING, STEPS, Meter
from .text import text_of
from .values import HostDict, HostList, HostObject, Named, type_name

__all__ = [
    "COMPILING",
    "STEPS",
    "Exhausted",
    "Fault",
    "Function",
    "HostDict",
    "HostFunction",
    "HostList",
    "HostObject",
    "Interruption",
    "Meter",
    "Misuse",
    "Named",
    "text_of",
    "type_name",
]
