"""The command that founds a game."""

from pathlib import Path

import click

from nomic_ledger.cli.common import lasting_now_option, say
from nomic_ledger.operations.new_game import new_game, shipped_rulesets


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--ruleset", required=True, help=f"{', '.join(shipped_rulesets())}, or a folder of rule files.")
@click.option("--name", help="The game's name. By default, the folder's.")
@click.option("--seed", help="The founding seed of the game's draws. By default, made from the time.")
@click.option(
    "--with",
    "recipes",
    metavar="RECIPE",
    multiple=True,
    help="Start with a recipe, such as quorum or 'winning target=50'. Repeat it for more.",
)
@lasting_now_option
def new(
    folder: Path, ruleset: str, name: str | None, seed: str | None, recipes: tuple[str, ...], now: str
) -> None:
    """Found a game with no players in FOLDER."""
    for warning in new_game(folder, ruleset, now, name, seed, recipes):
        say(f"Warning: {warning}", fg="yellow")
    say(f"Founded a game in {folder}. Its rules are in {folder / 'rules'}.", bold=True)
    say("Next: go there, add players/YOUR-HANDLE/join.md (`nomic join` writes it), and run `nomic tally`.")
