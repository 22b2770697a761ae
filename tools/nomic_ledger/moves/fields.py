"""Let PyYAML read a repaired front matter, with every scalar as text and the line of each key kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from nomic_ledger import letters
from nomic_ledger.moves.faults import Faults, echo
from nomic_ledger.moves.limits import MAX_KEY_LENGTH, MAX_NESTING, MAX_VALUES, TOO_DEEP, TOO_MANY
from nomic_ledger.moves.model import Raw
from nomic_ledger.moves.repairs import Repairer, TypedLine, explain_misplaced
from nomic_ledger.moves.values import Rows

# Repaired YAML reads the same with either, and libyaml is ten times as quick.
LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_REREAD = 100_000  # how many characters may be read again, to find one more misplaced line each time
_KEY_SEPARATORS = re.compile(r"[\s-]+")


@dataclass(slots=True)
class Fields:
    """Values built from PyYAML's events. Its composer would follow any depth of nesting, and crash."""

    faults: Faults
    rows: list[int] = field(default_factory=list)  # for each line of the YAML, its row in the file
    values: dict[str, Raw] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # "title", "changes.0.amend" -> line
    count: int = 0

    def read(self, events: Iterator[yaml.Event]) -> None:
        for event in events:
            if isinstance(event, yaml.MappingStartEvent):
                self._mapping(events, (), self.values)
            if self.faults.stopped:
                return

    def _value(self, event: yaml.Event, events: Iterator[yaml.Event], trail: tuple[str, ...]) -> Raw:
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(events, trail, {})
        if isinstance(event, yaml.ScalarEvent):
            return str(event.value)
        items: list[Raw] = []
        while not self.faults.stopped and not isinstance(event := next(events), yaml.SequenceEndEvent):
            self._enter(inner := (*trail, str(len(items))), event)
            items.append(self._value(event, events, inner))
        return items

    def _mapping(self, events: Iterator[yaml.Event], trail: tuple[str, ...], values: dict[str, Raw]) -> Raw:
        seen: dict[str, int] = {}
        while not self.faults.stopped and isinstance(event := next(events), yaml.ScalarEvent):
            key = event.value if trail else _KEY_SEPARATORS.sub("_", letters.nfc(letters.lower(event.value)))
            row = self._enter(inner := (*trail, folded := letters.lower(key)), event)
            if not key or len(event.value) > MAX_KEY_LENGTH:
                cause = (
                    f"This key is longer than {MAX_KEY_LENGTH} characters." if key else "This key is empty."
                )
                self.faults.add(row, cause, "Put a short name before the colon.")
            elif folded in seen:
                cause = f"The key {echo(key)} is given twice: it is on line {seen[folded] + 1} as well."
                self.faults.add(row, cause, "Keep one of the two.")
            seen.setdefault(folded, row)
            values.setdefault(key, self._value(next(events), events, inner))
        return values

    def _enter(self, trail: tuple[str, ...], event: yaml.Event) -> int:
        """Notes the row of a key or a list item, and holds it to the limits."""
        row = self.rows[event.start_mark.line if event.start_mark else 0]
        self.lines.setdefault(".".join(trail), row + 1)
        self.count += 1
        if len(trail) > MAX_NESTING or self.count > MAX_VALUES:
            self.faults.stop(row, *(TOO_MANY if self.count > MAX_VALUES else TOO_DEEP))
        return row


def read_fields(rows: Rows) -> Fields:
    """Reads all that can be read. A line that PyYAML finds misplaced is reported and left out."""
    lines, reread = Repairer(rows).repair(), 0
    while True:
        text = "".join(f"{line.yaml}\n" for line in lines)
        fields = Fields(Faults(rows.faults.path))
        fields.rows = [line.row + n for line in lines for n in range(line.yaml.count("\n") + 1)]
        try:
            fields.read(yaml.parse(text, LOADER))
            break
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark.line if error.problem_mark else 0
            lines = _without_misplaced(rows, lines, fields.rows[min(mark, len(fields.rows) - 1)])
        if rows.faults.stopped or (reread := reread + len(text)) > _REREAD:
            break
    rows.faults.problems += fields.faults.problems
    rows.faults.stopped |= fields.faults.stopped
    return fields


def _without_misplaced(rows: Rows, lines: list[TypedLine], row: int) -> list[TypedLine]:
    """Reports the line in this row, and leaves it out with all that is indented under it."""
    start = max(index for index, line in enumerate(lines) if line.row <= row)
    siblings = (index for index in range(start + 1, len(lines)) if lines[index].indent <= lines[start].indent)
    rest = lines[next(siblings, len(lines)) :]
    left_out = range(lines[start].row, rest[0].row if rest else len(rows.texts))
    if not rows.faults.stopped:
        rows.faults.problems = [each for each in rows.faults.problems if each.line - 1 not in left_out]
    explain_misplaced(rows, lines[start], lines[:start])
    return lines[:start] + rest
