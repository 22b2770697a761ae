"""Which files are moves, when they happen, and in what order."""

import pytest

from support import Table, snapshot, stamp

VOTE = "---\nplayer: ada\nvote: {}\n{}---\n"


def votes(table):
    return table.state()["proposals"]["idea"]["votes"]


def test_a_file_dated_after_now_waits(idea):
    idea.write("proposals/idea/votes/ada.md", day=3, player="ada", vote="FOR")
    assert f"waits until {stamp(3)}" in idea.tally(2)
    assert votes(idea) == {}
    idea.tally(3)
    assert votes(idea) == {"ada": "FOR"}


def test_a_file_dated_before_the_last_entry_is_void(idea):
    idea.tally(9)
    idea.write("proposals/idea/votes/ada.md", day=7, player="ada", vote="FOR")
    assert (
        f"ada.md:4: The move is dated {stamp(7)}, before the ledger's last entry at {stamp(8)}"
        in idea.tally(9)
    )
    idea.run("verify")


def test_an_edit_that_keeps_its_date_happens_now(idea):
    for day, vote in [(2, "FOR"), (9, "AGAINST"), (15, "FOR")]:
        idea.write_raw("proposals/idea/votes/ada.md", VOTE.format(vote, f"at: {stamp(2)}\n"))
        idea.tally(day)
    assert votes(idea) == {"ada": "AGAINST"}


def test_at_one_instant_joins_come_first_then_proposals_then_the_rest(tmp_path):
    table = Table(tmp_path)
    table.write_raw("players/ada/a-distribute.md", "---\nmove: distribute\nproposal: zoo\n---\n")
    table.write_raw("proposals/zoo/proposal.md", "---\nplayer: zed\ntitle: Zoo\n---\n")
    for handle in ("zed", "ada"):
        table.write_raw(
            f"players/{handle}/z.md", f"---\nmove: join\nname: {handle}\nemail: x@example.org\n---\n"
        )
    table.tally(1)
    state = table.state()
    assert (list(state["players"]), state["proposals"]["zoo"]["status"]) == (["ada", "zed"], "open")


def test_check_says_what_a_tally_would_do_and_changes_nothing(idea):
    idea.vote("idea", ada="FOR")
    before = snapshot(idea.root)
    assert "Proposal 1 is adopted." in idea.run("check", "--now", stamp(20))
    idea.vote("idea", zed="FOR")
    before["proposals/idea/votes/zed.md"] = (idea.root / "proposals/idea/votes/zed.md").read_bytes()
    assert "zed is not a player" in idea.check(code=1)
    assert snapshot(idea.root) == before


def test_no_preview_reveals_a_draw(paranoia):
    paranoia.write("players/ada/call.md", move="call", statement="It is so.")
    preview = paranoia.check()
    assert "depends on a draw" in preview
    assert "gives" not in preview
    assert "Draw 1, among ada, bo and cy, gives" in paranoia.tally()


def test_the_text_of_a_move_does_not_steer_a_draw(tmp_path):
    judges = set()
    for attempt in range(6):
        table = Table(tmp_path / str(attempt), "paranoia", ["ada", "bo", "cy"])
        table.write(
            f"players/ada/{attempt}.md", day=1 + attempt, move="call", statement="So." * (attempt + 1)
        )
        table.tally()
        judges.add(table.state()["game"]["cases"]["1"]["judge"])
    assert len(judges) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("---\nplayer: ada\nvot: FOR\n---\n", ':3: A vote move has no key "vot". Did you mean "vote"?'),
        ("---\nplayer: ada\nvote: FRO\n---\n", ':3: vote: "FRO" is not a choice here. Did you mean "FOR"?'),
        ("---\nvote: FOR\n---\n", 'does not say who moves. Add a line "player: HANDLE".'),
        ("---\nplayer: ada\nvote: [FOR]\n---\n", ":3: vote: This takes one value"),
        ("---\nplayer: ada\nvote: FOR\nproposal: 9\n---\n", ':4: There is no proposal "9".'),
    ],
)
def test_a_bad_move_is_void_with_line_cause_and_remedy(idea, text, message):
    before = idea.state()
    idea.write_raw("proposals/idea/votes/ada.md", text)
    idea.tally()
    after = idea.state()
    assert after["void"][0]["reason"].startswith("proposals/idea/votes/ada.md:")
    assert message in after["void"][0]["reason"]
    assert {**after, "void": []} == before


def test_a_fault_in_code_is_reported_at_its_line_in_the_file(table):
    changes = "  - repeal: 6\n  - run: |\n      x = 1\n      import os\n"
    text = f"---\nplayer: di\ntitle: Code\nchanges:\n{changes}---\n"
    table.write_raw("proposals/code/proposal.md", text)
    assert "proposal.md:8: Line 2 of the code" in table.check(code=1)


def test_moving_a_misplaced_file_to_its_folder_makes_the_move(idea):
    idea.write_raw("proposals/idea/ada.md", VOTE.format("FOR", ""))
    assert "votes/" in idea.tally(2)
    (idea.root / "proposals/idea/votes").mkdir()
    (idea.root / "proposals/idea/ada.md").rename(idea.root / "proposals/idea/votes/ada.md")
    idea.tally(3)
    assert votes(idea) == {"ada": "FOR"}


def test_stray_files_do_no_harm_and_likely_moves_are_not_ignored(idea):
    for path in (
        "proposals/.DS_Store",
        "players/ada/.gitkeep",
        "proposals/idea/votes/readme.MD",
        "rules/.keep",
    ):
        idea.write_raw(path, b"\x00\xff")
    assert idea.tally().strip() == "Nothing to record."
    idea.write_raw("proposals/idea/votes/ada.txt", VOTE.format("FOR", ""))
    (idea.root / "players/ada/link.md").symlink_to(idea.root / "players/ada/join.md")
    output = idea.tally()
    assert "votes/ada.txt:1: This file makes no move" in output
    assert "link.md:1: This is a link" in output
    idea.run("verify")


def test_a_void_file_that_was_deleted_can_be_sent_again(idea):
    vote = "---\nplayer: flo\nvote: FOR\n---\n"
    idea.write_raw("proposals/idea/votes/flo.md", vote)
    idea.tally(2)
    (idea.root / "proposals/idea/votes/flo.md").unlink()
    assert "Nothing to record" in idea.tally(2)
    idea.join("flo")
    idea.tally(3)
    idea.write_raw("proposals/idea/votes/flo.md", vote)
    idea.tally(4)
    assert votes(idea) == {"flo": "FOR"}
    idea.run("verify")


def test_the_same_text_for_another_proposal_or_player_is_no_rename(paranoia):
    paranoia.propose("one", "ada")
    paranoia.propose("two", "ada")
    moves = {
        "proposals/one/votes/ada.md": VOTE.format("FOR", ""),
        "players/cy/x.md": "---\nmove: leave\n---\n",
    }
    for path, text in moves.items():
        paranoia.write_raw(path, text)
    paranoia.tally(1)
    for path, text in moves.items():
        (paranoia.root / path).unlink()
        paranoia.write_raw(path.replace("one", "two").replace("cy", "bo"), text)
    paranoia.tally(2)
    state = paranoia.state()
    assert (state["proposals"]["two"]["votes"], state["players"]["bo"]["active"]) == ({"ada": "FOR"}, False)
    assert "players/cy/x.md" in paranoia.run("verify", code=1)


@pytest.mark.parametrize(
    "path",
    [
        "ada.md",
        "votes/ada.md",
        "proposal/idea/votes/ada.md",
        "Player/ada/x.md",
        "propsals/idea/votes/ada.md",
        "ledger/ada.md",
    ],
)
def test_a_move_outside_the_games_folders_is_not_ignored(idea, path):
    idea.write_raw(path, VOTE.format("FOR", ""))
    assert f"{path}:1: A file in this place makes no move" in idea.tally()


def test_a_title_alone_marks_a_misplaced_proposal_but_not_a_page(idea):
    for path in ("proposal.md", "proposal/next/proposal.md", "ABOUT.md", "drafts/proposal.md"):
        idea.write_raw(path, "---\ntitle: Next\n---\n")
    noticed = [line.split(":")[1].strip() for line in idea.tally().splitlines() if "makes no move" in line]
    assert sorted(noticed) == ["proposal.md", "proposal/next/proposal.md"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"```markdown\n{VOTE.format('FOR', '')}```\n", "ada.md:1: The move is inside a code block"),
        (
            "---\nplayer: ada\n<<<<<<< HEAD\nvote: FOR\n=======\nvote: AGAINST\n>>>>>>> main\n---\n",
            "ada.md:3: This line is git's mark of a conflict",
        ),
    ],
)
def test_what_another_tool_left_in_a_file_is_named(idea, text, words):
    idea.write_raw("proposals/idea/votes/ada.md", text)
    assert words in idea.check(code=1)


def test_finders_copy_of_a_ledger_file_is_named_and_its_shadow_is_not_read(idea):
    idea.write_raw("ledger/._000000001.jsonl", b"\x00\x05\x16\x07")
    idea.run("verify")
    idea.write_raw("ledger/000000001 copy.jsonl", idea.read("ledger/000000001.jsonl"))
    assert "copy.jsonl:1: This file is no part of the ledger. Move it out" in idea.run("verify", code=1)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("proposals/next/README.md", "title: Next"),
        ("proposals/idea/votes/readme.MD", "vote: FOR"),
        ("players/zed/README.md", "move: join"),
    ],
)
def test_a_move_written_in_a_readme_is_kept_and_not_ignored(idea, path, fields):
    idea.write_raw(path, text := f"---\n{fields}\n---\n")
    before = idea.state()
    for _ in range(2):
        assert f"{path}:1: A README is never a move" in idea.tally()
    assert (idea.state(), idea.read(path)) == (before, text)
    idea.run("verify")


def test_a_page_is_found_where_two_spellings_name_one_folder(idea):
    idea.write("players/Flo/join.md", move="join", name="Flo", email="flo@example.org")
    if not (idea.root / "players/flo").exists():
        (idea.root / "players/flo").symlink_to("Flo")  # as on macOS and Windows
    idea.tally()
    assert "Nothing to record." in idea.tally()
    assert "# flo" in idea.read("players/Flo/README.md")
    idea.run("verify")


def test_a_folder_in_the_place_of_a_page_does_not_stop_the_game(idea):
    idea.write_raw("players/flo/README.md/.keep", "")
    idea.join("flo")
    assert "players/flo/README.md:1: This folder is in the way" in idea.tally()
    assert "flo" in idea.state()["players"]


def test_text_is_not_cut_at_a_lone_hash(paranoia):
    paranoia.write_raw("players/ada/call.md", "---\nmove: call\nstatement: Rule # 3 is unclear\n---\n")
    assert 'statement: "Rule # 3 is unclear"' in paranoia.check(code=1)
