"""The rules as the instructions so far leave them, and finding the one that an instruction names."""

import re
from difflib import SequenceMatcher

from nomic_ledger import letters
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.limits import MAX_TITLE
from nomic_ledger.game.state.lookups import labelled_rule, present_number, rule_number
from nomic_ledger.instructions.model import NotRead, RuleName
from nomic_ledger.instructions.vocabulary import CONDITION, pattern

MAX_SEARCHED = 600_000  # characters of rules that one proposal's instructions may go through


class Workbench:
    def __init__(self, state: State) -> None:
        self.state = state
        self.rules = dict(state["rules"])  # an amended rule is replaced here by a copy
        self.searched = 0
        self.cautions: list[str] = []  # about the instruction in hand

    def charge(self, size: int) -> None:
        """Counts characters that are searched, and stops a proposal that passes the limit."""
        self.searched += size
        if self.searched > MAX_SEARCHED:
            raise NotRead("The proposal makes too many edits to long rules. Split it in two.")

    def number_of(self, name: RuleName, is_quoted: bool = False) -> str:
        """Returns the key of the one rule that has this number, label or title.

        `is_quoted` says that the instruction quotes the rule, which bears out its number.
        """
        if name.number:
            number = self._numbered(name.number)
            if name.title:
                self._check_title(number, name.title, is_quoted)
            return number
        titled = self._titled(name.title)
        if len(titled) > 1:
            raise NotRead("Several rules have that title. Name the rule by its number.")
        if not titled:
            raise NotRead("No rule in force has that title. Name the rule by its number.")
        return titled[0]

    def _numbered(self, written: str) -> str:
        self.charge(len(self.rules))
        number = labelled_rule(self.state, written)
        if number is None:
            number = rule_number(letters.lower(written).removeprefix("r"))
        if number is None or (key := str(present_number(self.state, number))) not in self.rules:
            raise NotRead("No rule in force has that number. Check it, and name each rule, not a range.")
        return key

    def _titled(self, title: str) -> list[str]:
        self.charge(4 * len(self.rules))
        wanted = _title_words(title)
        return [key for key, rule in self.rules.items() if _title_words(rule["title"]) == wanted]

    def _check_title(self, number: str, title: str, is_quoted: bool) -> None:
        """Refuses a title beside a number if it is another rule's. It may be shortened or misspelt."""
        written, real = _title_words(title), _title_words(self.rules[number]["title"])
        if written == real:
            return
        is_part = bool(written) and set(written) <= set(real)
        is_near = is_part or SequenceMatcher(None, " ".join(written), " ".join(real)).ratio() > 0.8
        may_be_former = is_quoted and title[0].isupper() and not pattern(rf"\b{CONDITION}\b").search(title)
        if self._titled(title) or not (is_near or may_be_former):
            raise NotRead("The rule with that number has another title. Correct the number or the title.")
        if not is_near:
            self.cautions.append("The rule with that number has these words, but another title.")


def _title_words(title: str) -> list[str]:
    words = re.findall(r"[^\W_]+", letters.lower(title[: 2 * MAX_TITLE]))
    return words[1:] if words[:1] == ["the"] else words or [title.strip()]
