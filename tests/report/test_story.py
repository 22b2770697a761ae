"""One set of words for what happened: the rules' own where they give any, and decent ones where not."""

import pytest

from nomic_ledger.game.explain.headlines import news
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.report.histories import rule_versions, statement
from support import Table, run, stamp
from support.sites import build, read

COURT = """\
field("game", "cases", Table(){story})
field("game", "docket", List())
field("player", "bag", Table())

@move("call", statement=Text())
def call(mover, statement):
    game.cases[1] = {{"statement": statement, "verdict": None}}
    game.docket.append(mover)
    expect("bo", "judge", by=after(days=2), case=1)
    schedule("reminder", after(days=1), case=1)

@move("judge", case=Whole(), verdict=Flag())
def judge(mover, case, verdict):
    {telling}
    game.cases[case]["verdict"] = verdict
    mover.loyalty += 5
    mover.bag = {{"gavel": 1}}
    win(mover)
"""
SILENT = COURT.format(story="", telling="pass")
TOLD = COURT.format(
    story=', each="Case {key}", summary="Is it so that {statement}?", labels={"verdict": "Judged true"}',
    telling='headline(f"{mover} judges case {case} false")\n    because("for judging")',
)


def add_rule(table, code, **parts):
    rule = {"enact": "Trial", "text": "A trial.", "code": code, **parts}
    table.write(f"players/keeper/add-{table.day:.3f}.md", move="repair", reason="For a test", changes=[rule])


def play_a_case(table, code):
    add_rule(table, code)
    table.write("players/ada/call.md", move="call", statement="tea is food", body="It has leaves.")
    said = table.tally(1.5)
    assert "bo is expected to play “judge” with case 1, by 2025-01-03" in table.read("players/bo/README.md")
    table.write("players/bo/judge.md", move="judge", case=1, verdict=False, body="One drinks it.")
    return said + table.tally()


def test_a_rule_that_says_nothing_gets_sentences(table):
    said = play_a_case(table, SILENT)
    for words in (
        "ada plays “call” with statement “tea is food”\n",
        "Entry 1 is added to Cases: statement “tea is food”.",
        "ada is added to Docket.",
        "The deadline “Reminder (case 1)” is reached\n",
        "bo plays “judge” with case 1 and verdict false\n",
        "In entry 1 of Cases, “verdict” is now no.",
        "In bo's bag, “gavel” is now 1.",
    ):
        assert words in said
    assert "Waiting on" not in table.read("players/README.md")


def test_a_rule_tells_its_own_story_in_the_terminal_the_pages_and_the_news(table):
    said = play_a_case(table, TOLD)
    for words in (
        "Case 1 is added to Cases: Is it so that tea is food?",
        "bo judges case 1 false\n",
        "In Case 1, “Judged true” is now no (for judging).",
        "bo: loyalty 10 → 15 (for judging)",
    ):
        assert words in said
    assert "[bo judges case 1 false](../../players/bo/judge.md) | for judging |" in table.read(
        "players/bo/README.md"
    )
    ledger = Ledger.open(table.root)
    assert news(ledger.read(ledger.journal.count), ledger.state) == "bo judges case 1 false; bo wins"
    card = read(build(table.root), "records/cases").text.partition("History")[0]
    assert card.index("It has leaves.") < card.index("One drinks it.") < card.index("bo wins.")
    assert card.count("wins.") == 1


def test_a_preview_shows_no_headline_that_a_made_up_draw_wrote(table):
    add_rule(table, '@move("toss")\ndef toss(mover):\n    headline(f"{mover} tosses a {roll(6)}")\n')
    table.tally()
    table.write("players/ada/toss.md", move="toss")
    assert "tosses a" not in table.check()
    assert "ada tosses a" in table.tally()


def test_a_tally_can_be_redone_from_its_page(table):
    add_rule(table, '@answer("weight")\ndef double(voter):\n    return 2 if voter == "di" else None\n')
    table.propose("idea", "di")
    table.vote("idea", ada="FOR", bo="FOR", cy="AGAINST", di="LOYAL")
    table.tally(15)
    page = table.read("proposals/idea/README.md")
    rows = [
        [cell.strip() for cell in line.split("|")[2:-1]]
        for line in page.splitlines()
        if line.startswith("| [")
    ]
    assert [(cast, counted, "Party" in remarks) for cast, _, counted, remarks in rows] == [
        ("FOR", "FOR", True),
        ("FOR", "FOR", True),
        ("AGAINST", "AGAINST", True),
        ("LOYAL", "FOR, with a weight of 2", False),
    ]
    assert "- The count: 4 FOR to 1 AGAINST" in page and "ed: loyalty 0 → -1 (absent)" in page
    ledger = Ledger.open(table.root)
    assert (
        news(ledger.read(ledger.journal.count), ledger.state)
        == "Proposal 1, “Idea”, is adopted, 4 FOR to 1 AGAINST"
    )


def test_a_vote_that_a_rule_changes_is_shown_as_it_was_sent_with_the_reason(table):
    flip = '    if mover == "ed":\n        proposal.votes[mover] = "FOR"\n'
    add_rule(table, f'@on("vote")\ndef flip(mover, proposal):\n{flip}')
    table.propose("idea", "di")
    table.vote("idea", ada="LOYAL", bo="NONE", ed="AGAINST")
    table.tally()
    rows = [line for line in table.read("proposals/idea/README.md").splitlines() if line.startswith("| [")]
    assert "| LOYAL |" in rows[0] and "Party member cannot" in rows[0]
    assert "| NONE |" in rows[1] and "changed" not in rows[1]
    assert "| AGAINST |" in rows[2] and "changed to FOR by a rule" in rows[2]


def test_a_statement_gives_a_repairs_reason_and_no_value_from_before_joining(paranoia):
    fine = [{"player": "ada", "add": {"plasticreds": "4"}}]
    paranoia.write("players/keeper/fix.md", move="repair", reason="Back pay", changes=fine)
    paranoia.tally()
    lines = {line.field: line for line in statement(Ledger.open(paranoia.root), "ada")}
    assert (lines["clearance"].before, lines["clearance"].after) == (None, "Red")
    assert (lines["plasticreds"].before, lines["plasticreds"].reason) == (0, "Back pay")


def test_a_proposal_that_is_called_off_is_not_shown_as_voted_down(table):
    add_rule(table, '@move("drop", proposal=Proposal())\ndef drop(proposal):\n    reject(proposal)\n')
    table.propose("idea", "di")
    table.write("players/di/drop.md", move="drop", proposal="idea")
    assert "Proposal 1 is called off." in table.tally()
    assert "**Called off.**" in table.read("proposals/idea/README.md")
    assert "| called off |" in table.read("proposals/README.md")


def test_a_field_declared_later_is_in_no_earlier_version(table):
    add_rule(table, 'field("rule", "chapter", Text(default="General"), group=True)\n')
    table.write(
        "players/keeper/sort.md", move="repair", reason="Order", changes=[{"amend": 3, "chapter": "Voting"}]
    )
    table.tally()
    ledger = Ledger.open(table.root)
    assert [each.after.get("chapter") for each in rule_versions(ledger, "3")] == [None, "Voting"]
    assert [each.after.get("chapter") for each in rule_versions(ledger, "7")] == ["General"]
    general, voting = table.read("rules/README.md").split("## General")[1].split("## Voting")
    assert "(3.md)" in voting and "(3.md)" not in general and "(2.md)" in general


def test_a_rule_that_a_rule_changes_names_its_cause_and_follows_a_new_title(paranoia):
    add_rule(paranoia, '@on("propose")\ndef mark():\n    change(amend=this_rule(), title="Marked")\n')
    paranoia.propose("idea", "ada", opens="later")
    paranoia.tally()
    paranoia.propose("idea", "ada", opens="later", title="A better idea")
    paranoia.tally()
    page = paranoia.read("rules/301.md")
    assert "The code of [Rule 301](../rules/301.md) made this change." in page
    assert "A better idea" in page


def test_a_renumbered_rule_keeps_its_history_and_its_old_page_leads_to_it(tmp_path):
    table = Table(tmp_path / "game", "suber", players=["ada", "bo"])
    table.adopt("goal", "ada", [{"amend": 208, "settings": {"goal": "100"}}])
    assert "It is now [Rule 301](../rules/301.md)" in table.read("rules/208.md")
    page = table.read("rules/301.md")
    assert "It was Rule 208." in page and "Rule 208 is amended, and becomes Rule 301" in page
    assert "The game is founded. Rule 208" in page and "made this change" not in page
    assert "Repealed" not in table.read("rules/README.md")
    table.run("verify")


@pytest.mark.parametrize(("hidden", "is_shown"), [(False, True), (True, False)])
def test_a_retired_field_leaves_the_standings_and_its_history_stays_as_it_was(table, hidden, is_shown):
    add_rule(table, f'field("player", "tea", Whole(default=3), label="Cups drunk", hidden={hidden})\n')
    table.write(
        "players/keeper/end.md", move="repair", reason="Over", changes=[{"repeal": 7, "retire": True}]
    )
    said = table.tally()
    assert ("The field “Cups drunk” is retired." in said) == is_shown
    assert "Cups drunk" not in table.read("players/README.md")
    page = table.read("players/ada/README.md")
    assert ("| Cups drunk |  | 3 |" in page) == is_shown and "| Tea |" not in page


def test_a_grid_is_told_square_by_square(table):
    board = 'field("game", "board", List(), grid=True)\n'
    moves = '@move("lay", mark=Text())\ndef lay(mark):\n    game.board = [["", ""], [mark, ""]]\n'
    add_rule(table, board + moves)
    table.write("players/bo/1.md", move="lay", mark="x")
    table.write("players/bo/2.md", move="lay", mark="o")
    said = table.tally()
    assert "Board is laid out." in said and "In Board, row 2, column 1 changes from x to o." in said


SEALING = '@on("propose")\ndef seal(proposal):\n    make_box("vote", ["vote"], proposal=proposal)\n'


def test_a_sealed_vote_shows_who_has_voted_and_not_how_until_it_is_opened(table, monkeypatch):
    def page_after(day=None):
        table.tally(day)
        return table.read("proposals/idea/README.md")

    secret = "a fictional secret, long enough for any game to accept it"
    monkeypatch.delenv("NOMIC_SECRET", raising=False)
    add_rule(table, SEALING)
    table.propose("idea", "di")
    assert "until a tally that has the game's secret makes the key" in page_after(8)
    monkeypatch.setenv("NOMIC_SECRET", secret)
    table.tally()
    table.run("vote", "idea", "against", "--as", "ed", "--now", stamp(9))
    page = page_after(9)
    assert "The votes are sealed until the close." in page and "/ed/README.md) | (sealed) |" in page
    assert "AGAINST" not in page and "If it closed now" not in page
    monkeypatch.delenv("NOMIC_SECRET")
    page = page_after(15)
    assert "The count waits for a tally" in page and "Yet to vote" not in page and "## The tally" not in page
    monkeypatch.setenv("NOMIC_SECRET", secret)
    page = page_after(16)
    assert "/ed/README.md) | AGAINST |" in page and "ed's sealed vote on proposal 1 is AGAINST." in page
    assert page.count("## The tally") == 1 and "changed to" not in page
    table.run("verify")


def test_a_moved_game_says_so(tmp_path):
    (tmp_path / "rules.txt").write_text("Rule 1: Tea\nTea is served at {four}.\n", encoding="utf-8")
    run(tmp_path, "import", "game", "--rules", "rules.txt", "--next-proposal", 40, "--now", stamp(0))
    index = (tmp_path / "game/rules/README.md").read_text(encoding="utf-8")
    assert "played elsewhere until 2025-01-01. Its proposals here start at number 40." in index
    assert "The game is moved here. Rule 1" in (tmp_path / "game/rules/1.md").read_text(encoding="utf-8")


def test_a_round_and_a_pause_are_told(table):
    ending = '    win(mover)\n    end_round("Spring")\n    pause(after(days=9))\n'
    add_rule(table, f'@move("finish")\ndef finish(mover):\n{ending}')
    table.write("players/bo/finish.md", move="finish")
    said = table.tally()
    assert "The round “Spring” ends, won by bo." in said and "The game is paused until 2025-01-10" in said
    assert "| Spring | 2025-01-01" in table.read("players/README.md")
    assert "The game is paused until 2025-01-10" in table.read("proposals/README.md")
