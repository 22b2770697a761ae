"""The command that writes a proposal."""

from typing import Any

import click

from nomic_ledger.cli.common import Failure
from nomic_ledger.cli.writing import as_option, move_options, read_structure, write_draft
from nomic_ledger.moves import Raw, read_front_matter


@click.command()
@click.argument("title", required=False)
@as_option()
@click.option("--slug", help="The proposal's folder. By default, made from the title.")
@click.option("--enact", metavar="TEXT", help="Propose this text as a new rule.")
@click.option("--change", "changes", metavar="YAML", multiple=True, help="A change, such as '{repeal: 6}'.")
@click.option("--from", "draft", type=click.File("rb"), help="Start from a proposal file, such as a recipe.")
@move_options
def propose(
    title: str | None, enact: str | None, changes: tuple[str, ...], draft: Any, handle: str, **options: Any
) -> None:
    """Write a proposal."""
    fields: dict[str, Raw] = {}
    if draft:
        document = read_front_matter(draft.name, draft.read())
        if document.problems:
            raise Failure("\n".join(map(str, document.problems)))
        fields = {key: value for key, value in document.fields.items() if key not in ("player", "at")}
        options["body"] = options["body"] or document.body
    fields |= {"title": title} if title else {}
    added: list[Raw] = [{"enact": fields.get("title", ""), "text": enact}] if enact else []
    added += [read_structure("--change", change) for change in changes]
    if added:
        drafted = fields.get("changes") or []
        fields["changes"] = [*(drafted if isinstance(drafted, list) else [drafted]), *added]
    write_draft(handle, "propose", fields, **options)
