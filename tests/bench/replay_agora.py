"""Play decisions of the Nomic Agora through the ordinary tally, and print `ID OUTCOME` for each.

    python tests/bench/replay_agora.py FILE

FILE has a JSON object to a line: `id`, `adoption_index`, `quorum`, and `votes`, each with `voter`,
`vote` and `strength`. The game is Macronomic, amended by the vote on decide-as-agora.md.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nomic_ledger.demos.scripts import day_of, write_step
from nomic_ledger.moves import read_front_matter

FOUNDED = "2000-01-01T00:00:00Z"
PROPOSAL = Path(__file__).with_name("decide-as-agora.md")
SECRETARY = "secretary"  # the first to join, and so the Secretary of Truth
FIRST_DAY, DAYS_EACH = 20, 8


def nomic(folder, *words):
    command = [sys.executable, "-m", "nomic_ledger", *words]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def join(day, handle):
    file = f"players/{handle}/join.md"
    return {"day": day, "file": file, "move": "join", "name": handle, "email": f"{handle}@example.org"}


def amendment():
    document = read_front_matter(PROPOSAL.name, PROPOSAL.read_bytes())
    file = "proposals/decide-as-agora/proposal.md"
    yield join(0.5, SECRETARY)
    yield {"day": 1, "file": file, "player": SECRETARY, **document.fields, "body": document.body}
    yield {"day": 2, "votes": "decide-as-agora", SECRETARY: "FOR"}


def decisions_as_moves(decisions):
    handles, strengths = {}, {}
    for index, decision in enumerate(decisions):
        day, slug = FIRST_DAY + index * DAYS_EACH, f"decision-{index}"
        proposal = {"title": f"Decision {decision['id']}", "adoption_index": str(decision["adoption_index"])}
        yield {"day": day, "file": f"proposals/{slug}/proposal.md", "player": SECRETARY, **proposal}
        opening = {"move": "distribute", "proposal": slug, "quorum": decision["quorum"]}
        yield {"day": day + 0.1, "file": f"players/{SECRETARY}/{slug}.md", **opening}
        for ballot in decision["votes"]:
            if ballot["voter"] not in handles:
                handles[ballot["voter"]] = f"voter-{len(handles)}"
                yield join(day, handles[ballot["voter"]])
            handle = handles[ballot["voter"]]
            if strengths.get(handle) != ballot["strength"]:
                strengths[handle] = ballot["strength"]
                record = {"move": "strength", "voter": handle, "strength": ballot["strength"]}
                yield {"day": day + 0.2, "file": f"players/{SECRETARY}/{slug}-{handle}.md", **record}
            yield {"day": day + 1, "votes": slug, handle: ballot["vote"]}


def outcomes(decisions):
    with TemporaryDirectory() as scratch:
        nomic(scratch, "new", "game", "--ruleset", "macronomic", "--now", FOUNDED)
        root = Path(scratch) / "game"
        for step in (*amendment(), *decisions_as_moves(decisions)):
            write_step(root, FOUNDED, step)
        nomic(root, "tally", "--now", day_of(FOUNDED, FIRST_DAY + len(decisions) * DAYS_EACH))
        state = json.loads(nomic(root, "state", "--json"))
    if state["void"]:
        sys.exit("\n".join(move["reason"] for move in state["void"][:10]))
    return [state["proposals"][f"decision-{index}"]["outcome"] for index in range(len(decisions))]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    lines = Path(sys.argv[1]).read_text(encoding="utf-8-sig").splitlines()
    decisions = [json.loads(line) for line in lines if line.strip()]
    for decision, outcome in zip(decisions, outcomes(decisions), strict=True):
        print(decision["id"], outcome)
