"""Fill in a form in a browser, and give the file that it writes to the engine."""

import json

from playwright.sync_api import expect

from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import read_front_matter
from support import run
from support.sites import NOW

LINE = """Rule 3: "tea" isn't #1 # or is it? 🫖 “so” \\n {x} [y] & 100%"""
LINES = f"- {LINE}\n\n---\n  indented: yes\n# not a comment\nnull"


def control(page, name):
    """`name` is "player", "body", or the path of an input, such as "votes.tea.vote"."""
    return page.locator(
        f'form.move [name="{name if name in ("player", "body", "recipe") else "fields." + name}"]'
    )


def fill(page, values):
    for name, value in values.items():
        found = control(page, name)
        if found.first.get_attribute("type") == "radio":
            found.and_(page.locator(f'[value="{value}"]')).check()
        elif found.evaluate("each => each.tagName") == "SELECT":
            found.select_option(value)
        else:
            found.fill(value)


def press(page, name):
    page.locator("form.move").get_by_role("button", name=name).first.click()


def options(page, name):
    return control(page, name).evaluate("menu => [...menu.options].map(each => each.value).filter(Boolean)")


def shown(page):
    """The file as the form shows it, read as the engine would, but without its time."""
    document = read_front_matter("", page.locator("[data-part=text]").input_value().encode())
    document.fields.pop("at", None)
    return document


def written(page):
    """The path and text of the form's file, which it must be ready to hand over."""
    press(page, "Copy")
    expect(page.locator("[data-part=status]")).to_have_text("Copied.")
    return page.locator("[data-part=path]").inner_text(), page.evaluate("navigator.clipboard.readText()")


def refused(page):
    """Why the form will not hand over its file."""
    press(page, "Copy")
    expect(page.locator("[data-part=status]")).to_contain_text("The form is not ready.")
    return page.locator("[data-part=status]").inner_text()


def send(page, root, now=NOW):
    """Tally the form's file, and return its entry in the ledger."""
    page.clock.set_fixed_time(now)
    path, text = written(page)
    assert not (root / path).exists() or "/revise/" in page.url
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(text.encode())
    run(root, "tally", "--now", now)
    entry = [each for each in Ledger.open(root).entries() if each.get("move", {}).get("path") == path][-1]
    assert "problems" not in entry
    return entry


def state_of(root):
    return json.loads(run(root, "state", "--json"))


def proposal_of(root, entry):
    return state_of(root)["proposals"][entry["proposal"]]
