"""Read a ruleset's files, and found a game on them."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from nomic_ledger.game.amending import bring_into_force
from nomic_ledger.game.changes import Change, read_changes
from nomic_ledger.game.closing import as_fault
from nomic_ledger.game.core import Game
from nomic_ledger.game.errors import Refusal, Unfit, suggestion
from nomic_ledger.game.limits import MAX_RULES, SEMANTICS
from nomic_ledger.game.loading import compiled, declare_fields, load_module, rule_label
from nomic_ledger.game.rulebook import Rulebook
from nomic_ledger.game.steps import Entry, open_game
from nomic_ledger.game.store import empty_state
from nomic_ledger.game.versions import blank_rule, field_values, next_version
from nomic_ledger.language import Fault, Misuse
from nomic_ledger.moves import Move, Problem, Raw, read_front_matter

RULE_FILE = re.compile(r"([0-9]{1,8})(?:[-_ ].*)?\.md", re.IGNORECASE)
SECTION = re.compile(r"^## +(Readings|Code)[ \t]*$", re.IGNORECASE | re.MULTILINE)
FENCED = re.compile(r"(\s*?)^(`{3,})[a-z]*[ \t]*\n(.*?)^\2[ \t]*\s*", re.DOTALL | re.MULTILINE)


class BadRuleset(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class RuleFile:
    """A rule file, read as the change that would enact it."""

    def __init__(self, path: str, data: bytes) -> None:
        document = read_front_matter(path, data)
        self.source = Move(path, "rule", lines=document.lines)
        self.problems = list(document.problems)
        self.code_line = 0  # the line before the code's first
        self.change: Change = {}
        parts: dict[str, Raw] = {"enact": document.fields.get("title", "")}
        parts |= {key: value for key, value in document.fields.items() if key != "title"}
        parts |= self._sections(document.body, document.body_line)
        if self.problems:
            return
        changes, refusals = read_changes([parts])
        self.change = changes[0]
        for refusal in refusals:
            self.refuse(refusal)

    def _sections(self, body: str, first_line: int) -> dict[str, str]:
        self.source.lines["text"] = first_line
        headings = list(SECTION.finditer(body))
        starts = [heading.start() for heading in headings] + [len(body)]
        sections = {"text": body[: starts[0]]}
        for heading, end in zip(headings, starts[1:], strict=True):
            name, line = heading[1].lower(), first_line + body.count("\n", 0, heading.start())
            sections[name], self.source.lines[name] = body[heading.end() : end], line
            if name != "code":
                continue
            if fenced := FENCED.fullmatch(sections[name]):
                sections[name] = fenced[3]
                self.code_line = self.source.lines[name] = line + fenced[1].count("\n")
            else:
                cause, remedy = "The Code section must be one fenced block.", "Put it between ``` lines."
                self.problems.append(self.source.problem(name, cause, remedy))
        return sections

    def refuse(self, refusal: Refusal | Unfit) -> None:
        key, offset = (refusal.key, refusal.line) if isinstance(refusal, Refusal) else ("", 0)
        key = key.removeprefix("changes.0.").replace("enact", "title") or refusal.cause.partition(":")[0]
        key = f"settings.{key}" if f"settings.{key}" in self.source.lines else key
        cause = refusal.cause.replace("enact is empty", "title is missing").replace(
            "enact takes", "A rule takes"
        )
        line = self.source.problem(key, "", "").line + offset
        self.problems.append(Problem(self.source.path, line, cause, refusal.remedy))

    def fault(self, line: int, message: str, remedy: str = "Correct that line.") -> None:
        self.problems.append(Problem(self.source.path, self.code_line + line, message, remedy))


def found(files: Mapping[str, bytes], now: str, name: str, seed: str | None = None) -> tuple[Game, Entry]:
    """A new game and its first entry, from the files of a ruleset's folder. Every fault is raised at once."""
    problems: list[Problem] = []
    rules, about = _read_files(files, problems)
    game = open_game(empty_state(), now)
    game.begin(now, None)
    game.store.set(["_about"], {"name": name, "ruleset": name, "description": "", **about, "founded": now})
    _install(game, rules)
    problems += [problem for rule in rules.values() for problem in rule.problems]
    if problems:
        raise BadRuleset(sorted(problems, key=lambda problem: (problem.path, problem.line)))
    game.store.rule = None
    game.store.skip_to("rule", max(rules) + 1)
    game.store.set(["_about", "semantics"], SEMANTICS)
    game.store.set(["_draws", "seed"], seed or sha256(now.encode()).hexdigest()[:32])
    try:
        bring_into_force(game, list(rules))
    except (Fault, Refusal, Misuse) as error:
        fault = as_fault(error, None)
        rule = next(
            (rule for number, rule in rules.items() if fault.label == rule_label(number)), rules[min(rules)]
        )
        rule.fault(fault.line, fault.message)
        raise BadRuleset(rule.problems) from None
    return game, {"at": now, "kind": "found", "effects": game.store.commit()}


def _read_files(
    files: Mapping[str, bytes], problems: list[Problem]
) -> tuple[dict[int, RuleFile], dict[str, Any]]:
    rules: dict[int, RuleFile] = {}
    about: dict[str, Any] = {}
    for path, data in sorted(files.items()):
        file_name = path.rpartition("/")[2]
        if file_name.lower() == "readme.md":
            about = _about(data)
        elif not (match := RULE_FILE.fullmatch(file_name)):
            problems.append(
                Problem(path, 1, "A rule's file is named by its number.", "Rename it, as in 101.md.")
            )
        elif (number := int(match[1])) in rules:
            cause = f"Rule {number} is in {rules[number].source.path} too."
            problems.append(Problem(path, 1, cause, "Give it another number."))
        else:
            rules[number] = RuleFile(path, data)
    if not 0 < len(rules) <= MAX_RULES:
        problems.append(
            Problem(".", 1, f"A ruleset has 1 to {MAX_RULES:,} rules.", "Write each as NUMBER.md.")
        )
    return dict(sorted(rules.items())), about


def _about(readme: bytes) -> dict[str, str]:
    """A ruleset's name and description: the first heading of its README, and what follows."""
    heading, _, rest = readme.decode("utf-8-sig", "replace").replace("\r\n", "\n").strip().partition("\n")
    if not heading.startswith("# "):
        return {"description": f"{heading}\n{rest}".strip()}
    return {"ruleset": heading[2:].strip(), "description": rest.strip()}


def _install(game: Game, rules: dict[int, RuleFile]) -> None:
    """Put the rules in the state. Their own fields come last, as any of them may declare one."""
    modules = {}
    for number, rule in rules.items():
        if rule.problems:
            continue
        game.begin(game.now, None)
        game.store.rule = number
        try:
            version = next_version(game, blank_rule(rule.change["enact"]), rule.change)
            game.store.set(["rules", str(number)], version)
            modules[number] = load_module(game, number, version)[0]
            if fault := modules[number].fault:
                rule.fault(fault.line, fault.message)
            for unknown, line in () if fault else unknown_names(game, version["code"]).items():
                rule.fault(line, f'"{unknown}" is not defined.', suggestion(unknown, game.names))
        except (Refusal, Unfit) as refusal:
            rule.refuse(refusal)
    whole = not any(rule.problems for rule in rules.values())
    for number, module in modules.items():
        game.store.rule = number
        try:
            declare_fields(game, module)
        except Refusal as refusal:
            rules[number].refuse(refusal)
    game.book = game.acting = Rulebook(game.state, modules)
    for number in modules:
        game.store.rule = number
        try:
            for name, value in field_values(game, rules[number].change).items():
                game.store.set(["rules", str(number), name], value)
        except Refusal as refusal:
            rules[number].refuse(refusal)
        except Unfit as unknown_field:
            if whole:  # otherwise the rule that declares it may be the broken one
                rules[number].refuse(unknown_field)


def unknown_names(game: Game, code: str) -> dict[str, int]:
    """The names that some code reads and nothing defines, with the line of each."""
    free = compiled(code, "The code").free_names if code else {}
    return {name: line for name, line in free.items() if name not in game.names and name != "settings"}
