"""Write the move files of a long game, ready for its first tally.

    python tests/bench/generate.py FOLDER RULESET PROPOSALS

Twenty players make a proposal a day, with ten votes on each, and an amendment in every tenth.
"""

import random
import sys
from pathlib import Path

from nomic_ledger.demos.scripts import day_of
from nomic_ledger.operations.new_game import new_game

FOUNDED = "1995-01-01T00:00:00Z"
PLAYERS = [f"player{number:02}" for number in range(20)]
VOTES = {
    "macronomic": ["FOR"] * 6 + ["AGAINST"] * 3 + ["LOYAL"],
    "paranoia": ["FOR"] * 7 + ["AGAINST"] * 3,
}
SETTINGS = {
    "macronomic": [(3, "author_reward"), (3, "loyal_reward"), (1, "challenge_factor"), (2, "floor")],
    "paranoia": [(204, "reward"), (206, "penalty"), (208, "price"), (201, "clones")],
}
CASE = """We have talked about this for some time, and Rule {rule} still does not settle it.

The change is *small*, and can be undone by a later proposal if it turns out badly. It affects every
player in the same way.
"""


def write(root, path, day, head, body=""):
    file = root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"---\n{head}at: {day_of(FOUNDED, day)}\n---\n{body}", encoding="utf-8")


def amendment(ruleset, number, chance):
    """Mostly a new value for a setting; one in ten is a new rule."""
    if number % 100 == 0:
        return f"changes:\n  - enact: Custom {number}\n    text: Players observe custom {number}.\n"
    rule, setting = chance.choice(SETTINGS[ruleset])
    return f"changes:\n  - amend: {rule}\n    settings: {{{setting}: {chance.randint(1, 5)}}}\n"


def generate(root, ruleset, proposals):
    """Returns the day of the last move."""
    chance = random.Random(proposals)
    new_game(root, ruleset, FOUNDED, "A generated game with fictional players")
    for index, handle in enumerate(PLAYERS):
        email = f"email: {handle}@example.org\n" if ruleset == "macronomic" else ""
        write(root, f"players/{handle}/join.md", (index + 1) / 100, f"move: join\nname: {handle}\n{email}")
    for number in range(1, proposals + 1):
        folder = f"proposals/idea-{number}"
        changes = amendment(ruleset, number, chance) if number % 10 == 0 else ""
        head = f"player: {chance.choice(PLAYERS)}\ntitle: Idea {number}\n{changes}"
        write(root, f"{folder}/proposal.md", number, head, CASE.format(rule=SETTINGS[ruleset][0][0]))
        for index, handle in enumerate(chance.sample(PLAYERS, 10)):
            head = f"player: {handle}\nvote: {chance.choice(VOTES[ruleset])}\n"
            comment = "I have my reasons.\n" if index == 0 else ""
            write(root, f"{folder}/votes/{handle}.md", number + (index + 1) / 20, head, comment)
    return proposals + 0.5


if __name__ == "__main__":
    last = generate(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    print(f"To leave the last votes open: nomic tally --now {day_of(FOUNDED, last)}")
