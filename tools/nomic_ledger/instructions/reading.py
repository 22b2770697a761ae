"""Read a whole proposal: its changes, and a finding on each sentence that asks for anything."""

import re
from dataclasses import dataclass, field
from typing import Literal

from nomic_ledger import unforeseen
from nomic_ledger.game.model.entries import Finding
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.limits import MAX_CHANGES
from nomic_ledger.game.state.lookups import name_of, rule_name
from nomic_ledger.instructions.drafts import changes_of
from nomic_ledger.instructions.model import Instruction, NotRead
from nomic_ledger.instructions.sentences import Sentence, sentences_in
from nomic_ledger.instructions.signs import SETS_A_VALUE
from nomic_ledger.instructions.vocabulary import pattern
from nomic_ledger.instructions.workbench import Workbench
from nomic_ledger.moves import Raw

MAX_FINDINGS = 20  # of each kind, besides those on changes
MENTION = "This is taken as talk, and changes nothing. An instruction begins with its verb, outside quotes."


@dataclass
class ProposalReading:
    changes: list[Raw] = field(default_factory=list)  # of the instructions that were understood
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_clear(self) -> bool:
        return not self.count("unread")

    def count(self, kind: str) -> int:
        return sum(finding["kind"] == kind for finding in self.findings)

    def add(
        self, kind: Literal["change", "unread", "caution", "left"], span: list[int], advice: str = ""
    ) -> None:
        """Records a finding, unless there are enough of its kind."""
        finding: Finding = {"kind": kind, "span": span}
        if advice:
            finding["advice"] = advice
        if kind == "change" or self.count(kind) < MAX_FINDINGS:
            self.findings.append(finding)


def read(state: State, title: str, body: str) -> ProposalReading:
    try:
        return _read(state, title, body)
    except Exception as error:  # one proposal's words must never stop a tally
        unforeseen.report_caught(error, "Reading a proposal")
        advice = "A fault in the engine kept it from being read. List its changes under `changes`."
        return ProposalReading(findings=[{"kind": "unread", "span": [0, len(body)], "advice": advice}])


def _read(state: State, title: str, body: str) -> ProposalReading:
    reading, bench = ProposalReading(), Workbench(state)
    aside: dict[str, list[Sentence]] = {"limiting": [], "mention": [], "left": []}
    for sentence in sentences_in(body):
        if sentence.instruction:
            _add_changes(reading, bench, sentence.instruction, sentence.span, title)
        elif sentence.kind == "unread":
            reading.add("unread", sentence.span, sentence.advice)
        elif sentence.kind == "left" and (advice := _advice_on_setting(state, body[slice(*sentence.span)])):
            reading.add("unread", sentence.span, advice)
        else:
            aside[sentence.kind].append(sentence)
        if reading.count("unread") == MAX_FINDINGS:
            break
    for sentence in aside["limiting"] if reading.changes else ():
        reading.add("unread", sentence.span, sentence.advice)
    for sentence in aside["left"]:
        reading.add("left", sentence.span)
    for sentence in aside["mention"][:MAX_FINDINGS]:
        if not _is_about(reading.changes, body[slice(*sentence.span)]):
            reading.add("caution", sentence.span, MENTION)
    return reading


def _add_changes(
    reading: ProposalReading, bench: Workbench, instruction: Instruction, span: list[int], title: str
) -> None:
    bench.cautions.clear()
    try:
        changes = changes_of(bench, instruction, title)
        if len(reading.changes) + len(changes) > MAX_CHANGES:
            raise NotRead(f"A proposal makes at most {MAX_CHANGES} changes. Split it in two.")
    except NotRead as unclear:
        reading.add("unread", span, str(unclear))
        return
    reading.changes += changes
    for _ in changes:
        reading.add("change", span)
    for caution in dict.fromkeys(bench.cautions):
        reading.add("caution", span, caution)


def _advice_on_setting(state: State, words: str) -> str:
    """Returns how to reword a request that names a setting and not its rule, or nothing for any other."""
    if found := pattern(SETS_A_VALUE).match(words):
        name = name_of(found[1])
        for number, rule in state["rules"].items():
            if name in rule["settings"]:
                return f"Name its rule, as in: Set the {name} of Rule {rule_name(state, number)} to 3."
    return ""


def _is_about(changes: list[Raw], words: str) -> bool:
    """Returns whether some words name a rule that the changes amend or repeal, and so only describe them."""
    numbers = set(re.findall("[0-9]+", words))
    return any(
        isinstance(each, dict) and str(each.get("amend", each.get("repeal"))) in numbers for each in changes
    )
