"""The whole game on the stand-in, run by the workflow files, in fair weather and foul."""

import os
import random
import signal
import subprocess
import sys
import tarfile
from itertools import count, cycle
from pathlib import Path
from unittest.mock import patch

import pytest

from forge import graphql_api, script, tools
from forge.actions import in_process
from forge.api import ADMIN
from forge.description import description
from forge.games import join, proposal, vote
from forge.tools import git
from nomic_ledger.game.state.times import later, moment_of
from support import FOUNDED, Table, run, stamp


def play(game, settle=None):
    """Each stage starts on a day of its own, so that waiting shifts no time that the state holds."""
    hub = game.hub

    def on_the_day(stage):
        if stage == 4:
            hub.events.append(("schedule", {}))
        (settle or game.actions.settle)()
        assert hub.now < stamp(1 + stage)
        hub.now = stamp(1 + stage)

    pulls = script.play(hub, on_the_day)
    state = game.state()
    script.assert_played(hub, pulls, state)
    # The close follows the last of the referee's own merges, whose time depends on what it had to wait for.
    closed = state["proposals"]["reward"]["closes"]
    assert stamp(3) <= closed < stamp(4)
    assert state == played_locally(game.folder / "local", closed) | {"void": state["void"]}
    assert hub.publications[0]["head_sha"] == hub.tip
    game.verify()
    return pulls


def played_locally(root, closed):
    """The state that the same moves give with no forge at all."""
    table = Table(root)
    table.write_raw("players/keeper/rules.md", script.HOUSE_RULES)
    table.tally(0)
    for path, text in (join("ada") | join("bo") | join("cy") | proposal("reward", player="ada")).items():
        table.write_raw(path, text)
    table.tally(2)
    for handle, choice in script.VOTES.items():
        table.write_raw(*vote("reward", handle, choice, player=handle).popitem())
    table.run("tally", "--now", closed)
    return table.state()


@pytest.fixture
def game(empty):
    empty.found(script.FULL_HOUSE, players=())
    empty.attach("--merge=votes", players=())
    return empty


def until_a_run_succeeds(game):
    """After a failed run, the hourly one comes."""

    def settle():
        for _ in range(12):
            failed = len(game.actions.failures)
            game.actions.settle()
            if len(game.actions.failures) == failed:
                return
            game.hub.wait(3600)
            game.hub.events.append(("schedule", {}))
        raise AssertionError(game.actions.failures[-1])

    return settle


def spare_the_checkout(game):
    """That step is GitHub's own, and retries by itself."""

    def check_out_in_fair_weather(work, options):
        with patch.object(game.server, "before", lambda request: None):
            check_out(work, options)

    check_out, game.actions.check_out = game.actions.check_out, check_out_in_fair_weather


def test_requests_and_replies_are_checked_against_githubs_description():
    tools.require("openapi")
    with pytest.raises(AssertionError, match="takes no limit"):
        description().check_request("GET", "/repos/{owner}/{repo}/pulls", {"limit": "50"}, None)
    with pytest.raises(Exception, match="'Do' was unexpected"):
        description().check_request("PUT", "/repos/{owner}/{repo}/pulls/{pull_number}/merge", {}, {"Do": ""})
    with pytest.raises(Exception, match="is not of type 'integer'"):
        description().reply("GET", "/repos/{owner}/{repo}/pulls", 200, [{"number": "1"}])
    with pytest.raises(AssertionError, match=r"sends no ..merge_commit_sha"):
        description().reply("GET", "/repos/{owner}/{repo}/pulls", 200, [{"merge_commit_sha": None}])
    tools.require("graphql")
    with pytest.raises(AssertionError, match="Cannot query field 'editedAt'"):
        graphql_api.parsed('{ node(id: "1") { ... on Comment { editedAt } } }')


@pytest.mark.slow
def test_a_new_game_is_played_and_published_by_its_own_workflows(empty):
    run(empty.folder, "new", "clone", "--ruleset=macronomic", f"--now={FOUNDED}")
    (empty.root / "players/keeper").mkdir()
    (empty.root / "players/keeper/rules.md").write_text(script.HOUSE_RULES)
    empty.run("tally", f"--now={FOUNDED}")
    empty.publish()
    empty.attach("--merge=votes", players=())
    assert "The game is ready to play." in empty.run("doctor")
    pulls = play(empty)
    assert not empty.actions.failures
    assert [empty.hub.status(number) for number in pulls.values()].count("success") == 3  # the joins

    # A day on, with nothing to record, the site says that the tally ran. Pages needs a new commit for that.
    tip, empty.actions.builds_site = empty.hub.tip, True
    empty.hub.now = stamp(6)
    empty.hub.events.append(("schedule", {}))
    empty.actions.settle()
    assert git(empty.hub.bare, "diff", "--name-only", tip, "main") == "ledger/tallied.txt"
    assert not empty.actions.failures
    empty.verify()
    [site] = empty.actions.sites
    with tarfile.open(site) as archive:
        home, page = (archive.extractfile(f"./{path}index.html").read() for path in ("", "proposals/reward/"))
    assert stamp(6).encode() in home and f"{empty.address}/pull/{pulls['proposal']}".encode() in page


@pytest.mark.slow
def test_paging_and_rate_limits(game):
    hub, numbers, barred = game.hub, count(1), {"until": ""}
    game.server.page_size = 1
    kinds = cycle(["retry-after", "reset", "unexplained", "long"])
    met = []

    def limit(request):
        if not request.path.startswith(("/repos", "/user")):
            return None
        assert hub.now >= barred["until"], "The referee did not wait."
        if next(numbers) % 19:
            return None
        met.append(kind := next(kinds) if len(met) < 4 else "retry-after")
        seconds = {"retry-after": 7, "reset": 100, "unexplained": 60, "long": 1800}[kind]
        reset = int(moment_of(hub.now).timestamp()) + seconds
        barred["until"] = later(hub.now, seconds if kind != "long" else 0)
        if kind == "retry-after":
            return 429, {"message": "Too many requests"}, {"Retry-After": seconds}
        headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": reset} if kind != "unexplained" else {}
        return 403, {"message": "You have exceeded a secondary rate limit."}, headers

    game.server.before = limit
    play(game, until_a_run_succeeds(game))
    assert len(met) > 4
    [failure] = game.actions.failures
    assert "rate limit is used up for 1801 seconds" in failure


@pytest.mark.slow
def test_server_errors_before_and_after_a_request_takes_effect(game):
    numbers, lost = count(1), set()

    def fail_before(request):
        return (502, b"<html>Bad Gateway</html>") if next(numbers) % 17 == 0 else None

    def lose_the_first_answer(request):
        if (
            request.method != "GET"
            and not request.path.endswith(("upload-pack", "graphql"))
            and str(request) not in lost
        ):
            lost.add(str(request))
            return 500, {"message": "Server Error"}
        return None

    spare_the_checkout(game)
    game.server.before, game.server.after = fail_before, lose_the_first_answer
    play(game, until_a_run_succeeds(game))
    assert {request.rpartition("/")[2] for request in lost} >= {"comments", "merge", "git-receive-pack"}


@pytest.mark.slow
def test_no_run_fails_though_each_fetch_fails_at_its_first_try(game):
    fetches = count()

    def fail_every_other_fetch(request):
        is_fetch = request.query.get("service") == "git-upload-pack"
        return (502, b"<html>Bad Gateway</html>") if is_fetch and next(fetches) % 2 == 0 else None

    spare_the_checkout(game)
    game.server.before = fail_every_other_fetch
    play(game)
    assert next(fetches) > 10 and game.actions.failures == []


@pytest.mark.slow
def test_a_head_that_moves_and_a_lost_push_race(game):
    hub, happened = game.hub, []

    def interfere(request):
        if request.path.endswith("/merge") and "moved" not in happened:
            happened.append("moved")
            hub.amend(
                int(request.path.split("/")[-2]), vote("reward", "ada", "FOR", body="On second thoughts")
            )
        if request.query.get("service") == "git-receive-pack" and happened.count("raced") < 2:
            happened.append("raced")
            hub.push({"docs/news.md": f"Edition {len(happened)}"})

    game.server.before = interfere
    play(game)
    assert sorted(happened) == ["moved", "raced", "raced"] and not game.actions.failures
    assert any("not merged. Head branch was modified" in printed for printed in game.actions.log)
    assert hub.read("docs/news.md") == "Edition 2"


@pytest.mark.slow
def test_runs_that_are_killed_halfway(empty):
    """Each is a real process under bash, killed when the forge has acted and before it answers."""
    game = empty
    game.found(script.FULL_HOUSE, players=())
    game.attach(
        "--merge=votes", "--no-comments", players=()
    )  # a real process would really wait out the grace
    points = [
        ("tally", "git-receive-pack"),
        ("tally", "/comments"),
        ("tally", "/merge"),
        ("check", "/statuses/"),
    ]
    running = {}

    def kill(request):
        point = next(
            (each for each in points if each[0] == running.get("name") and each[1] in request.path), None
        )
        if point and request.method != "GET":
            points.remove(point)
            os.killpg(running["process"].pid, signal.SIGKILL)
            running.clear()

    def execute(command, folder, environment):
        name = command.split()[2]
        if name not in dict(points):
            return in_process(command, folder, environment)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        with game.server.lock:
            process = subprocess.Popen(
                ["bash", "-e", "-c", command],
                cwd=folder,
                env={**os.environ, **environment, "PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            running.update(name=name, process=process)
        printed = process.communicate()[0].decode()
        running.clear()
        return process.returncode, printed

    game.server.after, game.actions.execute = kill, execute
    play(game, until_a_run_succeeds(game))
    assert not points and len(game.actions.failures) == 4


@pytest.mark.slow
def test_runs_that_never_came(game):
    def only_the_schedule():
        game.hub.events[:] = [("schedule", {})]
        game.actions.settle()

    play(game, only_the_schedule)
    assert not game.actions.failures


@pytest.mark.slow
def test_a_whole_game_with_no_fork_and_then_one_that_mixes_both_ways(game):
    def settle():
        game.hub.events = game.hub.events or [("schedule", {})]
        game.actions.settle()
        assert not game.actions.failures, game.actions.failures[0]
        return game.state()

    script.play_with_no_fork(game.hub, settle)
    script.play_both_ways(game.hub, settle)
    game.verify()


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["lost", "stale", "damaged"])
def test_no_cache_changes_a_game(game, trouble):
    caches, restore, chance = game.actions.caches, game.actions.restore_cache, random.Random(1)

    def restore_badly(work, options):
        if trouble == "stale" and caches:
            options = {"key": chance.choice(list(caches))}
        if trouble != "lost":
            restore(work, options)
        for path in work.glob(".nomic/referee/tree/*/[0-9a-z]*") if trouble == "damaged" else ():
            if path.is_file() and chance.random() < 0.5:
                path.write_bytes(path.read_bytes()[:-3])

    game.actions.restore_cache = restore_badly
    test_a_whole_game_with_no_fork_and_then_one_that_mixes_both_ways(game)
    assert caches


@pytest.mark.slow
def test_sealed_votes_with_the_secret_in_the_recording_job_alone(empty, hub, monkeypatch):
    def settle():
        hub.events = hub.events or [("schedule", {})]
        empty.actions.settle()
        assert not empty.actions.failures, empty.actions.failures[0]
        return empty.state()

    secret = "a fictional secret that is long enough"
    with patch.dict(os.environ, NOMIC_SECRET=secret):
        run(empty.folder, "new", "clone", "--ruleset=macronomic", "--with=sealed-votes", f"--now={FOUNDED}")
    (empty.root / "players/keeper").mkdir()
    (empty.root / "players/keeper/rules.md").write_text(script.HOUSE_RULES)
    empty.run("tally", f"--now={FOUNDED}")
    empty.publish()
    empty.attach("--merge=votes", players=())
    assert "needs NOMIC_SECRET" in empty.run("doctor", code=1)
    hub.secrets["NOMIC_SECRET"] = secret
    assert "NOMIC_SECRET is set" in empty.run("doctor")
    monkeypatch.setenv("NOMIC_TOKEN", ADMIN)
    script.play_sealed(hub, settle, empty.root, f"--now={stamp(2)}")
    assert "fictional secret" not in "".join(empty.actions.log)
