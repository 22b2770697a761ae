"""The rule code that no game reached."""

from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.state.errors import rule_label
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.simulation import Simulation


def statement_lines(sim: Simulation, number: int) -> frozenset[int]:
    """Returns the lines of a rule's statements that play could run."""
    code = sim.state["rules"][str(number)]["code"]
    if not code or sim.game.book.modules[number].fault:
        return frozenset()
    program = compiled(code, rule_label(number), number)
    return program.statement_lines - outline_of(code).idle_lines


def unreached_lines(sim: Simulation) -> tuple[dict[int, list[int]], int]:
    """Returns each rule's lines of statements that never ran, and how many statements there are."""
    unreached, total = {}, 0
    for number in map(int, sim.state["rules"]):
        lines = statement_lines(sim, number)
        total += len(lines)
        if missed := sorted(line for line in lines if (rule_label(number), line) not in sim.lines_run):
            unreached[number] = missed
    return unreached, total
