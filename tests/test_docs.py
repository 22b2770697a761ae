"""The manual's examples are played as they are printed."""

import ast
import re

import pytest

from nomic_ledger.cli import COMMANDS
from nomic_ledger.game.library import NAMES
from nomic_ledger.game.rules.rulebook import CHECKS, EVENTS, QUESTIONS
from support import REPOSITORY, Table

DOCS = REPOSITORY / "docs"
EXAMPLE = re.compile(r"^`(\S+\.md)`:\n\n```markdown\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def send(table, name, *paths):
    examples = dict(EXAMPLE.findall(page(name)))
    for path in paths or examples:
        table.write_raw(path, examples[path])
    table.tally(table.day + 0.01)
    assert table.state()["void"] == []


def test_the_players_first_moves(tmp_path):
    table = Table(tmp_path)
    send(table, "playing.md")
    table.tally(15)
    rules = table.state()["rules"]
    assert (rules["3"]["settings"]["voting_days"], rules["7"]["title"]) == (3, "Courtesy")


def test_the_first_rule(table):
    send(table, "rule-code.md")
    table.vote("tea", ada="FOR")
    table.tally(15)
    table.adopt("next", "di")
    table.write("players/di/pour.md", move="pour", to="ed")
    table.tally()
    assert [table.state()["players"][handle]["tea"] for handle in ("ada", "di", "ed")] == [0, 2, 1]


def test_a_wrong_result_is_put_right_and_abuse_is_taken_down(table):
    table.adopt("earlier", "di")
    table.propose("anthem", "di", [{"enact": "The anthem", "text": "Players hum while they vote."}])
    table.vote("anthem", di="FOR")
    table.write("proposals/anthem/votes/ed.md", player="ed", vote="AGAINST", body="An insult.")
    table.tally(table.day + 15)
    assert table.state()["proposals"]["anthem"]["status"] == "rejected"
    send(table, "maintaining.md", "players/keeper/anthem.md", "players/keeper/redact.md")
    state = table.state()
    assert (state["proposals"]["anthem"]["status"], state["proposals"]["anthem"]["applied"]) == (
        "adopted",
        True,
    )
    assert (state["rules"]["7"]["title"], state["players"]["di"]["loyalty"]) == ("The anthem", 4)
    assert "I merged it late" in table.read("proposals/anthem/README.md")
    assert "not applied" not in table.read("proposals/anthem/README.md")
    assert "An insult" not in table.read("proposals/anthem/README.md")
    table.run("verify")


def test_a_stuck_proposal_is_decided_and_prose_is_carried_out(table):
    table.adopt("pension", "di")
    assert table.adopt("endless", "di", [{"run": "while True: pass"}])["status"] == "stuck"
    send(table, "maintaining.md", "players/keeper/unstick.md", "players/keeper/pension.md")
    state = table.state()
    assert (state["proposals"]["endless"]["status"], state["players"]["ada"]["loyalty"]) == ("rejected", 13)


def test_the_references_are_complete():
    reference = "".join(map(page, ["rule-code.md", "further-rules.md", "sealed-moves.md"]))
    assert not [name for name in NAMES if not re.search(rf"`@?{name}\(", reference)]
    assert not [topic for topic in (*EVENTS, *QUESTIONS, *CHECKS) if topic not in reference]
    assert not [name for name in COMMANDS if f"`nomic {name}" not in page("commands.md")]


@pytest.mark.parametrize(
    "path", [REPOSITORY / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    prose = re.sub(
        r"^(```+).*?^\1|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL
    )
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    ("heading", "package"),
    [
        ("## Layout", "nomic_ledger"),
        ("### Inside `game/`", "nomic_ledger.game"),
        ("### Inside `forge/`", "nomic_ledger.forge"),
        ("### Inside `site/`", "nomic_ledger.site"),
    ],
)
def test_each_part_imports_only_from_those_below_it(heading, package):
    table = page("architecture.md").partition(heading)[2].partition("\n#")[0]
    rows = [
        re.findall(r"`(\w+)(?:/|\.py)`", row.split("|")[1]) for row in table.splitlines() if row[:3] == "| `"
    ]
    depth = {part: index for index, row in enumerate(rows) for part in row} | {"__main__": -1, "__init__": -1}
    folder = REPOSITORY / "tools" / package.replace(".", "/")
    for source in folder.rglob("*.py"):
        part = source.relative_to(folder).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith(f"{package}."):
                within = node.module.removeprefix(package).split(".")[1:2]
                for other in within or [alias.name for alias in node.names]:
                    assert depth[other] >= depth[part], f"{source} imports {other}"
