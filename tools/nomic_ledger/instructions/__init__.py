"""Read the instructions in a proposal's own words, and make ordinary changes of them.

`outline` sets quoted text and remarks aside. `sentences` goes through the rest, reading each with `grammar`
(`enactments`, `amendments`, `steps`, `phrases`) or sorting it by `signs`. `drafts` makes the changes, with
`workbench`, `places`, `edits` and `settings`. None of these is imported until a proposal is read.
"""

from dataclasses import replace

from nomic_ledger.game.model.state import State
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions.account import ReadingAccount, account_of, is_backed_by, written_fields
from nomic_ledger.moves import Raw

__all__ = ["ReadingAccount", "account_of", "as_read", "is_backed_by", "understood", "written_fields"]


def as_read(state: State, submission: Submission) -> Submission:
    """Gives a proposal that lists no changes those that its body asks for. Other moves stay as they are."""
    move = submission.move
    has_only_words = move.fields.get("changes", "") == "" and move.body.strip()
    if move.kind != "propose" or move.problems or not has_only_words:
        return submission
    from nomic_ledger.instructions.reading import read

    title = move.fields.get("title")
    reading = read(state, title if isinstance(title, str) else "", move.body)
    if not reading.is_clear:
        return replace(submission, reading=[each for each in reading.findings if each["kind"] != "change"])
    fields = {**move.fields, "changes": reading.changes} if reading.changes else move.fields
    return replace(submission, move=replace(move, fields=fields), reading=reading.findings)


def understood(state: State, body: str, title: str = "A new rule") -> list[Raw]:
    """Returns the changes that can be read in a body today, whatever else in it cannot."""
    from nomic_ledger.instructions.reading import read

    return read(state, title, body).changes
