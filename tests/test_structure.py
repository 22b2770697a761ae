"""What keeps the code easy to inherit."""

import ast
import re
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest
from mypy import api
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support import REPOSITORY

MISSPELT = """
from nomic_ledger.game.model.effects import Effect, op_of, rule_changes_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State

def read(state: State, entry: Entry, effect: Effect) -> None:
    state["proposals"]["tea"]["status"]
    state["proposals"]["tea"]["staus"]  # wrong
    state["proposals"]["tea"]["status"] = "adoptd"  # wrong
    state["rules"]["1"]["amendment"]
    state["rules"]["1"]["amendement"]  # wrong
    op_of(effect) == "set"
    op_of(effect) == "sett"  # wrong
    rule_changes_in([effect])[0].befor  # wrong
    entry["move"]["path"]
    entry["move"]["pth"]  # wrong
    entry["receipt"]["acount"]  # wrong
"""


@cache
def imports_within(package):
    """Each module, with the others that it imports anywhere, even under TYPE_CHECKING or in a function."""
    files = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }
    graph = {}
    for module, path in files.items():
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                folder = ".".join(path.parent.relative_to(package.parent).parts)
                source = resolve_name("." * node.level + (node.module or ""), folder)
                names = (f"{source}.{alias.name}" for alias in node.names)
                imported.update(name if name in files else source for name in names)
        graph[module] = imported & files.keys()
    return graph


def test_there_is_no_import_cycle():
    graph = imports_within(REPOSITORY / "tools/nomic_ledger")
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("nomic_ledger.ledger.journal") < order.index("nomic_ledger.operations.tally")


def rooms_within(graph, package):
    """Each room or module of a package, with the others there that anything in it imports."""
    depth = package.count(".") + 1
    rooms = {}
    for module, imported in graph.items():
        if module.startswith(f"{package}."):
            room = module.split(".")[depth]
            others = {other.split(".")[depth] for other in imported if other.startswith(f"{package}.")}
            rooms.setdefault(room, set()).update(others - {room})
    return rooms


def test_no_two_rooms_import_each_other_at_any_depth():
    graph = imports_within(REPOSITORY / "tools/nomic_ledger")
    packages = {module.rpartition(".")[0] for module in graph} - {""}
    assert {"nomic_ledger.forge", "nomic_ledger.site.forms"} <= packages
    cycles = []
    for package in sorted(packages):
        try:
            TopologicalSorter(rooms_within(graph, package)).prepare()
        except CycleError as error:
            cycles.append((package, error.args[1]))
    assert cycles == []


def test_rooms_that_import_each_other_through_different_modules_would_be_found():
    graph = {"kit.a.one": {"kit.b.one"}, "kit.b.two": {"kit.a.two"}}
    with pytest.raises(CycleError):
        TopologicalSorter(rooms_within(graph, "kit")).prepare()


def test_every_import_is_a_declared_dependency():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["documents"]]
    declared = {canonicalize_name(Requirement(each).name) for each in wanted}
    libraries = set()
    for path in (REPOSITORY / "tools/nomic_ledger").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                libraries |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                libraries.add(node.module.partition(".")[0])
    libraries -= {*sys.stdlib_module_names, "nomic_ledger"}
    sources = packages_distributions()
    assert "yaml" in libraries
    assert [name for name in libraries if declared.isdisjoint(map(canonicalize_name, sources[name]))] == []


def test_the_referee_starts_without_what_plays_and_shows_a_game():
    """A job has no bytecode, so a scheduled run with nothing to do pays for each line that it imports."""
    program = "import sys, nomic_ledger.cli.referee; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    slow = ("game.steps", "game.play.judging", "game.library", "language.program", "report.views")
    assert "nomic_ledger.ledger.ledger" in loaded
    assert loaded & {"jinja2", "yaml", *(f"nomic_ledger.{name}" for name in slow)} == set()


def test_a_cycle_hidden_by_type_checking_would_be_found(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/a.py").write_text("from kit import b")
    (tmp_path / "kit/b.py").write_text("if TYPE_CHECKING:\n    from kit.a import Thing")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_within(tmp_path / "kit")).prepare()


def test_mypy_catches_a_misspelt_key(tmp_path, monkeypatch):
    (tmp_path / "misspelt.py").write_text(MISSPELT)
    monkeypatch.setenv("MYPYPATH", str(REPOSITORY / "tools"))
    options = [
        "--config-file",
        REPOSITORY / "pyproject.toml",
        "--cache-dir",
        tmp_path,
        "--follow-imports=silent",
    ]
    report = api.run([str(word) for word in (*options, tmp_path / "misspelt.py")])[0]
    wrong = {number for number, line in enumerate(MISSPELT.splitlines(), start=1) if line.endswith("# wrong")}
    assert {int(number) for number in re.findall(r"misspelt\.py:(\d+): error", report)} == wrong
