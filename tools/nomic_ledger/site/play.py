"""How to play, and a form for every move that the game now offers."""

from collections.abc import Iterator

from nomic_ledger.browser.snapshot import Written
from nomic_ledger.game.play.forms import Form
from nomic_ledger.pages.histories import story_of
from nomic_ledger.site.forms.fields import MAX_DECIDED
from nomic_ledger.site.forms.scripts import code_script, scripts_for, spec_script
from nomic_ledger.site.forms.sealing import library
from nomic_ledger.site.forms.sources import MAX_READ
from nomic_ledger.site.forms.specs import Circumstances, Specs, form_titles
from nomic_ledger.site.page import Attachment, Page
from nomic_ledger.site.prospects import Prospect
from nomic_ledger.site.view import Site


def revisable_of(site: Site, live: dict[str, Prospect]) -> dict[str, Written]:
    return {
        slug: {"fields": prospect.revisable, "body": story_of(site.ledger, slug).body}
        for slug, prospect in live.items()
        if prospect.revisable
    }


def play_pages(site: Site, live: dict[str, Prospect]) -> Iterator[Page | Attachment]:
    votable = [slug for slug, prospect in live.items() if prospect.takes_votes]
    waiting = list(site.awaiting)[-MAX_DECIDED:]
    awaiting = dict.fromkeys(waiting, "") | {
        slug: story_of(site.ledger, slug).body for slug in waiting[-MAX_READ:]
    }
    sealer = library() if site.state["_boxes"] else None
    given = Circumstances(votable, revisable_of(site, live), awaiting, site.repository, sealer is not None)
    specs, titles = Specs(site.game, site.forms, given), form_titles(site.forms)
    forms = [site.forms[name] for name in titles]
    first = [site.forms[name] for name in ("join", "propose", "ballot") if name in titles]
    yield site.page("play.html", "play/", "How to play", forms=forms, first=first, titles=titles, words="")
    yield code_script()
    if sealer:
        yield sealer
    if "vote" in site.forms:
        yield spec_script(specs.of(site.forms["vote"]))
    for form in forms:
        spec = specs.of(form)
        yield spec_script(spec)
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
    """The front matter of a move, with a word on what goes in each place."""
    samples = {
        "changes": "[{enact: A TITLE, text: WHAT THE NEW RULE SAYS}]",
        "votes": "{PROPOSAL NUMBER: YOUR VOTE}",
    }
    lines = [] if form.name in ("propose", "revise") else [("move", form.name)]
    for name, kind in form.inputs.items():
        notes = "; ".join(filter(None, [kind.help, str(kind), "" if kind.required else "optional"]))
        lines.append((name, samples.get(kind.type, f"({notes})")))
    return lines
