"""What two sequences have in common, found in a time that is in step with their length."""

from collections.abc import Sequence
from difflib import Match, SequenceMatcher

COMPARISONS_EACH = 40  # for each item
MIN_COMPARISONS = 20_000
MAX_COMPARISONS = 500_000


class BoundedMatcher(SequenceMatcher[str]):
    """difflib can take cubic time. A stretch that this cannot afford counts as all different."""

    b2j: dict[str, list[int]]  # difflib's own: where each item is in the second sequence

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new, autojunk=len(new) > 500)
        self.old = old
        self.comparisons = min(MIN_COMPARISONS + COMPARISONS_EACH * (len(old) + len(new)), MAX_COMPARISONS)

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self.comparisons > 0:
            self.comparisons -= sum(1 + len(self.b2j.get(item, ())) for item in self.old[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self.comparisons > 0 else Match(alo, blo, 0)


def common_runs(old: Sequence[str], new: Sequence[str], shortest: int = 1) -> list[Match]:
    """The runs that both have, in order. The first starts both sequences and the last ends them, if empty."""
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[~at] != new[~at]), shorter - head)
    old_end, new_end = len(old) - tail, len(new) - tail
    matches = BoundedMatcher(old[head:old_end], new[head:new_end]).get_matching_blocks()
    middle = [Match(head + a, head + b, size) for a, b, size in matches if size >= shortest]
    return [Match(0, 0, head), *middle, Match(old_end, new_end, tail)]
