import gc
import os

import pytest

from nomic_ledger.unforeseen import RAISE_BUGS

os.environ[RAISE_BUGS] = "1"
os.environ.pop("NOMIC_SECRET", None)
gc.set_threshold(200_000, 50)  # as the command does, which most tests run in this process

pytest.register_assert_rewrite("support")

from support import Table  # noqa: E402


@pytest.fixture
def surviving_bugs(monkeypatch):
    """For a test that plants an exception. Any other test fails if the engine survives one."""
    monkeypatch.delenv(RAISE_BUGS)


@pytest.fixture(scope="session")
def first_table(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("first") / "game", players=["ada", "bo", "cy", "di", "ed"])


@pytest.fixture
def table(first_table, tmp_path):
    """Macronomic, with ada, bo and cy in the Party, and di and ed outside it. Copying it is quicker."""
    return Table.copy_of(first_table.root, tmp_path / "game", first_table.day)


@pytest.fixture
def paranoia(tmp_path):
    return Table(tmp_path / "paranoia", "paranoia", players=["ada", "bo", "cy"])
