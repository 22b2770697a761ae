"""Recording never depends on showing, and showing is done only as often as it must be."""

import pytest

from nomic_ledger.cli import ledger as commands
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import listing_of_blobs
from nomic_ledger.markdown import files
from nomic_ledger.operations.tally import save
from support import git, snapshot

PAGE = "proposals/idea/README.md"


def watch_pages(monkeypatch, before_rendering):
    """Have each page's path given to a function just before the page is made."""
    pages_of = files.pages_of

    def watched(page):
        def render():
            before_rendering(page.path)
            return page.render()

        return page._replace(render=render)

    monkeypatch.setattr(files, "pages_of", lambda *given, **named: map(watched, pages_of(*given, **named)))


def break_the_page(path):
    if path == PAGE:
        raise RecursionError


def test_a_page_that_cannot_be_made_stops_nothing_and_is_reported(table, surviving_bugs, monkeypatch):
    table.propose("idea", "di")
    with monkeypatch.context() as broken:
        watch_pages(broken, break_the_page)
        complaint = f"{PAGE}:1: This page cannot be made"
        assert complaint in table.check()
        assert complaint in table.tally()
        assert "This page could not be made" in table.read(PAGE)
        table.vote("idea", ada="FOR")
        assert complaint in table.tally(20)
        assert complaint in table.run("verify")
        assert table.state()["proposals"]["idea"]["status"] == "adopted"
        assert "idea/README.md" in table.read("proposals/README.md")
    table.tally()
    assert "could not be made" not in table.read(PAGE)
    assert "cannot be made" not in table.run("verify")


def test_pages_that_cannot_even_be_listed_stop_nothing(table, surviving_bugs, monkeypatch):
    table.propose("idea", "di")
    monkeypatch.setattr(files, "pages_of", lambda ledger, cached: 1 / 0)
    assert "ledger/README.md:1: This page cannot be made" in table.tally()
    assert "idea" in table.state()["proposals"]


def test_no_net_hides_an_exception_from_a_test(table, monkeypatch):
    table.propose("idea", "di")
    watch_pages(monkeypatch, break_the_page)
    with pytest.raises(RecursionError):
        table.tally()


def test_a_report_that_cannot_be_printed_fails_no_tally(table, surviving_bugs, monkeypatch):
    table.propose("idea", "di")
    monkeypatch.setattr(commands, "print_report", lambda report: 1 / 0)
    assert "not all of it can be described" in table.tally()
    assert "idea" in table.state()["proposals"]


def test_a_game_that_has_not_changed_has_no_page_made_again(table, monkeypatch):
    table.propose("idea", "di", [{"repeal": 6}])
    table.tally()
    made = []
    watch_pages(monkeypatch, made.append)
    table.tally(table.day + 1)
    table.check()
    assert made == []
    table.vote("idea", ada="FOR")
    table.tally()
    assert PAGE in made and "rules/1.md" not in made


def test_a_long_page_is_compared_to_its_end(table, monkeypatch):
    long_page = next(files.pages_of(Ledger.open(table.root)))._replace(path="rules/README.md")
    ending = ["first"]

    def pages_of(ledger, cached):
        return [long_page._replace(stamp=ending[0], render=lambda: "Tea.\n" * 500_000 + ending[0])]

    monkeypatch.setattr(files, "pages_of", pages_of)
    table.tally()
    ending[0] = "second"
    assert "rules/README.md:1: This page differs" in table.run("verify", code=1)
    table.tally()
    assert table.read("rules/README.md").endswith("second")


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
def test_pages_are_brought_up_to_date_from_gits_ids_alone(table, tmp_path, hash_name):
    table.adopt("idea", "di")
    whole = snapshot(table.root)
    table.write_raw("rules/1.md", "Forged.")
    table.write_raw("players/nobody/README.md", whole["players/ada/README.md"])
    git(table.root, "init", f"--object-format={hash_name}")
    git(table.root, "add", ".")
    rows = [row.split() for row in git(table.root, "ls-files", "--stage").splitlines()]
    bare = tmp_path / "bare"
    (bare / "ledger").mkdir(parents=True)
    (bare / "ledger/000000001.jsonl").write_bytes(whole["ledger/000000001.jsonl"])
    with Ledger.writing(bare) as ledger:
        ledger.read_file = lambda path: (table.root / path).read_bytes()
        saved = save(ledger, listing_of_blobs({path: blob for _, blob, _, path in rows}))
    assert (saved.written, saved.deleted) == (["rules/1.md"], ["players/nobody/README.md"])
    assert (bare / "rules/1.md").read_bytes() == whole["rules/1.md"]
