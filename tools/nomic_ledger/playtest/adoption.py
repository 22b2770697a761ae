"""Bring a named proposal into force as a game would: by vote, under the rules as they stand."""

from collections.abc import Iterator
from dataclasses import dataclass

from nomic_ledger.game.model.state import fields_of
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.allies import Allies
from nomic_ledger.playtest.inputs import own_inputs
from nomic_ledger.playtest.sightings import Play
from nomic_ledger.playtest.simulation import Simulation

WAITS = 3
TURNOUT_WORK = 12_000_000


class VoidProposal(Exception):
    """The rules would not take the proposal at all."""


@dataclass(frozen=True)
class Subject:
    """The proposal under test. One that the ledger holds needs only its slug."""

    slug: str | None
    author: str | None = None
    fields: dict[str, Raw] | None = None


@dataclass(frozen=True)
class Opening:
    """The moves that lead from the present game to the position from which every game is played."""

    play: Play
    note: str = ""
    is_forced: bool = False  # the rules would not allow this position, so only its faults are of interest


def openings(sim: Simulation, subject: Subject | None) -> list[Opening]:
    if subject is None:
        return [Opening(sim.play)]
    record = sim.state["proposals"].get(subject.slug or "") if subject.fields is None else None
    if record and record["status"] == "adopted":
        return [Opening(sim.play, "The proposal is adopted already, so this is the present game.")]
    fields = subject.fields if record is None else _as_written(sim, str(subject.slug))
    assert fields is not None
    author = record["author"] if record else subject.author
    is_live = record is not None and sim.is_live(str(subject.slug))
    # Votes already cast may doom it, in which case the same text is proposed afresh.
    for is_fresh in (False, True) if is_live else (True,):
        for newcomers, supporters, dissenters in _turnouts(len(sim.players)):
            with sim.within(TURNOUT_WORK), sim.branch():
                allies = Allies(sim)
                allies.recruit(newcomers)
                slug = _propose(allies, subject.slug, author, fields) if is_fresh else subject.slug
                if slug is None and not is_live:
                    raise VoidProposal(sim.refusal.why)
                if slug is None or not _carry(allies, slug, supporters, dissenters):
                    continue
                outcome, opening = sim.state["proposals"][slug], Opening(sim.play)
                sim.shortest = {each.key: each for each in reversed(sim.seen)}
                if outcome.get("applied"):
                    return [opening]
                note = f"Adopted, its changes do not apply. {outcome.get('reason')}"
                adopted = Opening(opening.play, note)
                if not _force(sim, fields):
                    return [adopted]
                return [adopted, Opening(sim.play, is_forced=True)]
    with sim.branch():
        if _force(sim, fields):
            return [Opening(sim.play, "No vote could adopt it, so a repair made its changes.")]
    return [Opening(sim.play, f"No vote could adopt it, and its changes cannot be made. {sim.refusal.why}")]


def _force(sim: Simulation, fields: dict[str, Raw]) -> bool:
    """Makes the changes by a repair. What the repair itself causes is not reported: no player made it."""
    sighted = dict(sim.shortest)
    is_made = sim.move("maintainer", "repair", {"reason": "A playtest", "changes": fields.get("changes", "")})
    sim.shortest = sighted
    return is_made


def _turnouts(players: int) -> Iterator[tuple[int, int, int]]:
    """Yields the numbers of newcomers, supporters and dissenters to try, from the fewest moves up."""
    yield from ((0, count, 0) for count in (1, 3) if count < players)
    yield int(not players), max(players, 1), 0
    yield 4, players + 4, 0
    yield 4, players + 3, 1


def _as_written(sim: Simulation, slug: str) -> dict[str, Raw]:
    record, form = fields_of(sim.state["proposals"][slug]), sim.forms.get("propose")
    kept = sim.game.book.fields["proposal"]
    names = [name for name in (own_inputs(form) if form else ()) if name in kept and name in record]
    return {name: to_raw(record[name]) for name in ("title", "changes", *names)}


def _propose(allies: Allies, slug: str | None, author: str | None, fields: dict[str, Raw]) -> str | None:
    sim = allies.sim
    if author not in sim.players and not (author and allies.insist(author, "join", {})):
        author = next(iter(sim.players), "nobody")
    if slug is None or slug in sim.state["proposals"]:
        slug = sim.new_slug("under-test")
    if sim.move(str(author), "propose", fields, slug):
        return slug
    # It may be another's turn, or the author may have to wait for the proposals that are undecided.
    refusal = sim.refusal
    for _ in range(WAITS):
        for player in dict.fromkeys([str(author), *allies.named_players()]):
            if sim.move(player, "propose", fields, slug):
                return slug
        sim.wait(min((each["at"] for each in sim.state["_deadlines"].values()), default=sim.now))
    sim.refusal = refusal
    return None


def _carry(allies: Allies, slug: str, supporters: int, dissenters: int) -> bool:
    """Has the leading players vote for a proposal and the last against. Returns whether it was adopted."""
    voters = allies.sim.ranked_players
    allies.carry(slug, allies.votes(voters[:supporters], voters[len(voters) - dissenters :]))
    return allies.sim.status(slug) == "adopted"
