"""A line that is written once in `report/views.py` is shown in every medium."""

from nomic_ledger.browser.verdicts import verdict
from nomic_ledger.forge.referee import previews
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain.words import Line
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.report import blocks, views
from support.sites import build, read

STEP, NOTE = "The bell rings <twice>", "A kind of note that is <new>"


def comment_on(root):
    ledger, text = Ledger.open(root), Text()
    ledger.state["_forge"] |= {"kind": "gitea", "web": "https://forge.example/club", "branch": "main"}
    entries = [entry for entry in ledger.entries() if "move" in entry]
    previews.explain(ledger.game, entries, text)
    return str(text)


def test_a_new_line_appears_everywhere(table, monkeypatch):
    describe = views.describe
    monkeypatch.setattr(views, "describe", lambda *given: [*describe(*given), Line(STEP, 3)])
    monkeypatch.setattr(views, "of_reading", lambda account: [blocks.text(NOTE)])
    table.propose("tea", "ada", [{"enact": "Tea", "text": "At four."}])
    terminal = table.tally(15)
    file = {"path": "proposals/more/proposal.md", "text": "---\ntitle: More\n---\n", "handle": "bo"}
    answer = verdict(Ledger.open(table.root).game, file)
    shown = {
        "terminal": terminal,
        "browser": " ".join(block["text"] for block in answer["blocks"]),
        "site": read(build(table.root), "proposals/tea").text,
        "Markdown": table.read("proposals/tea/README.md"),
        "comment": comment_on(table.root),
    }
    for medium, text in shown.items():
        is_markdown = medium in ("Markdown", "comment")
        for words in (STEP, NOTE):
            assert (words in text) != is_markdown, medium  # there the angle brackets must be escaped
            assert words.partition(" <")[0] in text, medium
