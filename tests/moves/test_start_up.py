"""A young game's tally is mostly importing, so the commonest one loads only what it needs."""

import subprocess
import sys

from support import Table

UNNEEDED = {"yaml", "frontmatter", "nomic_ledger.importing", "nomic_ledger.instructions.vocabulary"}


def modules_of_tally(table):
    command = [sys.executable, "-X", "importtime", "-m", "nomic_ledger", "tally", "--now", table.now]
    done = subprocess.run(command, cwd=table.root, check=True, capture_output=True, text=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_the_tally_of_a_plain_vote_loads_neither_yaml_nor_the_readers_of_prose(tmp_path):
    table = Table(tmp_path, "blank", players=["ada", "bo"])
    table.write_raw("README.md", "# A fictional game\n\n| Player |\n| --- |\n")
    table.write_raw("proposals/tea/proposal.md", "---\nplayer: ada\ntitle: Tea?\n---\nWe like tea.\n")
    assert modules_of_tally(table) & UNNEEDED == UNNEEDED - {"nomic_ledger.importing"}
    table.write_raw("proposals/tea/votes/bo.md", "---\nplayer: bo\nvote: for\n---\n")
    assert not modules_of_tally(table) & UNNEEDED
    assert "bo" in table.state()["proposals"]["tea"]["votes"]
