"""Use a second processor for the long parts of a long game."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO, TypeVar

BATCHES = 100

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def _forked(tasks: Sequence[Callable[[], Result]], is_long: bool) -> Iterator[Iterator[Result]]:
    """Start some tasks in a forked process, and yield their results as they come.

    A process pool will not do: its workers outlive a parent that is killed, and would keep the game's lock.
    """
    if not is_long or sys.platform != "linux":
        yield (task() for task in tasks)
        return
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                for task in tasks:
                    pipe.write(pickle.dumps(task()))
                    pipe.flush()
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with open(reading, "rb") as answers:
            yield (_result_of(task, answers) for task in tasks)
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _result_of(task: Callable[[], Result], answers: IO[bytes]) -> Result:
    try:
        result: Result = pickle.load(answers)
    except (EOFError, pickle.UnpicklingError):
        return task()  # it failed there, so let it fail here, where the user is told why
    return result


@contextmanager
def run_forked(work: Callable[[], Result], is_long: bool) -> Iterator[Callable[[], Result]]:
    """Start work that changes nothing of the game in a forked process, and yield a way to get its result."""
    with _forked([work], is_long) as results:
        yield partial(next, results)


def in_batches(
    work: Callable[[Sequence[Item]], Result], items: Sequence[Item], is_long: bool, takes_turns: bool = True
) -> Iterator[Result]:
    """Yields the result for each batch of the items, in order.

    A forked process does every second batch. It does them all if this one, being busy, takes no turns.
    """
    size = len(items) // (BATCHES if is_long else 1) + 1
    tasks = [partial(work, items[start : start + size]) for start in range(0, len(items), size)]
    with _forked(tasks[1::2] if takes_turns else tasks, is_long) as theirs:
        for place, task in enumerate(tasks):
            yield task() if takes_turns and place % 2 == 0 else next(theirs)
