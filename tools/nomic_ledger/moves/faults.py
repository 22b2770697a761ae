"""The faults of one file, and how they quote it. Problems are published, and some of a file is private."""

import re
from dataclasses import dataclass, field

from nomic_ledger.moves.characters import reveal
from nomic_ledger.moves.limits import MAX_PROBLEMS
from nomic_ledger.moves.model import Problem

_LONGEST = 200
_ADDRESS = re.compile(r"""[^\s:=,(\[{"'\u201c\u2018]["']?[@\uff20]\S""")


def echo(text: str) -> str:
    """Returns the text as a message may quote it: on one short line, in backticks, with no e-mail address."""
    words = text[: _LONGEST + 1].replace("\n", " ").replace("\t", " ").split(" ")
    if len(text) > _LONGEST:
        words[-1] = "…"  # half a word could be half an address
    shown = reveal(" ".join("…" if _ADDRESS.search(word) else word for word in words))
    return f"`` {shown} ``" if "`" in shown else f"`{shown}`"


def _in_quotes(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


@dataclass(slots=True)
class Faults:
    path: str
    problems: list[Problem] = field(default_factory=list)
    stopped: bool = False  # a limit was passed, so nothing more is read

    def add(self, row: int, cause: str, remedy: str, *lines: str) -> None:
        """Notes a fault in a row, counted from 0. Each `{}` in the remedy shows a corrected line."""
        self._add(row, cause, remedy, lines, ["…"] * len(lines))

    def advise_quotes(self, row: int, cause: str, remedy: str, key: str, *values: str) -> None:
        """Notes a fault whose remedy shows the key with each of these values in quotes."""
        label = f"{key}: " if key else ""
        lines = tuple(label + _in_quotes(value) for value in values)
        self._add(row, cause, remedy, lines, [f'{label}"…"'] * len(values))

    def stop(self, row: int, cause: str, remedy: str) -> None:
        """Notes a fault after which nothing more is read."""
        self.add(row, cause, remedy)
        self.stopped = True

    def _add(self, row: int, cause: str, remedy: str, lines: tuple[str, ...], blanked: list[str]) -> None:
        if not self.stopped:
            full, discreet = (remedy.format(*map(echo, shown)) for shown in (lines, blanked))
            self.problems.append(Problem(self.path, row + 1, cause, full, discreet if lines else None))
            self.stopped = len(self.problems) >= MAX_PROBLEMS
