"""The files that a form can start from: the cookbook's recipes, and proposals to revise or carry out."""

from collections.abc import Mapping
from contextlib import suppress

from nomic_ledger.browser.snapshot import Written
from nomic_ledger.cookbook import recipes_for
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.instructions import understood
from nomic_ledger.moves import Raw, parse_time, read_front_matter
from nomic_ledger.site.forms.fields import Fields
from nomic_ledger.site.forms.spec import Source

MAX_READ = 20  # the latest proposals to carry out, whose words are read on each build


def recipe_sources(menus: Fields) -> list[Source]:
    found: list[Source] = []
    for recipe in recipes_for(menus.state):
        document = read_front_matter(recipe.file, recipe.text.encode())
        fields = document.fields | {"changes": [_for_editing(change) for change in recipe.changes]}
        found.append(
            {"name": recipe.name, "title": recipe.title, "fields": fields, "body": unwrapped(recipe.body)}
        )
    return found


def revision_source(menus: Fields, form: Form, slug: str, written: Written) -> Source:
    """A revision replaces every field, so it starts with them all."""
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


def carrying_sources(menus: Fields, bodies: Mapping[str, str]) -> list[Source]:
    """Each adopted proposal's words, with whatever changes can be read in them today."""
    found: list[Source] = []
    for slug, body in list(bodies.items())[-MAX_READ:]:
        title = menus.state["proposals"][slug]["title"]
        changes = to_raw(understood(menus.state, body, title))
        found.append(
            {"name": slug, "title": title, "fields": {"changes": changes}, "body": "", "words": body}
        )
    return found


def _for_editing(change: dict[str, Raw]) -> Raw:
    """Lines that were wrapped for a wide editor would be ragged on a phone."""
    return {
        part: unwrapped(raw) if part in ("text", "readings") and isinstance(raw, str) else raw
        for part, raw in change.items()
    }
