"""The command behind the template's workflow, "Found a game"."""

import io
import os
from contextlib import redirect_stdout
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.cli.importing import import_
from nomic_ledger.cli.new import new
from nomic_ledger.forge.setup.attaching import AttachmentTerms
from nomic_ledger.forge.setup.template import REPLACED, found_in_template
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.markdown.escaping import fenced
from nomic_ledger.operations.new_game import shipped_rulesets

SUMMARY_BYTES = 400_000  # twice this is under the megabyte that GitHub allows
UPLOADS_ARE_PUBLIC = (
    "An uploaded file stays in this repository and its history, with whatever the import left out. "
    "If it holds anything private, delete the repository, and make a new one from the template."
)


def _uploaded(name: str) -> str:
    """Returns the path of an upload. Anything on the runner outside this repository is refused."""
    root = Path.cwd().resolve()
    path = (root / name).resolve()
    if root not in path.parents or ".git" in path.relative_to(root).parts or not path.exists():
        raise Failure(f'This repository has no file "{name}". Upload it, and give its name with its ending.')
    if (top := path.relative_to(root).parts[0]) in REPLACED:
        raise Failure(f"{top}/ is the template's own, and is replaced. Upload your files under another name.")
    return str(path.relative_to(root))


def _command(inputs: dict[str, str]) -> tuple[click.Command, list[str]]:
    """Returns `nomic new` or `nomic import`, with each input as the option of its name."""
    if "name" not in inputs:
        raise Failure("Give the game a name.")
    ruleset = inputs.pop("ruleset", "")
    if "rules" in inputs:
        inputs |= {key: _uploaded(inputs[key]) for key in ("rules", "roster") if key in inputs}
        return import_, ["--refuse-contacts", *(f"--{key.replace('_', '-')}={inputs[key]}" for key in inputs)]
    if others := sorted(inputs.keys() - {"name"}):
        raise Failure(f"`{others[0]}` is for an import, so name the document with your rules as well.")
    if ruleset not in shipped_rulesets():
        raise Failure(f"Choose one of {', '.join(shipped_rulesets())}, or name the document with your rules.")
    return new, [f"--name={inputs['name']}", f"--ruleset={ruleset}"]


def _summarize(heading: str, *texts: str) -> None:
    """Write the run's page. The texts may quote the uploads, so they are shown as they are."""
    blocks = [f"## {heading}", *(fenced(text.strip(), limit=SUMMARY_BYTES) for text in texts if text.strip())]
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "a", encoding="utf-8") as file:
            file.write("\n\n".join(blocks) + "\n")


@click.command()
@click.argument("address")
@click.option("--maintainer", metavar="LOGIN", required=True)
@click.option("--name", default="")
@click.option("--ruleset", default="", help="Ignored if there are --rules.")
@click.option("--rules", default="", metavar="FILE")
@click.option("--roster", default="", metavar="FILE")
@click.option("--score", default="", metavar="COLUMN")
@click.option("--sheet", default="", metavar="NAME")
@click.option("--next-proposal", default="", metavar="N")
@click.option("--reading", default="", metavar="N")
@click.option("--heading", default="", metavar="PATTERN")
def found(address: str, maintainer: str, **given: str) -> None:
    """Replace the template's example by a new game, attach it and publish it.

    The workflow "Found a game" runs this. The options are those of `new` and `import`, and may be empty.
    """
    inputs = {key: value.strip() for key, value in given.items() if value.strip()}
    terms = AttachmentTerms(
        address, "github", [maintainer], {}, merge="votes", repair_approval=False, takes_comments=True
    )
    note = UPLOADS_ARE_PUBLIC if inputs.keys() & {"rules", "roster"} else ""
    findings, done = io.StringIO(), list[str]()

    def make_game(folder: Path, now: str) -> None:
        command, options = _command(inputs)
        with redirect_stdout(findings):
            command.main([str(folder), f"--now={now}", *options], standalone_mode=False)

    def shown() -> str:
        """Without the advice that is meant for a terminal."""
        lines = findings.getvalue().splitlines()
        return "\n".join(line for line in lines if not line.startswith(("Founded a game in", "Next:")))

    try:
        done.extend(found_in_template(Path.cwd(), terms, make_game))
    except (click.ClickException, Unusable) as error:
        cause = error.format_message() if isinstance(error, click.ClickException) else str(error)
        _summarize("The game is not founded", "\n".join([*done, cause, note]), shown())
        raise Failure(cause) from None
    _summarize("The game is founded", "\n".join([*done, note]), shown())
    say("\n".join(done))
