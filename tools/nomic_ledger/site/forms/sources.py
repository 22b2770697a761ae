"""The files that a form can start from: the cookbook's recipes, and proposals that may be revised."""

from contextlib import suppress

from nomic_ledger.browser.snapshot import Written
from nomic_ledger.cookbook import recipes_for
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves import Raw, parse_time, read_front_matter
from nomic_ledger.pages.layout import unwrapped
from nomic_ledger.site.forms.fields import Fields
from nomic_ledger.site.forms.spec import Source


def recipe_sources(state: State) -> list[Source]:
    found: list[Source] = []
    for recipe in recipes_for(state):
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
    return {
        "name": slug,
        "title": menus.proposal(slug)[1],
        "fields": fields | {"title": proposal["title"], "changes": to_raw(proposal["changes"])},
        "body": written["body"],
        "author": proposal["author"],
        "path": proposal["_path"],
    }


def _for_editing(change: dict[str, Raw]) -> Raw:
    """Lines that were wrapped for a wide editor would be ragged on a phone."""
    return {
        part: unwrapped(raw) if part in ("text", "readings") and isinstance(raw, str) else raw
        for part, raw in change.items()
    }
