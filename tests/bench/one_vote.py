"""Time one vote on the path that a real game takes: its own workflow files, on the stand-in for GitHub.

    python tests/bench/one_vote.py PROPOSALS [--tries 2] [--processor-time]

Each command has a process of its own, and each job an empty folder. docs/performance.md defines the figures.
The last line is JSON, in units of B.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import NamedTuple

from generate import FOUNDED, PLAYERS, generate
from timing import baseline, processor_time, run_measured

sys.path.append(str(Path(__file__).parent.parent))

from forge.actions import Actions
from forge.api import ADMIN
from forge.games import Hosted, vote
from forge.standin import BRANCH, WORKFLOW_USER
from forge.tools import GIT_ENVIRONMENT, git
from nomic_ledger.demos.scripts import day_of

TARGETS = {"recorded": 1, "published": 2.5, "cold": 6, "idle": 0.4}  # in B, at 10,000 proposals
GRACE = 60  # seconds that a tally waits for the forge to list what was only just sent
# The stand-in's clock is set, not waited for, so the command does not sleep.
WITHOUT_SLEEP = """
from nomic_ledger.cli import main
from nomic_ledger.forge.hosts import transport
transport.pause = lambda seconds: None
main()
"""


def nomic(folder, words, environment):
    return run_measured(folder, [sys.executable, "-c", WITHOUT_SLEEP, *map(str, words)], environment)


class Game(Hosted):
    def run(self, *words, token=ADMIN):
        _, code, output = nomic(self.root, words, {"NOMIC_TOKEN": token})
        assert code == 0, output


class Run(NamedTuple):
    """All the jobs that one event starts."""

    steps: list[tuple[str, float]]
    pushing_step: int | None

    @property
    def until_pushed(self):
        """The step that pushes the tally counts in full, though it goes on to announce."""
        return sum(seconds for _, seconds in self.steps[: self.pushing_step + 1])

    @property
    def seconds(self):
        return sum(seconds for _, seconds in self.steps)


class TimedActions(Actions):
    def __init__(self, game, clock):
        super().__init__(game.server, game.folder)
        self.clock, self.execute, self.builds_site = clock, self.run_nomic, True
        self.megabytes = self.site_megabytes = 0
        self.templates = game.folder / "templates"
        self.steps, self.pushing_step = [], None
        self.tell_hub, self.hub.moved = self.hub.moved, self.on_branch_moved

    def run_nomic(self, command, folder, environment):
        self.hub.wait(GRACE)
        words = shlex.split(Template(command).substitute(environment))[1:]
        # Compiled templates lie in the temporary folder. Only the job that builds the site caches them.
        temporary = self.templates if words[0] == "build" else folder.parent / "temporary"
        temporary.mkdir(exist_ok=True)
        cost, code, output = nomic(folder, words, environment | {"TMPDIR": str(temporary)})
        self.megabytes = max(self.megabytes, cost.megabytes)
        return code, output

    def run_step(self, step, work, *others):
        name = step.get("uses", "").partition("@")[0] or " ".join(step["run"].split()[:3]).partition(" --")[0]
        started = self.clock()
        has_succeeded = super().run_step(step, work, *others)
        self.steps.append((name.removeprefix("actions/"), self.clock() - started))
        if name == "nomic build":
            self.site_megabytes = sum(path.stat().st_size for path in work.glob("site/**/*.*")) / 1e6
        return has_succeeded

    def on_branch_moved(self, before, after, kind, by):
        if kind == "push" and by == WORKFLOW_USER["login"]:
            self.pushing_step = len(self.steps)
        self.tell_hub(before, after, kind, by)

    def run_all(self, label):
        self.steps, self.pushing_step = [], None
        self.settle()
        assert not self.failures, self.failures[0]
        while self.sites:
            self.sites.pop().unlink()
        run = Run(self.steps, self.pushing_step)
        steps = ", ".join(f"{name} {seconds:.1f}" for name, seconds in run.steps if seconds >= 0.05)
        print(f"  {label}, {run.seconds:.1f} s: {steps}", flush=True)
        return run


class Bench:
    def __init__(self, game, proposals, clock):
        self.hub, self.number, self.slug = game.hub, proposals, f"idea-{proposals}"
        last_day = generate(game.root, "macronomic", proposals)
        self.hub.now = self.hub.lookups_from = day_of(FOUNDED, last_day + 0.1)
        self.base = baseline(game.root, clock)
        game.run("tally", "--now", self.hub.now)
        votes = game.root / "proposals" / self.slug / "votes"
        self.voters = [handle for handle in PLAYERS if not (votes / f"{handle}.md").exists()]
        for handle in PLAYERS:
            self.hub.user(handle)
        game.publish()
        game.attach("--merge=votes", players=PLAYERS)
        self.actions = TimedActions(game, clock)
        self.votes = 0

    def vote(self, way):
        """By pull request, or by a comment on the first pull request, which is closed by then."""
        voter, published = self.voters.pop(), len(self.hub.publications)
        if way == "pull request":
            self.hub.send(voter, vote(self.slug, voter, "FOR"))
        else:
            self.hub.comment(1, voter, f"/vote {self.number} for")
        run = self.actions.run_all(f"by {way}{'' if self.actions.caches else ', cold'}")
        page = self.hub.read(f"proposals/{self.slug}/README.md")
        assert any(voter in row and "FOR" in row for row in page.splitlines() if row.startswith("|")), page
        assert len(self.hub.publications) > published and "nomic build" in dict(run.steps)
        self.votes += 1
        return run

    def scheduled(self, label):
        self.hub.events.append(("schedule", {}))
        return self.actions.run_all(label)

    def packed_bytes_since(self, commit):
        """What the branch has gained, packed against what it already held."""
        command = ["git", "pack-objects", "--revs", "--thin", "--stdout", "--no-reuse-delta", "--threads=1"]
        command.append("--no-use-bitmap-index")  # with a bitmap, git tries no delta against an old object
        revisions = f"{BRANCH}\n^{commit}\n".encode()
        options = {"cwd": self.hub.bare, "input": revisions, "capture_output": True, "check": True}
        return len(subprocess.run(command, **options).stdout)

    def figures(self, tries):
        """In seconds. Of several tries the quickest counts, and of the two ways to vote the slower."""
        git(self.hub.bare, "repack", "-adq")
        self.scheduled("filling the caches")
        start, ways = self.hub.tip, ("pull request", "comment")
        warm = [[self.vote(way) for _ in range(tries)] for way in ways]
        tip = self.hub.tip
        idle = min(self.scheduled("idle").seconds for _ in range(tries))
        assert self.hub.tip == tip
        cold = []
        for way in ways:
            self.actions.caches.clear()
            shutil.rmtree(self.actions.templates)
            cold.append(self.vote(way).seconds)
        growth = self.packed_bytes_since(start) / self.votes
        print(f"  A vote adds {growth:,.0f} bytes to the packed repository.")
        return {
            "recorded": max(min(run.until_pushed for run in runs) for runs in warm),
            "published": max(min(run.seconds for run in runs) for runs in warm),
            "cold": max(cold),
            "idle": idle,
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proposals", type=int)
    parser.add_argument("--tries", type=int, choices=range(1, 5), default=2)
    parser.add_argument("--processor-time", action="store_true", help="for a machine that is busy")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "GIT_", "NOMIC_"))]:
        del os.environ[name]
    os.environ.update(GIT_ENVIRONMENT, NO_PROXY="127.0.0.1", no_proxy="127.0.0.1")
    print(f"macronomic, {options.proposals:,} proposals", flush=True)
    with TemporaryDirectory() as scratch:
        game = Game(Path(scratch))
        try:
            bench = Bench(
                game, options.proposals, processor_time if options.processor_time else time.perf_counter
            )
            figures = bench.figures(options.tries)
        finally:
            game.close()
    print(f"  B = {bench.base:.2f} s. Not counted: a tally waits {GRACE} s for the forge's grace.")
    print(f"  The site is {bench.actions.site_megabytes:.0f} MB.")
    print(f"  Peak memory is {bench.actions.megabytes:.0f} MB.")
    for name, seconds in figures.items():
        is_met = seconds / bench.base <= TARGETS[name]
        verdict = (
            f"  target {TARGETS[name]}: {'met' if is_met else 'MISSED'}" if options.proposals == 10000 else ""
        )
        print(f"  {name:10} {seconds:6.2f} s {seconds / bench.base:6.2f} B{verdict}")
    print(json.dumps({name: round(seconds / bench.base, 3) for name, seconds in figures.items()}))


if __name__ == "__main__":
    main()
