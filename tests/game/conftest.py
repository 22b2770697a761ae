import pytest

from support import REPOSITORY, Table


class Bench(Table):
    """A table at which rules are put in place by repair, which is quicker than a vote."""

    repairs = 0

    def repair(self, *changes):
        self.repairs += 1
        self.write(
            f"players/keeper/{self.repairs}.md", move="repair", reason="A test.", changes=list(changes)
        )
        return self.tally()

    def enact(self, *codes, **parts):
        output = self.repair(
            *({"enact": "A test", "text": "A test.", "code": code, **parts} for code in codes)
        )
        assert "Void" not in output and "still fault" not in output, output

    def move(self, handle, name, /, **inputs):
        self.repairs += 1
        self.write(f"players/{handle}/{self.repairs}.md", move=name, **inputs)
        return self.tally()


@pytest.fixture
def bench(tmp_path):
    """Macronomic, whose next rule is 7. Every test must leave a ledger that verifies."""
    table = Bench(tmp_path / "game", players=["ada", "bo", "cy", "di"])
    yield table
    table.run("verify")


@pytest.fixture
def old_paranoia(tmp_path):
    """The Paranoia game that the first release froze, with that release's rules, upgraded."""
    table = Bench.copy_of(REPOSITORY / "tests/fixtures/format-1/paranoia", tmp_path / "game", day=400)
    table.tally()
    table.run("upgrade")
    yield table
    table.run("verify")
