"""Sealed moves at the terminal: writing them, and what a tally says of the secret."""

import pytest

from support import snapshot, stamp

SECRET = "a fictional secret, long enough to be safe"
CODE = """
@on("propose")
def seal(proposal):
    make_box("vote", ["vote"], proposal=proposal)
"""


@pytest.fixture
def sealed(table):
    """With no secret so far, and the proposal `idea` waiting for its box's key."""
    rule = {"enact": "Secrecy", "text": "Votes are sealed.", "code": CODE}
    table.write("players/keeper/1.md", move="repair", reason="Secrecy.", changes=[rule])
    table.propose("idea", "ada")
    assert "The box of votes on proposal 1 has no key" in table.tally()
    return table


def write(table, *words, code=0):
    return table.run(*words, "--now", table.now, code=code)


def test_votes_and_ballots_are_written_sealed_and_counted_at_the_close(sealed, monkeypatch):
    assert "no key yet" in write(sealed, "vote", "idea", "FOR", "--as", "di", code=1)
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    assert "Warning" not in sealed.tally()
    monkeypatch.delenv("NOMIC_SECRET")
    assert '"MAYBE" is not a choice' in write(sealed, "vote", "idea", "MAYBE", "--as", "di", code=1)
    write(sealed, "vote", "idea", "FOR", "--as", "di")
    assert "anyone can read its body" in write(sealed, "vote", "1", "AGAINST", "--as", "di", "-m", "Hm.")
    write(sealed, "move", "ballot", "votes={idea: AGAINST}", "--as", "ed")
    sealed.tally()
    moves = {path: data for path, data in snapshot(sealed.root).items() if "/di." in path or "ballot" in path}
    assert len(moves) == 2 and all(b"sealed:" in data and b"AGAINST" not in data for data in moves.values())

    assert "is due to be opened, and waits" in sealed.tally(30)
    monkeypatch.setenv("NOMIC_SECRET", "another")
    warnings = sealed.tally()
    assert "made with another NOMIC_SECRET" in warnings and "fewer than 32 characters" in warnings
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    sealed.tally()
    monkeypatch.delenv("NOMIC_SECRET")
    assert sealed.state()["proposals"]["idea"]["votes"] == {"di": "AGAINST", "ed": "AGAINST"}
    sealed.run("verify")


def test_a_check_agrees_with_the_next_tally_and_opens_no_box_early(sealed, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    sealed.tally()
    write(sealed, "vote", "idea", "AGAINST", "--as", "di")
    sealed.propose("next", "bo", day=20)
    before = snapshot(sealed.root)
    with monkeypatch.context() as early:
        early.setattr("nomic_ledger.cli.ledger.clock", lambda: stamp(2))
        assert "AGAINST" not in sealed.check() and "This move waits" in sealed.check()
    foretold = sealed.check()
    assert snapshot(sealed.root) == before
    assert "di's sealed vote on proposal 1 is AGAINST" in foretold and "bo makes proposal 2" in foretold
    assert set(sealed.tally().splitlines()[:-1]) <= set(foretold.splitlines())


def test_moves_that_wait_for_the_secret_keep_their_time(sealed, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    sealed.tally()
    monkeypatch.delenv("NOMIC_SECRET")
    sealed.write_raw("proposals/undated/proposal.md", "---\nplayer: bo\ntitle: Undated\n---\n")
    assert "This move waits" in sealed.tally(20)
    assert "cannot be judged yet" in sealed.run("propose", "Typed", "--as", "cy", "--now", stamp(21))
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    sealed.tally(22)
    proposals = sealed.state()["proposals"]
    assert (proposals["undated"]["made"], proposals["typed"]["made"]) == (stamp(20), stamp(21))
