import json
import subprocess
import sys

from support import REPOSITORY

# Made up for the boundaries: id, adoption index, quorum, votes with strengths, outcome.
DECISIONS = [
    ("exactly-the-index", "1.7", 2, [("FOR", 17), ("AGAINST", 10)], "ADOPTED"),
    ("just-under", "3.05", 2, [("FOR", 9), ("AGAINST", 3)], "REJECTED"),
    ("a-tie", "1", 2, [("FOR", 3), ("AGAINST", 3)], "REJECTED"),
    ("present-makes-quorum", "3.0", 3, [("FOR", 3), ("PRESENT", 0), ("PRESENT", 9)], "ADOPTED"),
    ("one-short", "1.0", 3, [("FOR", 15), ("FOR", 15)], "FAILED_QUORUM"),
    ("no-strength", "1.0", 0, [("FOR", 0)], "REJECTED"),
]


def test_an_adopted_proposal_makes_the_game_decide_as_agora_does(tmp_path):
    lines = []
    for name, index, quorum, votes, _ in DECISIONS:
        ballots = [
            {"voter": f"v{n}", "vote": vote, "strength": weight} for n, (vote, weight) in enumerate(votes)
        ]
        lines.append(json.dumps({"id": name, "adoption_index": index, "quorum": quorum, "votes": ballots}))
    (tmp_path / "decisions.jsonl").write_text("\n".join(lines))
    command = [sys.executable, REPOSITORY / "tests/bench/replay_agora.py", tmp_path / "decisions.jsonl"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert printed.splitlines() == [f"{decision[0]} {decision[-1]}" for decision in DECISIONS]
