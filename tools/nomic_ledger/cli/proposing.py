"""The command that writes a proposal."""

from pathlib import Path
from typing import Any

import click

from nomic_ledger.cli.common import Failure, say, say_line
from nomic_ledger.cli.writing import as_option, move_options, read_structure, write_draft
from nomic_ledger.cookbook import choose_recipe
from nomic_ledger.cookbook.updating import update_for
from nomic_ledger.game.core import Game
from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.ledger.intake import take_in
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import scan
from nomic_ledger.moves import Raw, read_front_matter

Draft = tuple[dict[str, Raw], str]  # a proposal's front matter and body


@click.command()
@click.argument("title", required=False)
@as_option()
@click.option("--slug", help="The proposal's folder. By default, made from the title.")
@click.option("--enact", metavar="TEXT", help="Propose this text as a new rule.")
@click.option("--change", "changes", metavar="YAML", multiple=True, help="A change, such as '{repeal: 6}'.")
@click.option("--from", "file", type=click.File("rb"), help="Start from a proposal file.")
@click.option("--recipe", metavar="NAME", help="Start from a recipe of the cookbook.")
@click.option("--set", "blanks", metavar="KEY=VALUE", multiple=True, help="Fill in a blank of the recipe.")
@click.option("--update", is_flag=True, help="Bring the game's shipped rules and recipes up to date.")
@move_options
def propose(
    title: str | None,
    enact: str | None,
    changes: tuple[str, ...],
    file: Any,
    recipe: str | None,
    blanks: tuple[str, ...],
    update: bool,
    handle: str,
    **options: Any,
) -> None:
    """Write a proposal."""
    if sum(map(bool, (file, recipe, update))) > 1:
        raise click.UsageError("Give only one of --from, --recipe and --update.")
    if blanks and not recipe:
        raise click.UsageError("--set fills in a recipe. Name one with --recipe.")
    fields: dict[str, Raw] = {}
    body = ""
    if file:
        fields, body = _from_file(file)
    elif recipe:
        fields, body = _from_recipe(_game_at(options["now"]), recipe, blanks, title)
    elif update:
        fields, body = _from_update(_game_at(options["now"]), handle)
        if not fields:
            say("There is nothing to update, so nothing was written.", bold=True)
            return
    options["body"] = options["body"] or body
    fields |= {"title": title} if title else {}
    added: list[Raw] = [{"enact": fields.get("title", ""), "text": enact}] if enact else []
    added += [read_structure("--change", change) for change in changes]
    if added:
        drafted = fields.get("changes") or []
        fields["changes"] = [*(drafted if isinstance(drafted, list) else [drafted]), *added]
    write_draft(handle, "propose", fields, **options)


def _game_at(now: str) -> Game:
    """The game as the next tally would leave it."""
    preview = Ledger.open(Path.cwd()).preview()
    take_in(preview, scan(preview.root).moves, now)
    preview.game.begin(max(now, preview.index.at), None)
    return preview.game


def _from_file(file: Any) -> Draft:
    document = read_front_matter(file.name, file.read())
    if document.problems:
        raise Failure("\n".join(map(str, document.problems)))
    return {key: raw for key, raw in document.fields.items() if key not in ("player", "at")}, document.body


def _from_recipe(game: Game, name: str, blanks: tuple[str, ...], title: str | None) -> Draft:
    if wrong := next((pair for pair in blanks if "=" not in pair), None):
        raise click.UsageError(f"--set takes KEY=VALUE, as in amount=5, and not {quoted(wrong)}.")
    try:
        recipe = choose_recipe(game, name, dict(pair.split("=", 1) for pair in blanks))
    except Unfit as unfit:
        raise Failure(str(unfit)) from None
    return (recipe.titled(title) if title else recipe).fields, recipe.body


def _from_update(game: Game, handle: str) -> Draft:
    update = update_for(game, handle)
    for note in update.notes:
        say_line(note, fg="yellow")
    return update.fields, update.body
