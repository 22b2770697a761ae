"""Values and names as they read within a sentence. Each phrase is plain text, on one line."""

from collections.abc import Sequence
from functools import lru_cache

from nomic_ledger import letters
from nomic_ledger.game.model.state import ProposalState, State, Stored
from nomic_ledger.game.state.boxes import boxes_of
from nomic_ledger.game.state.times import TIME, readable
from nomic_ledger.game.state.values import shown

MAX_VALUE = 300  # characters


def one_line(text: str) -> str:
    """Returns the text with no line break, so that no part of it can pass for a line of ours."""
    return " ".join(text.split())


def clipped(text: str, length: int) -> str:
    """Cuts text to a length, and marks any cut with "…"."""
    return text if len(text) <= length else text[:length].rstrip() + "…"


def joined(words: Sequence[str]) -> str:
    """Joins words as in "ada, bo and cy"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, one: str, many: str = "") -> str:
    """Returns a count with its noun, such as "1 entry" or "1,200 entries"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalized(text: str) -> str:
    return letters.upper(text[:1]) + text[1:]


def name_in_words(name: str) -> str:
    return name.replace("_", " ")


@lru_cache(maxsize=512)
def within_sentence(label: str) -> str:
    """Returns a label without the capital that it has only as a heading. "High Programmer" keeps both."""
    return letters.lower(label) if label[1:] == letters.lower(label[1:]) else label


def value_in_words(value: Stored, length: int = MAX_VALUE) -> str:
    """Returns a stored value as one short line, with any time made readable."""
    if type(value) is int:
        return str(value)
    text = readable(value) if isinstance(value, str) and TIME.fullmatch(value) else shown(value)
    return one_line(clipped(text, length)) or "nothing"


def value_quoted(value: Stored, length: int = MAX_VALUE) -> str:
    """Returns a value in words, in quotation marks if it is text of several words."""
    words = value_in_words(value, length)
    return f"“{words}”" if isinstance(value, str) and " " in words and not TIME.fullmatch(value) else words


def proposal_name(state: State, slug: str) -> str:
    record = state["proposals"].get(slug)
    return f"proposal {record['number']}, “{record['title']}”" if record else slug


def status_of(proposal: ProposalState) -> str:
    """Returns a proposal's status, or "called off" if it was rejected with no count, as by a veto."""
    is_called_off = proposal["status"] == "rejected" and "tally" not in proposal
    return "called off" if is_called_off else proposal["status"]


def sealing_words(state: State, slug: str) -> str:
    """Returns how a proposal's sealed vote stands. It is empty if the votes are open."""
    boxes = [state["_boxes"][number] for number in boxes_of(state, slug)]
    if any("waiting" in box for box in boxes):
        return "Voting is over. The count waits for a tally that has the game's secret, to open the seals."
    if any("public_key" not in box for box in boxes):
        return "Votes must be sealed, and none can be until a tally that has the game's secret makes the key."
    return "The votes are sealed until the close." if boxes else ""


def count_in_words(tally: dict[str, Stored]) -> str:
    """Returns a tally as in "4 FOR to 1 AGAINST"."""
    return " to ".join(f"{shown(total)} {side}" for side, total in tally.items())
