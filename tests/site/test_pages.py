"""What a built site holds."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from html import unescape
from random import Random
from xml.etree import ElementTree

import httpx
import pytest
from icalendar import Calendar

from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import read_move
from nomic_ledger.site.html.diffs import code_diff
from support import Table, run, snapshot, stamp
from support.sites import REPOSITORY_URL, broken_links, build, html_of, read, urls_of

ATOM = {"": "http://www.w3.org/2005/Atom"}
DEMOS = ["macronomic", pytest.param("paranoia", marks=pytest.mark.slow)]


@pytest.mark.parametrize("name", [*DEMOS, "empty"])
def test_no_link_is_broken_and_no_id_is_used_twice(game, name):
    site = game(name) / "site"
    assert broken_links(site) == []
    for url in urls_of(site):
        ids = read(site, url).ids
        assert len(ids) == len(set(ids)), url


@pytest.mark.slow
def test_plain_mkdocs_builds_a_new_game_with_an_awkward_name(tmp_path):
    name = """Tea: "#1" <b>& {{ co }}</b> 🫖"""
    run(tmp_path, "new", "a folder", "--ruleset", "paranoia", "--name", name)
    root = tmp_path / "a folder"
    before = snapshot(root)
    environment = {
        **os.environ,
        "NOMIC_SITE_URL": "https://pages.invalid/tea",
        "NOMIC_TALLIED_AT": "2031-02-03T04:05:00Z",
    }
    command = [sys.executable, "-B", "-m", "mkdocs", "build", "--strict"]
    subprocess.run(command, cwd=root, env=environment, check=True, capture_output=True)
    home = read(root / "site")
    assert name in home.text and "Be the first to join" in home.text
    assert "Last tallied 2031-02-03 04:05 UTC" in home.text
    assert "<b>&" not in html_of(root / "site", "")
    assert '<link rel="canonical" href="https://pages.invalid/tea/rules/102/">' in html_of(
        root / "site", "rules/102"
    )
    assert 'href="/tea/assets/site.css"' in (root / "site/404.html").read_text(encoding="utf-8")
    assert {path: data for path, data in snapshot(root).items() if not path.startswith("site/")} == before


def test_the_same_ledger_gives_the_same_site_and_no_move_is_tallied(table):
    first = snapshot(build(table.root))
    table.propose("untallied", "ada")
    assert snapshot(build(table.root)) == first


def test_a_game_that_cannot_be_shown_is_refused_in_words(table, tmp_path, monkeypatch):
    assert "There is no game here" in run(tmp_path, "build", code=2)
    with monkeypatch.context() as patch:
        patch.setenv("NOMIC_TALLIED_AT", "soon")
        assert "NOMIC_TALLIED_AT" in table.run("build", code=2)
    ledger = "ledger/000000001.jsonl"
    table.write_raw(ledger, table.read(ledger).replace('"Ada"', '"Eve"'))
    assert ledger in table.run("build", code=2)
    table.write_raw("mkdocs.yml", "site_name: [")
    assert "The site was not built" in table.run("build", code=2)


@pytest.mark.slow
def test_serve_follows_the_ledger_and_reports_a_busy_port(table):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        taken.listen()
        port = taken.getsockname()[1]
        assert "Try another --port" in table.run("serve", "--port", port, code=2)

    def wait_for(words):
        for _ in range(600):
            try:
                if words in httpx.get(f"http://127.0.0.1:{port}/players/", trust_env=False).text:
                    return
            except httpx.TransportError:
                assert server.poll() is None
            time.sleep(0.1)
        pytest.fail(f"The site never said {words}.")

    server = subprocess.Popen(
        [sys.executable, "-m", "nomic_ledger", "serve", "--port", str(port)], cwd=table.root
    )
    try:
        wait_for("5 players")
        table.join("flo")
        table.tally()
        wait_for("6 players")
    finally:
        server.terminate()
        server.wait()


def test_home_says_how_the_game_stands(game):
    home = read(game("macronomic") / "site").text
    for words in (
        "A Nomic of loyalty and revolution",
        "A broader Party Closes 2025-06-03 12:00 UTC. If it closed now, it would be rejected",
        "Yet to vote: bo, ed, gus",
        "Hats of office Opens by 2025-06-03",
        "Secretary of Truth ed",
        "di 21 yes",
        "This game has had 1 repair",
        "Last tallied 2025-06-01 12:00 UTC",
    ):
        assert words in home


@pytest.mark.slow
def test_home_names_the_winner(game):
    assert "Winners 1 win cy" in read(game("paranoia") / "site").text


def test_a_rules_page_has_each_version_with_its_diff_and_its_proposal(table):
    table.adopt(
        "reword",
        "ada",
        [{"amend": 6, "replace": "speaks for this game", "with": "sings, by Rules 1 and 99,"}],
    )
    table.adopt("drop", "bo", [{"repeal": 6}])
    site = build(table.root)
    page, html = read(site, "rules/6"), html_of(site, "rules/6")
    assert "Repealed by proposal 2, Drop" in page.text and "Amendment 1 by proposal 1, Reword" in page.text
    assert "Readings" in page.text and "def count_opinions" in page.text
    change = (
        '<del>speaks for this game</del> <ins>sings, by Rules <a href="../../rules/1/">1</a> and 99,</ins> at'
    )
    assert change in html and change in html_of(site, "proposals/reword")
    assert 'title="See Rule 0">Secretary of Love</a>' in html
    assert "Repealed Rule 6: Internomic" in read(site, "rules").text


def test_a_rejected_change_is_a_diff_against_the_rule_of_its_day(table):
    table.propose("slow", "di", [{"amend": 3, "settings": {"voting_days": 30}}])
    table.tally(20)
    table.adopt("quick", "ada", [{"amend": 3, "settings": {"voting_days": 2}}])
    assert "<del>7</del> <ins>30</ins> days" in html_of(build(table.root), "proposals/slow")


def test_an_open_proposal_shows_its_outlook_its_effects_and_its_dangers(table):
    table.propose("coup", "di", [{"player": "di", "add": {"loyalty": 40}}, {"repeal": 3}], body="See rule 1.")
    table.write("proposals/coup/votes/di.md", player="di", vote="FOR", body="*Trust* me.")
    table.tally(8)
    page = read(build(table.root), "proposals/coup")
    for words in (
        "it would be adopted",
        "di: loyalty 0 → 40",
        "deadlock",
        "Trust me.",
        "1 FOR, 0 AGAINST. Rule 3",
    ):
        assert words in page.text
    assert "../../rules/1/" in page.links


def test_code_that_changes_a_rule_cannot_hide_the_change(table):
    table.adopt("quiet", "ada", [{"run": 'change(amend=4, title="Obedience")'}])
    page = read(build(table.root), "proposals/quiet").text
    assert "By rule code: Rule 4 Title Voting Obedience" in page


@pytest.mark.parametrize(("name", "field"), [("macronomic", "loyalty"), ("paranoia", "plasticreds")])
def test_every_statement_adds_up_and_cites_its_rules(game, name, field):
    site = game(name) / "site"
    for handle, player in json.loads((site / "state.json").read_bytes())["players"].items():
        rows = re.findall(
            rf"<td>{field.capitalize()} <b[^>]*>(.*?)</b>.*?</td><td>(.*?)</td><td>(.*?)</td><td>(.+?)</td>",
            html_of(site, f"players/{handle}"),
        )
        balance = 0
        for change, shown, rule, move in reversed(rows):
            balance += int(change.replace("\u2212", "-"))
            assert int(shown) == balance
            assert "/rules/" in rule or "repair" in move or "joins" in move
        assert balance == player[field]


@pytest.mark.parametrize("name", DEMOS)
def test_the_chronicle_has_every_entry(game, name):
    site, ledger = game(name) / "site", Ledger.open(game(name))
    assert [f"e{entry['n']}" for entry in ledger.entries()][::-1] == [
        each for each in read(site, "chronicle/1").ids if re.fullmatch(r"e\d+", each)
    ]
    assert all(move["path"] in read(site, "chronicle/void").text for move in ledger.state["void"])
    assert re.findall(r"entry (\d+)", read(site, "chronicle/repairs").text) == list(
        map(str, ledger.index.repairs)
    )


def test_a_table_that_an_amendment_adds_gets_a_page(table):
    code = 'field("game", "feuds", Table("Who is not speaking to whom"), label="Old feuds")\n'
    feud = {"run": 'game.feuds["tea"] = {"between": ["ada", "bo"], "rule": 3, "stake": 1 / 3}'}
    table.adopt("feuds", "ada", [{"enact": "Feuds", "text": "Feuds are kept.", "code": code}, feud])
    site = build(table.root)
    page = read(site, "records/feuds")
    assert "Old feuds" in read(site, "records").text
    assert "Entry Between Rule Stake Tea ada bo Rule 3 1/3" in page.text
    assert {"../../players/bo/", "../../rules/3/", "../../proposals/feuds/"} <= set(page.links)


def test_statistics(table):
    table.adopt("all", "ada")
    for slug in ("one", "none"):
        table.propose(slug, "bo")
    table.vote("one", cy="AGAINST")
    table.tally(table.day + 15)
    page = read(build(table.root), "statistics")
    assert "Adoption rate 33% Turnout 40%" in page.text
    assert sum(tag == "svg" for tag, _ in page.content) == 4


@pytest.mark.parametrize("name", DEMOS)
def test_the_files_for_programs(game, name):
    site, state = game(name) / "site", json.loads(run(game(name), "state", "--json"))
    assert json.loads((site / "state.json").read_bytes()) == state
    events = Calendar.from_ical((site / "deadlines.ics").read_bytes()).walk("VEVENT")
    times = {str(event["summary"]): f"{event.start:%Y-%m-%dT%H:%M:%S%z}" for event in events}
    open_now = [each for each in state["proposals"].values() if each["status"] == "open"]
    for each in open_now:
        assert (
            times[f"Voting closes on proposal {each['number']}, “{each['title']}”"]
            == each["closes"][:-1] + "+0000"
        )
    entries = ElementTree.parse(site / "feed.xml").findall("entry", ATOM)
    assert len({entry.findtext("id", namespaces=ATOM) for entry in entries}) == len(entries) > 10
    assert open_now[-1]["title"] in " ".join(
        entry.findtext("title", namespaces=ATOM) for entry in entries[:4]
    )
    for entry in entries:
        url, anchor = entry.find("link", ATOM).get("href").split("#")
        assert f'id="{anchor}"' in html_of(site, url)


def test_a_redacted_body_is_nowhere(table):
    table.propose("rude", "ada", body="Unrepeatable words.")
    table.tally()
    table.write("players/bo/redact.md", move="redact", path="proposals/rude/proposal.md", reason="Rude")
    table.tally()
    site = build(table.root)
    assert "redacted" in read(site, "proposals/rude").text
    assert not [path for path, data in snapshot(site).items() if b"Unrepeatable" in data]


def test_a_stuck_vote_is_on_the_home_page(table):
    code = '@on("voting closes")\ndef fault(proposal):\n    say(1 // 0)\n'
    table.adopt("trap", "ada", [{"enact": "Trap", "text": "Closing divides by zero.", "code": code}])
    assert table.adopt("next", "bo")["status"] == "stuck"
    site = build(table.root)
    assert "1 step is stuck until a repair: Next" in read(site).text
    assert "Rule code faulted at Rule 7, line 3" in read(site, "proposals/next").text


def test_a_game_whose_rules_offer_nothing_still_has_a_site(tmp_path):
    table = Table(tmp_path / "game", players=["ada"])
    table.propose("left-open", "ada")
    table.write(
        "players/ada/all.md", move="repair", reason="Enough", changes=[{"repeal": n} for n in range(7)]
    )
    table.tally()
    assert table.state()["rules"] == {}
    assert broken_links(build(table.root)) == []


@pytest.mark.parametrize(
    ("kind", "receipt", "discussion"),
    [
        ("github", {"pull": 41, "merge": "abc"}, "pull/41"),
        ("gitea", {"pull": 41, "merge": "abc"}, "pulls/41"),
        ("github", {"thread": 42, "salt": "abc"}, "issues/42"),
    ],
)
def test_an_attached_game_links_to_its_forge(table, kind, receipt, discussion):
    with Ledger.writing(table.root) as ledger:
        ledger.game.store.set(["_forge"], {"kind": kind, "web": REPOSITORY_URL, "branch": "play"})
        ledger.game.store.set(["_accounts", "7"], "ada")
        effects = ledger.game.store.commit()
        ledger.record(
            {"at": stamp(1), "kind": "forge", "details": {"summary": "Attached"}, "effects": effects}
        )
        move = read_move("proposals/tea/proposal.md", b"---\nplayer: ada\ntitle: Tea\n---\n")
        receipt = {**receipt, "account": 7, "login": "ada", "at": stamp(2)}
        ledger.submit(Submission(move, stamp(2), is_maintainer=False, receipt=receipt))
        ledger.flush()
    links = read(build(table.root), "proposals/tea").links
    assert f"{REPOSITORY_URL}/{discussion}" in links
    assert any(link.endswith("/play/proposals/tea/proposal.md") for link in links)


def test_a_diff_holds_both_versions():
    chance = Random(3)
    for _ in range(500):
        old, new = (
            "".join(chance.choices(["a", "b ", "<i>", " ", "& ", "x"], k=chance.randint(0, 25))) for _ in "ab"
        )
        html = str(code_diff(old, new))
        for version, other in ((old, "ins"), (new, "del")):
            assert unescape(re.sub(rf"<{other}>.*?</{other}>|</?(ins|del)>", "", html)) == version.rstrip()
