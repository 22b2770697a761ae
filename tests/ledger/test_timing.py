"""In a local game, moves count when they were made, and in that order, however late the tally is."""

import os
import random

import pytest

from support import Table, snapshot, stamp


def votes(table):
    return table.state()["proposals"]["idea"]["votes"]


def write(table, day, *words):
    """Run a command that writes a move, and return the file."""
    said = table.run(*words, "--now", stamp(day))
    return table.root / said.rpartition("Wrote ")[2].partition(". It counts")[0]


def vote(table, day, handle, choice, by_ballot=False):
    words = ("move", "ballot", f"votes={{1: {choice}}}") if by_ballot else ("vote", "idea", choice)
    return write(table, day, *words, "--as", handle)


def test_a_vote_that_was_written_in_time_counts_when_the_tally_is_late(idea):
    vote(idea, 9, "ada", "FOR")
    assert "Void" not in idea.tally(30)
    assert votes(idea) == {"ada": "FOR"}


@pytest.mark.parametrize("seed", range(3))
def test_each_players_last_vote_stands_even_within_one_second(idea, seed):
    chance, last = random.Random(seed), {}
    for day in sorted(chance.choices([2, 3], k=6)):
        handle = chance.choice(["ada", "bo"])
        last[handle] = "AGAINST" if last.get(handle) == "FOR" else "FOR"
        vote(idea, day, handle, last[handle], by_ballot=chance.random() < 0.5)
    idea.tally(3)
    assert votes(idea) == last


def test_moves_of_one_second_keep_their_order_and_undated_files_fit_in(tmp_path):
    table = Table(tmp_path, "blank")
    for words in (["join", "zed"], ["propose", "Zoo", "--as", "zed"], ["join", "ada"]):
        write(table, 1, *words)
    table.write_raw("proposals/ant/proposal.md", "---\nplayer: ada\ntitle: Ant\n---\n")
    assert "Void" not in table.tally(1)
    assert (list(table.state()["players"]), list(table.state()["proposals"])) == (
        ["zed", "ada"],
        ["zoo", "ant"],
    )


def test_a_command_dates_the_undated_files_that_it_may_depend_on(idea):
    idea.write_raw(
        "players/flo/join.md", "---\r\nmove: join\r\nname: Flo\r\nemail: f@example.org\r\n---\r\nHello."
    )
    idea.write_raw("players/gil/join.md", broken := "---\nmove: join\n")
    before = snapshot(idea.root)
    idea.run("vote", "idea", "MAYBE", "--as", "flo", "--now", stamp(2), code=1)
    assert snapshot(idea.root) == before
    vote(idea, 2, "flo", "FOR")
    idea.tally(30)
    assert votes(idea) == {"flo": "FOR"} and idea.state()["players"]["flo"]["joined"] == stamp(2)
    assert idea.read("players/gil/join.md") == broken


@pytest.mark.parametrize(
    ("meanwhile", "tallied", "said", "counted"),
    [
        (("bo", "AGAINST"), 3, "judged as of", "FOR"),
        (("ada", "AGAINST"), 3, "ada has made a newer move", "AGAINST"),
        (("ada", "AGAINST", True), 3, "ada has made a newer move", "AGAINST"),
        (("bo", "AGAINST"), 30, "A vote must arrive before the close", None),
    ],
)
def test_a_stamped_vote_that_arrives_after_a_tally(idea, meanwhile, tallied, said, counted):
    file = vote(idea, 2, "ada", "FOR")
    text = file.read_text()
    file.unlink()
    vote(idea, 3, *meanwhile)
    idea.tally(tallied)
    idea.write_raw("proposals/idea/votes/mailed.md", text)
    assert said in idea.tally(tallied + 1)
    assert votes(idea).get("ada") == counted
    idea.run("verify")


@pytest.mark.parametrize(
    ("older", "newer", "counts"),
    [
        (["move", "act", "-m", "I wave."], ["move", "act", "-m", "I bow."], True),
        (["move", "rename", "name=Old"], ["move", "rename", "name=New"], False),
        (["vote", "zoo", "AGAINST"], ["move", "retract", "proposal=1"], False),
    ],
)
def test_a_late_move_counts_unless_a_newer_one_has_the_last_word(tmp_path, older, newer, counts):
    table = Table(tmp_path, "blank", ["ada", "bo"])
    table.propose("zoo", "bo")
    table.vote("zoo", ada="FOR")
    file = write(table, 2, *older, "--as", "ada")
    text = file.read_text()
    file.unlink()
    write(table, 3, *newer, "--as", "ada")
    table.tally(3)
    (file.parent / "mailed.md").write_text(text)
    assert ("Void" not in table.tally(4)) == counts


def test_a_void_file_that_is_saved_again_unchanged_gets_a_notice(idea):
    path, text = "proposals/idea/votes/flo.md", "---\nplayer: flo\nvote: FOR\n---\n"
    idea.write_raw(path, text)
    idea.tally(2)
    idea.join("flo")
    assert path not in idea.tally()
    idea.write_raw(path, text)
    os.utime(idea.root / path, (0, 0))  # as a file that is unpacked or moved keeps its old time
    for said in (idea.check(), idea.tally()):
        assert f"{path}:1: This move was void, and the file is unchanged" in said


@pytest.mark.parametrize(
    "words", [["tally"], ["vote", "idea", "FOR", "--as", "ada"], ["new", "x", "--ruleset", "blank"]]
)
def test_a_time_far_ahead_is_refused_unless_it_is_forced(idea, words):
    before = snapshot(idea.root)
    assert "add --force" in idea.run(*words, "--now", "2520-01-03", code=2)
    assert snapshot(idea.root) == before
    assert "--force" not in idea.run(*words, "--now", "2520-01-03", "--force", code=(0, 1))
