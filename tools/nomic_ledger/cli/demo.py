"""The command that shows a game in play."""

from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from nomic_ledger.cli.common import now_option, say
from nomic_ledger.demos.playing import demo_names, play_demo
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.ledger.ledger import Ledger

DEFAULT = next(name for name in demo_names() if name != "blank")


@click.command()
@click.option("--ruleset", type=click.Choice(demo_names(), case_sensitive=False), default=DEFAULT)
@click.option(
    "--folder", type=click.Path(path_type=Path), help="Keep the game here, not in a scratch folder."
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--serve/--no-serve", default=True, help="Serve the site until interrupted, or only play.")
@now_option
def demo(ruleset: str, folder: Path | None, port: int, serve: bool, now: str) -> None:
    """Play a fictional game in a scratch folder, and serve its site."""
    if folder is None and not serve:
        raise click.UsageError("With --no-serve, say where to keep the game, with --folder.")
    with nullcontext(folder) if folder else TemporaryDirectory(prefix="nomic-demo-") as place:
        root = Path(place).resolve()
        play_demo(root, ruleset, now)
        state = Ledger.open(root).state
        players = counted(len(state["players"]), "fictional player")
        proposals = counted(len(state["proposals"]), "proposal")
        say(
            f"Played {players} through {proposals}, {len(state['_undecided'])} still undecided, in {root}.",
            bold=True,
        )
        if serve:
            from nomic_ledger.cli.site import serve_site  # MkDocs is slow to import

            serve_site(root, port)
