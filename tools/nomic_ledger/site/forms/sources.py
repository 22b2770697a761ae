"""The files that a form can start from: the cookbook's recipes, and proposals to revise or carry out."""

from collections.abc import Mapping
from contextlib import suppress

from nomic_ledger.browser.snapshot import WrittenProposal
from nomic_ledger.cookbook import Recipe, recipes_for
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.instructions import understood
from nomic_ledger.moves import Raw, parse_time
from nomic_ledger.site.forms.fields import FieldMaker
from nomic_ledger.site.forms.spec import StartingFile


def recipe_sources(state: State) -> list[StartingFile]:
    menus = FieldMaker(state)
    return [_recipe_source(menus, recipe) for recipe in recipes_for(state)]


def _recipe_source(menus: FieldMaker, recipe: Recipe) -> StartingFile:
    changes = [_for_editing(change) for change in recipe.changes]
    if recipe.listing.get("repeats"):
        changes[0]["enact"] = ""  # so that each such rule takes its proposal's title
    source: StartingFile = {
        "name": recipe.name,
        "title": recipe.title,
        "fields": recipe.fields | {"changes": to_raw(changes)},
        "body": unwrapped(recipe.body),
    }
    # A sentence must be all that the recipe says, or players would propose words that they had not seen.
    if len(changes) == 1 and "enact" in recipe.rule and recipe.blanks:
        source["changesBy"], source["sentence"] = "sentence", str(changes[0]["text"]).strip()
        source["blanks"] = [
            menus.of(name, kind.to_json()) | {"required": True} for name, kind in recipe.blanks.items()
        ]
    return source


def revision_source(menus: FieldMaker, form: Form, slug: str, written: WrittenProposal) -> StartingFile:
    """Returns a proposal as a file to revise. It has every field, since a revision replaces them all."""
    proposal, inputs = menus.state["proposals"][slug], form.inputs
    fields = {
        name: raw for name, raw in written["fields"].items() if name in inputs and not inputs[name].private
    }
    for name, raw in fields.items():
        # A file may spell a time in many ways, and the form reads one. Anything else is a word.
        if inputs[name].type == "time" and isinstance(raw, str):
            with suppress(ValueError):
                fields[name] = parse_time(raw)
    is_listed = bool(fields.get("changes") and proposal["changes"])
    return {
        "name": slug,
        "changesBy": "list" if is_listed else "none" if fields.get("changes") else "words",
        "title": menus.proposal(slug)[1],
        "fields": fields | {"title": proposal["title"], "changes": to_raw(proposal["changes"])},
        "body": written["body"],
        "author": proposal["author"],
        "path": proposal["_path"],
    }


def carrying_sources(state: State, bodies: Mapping[str, str]) -> list[StartingFile]:
    """Returns each adopted proposal's words, with whatever changes can be read in them today."""
    found: list[StartingFile] = []
    for slug, body in bodies.items():
        title = state["proposals"][slug]["title"]
        changes = to_raw(understood(state, body, title))
        found.append(
            {"name": slug, "title": title, "fields": {"changes": changes}, "body": "", "words": body}
        )
    return found


def _for_editing(change: dict[str, Raw]) -> dict[str, Raw]:
    """Returns a change with its prose unwrapped. Lines wrapped for a wide editor are ragged on a phone."""
    return {
        part: unwrapped(raw) if part in ("text", "readings") and isinstance(raw, str) else raw
        for part, raw in change.items()
    }
