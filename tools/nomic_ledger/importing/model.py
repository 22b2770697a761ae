"""What an import finds in a group's own files, before any game is made of it."""

from dataclasses import dataclass, field
from pathlib import Path

from nomic_ledger.moves import Problem


class Unclear(Exception):
    """The files cannot be imported without a guess."""

    def __init__(self, path: str | Path, cause: str, remedy: str, line: int = 1) -> None:
        self.problem = Problem(str(path), line, cause, remedy)
        super().__init__(str(self.problem))


@dataclass(eq=False)
class FoundRule:
    path: str
    line: int
    label: str  # its number, or a label such as "4E2", or nothing if it has only a title
    title: str
    text: str
    amendment: int = 0
    section: str = ""
    marks: dict[str, str] = field(default_factory=dict)  # such as "power" -> "3"
    history: str = ""
    notes: str = ""
    parent: "FoundRule | None" = None  # whose subrule it is
    under: tuple[str, ...] = ()  # every heading or folder that it stands under, the nearest last


@dataclass
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Sheet:
    """A grid of cells: a CSV file, a sheet of a workbook, or a table in a document."""

    path: str  # as messages name it, which for a workbook includes the sheet
    rows: list[Row]
    caption: str = ""  # the sheet's name, or the heading above the table
    delimiter: str = ""  # between the cells of a CSV file
    is_hidden: bool = False


@dataclass
class Leftover:
    """Text that belongs to no rule and no player."""

    path: str
    line: int
    text: str
    is_kept: bool  # on a page of the game. What stands beside a roster may be private, and is only shown.


@dataclass
class Findings:
    """What the host must be told: faults that stop the import, choices made, and text left over."""

    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)
    public: tuple[str, ...] = ()  # contact details, and columns of them, that the host chose to publish
    contacts: list[Problem] = field(default_factory=list)  # where any others were left out

    def fault(self, path: str | Path, line: int, cause: str, remedy: str) -> None:
        self.problems.append(Problem(str(path), line, cause, remedy))

    def notice(self, path: str | Path, line: int, cause: str, remedy: str = "") -> None:
        self.notices.append(Problem(str(path), line, cause, remedy))

    def contact(self, path: str | Path, line: int, cause: str, remedy: str = "") -> None:
        self.contacts.append(Problem(str(path), line, cause, remedy))

    def add(self, other: "Findings") -> None:
        self.problems += other.problems
        self.notices += other.notices
        self.leftovers += other.leftovers
        self.contacts += other.contacts

    def leave_over(self, path: str, first_line: int, lines: list[str], is_kept: bool = True) -> None:
        """Records lines that belong to no rule and no player, unless they hold no word."""
        filled = [n for n, line in enumerate(lines) if line.strip()]
        if any(character.isalnum() for line in lines for character in line):
            text = "\n".join(lines[filled[0] : filled[-1] + 1])
            self.leftovers.append(Leftover(path, first_line + filled[0], text, is_kept))


def is_too_much(share: float, words: int) -> bool:
    """Returns whether this share of so many words is too much to leave out of the rules without asking."""
    return share > 1 / 3 and share * words > 40
