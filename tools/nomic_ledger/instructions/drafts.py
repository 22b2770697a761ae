"""Turn instructions into ordinary changes, each against the rules as the ones before it leave them."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from nomic_ledger import letters
from nomic_ledger.game.model.state import RuleVersion, State
from nomic_ledger.game.rules.prose import filled
from nomic_ledger.game.state.errors import Refusal, Unfit
from nomic_ledger.game.state.kinds import NUMBER, Kind
from nomic_ledger.game.state.limits import MAX_PASSAGES, MAX_PROSE, MAX_TITLE
from nomic_ledger.game.state.lookups import labelled_rule, name_of, present_number, rule_number
from nomic_ledger.instructions.edits import Edit, edits_of
from nomic_ledger.instructions.model import (
    Amend,
    Enact,
    Insert,
    Instruction,
    Renumber,
    Repeal,
    Replace,
    RuleName,
    SetValue,
    Step,
    Unclear,
)
from nomic_ledger.instructions.settings import in_template, touched_slots
from nomic_ledger.instructions.vocabulary import CONDITION, pattern
from nomic_ledger.moves import Raw, hidden_character

MAX_SEARCHED = 600_000  # characters of rules that one proposal's instructions may go through
SETTING_COST = 10_000  # what finding one setting in new words adds to that count
MISS_COST = 25_000  # and what looking for the words most like a missing passage adds
TOO_MANY_PLACES = f"An amendment changes at most {MAX_PASSAGES} places. Give the rule's whole text instead."


class Drafted(NamedTuple):
    changes: list[Raw]
    cautions: list[str]


class Drafts:
    """The rules in force, with the instructions so far applied to copies of them."""

    def __init__(self, state: State, title: str) -> None:
        self.state = state
        self.title = title  # the proposal's, for a new rule that is given none
        self.rules = dict(state["rules"])
        self.searched = 0
        self.cautions: list[str] = []

    def draft(self, instruction: Instruction) -> Drafted:
        self.cautions = []
        match instruction:
            case Enact():
                changes = [self._enactment(instruction)]
            case Repeal():
                changes = [self._repeal(name) for name in instruction.rules]
            case Amend():
                amendments = (self._amendment(name, instruction.steps) for name in instruction.rules)
                changes = [change for change in amendments if len(change) > 1]
        return Drafted([*changes], list(dict.fromkeys(self.cautions)))

    def charge(self, size: int) -> None:
        self.searched += size
        if self.searched > MAX_SEARCHED:
            raise Unclear(
                "The proposal makes too many edits to long rules. Split it, or give their whole text."
            )

    def _number(self, name: RuleName, is_quoted: bool = False) -> str:
        """The key of the one rule that has this number, label or title.

        `is_quoted` says that the instruction quotes the rule, which bears out its number.
        """
        if name.number:
            number = self._numbered(name.number)
            if not name.title or self._may_be_titled(number, name.title):
                return number
            could_be_title = name.title[0].isupper() and not pattern(rf"\b{CONDITION}\b").search(name.title)
            if not is_quoted or not could_be_title or self._titled(name.title):
                raise Unclear("The rule with that number has another title. Correct the number or the title.")
            self.cautions.append("The rule with that number has these words, but another title.")
            return number
        titled = self._titled(name.title)
        if len(titled) > 1:
            raise Unclear("Several rules have that title. Name the rule by its number.")
        if not titled:
            raise Unclear("No rule in force has that title. Name the rule by its number.")
        return titled[0]

    def _numbered(self, written: str) -> str:
        self.charge(len(self.rules))
        number = labelled_rule(self.state, written)
        if number is None:
            number = rule_number(letters.lower(written).removeprefix("r"))
        if number is None or (key := str(present_number(self.state, number))) not in self.rules:
            raise Unclear("No rule in force has that number. Check it on the rules' page.")
        return key

    def _titled(self, title: str) -> list[str]:
        self.charge(4 * len(self.rules))
        wanted = _title_words(title)
        return [key for key, rule in self.rules.items() if _title_words(rule["title"]) == wanted]

    def _may_be_titled(self, number: str, title: str) -> bool:
        """A title beside a number checks it. It may be shortened or misspelt, but not another rule's."""
        written, real = _title_words(title), _title_words(self.rules[number]["title"])
        if written == real:
            return True
        is_part = bool(written) and set(written) <= set(real)
        is_near = SequenceMatcher(None, " ".join(written), " ".join(real)).ratio() > 0.8
        return (is_part or is_near) and not self._titled(title)

    def _repeal(self, name: RuleName) -> dict[str, Raw]:
        number = self._number(name)
        del self.rules[number]
        return {"repeal": number}

    def _enactment(self, rule: Enact) -> dict[str, Raw]:
        change: dict[str, Raw] = {"enact": _title(rule.title or self.title), "text": _prose(rule.text)}
        for name, value in rule.values.items():
            self._set_field(change, name_of(name), value)
        return change

    def _set_field(self, change: dict[str, Raw], name: str, value: str) -> None:
        """A number or an adjective that is no field is left out, unless it is a field's opposite."""
        fields = self.state["_fields"]["rule"]
        if field := fields.get(name):
            self._parsed(name, Kind.from_json(field["kind"]), value)
            change[name] = value
        elif NUMBER.fullmatch(value) or (value == "yes" and not name.endswith(tuple(fields))):
            self.cautions.append(
                "It gives a rule a value that this game does not keep. That is left to the players."
            )
        else:
            raise Unclear("It says something of the rule that this game does not keep. Take those words out.")

    def _parsed(self, name: str, kind: Kind, value: str) -> object:
        try:
            return kind.parse(value, self.state)
        except Unfit:
            raise Unclear(f"The value does not fit {name}. Give {kind}.") from None

    def _amendment(self, name: RuleName, steps: list[Step]) -> dict[str, Raw]:
        quotes = (part.words for step in steps for part in step.place.parts if part.test != "numbered")
        number = self._number(name, is_quoted=any(quotes))
        before = self.rules[number]
        rule: RuleVersion = {**before, "settings": dict(before["settings"])}
        change: dict[str, Raw] = {"amend": number}
        values: dict[str, Raw] = {}
        pairs: list[tuple[str, str]] = []
        is_rewritten = False
        for step in steps:
            if isinstance(step, SetValue):
                self._set_value(rule, change, values, step)
                continue
            is_whole = isinstance(step, Replace) and not step.place.parts
            is_rewritten |= is_whole
            for edit in reversed(self._edits(rule, step)):
                pairs += self._apply(rule, before, values, edit, is_whole)
        if not rule["text"].strip():
            raise Unclear("It leaves the rule with no text. Repeal the rule instead.")
        if len(pairs) > MAX_PASSAGES:
            raise Unclear(TOO_MANY_PLACES)
        if is_rewritten:
            change["text"] = rule["_template"]
        elif len(pairs) == 1:
            change["replace"], change["with"] = pairs[0]
        elif pairs:
            change["replace"], change["with"] = [old for old, _ in pairs], [new for _, new in pairs]
        if values:
            change["settings"] = values
        if values and rule["code"] and rule["_template"].split() != before["_template"].split():
            self.cautions.append(
                "It changes a setting and other words too. The rule's code follows only the setting."
            )
        if len(change) == 1 and not self.cautions:
            self.cautions.append("The rule says that already, so this changes nothing.")
        self.rules[number] = rule
        return change

    def _set_value(
        self, rule: RuleVersion, change: dict[str, Raw], values: dict[str, Raw], step: SetValue
    ) -> None:
        name = name_of(step.name)
        if step.place.parts:
            raise Unclear("Only a whole rule has a title or a setting. Name the rule alone.")
        if name == "title":
            change["title"] = rule["title"] = _title(step.value)
        elif name in rule["settings"]:
            self._put_settings(rule, values, {name: step.value})
        elif rule["settings"] and name not in self.state["_fields"]["rule"]:
            raise Unclear(f"The rule has no such setting. It has {', '.join(rule['settings'])}.")
        else:
            self._set_field(change, name, step.value)

    def _put_settings(self, rule: RuleVersion, values: dict[str, Raw], new: dict[str, str]) -> None:
        for name, value in new.items():
            rule["settings"][name] = self._parsed(name, Kind.from_json(rule["_kinds"][name]), value)
            values[name] = value
        rule["text"] = _filled(rule["_template"], rule)

    def _edits(self, rule: RuleVersion, step: Replace | Insert | Renumber) -> list[Edit]:
        self.charge(len(rule["text"]) * max(len(step.place.parts), 1))
        try:
            edits = edits_of(rule["text"], step)
        except Unclear:
            self.searched += MISS_COST + 4 * len(rule["text"])
            raise
        if len(edits) > MAX_PASSAGES:
            raise Unclear(TOO_MANY_PLACES)
        goes_on = any(re.match(r" ?[a-z,]", rule["text"][edit.end : edit.end + 2]) for edit in edits)
        if goes_on and isinstance(step, Replace) and step.new.text.endswith("."):
            self.cautions.append("The new words end in a full stop, though the rule's sentence goes on.")
        return edits

    def _apply(
        self, rule: RuleVersion, before: RuleVersion, values: dict[str, Raw], edit: Edit, is_whole: bool
    ) -> list[tuple[str, str]]:
        """Make an edit, and give the passage and its replacement by which the engine will make it."""
        template = rule["_template"]
        _prose(edit.new)
        self.charge(len(template) // 10 + 100 * template.count("{"))
        self.charge(SETTING_COST * len(touched_slots(rule, edit)))
        (start, end, new), settings = in_template(rule, edit, may_drop=is_whole)
        is_only_values = template[start:end] == new or (
            settings and template[start:end].split() == new.split()
        )
        if not is_only_values:
            rule["_template"] = template[:start] + new + template[end:]
        self._put_settings(rule, values, settings)
        if is_only_values or is_whole:
            return []
        low, high = _unique_stretch(template, start, end, before)
        old, new = template[low:high], template[low:start] + new + template[end:high]
        self.charge(len(old))
        return [(_filled(old, before), new)]


def _unique_stretch(template: str, start: int, end: int, rule: RuleVersion) -> tuple[int, int]:
    """Widen an edit, by whole words, until it begins and ends in words that the rule says only once."""
    text = " ".join(_filled(template, rule).split())
    is_bare = start < end and not template[start].isspace() and not template[end - 1].isspace()
    words = 0 if is_bare else 1
    while True:
        head, tail = template[:start], template[end:]
        low = len(re.sub(r"\S+\Z", "", head[-200:])) + max(start - 200, 0)
        high = end + len(tail) - len(re.sub(r"\A\S+", "", tail))
        if words:
            kept = template[:low].rsplit(maxsplit=words)
            low = len(template) - len(template[len(kept[0]) if len(kept) > words else 0 :].lstrip())
            kept = template[high:].split(maxsplit=words)
            high = len(template[: len(template) - len(kept[-1]) if len(kept) > words else None].rstrip())
            low, high = min(low, start), max(high, end)
        wanted = " ".join(_filled(template[low:high], rule).split())
        if text.find(wanted, text.find(wanted) + 1) < 0 or wanted == text:
            return low, high
        words = 2 * words or 1


def _filled(template: str, rule: RuleVersion) -> str:
    try:
        return filled(template, rule["settings"])
    except Refusal as refusal:
        raise Unclear(f"{refusal.cause} {refusal.remedy}") from None


def _title_words(title: str) -> list[str]:
    words = re.findall(r"[^\W_]+", letters.lower(title[: 2 * MAX_TITLE]))
    return words[1:] if words[:1] == ["the"] else words or [title.strip()]


def _title(written: str) -> str:
    title = " ".join(_prose(written).split())
    if not 0 < len(title) <= MAX_TITLE:
        raise Unclear(
            f"A rule's title has 1 to {MAX_TITLE} characters. Give the title first, and then the text."
        )
    return title


def _prose(text: str) -> str:
    if len(text) > MAX_PROSE:
        raise Unclear(f"A rule's text is at most {MAX_PROSE:,} characters long. Split it in two rules.")
    if hidden := hidden_character(text):
        raise Unclear(f"Its text holds the hidden character {hidden}. Delete it.")
    return text
