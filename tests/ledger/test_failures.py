"""Ways in which other games and voting bots have broken. Those that need a forge are in tests/forge."""

import pytest

from support import snapshot, stamp


def test_the_text_voted_on_is_the_text_enacted(table):
    table.propose("motto", "di", [{"enact": "Motto", "text": "Be kind."}], body="A kind motto.")
    table.vote("motto", ada="FOR", bo="FOR")
    table.tally()
    table.propose("motto", "di", [{"enact": "Motto", "text": "Obey di."}], body="A cunning motto.")
    assert "The rules do not let a proposal be revised." in table.tally(15)
    state = table.state()
    assert state["rules"]["7"]["text"] == "Be kind."
    assert [move["path"] for move in state["void"]] == ["proposals/motto/proposal.md"]
    assert "A kind motto." in table.read("proposals/motto/README.md")
    assert "cunning" not in table.read("proposals/motto/README.md")


def test_no_edit_removes_a_vote(table):
    revisable = '@move("revise")\ndef revise():\n    pass\n'
    table.adopt("revisions", "ada", [{"enact": "Revisions", "text": "Authors revise.", "code": revisable}])
    table.propose("tax", "di")
    table.vote("tax", ada="AGAINST", bo="AGAINST")
    table.tally()
    table.propose("tax", "di", title="A smaller tax")
    table.write_raw("proposals/tax/votes/ada.md", "")
    (table.root / "proposals/tax/votes/bo.md").unlink()
    table.tally()
    proposal = table.state()["proposals"]["tax"]
    assert (proposal["title"], proposal["votes"]) == ("A smaller tax", {"ada": "AGAINST", "bo": "AGAINST"})


def test_a_long_list_of_changes_hides_none(table):
    dull = [{"amend": 6, "title": f"Internomic {number}"} for number in range(40)]
    table.propose("tidy", "di", [*dull[:20], {"player": "di", "set": {"loyalty": 40}}, *dull[20:]])
    assert "di: loyalty 0 → 40" in table.check()
    table.tally()
    assert "di: loyalty 0 → 40" in table.read("proposals/tidy/README.md")


@pytest.mark.parametrize("part", ["text", "code", "title"])
def test_hidden_characters_in_a_rule_are_refused(table, part):
    table.propose("veil", "di", [{"amend": 6, part: "x = 1 # \u202e"}])
    assert "U+202E" in table.check(code=1)


def test_one_player_cannot_edit_the_move_of_another(table):
    table.propose("idea", "di")
    table.vote("idea", ada="FOR")
    table.tally()
    table.write("proposals/idea/votes/ada.md", player="bo", vote="AGAINST")
    assert "a move by ada" in table.tally()
    assert table.state()["proposals"]["idea"]["votes"] == {"ada": "FOR"}


def test_a_move_sent_twice_scores_once(paranoia):
    paranoia.write(
        "players/keeper/gift.md",
        move="repair",
        reason="A gift",
        changes=[{"player": "ada", "set": {"plasticreds": 5000}}],
    )
    paranoia.tally()
    paranoia.write_raw("players/ada/clone.md", "---\nmove: buy-clone\n---\n")
    paranoia.tally()
    before = snapshot(paranoia.root)
    assert "Nothing to record" in paranoia.tally(1)
    assert snapshot(paranoia.root) == before

    paranoia.write_raw("players/ada/clone.md", b"\xef\xbb\xbf---\r\nmove: buy-clone\r\n---\r\n")
    (paranoia.root / "players/ada/clone.md").rename(paranoia.root / "players/ada/renamed.md")
    paranoia.run("verify")
    paranoia.tally(2)
    assert paranoia.state()["players"]["ada"]["clones"] == 7
    paranoia.write_raw("players/ada/renamed.md", "---\nmove: buy-clone\n---\nAnother, please.\n")
    paranoia.tally(3)
    assert paranoia.state()["players"]["ada"]["clones"] == 8
    paranoia.run("verify")


def test_renaming_the_folder_of_a_proposal_makes_no_move(table):
    table.propose("idea", "di")
    table.vote("idea", ada="FOR")
    table.tally()
    before = table.state()
    (table.root / "proposals/idea").rename(table.root / "proposals/notion")
    table.tally(1)
    assert table.state() == before
    table.run("verify")


def test_the_case_of_a_handle_loses_no_vote(table):
    table.write("players/Flo/join.md", move="JOIN", name="Flo", email="flo@example.org")
    table.propose("idea", "DI")
    table.write("proposals/Idea/votes/x.md", player="@FLO", vote="for")
    table.tally()
    assert table.state()["proposals"]["idea"]["votes"] == {"flo": "FOR"}


def test_the_deadline_decides_however_late_the_tally(table):
    table.propose("idea", "di", day=1)
    table.write("proposals/idea/votes/ada.md", day=15 - 1 / 86400, player="ada", vote="FOR")
    table.write("proposals/idea/votes/bo.md", day=15, player="bo", vote="AGAINST")
    table.tally(400)
    proposal = table.state()["proposals"]["idea"]
    assert (proposal["status"], proposal["votes"], proposal["closes"]) == (
        "adopted",
        {"ada": "FOR"},
        stamp(15),
    )


def test_two_joins_touch_no_common_file(table):
    touched = []
    for handle in ("flo", "gus"):
        before = snapshot(table.root)
        table.run("join", handle, f"name={handle}", "email=x@example.org", "--now", stamp(1))
        touched.append({path for path, data in snapshot(table.root).items() if before.get(path) != data})
    assert touched == [{"players/flo/join.md"}, {"players/gus/join.md"}]
    table.tally(1)
    assert {"flo", "gus"} <= set(table.state()["players"])


@pytest.mark.parametrize("slug", ["idea", "IDEA"])
def test_two_proposals_with_one_slug_get_a_clear_message(table, slug):
    table.propose("idea", "di")
    table.tally()
    table.propose(slug, "ed")
    table.propose("other", "ed")
    assert 'The name "idea" is taken by proposal 1, by di. Put your proposal in a folder' in table.tally()
    assert table.state()["proposals"]["other"]["number"] == 2


def test_adopted_code_that_faults_is_rolled_back_and_can_be_repaired(table):
    code = (
        '@on("proposal adopted")\ndef share(votes_against):\n    player("ed").loyalty += 6 // votes_against\n'
    )
    table.adopt("share", "di", [{"enact": "Shares", "text": "Ed gets a share.", "code": code}])
    before = table.state()["players"]
    assert table.adopt("next", "di", [{"repeal": 6}])["status"] == "stuck"
    assert table.state()["players"] == before
    assert "Rule 7, line 3" in table.read("proposals/next/README.md")

    table.write("proposals/next/votes/late.md", player="ada", vote="AGAINST")
    table.propose("other", "ed")
    table.tally(table.day + 15)
    assert table.state()["proposals"]["other"]["status"] == "rejected"

    table.write(
        "players/keeper/mend.md", move="repair", reason="It divides by zero.", changes=[{"repeal": 7}]
    )
    table.tally()
    state = table.state()
    assert (state["proposals"]["next"]["status"], "6" in state["rules"]) == ("adopted", False)
    assert [move["path"] for move in state["void"]] == ["proposals/next/votes/late.md"]
    table.run("verify")


def test_a_repair_works_while_a_standing_rule_faults(table):
    code = '@standing("player.loyalty")\ndef fragile():\n    return 1 / (player("ed").loyalty - 5)\n'
    table.adopt("fragile", "di", [{"enact": "Fragile", "text": "It breaks.", "code": code}])
    changes = [{"player": "ed", "set": {"loyalty": 5}}]
    table.write("players/keeper/break.md", move="repair", reason="Ed has five.", changes=changes)
    assert "The rules cannot work with" in table.tally()
    table.write(
        "players/keeper/mend.md", move="repair", reason="Ed has five.", changes=[*changes, {"repeal": 6}]
    )
    assert "The repair stands, but the rules still fault" in table.tally()
    assert table.state()["players"]["ed"]["loyalty"] == 5


def test_absent_players_block_nothing(table):
    table.propose("idea", "di", [{"repeal": 6}])
    table.vote("idea", di="FOR")
    table.tally(15)
    assert table.state()["proposals"]["idea"]["applied"] is True


@pytest.mark.parametrize(
    "page", ["rules/3.md", "players/ada/README.md", "proposals/idea/README.md", "rules/README.md"]
)
def test_pages_cannot_drift_from_the_decisions(table, page):
    table.adopt("idea", "di")
    before = snapshot(table.root)
    table.write_raw(page, table.read(page).replace("#", "# Not", 1))
    assert page in table.run("verify", code=1)
    table.tally()
    assert snapshot(table.root) == before
    (table.root / page).unlink()
    assert page in table.run("verify", code=1)


@pytest.mark.parametrize("path", ["players/zed/README.md", "proposals/made-up/README.md"])
def test_a_page_for_no_player_or_proposal_is_caught_and_deleted(table, path):
    table.write_raw("players/keeper/README.md", "The maintainer's own notes.")
    before = snapshot(table.root)
    table.write_raw(path, table.read("players/ada/README.md"))
    assert f"{path}:1: This looks like a generated page" in table.run("verify", code=1)
    assert path in table.tally()
    assert snapshot(table.root) == before
    table.run("verify")


def test_a_rule_written_by_hand_is_caught(table):
    table.write_raw("rules/7.md", "# Rule 7: Ada wins\n")
    assert "rules/7.md:1: The ledger has no such rule" in table.run("verify", code=1)


def test_an_old_mistake_is_corrected_by_a_new_entry(table):
    table.adopt("idea", "di", [{"player": "ed", "add": {"loyalty": 50}}])
    table.adopt("later", "ada")
    ledger, then = table.read("ledger/000000001.jsonl"), stamp(table.day)
    changes = [{"player": "ed", "add": {"loyalty": -45}}]
    table.write("players/keeper/fix.md", move="repair", reason="It was to be 5.", changes=changes)
    table.tally()
    assert table.read("ledger/000000001.jsonl").startswith(ledger)
    assert table.state()["players"]["ed"]["loyalty"] == 5
    assert '"loyalty": 50' in table.run("state", "--json", "--at", then)


@pytest.mark.parametrize("title", ["Rule 3: votes", "Fix rule #3", "Yes", "007", "A: b #c: d"])
def test_a_colon_or_a_hash_does_not_cut_a_title(table, title):
    table.write_raw("proposals/idea/proposal.md", f"---\nplayer: di\ntitle: {title}\n---\n")
    table.tally(1)
    assert table.state()["proposals"]["idea"]["title"] == title
