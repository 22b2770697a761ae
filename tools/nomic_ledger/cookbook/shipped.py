"""Tell which of a game's rules came with the engine, in this release or an earlier one.

releases.yml has a digest of each released wording of a rule or recipe, and the settings that it came with.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from nomic_ledger.cookbook import all_recipes
from nomic_ledger.game.rules.files import read_rule_file

RULESETS = Path(__file__).parents[1] / "rulesets"
RELEASES = Path(__file__).parent / "releases.yml"


@dataclass(frozen=True)
class ShippedRule:
    """A rule as this release has it."""

    parts: dict[str, Any]  # of the change that writes it

    @property
    def title(self) -> str:
        return str(self.parts["enact"])

    @property
    def wording(self) -> tuple[str, str, str]:
        """Its text, readings and code."""
        return self.parts.get("text", ""), self.parts.get("readings", ""), self.parts.get("code", "")

    @property
    def digest(self) -> str:
        return digest_of(*self.wording)

    @property
    def defaults(self) -> dict[str, str]:
        settings = self.parts.get("settings", {})
        return {name: raw["value"] if isinstance(raw, dict) else raw for name, raw in settings.items()}


def digest_of(text: str, readings: str, code: str) -> str:
    """Returns a digest of a rule's wording. It ignores wrapping, since the proposal form unwraps prose."""
    parts = [" ".join(text.split()), " ".join(readings.split()), code.strip()]
    return sha256("\0".join(parts).encode()).hexdigest()[:12]


@cache
def shipped_rules() -> dict[str, ShippedRule]:
    """Returns every shipped rule: a ruleset's by "RULESET/NUMBER", and a recipe's by its source."""
    parts = {recipe.source: recipe.rule for recipe in all_recipes()}
    for path in sorted(RULESETS.glob("*/[0-9]*.md")):
        parts[f"{path.parent.name}/{path.stem}"] = dict(read_rule_file(path.name, path.read_bytes()).change)
    return {source: ShippedRule(each) for source, each in parts.items()}


@cache
def known_wordings() -> dict[str, tuple[ShippedRule, dict[str, str]]]:
    """Maps the digest of each wording to the rule as it is now, and the settings that it came with."""
    released: dict[str, dict[str, dict[str, str]]] = yaml.load(RELEASES.read_bytes(), yaml.BaseLoader)
    shipped = shipped_rules()
    earlier = {
        digest: (shipped[source], defaults)
        for source, wordings in released.items()
        for digest, defaults in wordings.items()
    }
    return earlier | {rule.digest: (rule, rule.defaults) for rule in shipped.values()}
