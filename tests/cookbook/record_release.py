"""Add the present rules and recipes to cookbook/releases.yml, for later updates to recognise.

python tests/cookbook/record_release.py
"""

import yaml

from nomic_ledger.cookbook.shipped import RELEASES, shipped_rules

HEADING = "# Each released wording of each rule and recipe: its digest, and the settings that it came with.\n"
HEADING += "# tests/cookbook/record_release.py adds a release.\n"

if __name__ == "__main__":
    released = yaml.load(RELEASES.read_bytes(), yaml.BaseLoader)
    for source, rule in shipped_rules().items():
        released.setdefault(source, {})[rule.digest] = rule.defaults
    lines = [
        f"{source}: {yaml.dump(wordings, default_flow_style=True, width=10**6, sort_keys=False)}"
        for source, wordings in sorted(released.items())
    ]
    RELEASES.write_text(HEADING + "".join(lines), encoding="utf-8", newline="\n")
