"""How to play, and a form for every move that the game now offers."""

from collections.abc import Iterator
from urllib.parse import quote

import orjson

from nomic_ledger.game.play.forms import Form
from nomic_ledger.ledger import cache
from nomic_ledger.report.stories import story_of
from nomic_ledger.site.forms.fields import MAX_DECIDED
from nomic_ledger.site.forms.sealing import library
from nomic_ledger.site.forms.sources import carrying_sources, recipe_sources
from nomic_ledger.site.forms.spec import Spec, StartingFile
from nomic_ledger.site.forms.specs import FormContext, Specs, form_titles
from nomic_ledger.site.html.page import Attachment, WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.prospects import Prospects

VERDICT_SCRIPT = "assets/verdict.js"
MAX_READ = 20  # the latest proposals to carry out, whose forms start from their words


def scripts_for(move: str) -> tuple[str, ...]:
    """Returns the scripts that a page with a move's form loads: its spec, and the code that all share."""
    return f"play/{quote(move)}/spec.js", VERDICT_SCRIPT, "assets/forms.js"


def _spec_script(spec: Spec) -> Attachment:
    """Returns a spec as a script. A page that was opened from a disk could not fetch plain JSON."""
    text = orjson.dumps(orjson.dumps(spec).decode())
    return Attachment(f"play/{spec['move']}/spec.js", b"window.nomicForm = " + text + b";\n")


def _starting_files(site: Site, awaiting: list[str]) -> dict[str, list[StartingFile]]:
    """Returns the files that each form can start from. They are cached, since making them is slow."""
    state, root, slugs = site.game.state, site.ledger.root, awaiting[-MAX_READ:]
    bodies = {slug: story_of(site.ledger, slug).body for slug in slugs}
    key = [bodies, [state["proposals"][slug]["title"] for slug in slugs], state["rules"], state["_fields"]]
    found: dict[str, list[StartingFile]] | None = cache.load(root, "starting-files", key)
    if found is None:
        found = {"propose": recipe_sources(state), "carry-out": carrying_sources(state, bodies)}
        cache.store(root, "starting-files", found, key)
    return found


def play_pages(site: Site, prospects: Prospects) -> Iterator[WebPage | Attachment]:
    votable = [slug for slug, prospect in prospects.all.items() if prospect.takes_votes]
    awaiting = list(site.awaiting)[-MAX_DECIDED:]
    sealer = library() if site.state["_boxes"] else None
    given = FormContext(
        votable=votable,
        revisable=prospects.revisable,
        awaiting=awaiting,
        starting_files=_starting_files(site, awaiting),
        repository=site.repository,
        can_seal=sealer is not None,
    )
    specs, titles = Specs(site.game, site.forms, given), form_titles(site.forms)
    forms = [site.forms[name] for name in titles]
    first = [site.forms[name] for name in ("join", "propose", "ballot") if name in titles]
    yield site.page("play.html", "play/", "How to play", forms=forms, first=first, titles=titles, words="")
    if sealer:
        yield sealer
    if "vote" in site.forms:
        yield _spec_script(specs.of(site.forms["vote"]))
    for form in forms:
        spec = specs.of(form)
        yield _spec_script(spec)
        yield site.page(
            "move.html",
            f"play/{form.name}/",
            titles[form.name],
            scripts=scripts_for(form.name),
            words=form.help,
            form=form,
            spec=spec,
            example=_example(form),
            votable=votable,
        )


def _example(form: Form) -> list[tuple[str, str]]:
    """Returns the front matter of a move, with a word on what goes in each place."""
    samples = {
        "changes": "[{enact: A TITLE, text: WHAT THE NEW RULE SAYS}]",
        "votes": "{PROPOSAL NUMBER: YOUR VOTE}",
    }
    lines = [] if form.name in ("propose", "revise") else [("move", form.name)]
    for name, kind in form.inputs.items():
        notes = "; ".join(filter(None, [kind.help, str(kind), "" if kind.required else "optional"]))
        lines.append((name, samples.get(kind.type, f"({notes})")))
    return lines
