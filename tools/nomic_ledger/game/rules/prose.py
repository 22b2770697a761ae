"""A rule's prose: filling in its settings, and replacing a passage of it."""

import re

from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.game.rules.passages import find_passage
from nomic_ledger.game.state.errors import Refusal, quoted
from nomic_ledger.game.state.limits import MAX_PROSE
from nomic_ledger.game.state.values import shown

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")


def _pieces(template: str, settings: dict[str, Stored]) -> list[tuple[str, str | None]]:
    """Splits the prose as players read it into runs, each with the setting that it shows, if any."""
    pieces: list[tuple[str, str | None]] = []
    start = length = 0
    for match in PLACEHOLDER.finditer(template):
        if match[1] in settings:
            pieces += [(template[start : match.start()], None), (shown(settings[match[1]]), match[1])]
            length += len(pieces[-1][0]) + len(pieces[-2][0])
            start = match.end()
    if length + len(template) - start > MAX_PROSE:
        raise Refusal(f"A rule's text is at most {MAX_PROSE:,} characters long.", "Split it in two rules.")
    return [*pieces, (template[start:], None)]


def filled(template: str, settings: dict[str, Stored]) -> str:
    return "".join(text for text, _ in _pieces(template, settings))


def replaced(template: str, settings: dict[str, Stored], old: str, new: str) -> str:
    """Replaces the one passage of a template that reads `old`, however it is wrapped, by `new`.

    A wrapped line that grows or shrinks can come to look like a break that its author meant. Where that
    would happen, the lines of its paragraph are joined.
    """
    result, joined = _replaced(template, settings, old, new), unwrapped(template)
    if joined == template:
        return result
    meant = _replaced(joined, settings, old, new)
    if unwrapped(result) == unwrapped(meant):
        return result
    as_written = dict(zip(joined.split("\n\n"), template.split("\n\n"), strict=False))
    return "\n\n".join(as_written.get(paragraph, paragraph) for paragraph in meant.split("\n\n"))


def _replaced(template: str, settings: dict[str, Stored], old: str, new: str) -> str:
    pieces = _pieces(template, settings)
    start, end, opening_marks, closing_marks = find_passage("".join(text for text, _ in pieces), old)
    offset = 0
    before = after = ""
    for text, setting in pieces:
        low, high = offset, offset + len(text)
        offset = high
        if setting is None:
            before += text[: max(start - low, 0)]
            after += text[max(end - low, 0) :]
        elif high <= start:
            before += f"{{{setting}}}"
        elif low >= end:
            after += f"{{{setting}}}"
        elif f"{{{setting}}}" not in new:
            raise Refusal(
                f"The passage includes {quoted(text)}, which is the setting {setting}.",
                f"Change it with settings: {{{setting}: ...}}, or write {{{setting}}} in the new words.",
            )
    if opening_marks and closing_marks:  # the new words go in the first pair, and the second opens after them
        return f"{before}{new}{closing_marks} {opening_marks}{after.lstrip()}"
    return before + opening_marks + new + closing_marks + after
