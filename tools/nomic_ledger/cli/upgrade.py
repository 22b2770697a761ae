"""The command that brings a game's engine up to date."""

from pathlib import Path

import click

from nomic_ledger.cli.common import progress, say, say_line
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.operations.tally import renew_pages
from nomic_ledger.scaffold.upgrade import upgrade_game


@click.command()
def upgrade() -> None:
    """Replace the game's copy of the engine with this one."""
    result = upgrade_game(Path.cwd())
    if result.new_semantics:
        when = "The ledger now says so." if result.is_recorded else "The next tally job will record that."
        say(f"This engine may judge moves differently. {when}")
        say("`nomic verify` lists any earlier entry that it would judge otherwise. That entry stands.")
    # On a forge, only the referee may write the pages.
    pages = renew_pages(Path.cwd(), progress) if result.is_recorded else None
    for notice in pages.notices if pages else ():
        say_line(f"Note: {notice}", fg="yellow")
    if pages and pages.written:
        say(f"Rewrote {counted(len(pages.written), 'page')} as this engine makes them.")
    if not result.written and not result.removed:
        say("The game already has this engine.", bold=True)
        return
    say(f"Wrote {counted(len(result.written), 'file')}, and removed {len(result.removed):,}.", bold=True)
    say("Commit them." if pages else "Commit them. The next tally job rewrites the pages.")
