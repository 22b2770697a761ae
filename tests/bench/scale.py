"""Time the engine on games of 1,000 and 10,000 proposals, against the targets in docs/performance.md.

    python tests/bench/scale.py [--sizes 1000 10000] [--rulesets macronomic paranoia] [--no-site]

Every figure is the wall time of a whole command in its own process.
"""

import argparse
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import FOUNDED, PLAYERS, generate, write
from timing import NOMIC, TRIES, baseline, measure

from nomic_ledger.demos.scripts import day_of

TARGETS = {
    "first tally": 6,
    "verify": 4,
    "check one vote, warm": 0.3,
    "tally one vote, warm": 0.3,
    "check one vote, fresh clone": 1.5,
    "tally one vote, fresh clone": 1.5,
    "build": 1.5,
}
MAX_MEGABYTES, MAX_GROWTH = 1000, 12
STOCK = "site_name: Stock\ntheme: {name: material, font: false}\nnav: [index.md]\nnot_in_nav: '*.md'\n"
PLAIN_PAGE = (
    "# Page {0}\n\n" + "A plain paragraph of ordinary words, about as long as a short proposal.\n\n" * 3
)


def stock_build(folder, pages):
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(STOCK)
    for number in range(pages):
        (folder / "docs" / f"{number or 'index'}.md").write_text(PLAIN_PAGE.format(number))
    return measure(folder, sys.executable, "-m", "mkdocs", "build", "--quiet").seconds


def run_game(scratch, ruleset, size, with_site):
    """Each kind of work, with its cost and the seconds that it is held against."""
    root = scratch / "game"
    day = generate(root, ruleset, size)
    base, results = baseline(root), {}
    now = ("--now", day_of(FOUNDED, day + 0.1))
    results["first tally"] = (measure(root, *NOMIC, "tally", *now), base)
    results["verify"] = (measure(root, *NOMIC, "verify"), base)
    time.sleep(2)  # the cache of file times does not trust a file that was only just written
    measure(root, *NOMIC, "tally", *now)
    folder = f"proposals/idea-{size}/votes"
    absent = [handle for handle in PLAYERS if not (root / folder / f"{handle}.md").exists()]
    for handle, caches in zip(absent, ["warm"] * TRIES + ["fresh clone"] * TRIES, strict=False):
        write(root, f"{folder}/{handle}.md", day + 0.1, f"player: {handle}\nvote: FOR\n")
        for command in ("check", "tally"):
            if caches == "fresh clone":
                shutil.rmtree(root / ".nomic", ignore_errors=True)
            work, figures = f"{command} one vote, {caches}", (measure(root, *NOMIC, command, *now), base)
            results[work] = min(figures, results.get(work, figures))
    if with_site:
        built = measure(root, *NOMIC, "build")
        pages = [path.stat().st_size for path in (root / "site").rglob("*.html")]
        results["build"] = (built, stock_build(scratch / "stock", len(pages)))
        total = sum(path.stat().st_size for path in (root / "site").rglob("*") if path.is_file())
        search = (root / "site/search/search_index.json").stat().st_size
        print(
            f"  site: {len(pages):,} pages, {total / 1e6:.0f} MB (limit 500), largest page "
            f"{max(pages) / 1e6:.2f} MB (limit 1), search index {search / 1e6:.2f} MB (limit 5)"
        )
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--rulesets", nargs="+", default=["macronomic", "paranoia"])
    parser.add_argument("--site", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    for ruleset in options.rulesets:
        by_size = {}
        for size in options.sizes:
            print(f"{ruleset}, {size:,} proposals", flush=True)
            with TemporaryDirectory() as scratch:
                by_size[size] = run_game(Path(scratch), ruleset, size, options.site)
            print(f"  B = {by_size[size]['verify'][1]:.2f} s")
            for work, ((seconds, _, megabytes), base) in by_size[size].items():
                unit = f"x stock ({base:.1f} s)" if work == "build" else "B"
                line = f"  {work:28} {seconds:6.2f} s {seconds / base:5.2f} {unit} {megabytes:5.0f} MB"
                if size == 10000:
                    growth = seconds / by_size[1000][work][0].seconds if 1000 in by_size else 0
                    is_met = (
                        seconds / base <= TARGETS[work]
                        and megabytes <= MAX_MEGABYTES
                        and growth <= MAX_GROWTH
                    )
                    line += f" {growth:4.1f} x 1,000" if growth else ""
                    line += f"  target {TARGETS[work]}: {'met' if is_met else 'MISSED'}"
                print(line, flush=True)


if __name__ == "__main__":
    main()
