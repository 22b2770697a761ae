"""Read a ruleset's files, and found a game on them."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import PurePosixPath

from nomic_ledger.game.api.records import add_player, parse_field
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Effect, rule_changes_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import About, Change, RuleVersion, empty_state, fields_of
from nomic_ledger.game.play.amending import impose
from nomic_ledger.game.play.field_upkeep import declare_field
from nomic_ledger.game.play.loading import load_module, record_declarations
from nomic_ledger.game.play.settling import bring_into_force
from nomic_ledger.game.rules.changes import read_changes, rule_fields
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.rules.files import FoundingRule, read_rule_file
from nomic_ledger.game.rules.prose import PLACEHOLDER
from nomic_ledger.game.rules.rulebook import Declarations, Rulebook
from nomic_ledger.game.rules.versions import blank_rule, next_version
from nomic_ledger.game.state.errors import Refusal, Unfit, as_fault, nearest, quoted, suggestion
from nomic_ledger.game.state.limits import MAX_RULES, SEMANTICS
from nomic_ledger.game.steps import open_game
from nomic_ledger.language import Fault
from nomic_ledger.moves import Problem, Raw

RULE_FILE = re.compile(r"([0-9]{1,8})(?:[-_ ].*)?\.md", re.IGNORECASE | re.ASCII)


class BadRuleset(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@dataclass
class Ruleset:
    """What a game starts with. It has players only if it was played elsewhere first."""

    rules: dict[int, FoundingRule]
    about: About
    problems: list[Problem] = field(default_factory=list)  # those that lie in no one rule
    players: dict[str, dict[str, Raw]] = field(default_factory=dict)  # the values of each one's fields
    inactive: set[str] = field(default_factory=set)  # the players who come in as having left


def found_on(ruleset: Ruleset, now: str, name: str, seed: str | None = None) -> tuple[Game, Entry]:
    """Returns a new game and its first entry. Raises BadRuleset with all of the ruleset's faults at once."""
    rules = dict(sorted(ruleset.rules.items()))
    game = open_game(empty_state(), now)
    game.store.set(["_about"], {"name": name, **ruleset.about, "founded": now})
    _install(game, rules)
    problems = ruleset.problems + [problem for rule in rules.values() for problem in rule.problems]
    if problems:
        raise BadRuleset(sorted(problems, key=lambda problem: (problem.path, problem.line)))
    numbered = [number for number, rule in rules.items() if "label" not in rule.origin]
    game.store.skip_to("rule", max(numbered, default=0) + 1)
    game.store.set(["_about", "semantics"], SEMANTICS)
    game.store.set(["_draws", "seed"], seed or sha256(now.encode()).hexdigest()[:32])
    if moved := ruleset.about.get("moved"):
        game.store.skip_to("proposal", moved["next_proposal"])
    for handle, values in ruleset.players.items():
        game.begin(now, None)
        add_player(game, handle)
        for key, raw in values.items():
            game.store.set(["players", handle, key], parse_field(game, "player", key, raw))
        game.store.set(["players", handle, "active"], handle not in ruleset.inactive)
    try:
        record_declarations(game, game.book.modules, [])  # now that precedence can be asked about
        bring_into_force(game, list(rules))
    except Exception as error:
        fault = as_fault(error, None)
        rule = rules[min(rules) if fault.rule is None else fault.rule]
        rule.fault(fault.line, fault.message)
        raise BadRuleset(rule.problems) from None
    return game, {"at": now, "kind": "found", "effects": game.store.commit()}


def add_house_rule(game: Game, name: str, title: str, changes: list[Raw]) -> list[Effect]:
    """Makes a recipe's changes in a new game. Their effects belong in the founding entry."""
    game.begin(game.now, None)
    game.store.note(f"The game starts with the house rule {name}: {title}.")
    impose(game, read_changes(changes)[0])
    effects = game.store.commit()
    for change in rule_changes_in(effects):
        if change.after is not None:
            change.after["_house_rule"] = name
    return effects


def read_ruleset(files: Mapping[str, bytes]) -> Ruleset:
    """Reads the files of a ruleset's folder, by path. Their faults are kept for `found_on` to raise."""
    rules: dict[int, FoundingRule] = {}
    problems: list[Problem] = []
    folder = PurePosixPath(min(files, default="")).parent.name or "founders'"
    about: About = {"ruleset": folder, "description": ""}
    for path, data in sorted(files.items()):
        file_name = path.rpartition("/")[2]
        if file_name.lower() == "readme.md":
            about |= _about(data)
        elif not (match := RULE_FILE.fullmatch(file_name)):
            cause = "A rule's file is named by its number."
            problems.append(Problem(path, 1, cause, "Rename it, as in 101.md."))
        elif (number := int(match[1])) in rules:
            cause = f"Rule {number} is in {rules[number].source.path} too."
            problems.append(Problem(path, 1, cause, "Give it another number."))
        else:
            rules[number] = read_rule_file(path, data)
    if not 0 < len(rules) <= MAX_RULES:
        cause = f"A ruleset has 1 to {MAX_RULES:,} rules."
        problems.append(Problem(".", 1, cause, "Write each as NUMBER.md."))
    return Ruleset(rules, about, problems)


def _about(readme: bytes) -> About:
    """Returns a ruleset's name and description: the first heading of its README, and what follows."""
    heading, _, rest = readme.decode("utf-8-sig", "replace").replace("\r\n", "\n").strip().partition("\n")
    if not heading.startswith("# "):
        return {"description": f"{heading}\n{rest}".strip()}
    return {"ruleset": heading[2:].strip(), "description": rest.strip()}


def _install(game: Game, rules: dict[int, FoundingRule]) -> None:
    """Puts the rules in the state. Their own fields come last, as any of them may declare one."""
    modules = {}
    for number, rule in rules.items():
        game.begin(game.now, None)
        if version := _version_of(game, rule):
            version["amendment"] = rule.amendment
            fields_of(version).update(rule.origin)
            with game.caused_by(number):
                game.store.set(["rules", str(number)], version)
            modules[number] = load_module(game, number, version)[0]
            _check_names(game, rule, version, modules[number].fault)
    for number, module in modules.items():
        with game.caused_by(number):
            _declare(game, rules[number], module)
    game.book = Rulebook(game.state, modules)
    broken = [rule for rule in rules.values() if rule.problems]
    for number, rule in rules.items():
        with game.caused_by(number):
            _fill_fields(game, number, rule, broken)
    game.begin(game.now, None)


def _declare(game: Game, rule: FoundingRule, module: Declarations) -> None:
    for counter, first in module.first_numbers.items():
        game.store.skip_to(counter, first)
    for (owner, name), declared in module.fields.items():
        try:
            declare_field(game, owner, name, declared)
        except Refusal as refusal:
            code = rule.change.get("code", "")
            place = re.search(rf"""["']{name}["']""", code)
            refusal.key = "code" if place else f"keeps.{name}"
            refusal.line = code.count("\n", 0, place.start()) + 1 if place else 0
            rule.refuse(refusal)


def _fill_fields(game: Game, number: int, rule: FoundingRule, broken: list[FoundingRule]) -> None:
    for name, raw in rule_fields(rule.change).items() if rule.change else ():
        try:
            value = parse_field(game, "rule", name, raw)
        except Unfit as unfit:
            # The rule that declares the field may be a broken one.
            is_named = any(re.search(rf"""["']{re.escape(name)}["']""", other.text) for other in broken)
            if name in game.book.fields["rule"] or not is_named:
                rule.refuse(unfit.as_refusal(name))
        else:
            if number in game.book.modules:
                game.store.set(["rules", str(number), name], value)


def _version_of(game: Game, rule: FoundingRule) -> RuleVersion | None:
    """Returns the rule as the state holds it, if its settings are sound."""
    faults, change = len(rule.problems), rule.change
    # One at a time, so that each fault is listed.
    parts: list[Change] = [
        {"enact": "", "settings": {name: raw}} for name, raw in change.get("settings", {}).items()
    ]
    parts += [{"enact": "", "keeps": {name: raw}} for name, raw in change.get("keeps", {}).items()]
    for part in parts:
        try:
            next_version(game.state, blank_rule(""), part)
        except Refusal as refusal:
            rule.refuse(refusal)
    has_settings = "settings" in change or "settings" not in rule.source.lines
    if not change or not has_settings or len(rule.problems) > faults:
        return None
    try:
        return next_version(game.state, blank_rule(change["enact"]), change)
    except Refusal as refusal:
        rule.refuse(refusal)
        return None


def _check_names(game: Game, rule: FoundingRule, version: RuleVersion, fault: Fault | None) -> None:
    """Reports the fault of the code's top level, and the misspelt names that would only show in play."""
    if fault:
        rule.fault(fault.line, fault.message)
    unknown = [(line, name, game.names) for name, line in unknown_names(game, version["code"]).items()]
    for node in ast.walk(ast.parse(version["code"])):
        match node:
            case ast.Attribute(ast.Name("settings"), name) if name not in version["settings"]:
                unknown.append((node.lineno, name, version["settings"]))
    for line, name, known in unknown:
        if not fault or line != fault.line:
            rule.fault(line, f'"{name}" is not defined.', suggestion(name, known))
    for match in PLACEHOLDER.finditer(version["_template"]):
        if match[1] not in version["settings"] and (meant := nearest(match[1], version["settings"])):
            cause = f"The rule has no setting {quoted(match[1])}."
            refusal = Refusal(cause, f'Did you mean "{meant}"?', "text")
            refusal.line = version["_template"].count("\n", 0, match.start())
            rule.refuse(refusal)


def unknown_names(game: Game, code: str) -> dict[str, int]:
    """Returns the names that some code reads and nothing defines, with the line of each."""
    free = compiled(code, "The code").free_names if code else {}
    return {name: line for name, line in free.items() if name not in game.names and name != "settings"}
