"""Follow docs/importing.md from a document and a spreadsheet to a game on the stand-in for GitHub."""

import re
import shlex

from forge.conftest import _apart_from_any_real_forge  # noqa: F401
from forge.games import Hosted, vote
from support import FOUNDED, REPOSITORY, run

PAGE = (REPOSITORY / "docs/importing.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL))
DRY_RUN, IMPORT = (shlex.split(line) for line in re.findall(r"^nomic (.*)", PAGE, re.MULTILINE))


def test_a_host_follows_the_page(tmp_path):
    for name in ("rules.txt", "roster.csv"):
        (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    assert "Section: DAILY BUSINESS" in run(tmp_path, *DRY_RUN)
    run(tmp_path, *IMPORT, "--now", FOUNDED)

    game = Hosted(tmp_path, tmp_path / "lantern-club")
    try:
        for login in ("ada-lights", "bo-wicks", "cy-oil"):
            game.hub.user(login)
        game.publish()
        game.attach(players=())  # so that each account comes from the roster
        game.land("bo-wicks", {(path := "proposals/brighter/proposal.md"): FILES[path]})
        game.land("cy-oil", vote("brighter", "cy", "FOR"))
        state = game.record(days=5.1)
        game.verify()
    finally:
        game.close()
    proposal, rule = state["proposals"]["brighter"], state["rules"]["204"]
    assert (proposal["number"], proposal["author"], proposal["status"]) == (312, "bo", "adopted")
    assert (rule["amendment"], rule["mutability"], "two points" in rule["text"]) == (3, "Mutable", True)
    assert (state["players"]["cy"]["points"], state["void"]) == (9, [])
