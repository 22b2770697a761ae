from pathlib import Path

import pytest

from support import scenarios

SCRIPTS = sorted((Path(__file__).parent / "games").glob("*.yml"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_scripted_game_ends_as_expected(path, tmp_path):
    scenarios.play(scenarios.load(path), tmp_path)
