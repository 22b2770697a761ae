"""Turn an instruction into ordinary changes.

An amendment becomes passages and their replacements, unless it rewrites the rule. So it leaves alone
whatever another proposal changes before this one is adopted.
"""

import re
from bisect import bisect_left, bisect_right

from nomic_ledger.game.model.state import RuleVersion, Stored
from nomic_ledger.game.rules.prose import filled
from nomic_ledger.game.state.errors import Refusal, Unfit
from nomic_ledger.game.state.kinds import NUMBER, Kind
from nomic_ledger.game.state.limits import MAX_PASSAGES, MAX_PROSE, MAX_TITLE
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.instructions.edits import Edit, edits_of
from nomic_ledger.instructions.model import (
    Amend,
    AmendmentStep,
    Enact,
    Instruction,
    NotRead,
    Repeal,
    Replace,
    RuleName,
    SetValue,
    TextStep,
)
from nomic_ledger.instructions.settings import in_template, touched_slots
from nomic_ledger.instructions.workbench import Workbench
from nomic_ledger.moves import Raw, hidden_character

SETTING_COST = 10_000  # of finding one setting in new words, in characters searched
MISS_COST = 25_000  # of looking for the words that are most like a missing passage
TOO_MANY_PLACES = f"An amendment changes at most {MAX_PASSAGES} places. Give the rule's whole text instead."
NOT_KEPT = "It gives a rule a value that this game does not keep. That is left to the players."
ONLY_THE_SETTING = "It changes a setting and other words too. The rule's code follows only the setting."


def changes_of(bench: Workbench, instruction: Instruction, usual_title: str) -> list[Raw]:
    """Returns the changes that an instruction makes. `usual_title` is for a new rule that is given none."""
    match instruction:
        case Enact():
            return [_enactment(bench, instruction, usual_title)]
        case Repeal():
            return [_repeal(bench, name) for name in instruction.rules]
        case Amend():
            amendments = (_amendment(bench, name, instruction.steps) for name in instruction.rules)
            return [change for change in amendments if len(change) > 1]


def _repeal(bench: Workbench, name: RuleName) -> Raw:
    number = bench.number_of(name)
    del bench.rules[number]
    return {"repeal": number}


def _enactment(bench: Workbench, rule: Enact, usual_title: str) -> Raw:
    change: dict[str, Raw] = {"enact": _title(rule.title or usual_title), "text": _prose(rule.text)}
    for name, value in rule.values.items():
        change |= _field(bench, name_of(name), value)
    return change


def _field(bench: Workbench, name: str, value: str) -> dict[str, Raw]:
    """Returns a field with its value. A number or adjective that the game does not keep earns a caution."""
    fields = bench.state["_fields"]["rule"]
    if name in fields:
        _parsed(bench, name, Kind.from_json(fields[name]["kind"]), value)
        return {name: value}
    if not NUMBER.fullmatch(value) and (value != "yes" or name.endswith(tuple(fields))):
        raise NotRead("It says something of the rule that this game does not keep. Take those words out.")
    bench.cautions.append(NOT_KEPT)
    return {}


def _parsed(bench: Workbench, name: str, kind: Kind, value: str) -> Stored:
    try:
        return kind.parse(value, bench.state)
    except Unfit:
        raise NotRead(f"The value does not fit {name}. Give {kind}.") from None


def _amendment(bench: Workbench, name: RuleName, steps: list[AmendmentStep]) -> dict[str, Raw]:
    quotes = (part.words for step in steps for part in step.place.parts if part.test != "numbered")
    draft = _AmendedRule(bench, bench.number_of(name, is_quoted=any(quotes)))
    for step in steps:
        if isinstance(step, SetValue):
            draft.set_value(step)
        else:
            draft.edit(step)
    return draft.finish()


class _AmendedRule:
    """One rule while it is amended, and the change that says how."""

    def __init__(self, bench: Workbench, number: str) -> None:
        self.bench = bench
        self.number = number
        self.before = bench.rules[number]
        self.rule: RuleVersion = {**self.before, "settings": dict(self.before["settings"])}
        self.change: dict[str, Raw] = {"amend": number}
        self.settings: dict[str, Raw] = {}
        self.pairs: list[tuple[str, str]] = []  # each passage, with its replacement
        self.is_rewritten = False

    def set_value(self, step: SetValue) -> None:
        name, settings = name_of(step.name), self.rule["settings"]
        if step.place.parts:
            raise NotRead("Only a whole rule has a title or a setting. Name the rule alone.")
        if name == "title":
            self.change["title"] = self.rule["title"] = _title(step.value)
        elif name in settings:
            self._put_settings({name: step.value})
        elif settings and name not in self.bench.state["_fields"]["rule"]:
            raise NotRead(f"The rule has no such setting. It has {', '.join(settings)}.")
        else:
            self.change |= _field(self.bench, name, step.value)

    def edit(self, step: TextStep) -> None:
        bench, text = self.bench, self.rule["text"]
        bench.charge(len(text) * max(len(step.place.parts), 1))
        try:
            edits = edits_of(text, step)
        except NotRead:
            bench.searched += MISS_COST + 4 * len(text)
            raise
        if len(self.pairs) + len(edits) > MAX_PASSAGES:
            raise NotRead(TOO_MANY_PLACES)
        goes_on = any(re.match(r" ?[a-z,]", text[edit.end : edit.end + 2]) for edit in edits)
        if goes_on and isinstance(step, Replace) and step.new.text.endswith("."):
            bench.cautions.append("The new words end in a full stop, though the rule's sentence goes on.")
        is_whole = not text.strip() or (isinstance(step, Replace) and not step.place.parts)
        self.is_rewritten |= is_whole
        for edit in reversed(edits):
            self._apply(edit, is_whole)

    def _apply(self, edit: Edit, is_whole: bool) -> None:
        template = self.rule["_template"]
        _prose(edit.new)
        self.bench.charge(len(template) // 4 + 100 * template.count("{"))
        self.bench.charge(SETTING_COST * len(touched_slots(self.rule, edit)))
        (start, end, new), settings = in_template(self.rule, edit, may_drop=is_whole)
        old = template[start:end]
        if old != new and not (settings and old.split() == new.split()):
            self.rule["_template"] = template[:start] + new + template[end:]
            low, high = (start, end) if is_whole else _unique_stretch(template, start, end, self.before)
            passage = _filled(template[low:high], self.before)
            self.pairs.append((passage, template[low:start] + new + template[end:high]))
        self._put_settings(settings)

    def _put_settings(self, values: dict[str, str]) -> None:
        rule = self.rule
        for name, value in values.items():
            rule["settings"][name] = _parsed(self.bench, name, Kind.from_json(rule["_kinds"][name]), value)
        self.settings |= values
        rule["text"] = _filled(rule["_template"], rule)

    def finish(self) -> dict[str, Raw]:
        rule, change, cautions = self.rule, self.change, self.bench.cautions
        if not rule["text"].strip():
            raise NotRead("It leaves the rule with no text. Repeal the rule instead.")
        if self.is_rewritten:
            change["text"] = rule["_template"]
        elif len(self.pairs) == 1:
            change["replace"], change["with"] = self.pairs[0]
        elif self.pairs:
            change["replace"] = [old for old, _ in self.pairs]
            change["with"] = [new for _, new in self.pairs]
        if self.settings:
            change["settings"] = self.settings
        if self.settings and self.pairs and rule["code"]:
            cautions.append(ONLY_THE_SETTING)
        if len(change) == 1 and not cautions:
            cautions.append("The rule says that already, so this changes nothing.")
        self.bench.rules[self.number] = rule
        return change


def _unique_stretch(template: str, start: int, end: int, rule: RuleVersion) -> tuple[int, int]:
    """Widens an edit, by whole words, until it begins and ends in words that the rule says only once."""
    text = " ".join(_filled(template, rule).split())
    starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", template)), strict=True)
    first, last = bisect_right(starts, start) - 1, bisect_left(ends, end)  # the words at or round its edges
    # The engine strips a passage and its replacement, so any white space must lie between words.
    more = 0 if start < end and template[start:end] == template[start:end].strip() else 1
    while True:
        low = min(starts[max(first - more, 0)], start)
        high = max(ends[min(last + more, len(ends) - 1)], end)
        wanted = " ".join(_filled(template[low:high], rule).split())
        if wanted == text or text.find(wanted, text.find(wanted) + 1) < 0:
            return low, high
        more = 2 * more or 1


def _filled(template: str, rule: RuleVersion) -> str:
    try:
        return filled(template, rule["settings"])
    except Refusal as refusal:
        raise NotRead(f"{refusal.cause} {refusal.remedy}") from None


def _title(written: str) -> str:
    title = " ".join(_prose(written).split())
    if not 0 < len(title) <= MAX_TITLE:
        raise NotRead(f"A title has 1 to {MAX_TITLE} characters. Give the title first, and then the text.")
    return title


def _prose(text: str) -> str:
    if len(text) > MAX_PROSE:
        raise NotRead(f"A rule's text is at most {MAX_PROSE:,} characters long. Split it in two rules.")
    if hidden := hidden_character(text):
        raise NotRead(f"Its text holds the hidden character {hidden}. Delete it.")
    return text
