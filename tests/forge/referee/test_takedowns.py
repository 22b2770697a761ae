"""Taking words down in a game on a forge."""

import pytest

from forge.games import move
from support import snapshot


@pytest.mark.slow
def test_a_name_and_a_void_move_are_taken_down_and_the_audit_holds(game, hub):
    game.land("di", move("di", "join", name="ABUSE", email="di@example.org"))
    game.land("bo", move("bo", "ABUSE", file="void"))
    assert game.record()["players"]["di"]["name"] == "ABUSE"
    said_before = len(hub.all_comments())
    for number, path in enumerate(["players/di/join.md", "players/bo/void.md"]):
        game.land("keeper", move("keeper", "redact", file=f"redact-{number}", path=path, reason="Rude."))
        game.record()
    void = game.record()["void"]
    assert [each["path"] for each in void] == ["players/bo/void.md"]
    files = {path: data for path, data in snapshot(game.root).items() if not path.startswith(".git/")}
    assert [path for path, data in files.items() if b"ABUSE" in data] == ["ledger/000000001.jsonl"]
    assert b"di@example.org" not in b"".join(files.values())
    assert "ABUSE" not in str(hub.all_comments()[said_before:])
    game.verify()


def test_a_clone_where_the_referee_once_ran_keeps_no_copy_of_what_was_taken_down(game):
    def cached_copies():
        files = (path for path in (game.root / ".nomic").rglob("*") if path.is_file())
        return [path for path in files if b"ABUSE" in path.read_bytes()]

    game.land("di", {"players/di/join.md": "---\nmove: join\nname: Di\n---\nABUSE\n"})
    game.record()
    assert cached_copies()
    game.land("keeper", move("keeper", "redact", path="players/di/join.md", reason="Rude."))
    game.actions.settle()  # in a workflow's own clone
    game.state()
    assert cached_copies() == []
