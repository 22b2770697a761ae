import pytest

from nomic_ledger.ledger import journal
from support import Table, snapshot
from support.forgery import FIRST, rechain


@pytest.fixture
def played(table):
    table.adopt("idea", "di", [{"player": "ed", "add": {"loyalty": 4}}], body="A fine idea.")
    table.write("players/ed/coup.md", move="challenge", member="ada")
    table.tally()
    return table


def test_the_documented_format_reproduces_the_ledger(played):
    before = played.read(FIRST)
    rechain(played, lambda entries: None)
    assert played.read(FIRST) == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace('"vote":"FOR"', '"vote":"NAY"', 1),
        lambda text: text.replace("A fine idea.", "A poor idea."),
        lambda text: text.replace(',"body":"A fine idea."', ""),
        lambda text: text.replace('"A fine idea."}', '"A fine idea.","effects":[]}'),
        lambda text: "".join(line for index, line in enumerate(text.splitlines(True)) if index != 3),
        lambda text: text[:-30],
        lambda text: text + "[]\n",
        lambda text: "",
    ],
)
def test_verify_names_a_ledger_file_that_was_changed(played, edit):
    played.write_raw(FIRST, edit(played.read(FIRST)))
    assert FIRST in played.run("verify", code=1)


def test_a_tally_does_not_build_on_a_changed_ledger(played):
    played.write_raw(FIRST, played.read(FIRST).replace('"vote":"FOR"', '"vote":"NAY"', 1))
    before = snapshot(played.root)
    assert f"{FIRST}:8" in played.run("tally", code=2)
    assert snapshot(played.root) == before


def test_verify_notices_that_the_last_entry_was_cut_off(played):
    played.write_raw(FIRST, "".join(played.read(FIRST).splitlines(True)[:-1]))
    assert "ledger/README.md" in played.run("verify", code=1)


def richer(entries):
    effect = next(e for entry in entries for e in entry["effects"] if e[1] == ["players", "ed", "loyalty"])
    effect[2] = 400


def bookkeeping_with_a_gift(entries):
    effects = [["set", ["players", "ed", "loyalty"], 400, None]]
    entries.append(
        {"at": entries[-1]["at"], "kind": "forge", "details": {"summary": "x"}, "effects": effects}
    )


def without_the_close(entries):
    del entries[-2]


def a_legal_vote_called_void(entries):
    vote = next(entry for entry in entries if entry.get("move", {}).get("kind") == "vote")
    vote |= {"void": True, "effects": []}


def upgrade_to(semantics, path=("_about", "semantics")):
    def forge(entries):
        effects = [["set", list(path), semantics, None]]
        entries.append(
            {"at": entries[-1]["at"], "kind": "upgrade", "details": {"summary": "x"}, "effects": effects}
        )

    return forge


def test_an_upgrade_to_unknown_semantics_excuses_no_entry(played):
    rechain(played, upgrade_to(99))
    assert "Upgrade nomic-ledger" in played.run("verify", code=2)
    assert "Upgrade nomic-ledger" in played.run("tally", code=2)
    assert "Upgrade nomic-ledger" in played.run("upgrade", code=2)
    assert "idea" in played.state()["proposals"]


FORGERIES = [richer, bookkeeping_with_a_gift, without_the_close, a_legal_vote_called_void]


@pytest.mark.parametrize("forgery", [*FORGERIES, upgrade_to(0), upgrade_to("Ours", ["_about", "name"])])
def test_verify_catches_a_forgery_whose_hashes_are_good(played, forgery):
    rechain(played, forgery)
    assert FIRST in played.run("verify", code=1)


def test_verify_does_not_mind_the_wording_of_messages(played):
    def reword(entries):
        for effect in (effect for entry in entries for effect in entry["effects"]):
            if effect[0] in ("note", "tell"):
                effect[2] = "In an older engine's words."

    rechain(played, reword)
    played.tally()
    assert played.state()["void"][0]["reason"] == "In an older engine's words."
    played.run("verify")


def test_verify_needs_the_files_of_accepted_moves_only(played):
    (played.root / "players/ed/coup.md").unlink()
    played.propose("new", "di")
    assert "Waiting for a tally: proposals/new/proposal.md" in played.run("verify")
    (played.root / "proposals/idea/votes/bo.md").unlink()
    assert "proposals/idea/votes/bo.md" in played.run("verify", code=1)


def test_a_newer_format_is_refused_with_advice(played):
    played.write_raw(FIRST, played.read(FIRST).replace('{"format":1', '{"format":2', 1))
    for command in ("tally", "check", "state", "verify"):
        assert "Upgrade nomic-ledger" in played.run(command, code=2)


def test_a_checkout_with_converted_line_ends_verifies(played):
    for path, data in snapshot(played.root).items():
        played.write_raw(path, data.replace(b"\n", b"\r\n"))
    played.run("verify")
    assert "Nothing to record" in played.tally()
    played.adopt("next", "di")
    played.run("verify")


def test_the_journal_is_split_into_files_and_a_missing_one_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "SEGMENT_BYTES", 3000)
    table = Table(tmp_path, players=["ada", "bo", "cy"])
    old_checkpoint = (tmp_path / ".nomic/checkpoint").read_bytes()
    for slug in "abc":
        table.adopt(slug, "ada")
    state = table.state()
    (tmp_path / ".nomic/checkpoint").write_bytes(old_checkpoint)
    assert table.state() == state
    table.run("verify")
    segments = sorted((tmp_path / "ledger").glob("*.jsonl"))
    assert len(segments) > 4
    segments[2].unlink()
    assert segments[3].name in table.run("verify", code=1)
    assert segments[3].name in table.run("state", code=2)


def test_a_forgery_is_named_in_either_half_of_a_long_game(played, monkeypatch):
    """Two processes share the replay of a long game."""
    monkeypatch.setattr("nomic_ledger.ledger.ledger.MANY_SEGMENTS", 0)
    honest = played.read(FIRST)

    def verify_in_two_files(forged_numbers, code):
        def forge(entries):
            for number in forged_numbers:
                entries[number - 1]["effects"].append(["set", ["game", "gift"], number, None])

        played.write_raw(FIRST, honest)
        rechain(played, forge)
        lines = played.read(FIRST).splitlines(keepends=True)
        played.write_raw(FIRST, "".join(lines[:8]))
        played.write_raw(journal.segment_path(9), "".join(lines[8:]))
        return played.run("verify", code=code)

    verify_in_two_files([], code=0)
    for numbers in ([3], [9], [10], [3, 10]):
        assert f"The effects of entry {numbers[0]} are not" in verify_in_two_files(numbers, code=1)
