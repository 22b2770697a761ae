"""Work shared with a second process comes out whole and in order, whatever becomes of that process."""

import os
import signal
import sys

import pytest

from nomic_ledger.ledger.parallel import in_batches

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux uses a second process.")


@pytest.mark.parametrize("takes_turns", [True, False])
@pytest.mark.parametrize("killed_at", [None, 0, 500])
def test_every_item_is_done_once_and_in_order(takes_turns, killed_at):
    parent = os.getpid()

    def work(batch):
        is_child = os.getpid() != parent
        if is_child and killed_at is not None and batch[0] >= killed_at:
            os.kill(os.getpid(), signal.SIGKILL)
        return [(item, is_child, "x" * 10_000) for item in batch]  # a batch is more than a pipe holds

    done = [each for batch in in_batches(work, range(1000), True, takes_turns) for each in batch]
    assert [item for item, _, _ in done] == list(range(1000))
    before_the_kill = 1000 if killed_at is None else killed_at
    expected = before_the_kill / 2 if takes_turns else before_the_kill
    assert sum(is_child for _, is_child, _ in done) == pytest.approx(expected, abs=11)
