from pathlib import Path

import pytest

from support import scenarios

SCRIPTS = sorted((Path(__file__).parent / "games").glob("*.yml"))


def marks_of(path):
    """Rule 114's trial makes these dear."""
    return [pytest.mark.slow] if path.stem.startswith(("paranoia-trial", "paranoia-red")) else []


@pytest.mark.parametrize(
    "path", [pytest.param(path, marks=marks_of(path)) for path in SCRIPTS], ids=lambda path: path.stem
)
def test_scripted_game_ends_as_expected(path, tmp_path):
    scenarios.play(scenarios.load(path), tmp_path)
