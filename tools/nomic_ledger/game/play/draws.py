"""Draws that anyone can check, and that nothing in a move file can steer."""

from hashlib import sha256

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import DRAW
from nomic_ledger.game.state.dice import Dice
from nomic_ledger.game.state.store import NOTE_FRAME

DIE_STEPS = 100


def draw_index(game: Game, options: int) -> int:
    """Makes the next draw, and returns a number from 0 to `options` - 1."""
    game.draws_made += 1
    draws = game.state["_draws"]
    count = draws["count"] + 1
    game.store.set(["_draws", "count"], count)
    source = f"{draws['seed']}:{draws['salt']}"
    # A made-up draw shares nothing with the real one, so neither a preview nor a trial reveals it.
    if game.previewing or game.step.trial:
        source = f"imagined {game.draw_seed}" if game.draw_seed else "imagined"
    return int(sha256(f"{source}:{count}".encode()).hexdigest(), 16) % options


def mix_salt(game: Game, salt: str) -> None:
    """Mixes what an accepted move's receipt gives into every later draw."""
    mixed = sha256(f"{game.state['_draws']['salt']}:{salt}".encode()).hexdigest()[:32]
    game.store.set(["_draws", "salt"], mixed)


def note_draw(game: Game, words: str, draws: int = 1) -> None:
    """Says what the last few draws gave."""
    last = game.state["_draws"]["count"]
    which = f"Draw {last}" if draws == 1 else f"Draws {last - draws + 1} to {last}"
    game.store.words_said += NOTE_FRAME + len(words)
    game.store.note(f"{which}, {words}.", [DRAW])


def roll(game: Game, dice: Dice) -> int:
    """Rolls dice in the open, with one draw for each die."""
    game.meter.charge(DIE_STEPS * dice.size)
    faces = [(sign, draw_index(game, sides) + 1) for sign, sides in dice.each]
    total = dice.bonus + sum(sign * face for sign, face in faces)
    shown = ", ".join(str(face) for _, face in faces)
    verb = "gives" if len(faces) == 1 else "give"
    note_draw(game, f"{dice.text}, {verb} {shown}: {total} in all", len(faces))
    return total
