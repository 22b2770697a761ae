"""A move as its file states it, before any rule has judged it."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

# Every scalar is read as text. The rules' declared types convert it later.
Raw: TypeAlias = "str | list[Raw] | dict[str, Raw]"


@dataclass(frozen=True, slots=True)
class Problem:
    """What is wrong with a file, where, and what to do about it."""

    path: str
    line: int
    cause: str
    remedy: str
    # The remedy without the corrected lines that it quotes from the file, if it quotes any.
    discreet_remedy: str | None = field(default=None, compare=False, repr=False)

    def discreet(self) -> "Problem":
        """Returns the problem as it may be published when the file could hold something private."""
        return replace(self, remedy=self.discreet_remedy or self.remedy)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause} {self.remedy}".rstrip()


@dataclass(slots=True)
class Document:
    """A Markdown file, split into its front matter and its body."""

    fields: dict[str, Raw] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # "title", "changes.0.amend" -> line
    body: str = ""  # without the blank lines before it and the white space after it
    body_line: int = 1
    problems: list[Problem] = field(default_factory=list)
    fences: tuple[int, int] | None = None  # the lines that open and close the front matter

    def set_body(self, text: str, first_line: int) -> None:
        text = text.rstrip()
        start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
        self.body = text[start:]
        self.body_line = first_line + text.count("\n", 0, start)


@dataclass(slots=True)
class Move:
    path: str
    kind: str  # "propose", "vote", the file's `move`, or "" where the file does not say
    player: str | None = None  # lower case, from `player` or the folder
    proposal: str | None = None  # the folder under proposals/, as written
    at: str | None = None  # as 2025-01-08T00:00:00Z
    fields: dict[str, Raw] = field(default_factory=dict)  # all but `move`, `player` and `at`
    lines: dict[str, int] = field(default_factory=dict)  # "title", "changes.0.amend" -> line
    body: str = ""
    digest: str = ""
    problems: list[Problem] = field(default_factory=list)
    millisecond: int | None = None  # of `at`, if it gives one, as commands and forms do

    def problem(self, key: str, cause: str, remedy: str) -> Problem:
        """Returns a problem at the line of `key`, or of the nearest key that encloses it."""
        while key and key not in self.lines:
            key = key.rpartition(".")[0]
        return Problem(self.path, self.lines.get(key, 1), cause, remedy)
