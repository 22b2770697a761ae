"""A cache that is missing, stale, damaged or from another engine changes no result."""

import shutil

import pytest

from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger import cache, checkpoint, journal
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import read_move
from support import Table, run, snapshot, stamp


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A game with a vote waiting, what its tally gives, and the caches of other times and histories."""
    folder = tmp_path_factory.mktemp("story")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal, "SEGMENT_BYTES", 3000)
        table = Table(folder / "game", players=["ada", "bo", "cy"])
        table.propose("first", "ada", [{"repeal": 6}], body="A rude word.")
        table.tally()
        shutil.copytree(table.root, folder / "earlier")
        other = shutil.copytree(table.root, folder / "another history")
        table.vote("first", ada="FOR")
        table.write("players/keeper/1.md", move="redact", path="proposals/first/proposal.md", reason="Rude.")
        table.tally(20)
        run(other, "tally", "--now", stamp(20))
        table.propose("second", "bo")
        table.tally()
        table.vote("second", cy="FOR")
        run(shutil.copytree(table.root, folder / "later"), "tally", "--now", stamp(40))
    run(shutil.copytree(table.root, folder / "expected"), "tally", "--now", stamp(21))
    return folder


def caches(root):
    return [path for path in (root / ".nomic").iterdir() if path.name not in (".gitignore", "lock")]


def lose(root, story):
    shutil.rmtree(root / ".nomic")


def empty(root, story):
    for path in caches(root):
        path.write_bytes(b"")


def cut_short(root, story):
    for path in caches(root):
        path.write_bytes(path.read_bytes()[:-9])


def alter(root, story):
    for path in caches(root):
        path.write_bytes(path.read_bytes().replace(b'"FOR"', b'"NAY"').replace(b"Second", b"Forged"))


def from_another_engine(root, story):
    """One that folds the same journal to another state."""
    saved = cache.load(root, "checkpoint")
    saved["state"]["proposals"]["second"]["title"] = "Forged"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "engine_fingerprint", lambda: "another")
        cache.store(root, "checkpoint", saved)


def taken_from(name):
    return lambda root, story: shutil.copytree(story / name / ".nomic", root / ".nomic", dirs_exist_ok=True)


SPOILERS = {each.__name__: each for each in (lose, empty, cut_short, alter, from_another_engine)}
SPOILERS |= {name: taken_from(name) for name in ("earlier", "later", "another history")}


@pytest.mark.parametrize("name", SPOILERS)
def test_a_spoilt_cache_changes_no_result(story, tmp_path, name):
    root = shutil.copytree(story / "game", tmp_path / "game")
    SPOILERS[name](root, story)
    run(root, "tally", "--now", stamp(21))
    assert snapshot(root) == snapshot(story / "expected")
    assert run(root, "state", "--json") == run(story / "expected", "state", "--json")


def test_a_checkpoint_serves_a_fresh_checkout(story, tmp_path):
    root = shutil.copytree(story / "game", tmp_path / "game", copy_function=shutil.copyfile)
    restored = checkpoint.restore(journal.Journal(root))
    assert restored.saved_count == Ledger.open(root).journal.count > 0


def test_what_is_remembered_is_recalled_only_later_in_the_same_history(story, tmp_path):
    roots = {name: shutil.copytree(story / name, tmp_path / name) for name in ("earlier", "later", "game")}
    roots["other"] = shutil.copytree(story / "another history", tmp_path / "other")
    Ledger.open(roots["game"]).remember("note", {"a": 1})
    for name in ("earlier", "later", "other"):
        shutil.copy(roots["game"] / ".nomic/note", roots[name] / ".nomic")
    recalled = {name: Ledger.open(root).recall("note") for name, root in roots.items()}
    assert recalled == {"earlier": None, "later": {"a": 1}, "game": {"a": 1}, "other": None}


def test_a_preview_leaves_its_ledger_as_it_was(story):
    ledger = Ledger.open(story / "game")
    preview = ledger.preview()
    vote = read_move("proposals/second/votes/ada.md", b"---\nplayer: ada\nvote: FOR\n---\n")
    preview.submit(Submission(vote, stamp(21), is_maintainer=False))
    closed = preview.preview()
    closed.advance(stamp(40))
    statuses = [each.state["proposals"]["second"]["status"] for each in (ledger, preview, closed)]
    assert statuses == ["pending", "pending", "adopted"]
    assert [each.read(each.journal.count)["kind"] for each in (preview, closed)] == ["move", "deadline"]
    fresh = Ledger.open(story / "game")
    assert (ledger.state, ledger.index) == (fresh.state, fresh.index)
    assert list(ledger.entries()) == list(fresh.entries())
