"""Follow docs/first-game.md block by block, as its reader would."""

import json
import re
import shlex

from nomic_ledger.demos.playing import DEMOS
from support import REPOSITORY, run, scenarios

BLOCK = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_first_game_goes_as_the_page_says(tmp_path):
    folder, printed = tmp_path, ""
    for path, language, text in BLOCK.findall((REPOSITORY / "docs/first-game.md").read_text("utf-8")):
        if language == "markdown":
            (folder / path).parent.mkdir(parents=True)
            (folder / path).write_text(text, encoding="utf-8")
        elif language == "text":
            assert text.strip() in printed
        else:
            for line in text.splitlines():
                command, *words = shlex.split(line)
                if command == "cd":
                    folder = folder / words[0]
                else:
                    printed = run(folder, *words)

    state = json.loads(run(folder, "state", "--json"))
    ada, bo, cy = state["players"].values()
    assert (ada["coins"], ada["shed"], cy["coins"], state["void"]) == (8, {"Spade": 1}, 13, [])
    assert bo["coins"] in range(15, 21) and (folder / "site/index.html").exists()
    season = scenarios.load(DEMOS / "blank.yml")["steps"]
    assert state["rules"]["2"]["text"] == season[3]["changes"][0]["text"]
