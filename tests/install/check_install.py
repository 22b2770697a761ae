"""Install the package as a stranger would, and use it outside the checkout.

It needs a package index and some minutes, so pytest runs it only by name, as .ci/run does.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import urlopen

import pytest
import yaml

from support import REPOSITORY

JOIN = "---\nmove: join\nname: Ada (fictional)\n---\n"


def environment(*venvs):
    """Nothing of this checkout or its virtual environment can be found from here."""
    path = [
        folder
        for folder in os.environ["PATH"].split(os.pathsep)
        if not folder.startswith(sys.prefix + os.sep + "bin")
    ]
    kept = {
        key: value
        for key, value in os.environ.items()
        if key not in ("PYTHONPATH", "VIRTUAL_ENV", "MAKEFLAGS")
    }
    kept = {key: value for key, value in kept.items() if not key.startswith(("GITHUB_", "NOMIC_"))}
    return {**kept, "PATH": os.pathsep.join([*(str(venv / "bin") for venv in venvs), *path])}


def shell(command, folder, env):
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def new_venv(folder, *packages):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    if packages:
        subprocess.run([folder / "bin/pip", "install", "--quiet", *packages], check=True, env=environment())
    return folder


@contextmanager
def serving(command, folder, env):
    """Run a command that serves on {port}, and yield its home page."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        command.format(port=port).split(),
        cwd=folder,
        env=env,
        start_new_session=True,
        # A background job ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        for _ in range(240):
            assert server.poll() is None
            try:
                with urlopen(f"http://127.0.0.1:{port}/", timeout=60) as reply:
                    page = reply.read().decode()
                break
            except URLError:
                time.sleep(0.5)
        else:
            pytest.fail(f"{command} served nothing")
        yield page
    finally:
        os.killpg(server.pid, signal.SIGINT)
        server.wait(timeout=60)


@pytest.fixture(params=["wheel", "git"])
def source(request, tmp_path):
    if request.param == "git":
        return f"git+{REPOSITORY.as_uri()}"
    command = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--wheel-dir",
        tmp_path,
        REPOSITORY,
    ]
    subprocess.run(command, check=True)
    return next(tmp_path.glob("*.whl"))


def run_steps(file):
    definition = yaml.safe_load(file.read_text())
    jobs = definition["jobs"].values() if "jobs" in definition else [definition["runs"]]
    jobs = [job for job in jobs if "outputs.ready" not in job.get("if", "")]  # no move is ever ready here
    return [step["run"] for job in jobs for step in job.get("steps", ()) if "run" in step]


def test_an_installed_engine_founds_a_game_that_stands_alone(source, tmp_path):
    outer = new_venv(tmp_path / "outer", source)
    env, game = environment(outer), tmp_path / "game"
    shell("nomic new game --ruleset macronomic", tmp_path, env)
    shell("nomic tally && nomic build && mkdocs build --strict", game, env)
    for ruleset in ("macronomic", "paranoia"):
        with serving(f"nomic demo --ruleset {ruleset} --port {{port}}", tmp_path, env) as page:
            assert "a demo with fictional players" in page
    shutil.rmtree(outer)

    # As another player would get it: through git, with no engine but its own.
    identity = "-c user.name=Test -c user.email=test@example.org"
    shell(f"git init -q -b main && git add -A && git {identity} commit -qm Found", game, environment())
    shell("git clone -q game clone", tmp_path, environment())
    clone = tmp_path / "clone"
    (clone / "players/ada").mkdir()
    (clone / "players/ada/join.md").write_text(JOIN)
    readme = (clone / "README.md").read_text()
    assert [line.split()[1] for line in readme.splitlines() if line.startswith("make ")] == [
        "site",
        "serve",
        "verify",
    ]
    shell(f"make site PYTHON={sys._base_executable} && make verify", clone, environment())
    assert "Ada (fictional)" in (clone / "site/players/ada/index.html").read_text()
    with serving("make serve PORT={port}", clone, environment()) as page:
        assert "ada" in page.lower()
    where = shell(
        ".venv/bin/python -c 'import nomic_ledger; print(nomic_ledger.__file__)'", clone, environment()
    )
    assert where.startswith(str(clone / "tools"))

    # The workflows' own commands. The game is not attached, so the referee rests and calls no forge.
    runner = new_venv(tmp_path / "runner")
    env = environment(runner, new_venv(tmp_path / "uv", "uv"))
    (tmp_path / "event.json").write_text("{}")
    env |= {
        "VIRTUAL_ENV": str(runner),
        "SCHEDULED": "false",
        "WAS_STARTED": "false",
        "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
    }
    shutil.rmtree(game / "site")
    for file in (game / ".github/actions/engine/action.yml", *sorted(game.glob(".github/workflows/*.yml"))):
        for command in run_steps(file):
            shell(command, game, env)
    assert (game / "site/index.html").exists()
    assert shell("git status --porcelain", game, env) == ""
