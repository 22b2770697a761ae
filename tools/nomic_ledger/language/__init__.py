"""The rule language: a metered, deterministic subset of Python. It knows nothing of games."""

from .errors import Exhausted, Fault, Interruption, Misuse
from .functions import Function, HostFunction
from .meter import COMPILING, STEPS, Meter
from .program import Program, compile_source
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
    "Program",
    "compile_source",
    "text_of",
    "type_name",
]
