"""Time what undecided proposals can cost a game, against the targets in docs/performance.md.

    python tests/bench/worst_proposals.py [--crowd 200]

Every figure is the processor time of a whole command. It exits 1 if a target is missed.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import FOUNDED, generate, write
from timing import NOMIC, measure

from nomic_ledger.demos.scripts import day_of, write_step

MAX_SECONDS, MAX_MEGABYTES = 2, 2  # that one proposal may add to a tally
MAX_CROWD_SECONDS = 60
DAY = 2
ALPHABET = [chr(0x4E00 + index) for index in range(110)]
LINES, SPACED_LINES = "\n".join(ALPHABET) + "\nx", "\n.\n".join(ALPHABET) + "\nx"


def costly_proposals(new_rule):
    """The fields of each proposal, by what it makes costly. `new_rule` is the next rule's number."""
    swaps = [{"amend": new_rule, "settings": {"a": (SPACED_LINES, LINES)[n % 2]}} for n in range(99)]
    words = [" ".join(f"w{(n * step) % 97}" for n in range(11_000)) for step in (5, 7)]
    bloat = (
        'change(enact="B", text="{a}" * 1000, settings={"a": "\\U0001F600" * 49})\n'
        "for i in range(198):\n"
        f'    change(amend={new_rule}, settings={{"a": ["\\U0001F601", "\\U0001F600"][i % 2] * 49}})\n'
    )
    unique = "a, b = players()[:2]\na.u = [0] * 40000\nfor i in range(5000):\n    b.u = [1]\n"
    unique_field = {"enact": "U", "text": "U", "code": 'field("player", "u", List(), unique=True)'}
    functions = "".join(f"def f{n}(x):\n    return [x + {n} for y in range(3)]\n" for n in range(350))
    return {
        "endless loop": {"changes": [{"run": "while True: pass"}]},
        "endless fractions": {"changes": [{"run": "x = 1/3\nwhile True:\n    x = (x * 7 + 1/9) % 5"}]},
        "endless sorting": {"changes": [{"run": "x = [i / 7 for i in range(999)]\nwhile True: sorted(x)"}]},
        "endless remarks": {"changes": [{"run": 'for i in range(900): say("<*>" * 333)'}]},
        "endless trials": {"changes": [{"run": "while True: trial(lambda: wait(after(days=99)))"}]},
        "unique field": {"changes": [unique_field, {"run": unique}]},
        "multiplied text": {"changes": [{"run": bloat}]},
        "diffs of lines": {
            "changes": [{"enact": "D", "text": "{a}" * 100, "settings": {"a": LINES}}, *swaps]
        },
        "diffs of words": {
            "changes": [{"enact": "W", "text": words[0]}]
            + [{"amend": new_rule, "text": words[n % 2]} for n in range(1, 9)]
        },
        "much code": {
            "changes": [{"enact": "C", "text": "C", "code": f"{functions}# {n}"} for n in range(4)]
        },
        "nested markup": {"body": "*" * 100_000 + "a" + "*" * 100_000 + " &"},
        "brackets": {"body": "[a](" * 100_000},
        "short lines": {"body": "> - `a\n" * 60_000},
    }


def propose(root, slug, fields, author):
    step = {"day": DAY, "file": f"proposals/{slug}/proposal.md", "player": f"player{author:02}"}
    write_step(root, FOUNDED, {**step, "title": slug, **fields})


def tally(root):
    return measure(root, *NOMIC, "tally", "--now", day_of(FOUNDED, DAY + 0.5)).processor_seconds


def megabytes(root):
    files = (path for top in ("ledger", "proposals", "players") for path in (root / top).rglob("*"))
    return (
        sum(path.stat().st_size for path in files if path.suffix == ".jsonl" or path.stem == "README") / 1e6
    )


def verdict(is_met):
    return "met" if is_met else "MISSED"


def cost_of(game, fields):
    """The seconds and megabytes of a tally with one new proposal, and whether that is accepted."""
    root = shutil.copytree(game, game.with_name("copy"))
    propose(root, "costly", fields, author=10)
    cost = tally(root), megabytes(root), (root / "proposals/costly/README.md").exists()
    shutil.rmtree(root)
    return cost


def one_at_a_time(game, proposals):
    """What each proposal adds to the tally of a plain one. Returns whether every target is met."""
    plain_seconds, plain_size, _ = cost_of(game, {})
    are_met = []
    for name, fields in proposals.items():
        seconds, size, is_accepted = cost_of(game, fields)
        seconds, size = seconds - plain_seconds, size - plain_size
        are_met.append(seconds <= MAX_SECONDS and size <= MAX_MEGABYTES)
        note = "" if is_accepted else " (refused)"
        print(f"  {name:20} adds {seconds:5.2f} s {size:5.2f} MB  {verdict(are_met[-1])}{note}", flush=True)
    return all(are_met)


def all_at_once(game, label, proposals, count):
    """Many undecided proposals, from twenty players. Returns whether every target is met."""
    root = shutil.copytree(game, game.with_name("copy"))
    for number in range(count):
        propose(root, f"open-{number}", proposals[number % len(proposals)], author=number % 20)
    times = {"first tally": tally(root)}
    write(root, "proposals/open-0/votes/player05.md", DAY + 0.25, "player: player05\nvote: FOR\n")
    times["one vote"] = tally(root)
    times["no move"] = tally(root)
    times["build"] = measure(root, *NOMIC, "build").processor_seconds
    accepted = len(list(root.glob("proposals/open-*/README.md")))
    shutil.rmtree(root)
    is_met = max(times.values()) <= MAX_CROWD_SECONDS
    figures = ", ".join(f"{work} {seconds:.1f} s" for work, seconds in times.items())
    print(f"  {accepted} {label} proposals: {figures}  {verdict(is_met)}", flush=True)
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd", type=int, default=200, help="how many are undecided at once; 0 to skip")
    crowd = parser.parse_args().crowd
    are_met = []
    for ruleset, new_rule in (("macronomic", 7), ("paranoia", 301)):
        print(f"{ruleset}, 20 players")
        with TemporaryDirectory() as scratch:
            game = Path(scratch) / "game"
            generate(game, ruleset, 0)
            measure(game, *NOMIC, "tally", "--now", day_of(FOUNDED, 1))
            costly = costly_proposals(new_rule)
            are_met.append(one_at_a_time(game, costly))
            if crowd:
                ordinary = {
                    "changes": [{"enact": "Tea", "text": "Players drink tea."}],
                    "body": "It is good.",
                }
                are_met.append(all_at_once(game, "ordinary", [ordinary], crowd))
                are_met.append(all_at_once(game, "costly", list(costly.values()), crowd))
    sys.exit(not all(are_met))


if __name__ == "__main__":
    main()
