"""Add a release's rules and recipes to cookbook/releases.yml, for later updates to recognise.

python tests/cookbook/record_release.py COMMIT...
"""

import subprocess
import sys

import yaml

from nomic_ledger.cookbook.shipped import RELEASES, ShippedRule, shipped_rules
from nomic_ledger.game.rules.files import read_rule_file
from nomic_ledger.moves import read_front_matter

PACKAGE = "tools/nomic_ledger"
HEADING = "# Each released wording of each rule and recipe: its digest, and the settings that it came with.\n"
HEADING += "# tests/cookbook/record_release.py adds a release.\n"
MERGED = {"idle-players.macronomic.md": "idle-players.md"}


def git(*words):
    return subprocess.run(["git", *words], check=True, capture_output=True).stdout


def rules_at(commit):
    folders = (f"{PACKAGE}/rulesets", f"{PACKAGE}/cookbook/recipes")
    for path in git("ls-tree", "-r", "--name-only", commit, *folders).decode().split():
        folder, name = path.split("/")[-2:]
        data = git("show", f"{commit}:{path}")
        if folder == "recipes" and name.endswith(".md"):
            yield ShippedRule(MERGED.get(name, name), read_front_matter(name, data).fields["changes"][0])
        elif name[0].isdigit():
            yield ShippedRule(f"{folder}/{name.removesuffix('.md')}", read_rule_file(name, data).change)


if __name__ == "__main__":
    released = yaml.load(RELEASES.read_bytes(), yaml.BaseLoader) or {}
    for rule in (rule for commit in sys.argv[1:] for rule in rules_at(commit)):
        if rule.source in shipped_rules():
            released.setdefault(rule.source, {})[rule.digest] = rule.defaults
    lines = [
        f"{source}: {yaml.dump(wordings, default_flow_style=True, width=10**6, sort_keys=False)}"
        for source, wordings in sorted(released.items())
    ]
    RELEASES.write_text(HEADING + "".join(lines), encoding="utf-8", newline="\n")
