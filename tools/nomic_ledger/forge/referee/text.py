"""The text of one comment, which has to fit, and must never keep the referee from its other work."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.unforeseen import report_caught

ROOM = 60_000  # of the 65,536 characters that a comment may have
CUT = "**This is too long to show in full.** Read the files themselves, or run `nomic check` on them."
FAILED = (
    "**The rest of this comment could not be made,** through a fault in the referee. "
    "The game itself is not affected. The run's log has more."
)


@dataclass
class Text:
    """Blocks of Markdown. Where they do not all fit, details give way, and the reader is told."""

    blocks: list[tuple[str, bool]] = field(default_factory=list)
    sequels: list[str] = field(default_factory=list)  # further comments, for what one cannot hold
    has_failed: bool = False

    def add(self, block: str, is_detail: bool = False) -> None:
        if block:
            self.blocks.append((block, is_detail))

    def _fitting(self) -> list[str]:
        """Returns the blocks that there is room for, in their order."""
        kept, room = set(), ROOM
        for place in sorted(range(len(self.blocks)), key=lambda place: self.blocks[place][1]):
            size = len(self.blocks[place][0].encode()) + 2
            if size <= room:
                kept.add(place)
                room -= size
        return [self.blocks[place][0] for place in sorted(kept)]

    @property
    def is_cut(self) -> bool:
        return len(self._fitting()) < len(self.blocks)

    def __str__(self) -> str:
        return "\n\n".join(self._fitting() + [CUT] * self.is_cut + [FAILED] * self.has_failed)


@contextmanager
def composing(what: str) -> Iterator[Text]:
    """Yields a text to add to. If a bug of ours cuts that short, the text says so and the run goes on."""
    text = Text()
    try:
        yield text
    except Unusable:
        raise  # the forge or the disk is at fault, and the next run may do better
    except Exception as error:
        report_caught(error, what)
        text.has_failed = True
