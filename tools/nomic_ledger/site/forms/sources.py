"""The files that a form can start from: the cookbook's recipes, and proposals that may be revised."""

from contextlib import suppress

from nomic_ledger.cookbook import recipes_for
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves import Raw, parse_time
from nomic_ledger.pages.histories import story_of
from nomic_ledger.pages.layout import unwrapped
from nomic_ledger.site.forms.fields import Fields
from nomic_ledger.site.forms.spec import Source
from nomic_ledger.site.view import Site


def recipe_sources(site: Site) -> list[Source]:
    found: list[Source] = []
    for recipe in recipes_for(site.state):
        fields = recipe.fields | {"changes": [_for_editing(change) for change in recipe.changes]}
        found.append(
            {"name": recipe.name, "title": recipe.title, "fields": fields, "body": unwrapped(recipe.body)}
        )
    return found


def revision_source(site: Site, menus: Fields, slug: str, written: dict[str, Raw]) -> Source:
    """A proposal as its file last gave it, since a revision replaces every field."""
    proposal, inputs = site.state["proposals"][slug], site.forms["revise"].inputs
    fields = {name: raw for name, raw in written.items() if not inputs[name].private}
    for name, raw in fields.items():
        # A file may spell a time in many ways, and the form reads one. Anything else is a word.
        if inputs[name].type == "time" and isinstance(raw, str):
            with suppress(ValueError):
                fields[name] = parse_time(raw)
    return {
        "name": slug,
        "title": menus.proposal(slug)[1],
        "fields": fields | {"changes": to_raw(proposal["changes"])},
        "body": story_of(site.ledger, slug).body,
        "author": proposal["author"],
        "path": proposal["_path"],
    }


def _for_editing(change: dict[str, Raw]) -> Raw:
    """Lines that were wrapped for a wide editor would be ragged on a phone."""
    return {
        part: unwrapped(raw) if part in ("text", "readings") and isinstance(raw, str) else raw
        for part, raw in change.items()
    }
