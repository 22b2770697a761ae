"""Keep a step's explanation short, before it goes into the ledger."""

from nomic_ledger.game.model.effects import HEADLINE, REASON, Effect
from nomic_ledger.game.state.limits import MAX_ENTRY_NOTES
from nomic_ledger.game.state.store import NOTE_FRAME

LONG_NOTES_GO_FIRST = 10  # a note may take a tenth of the room that is left, so short ones outlast a flood


def with_notes_trimmed(effects: list[Effect]) -> list[Effect]:
    """Keeps one headline, one note for each run of changes with one reason, and the other notes that fit."""
    kept: list[Effect] = []
    room, has_headline, is_cut = MAX_ENTRY_NOTES, False, False
    reason: Effect = []  # the last one kept
    covered = end = 0  # how many effects it covers, and the place after the last of them
    for effect in effects:
        if effect[0] != "note":
            kept.append(effect)
            continue
        _, path, text, _ = effect
        if path == [REASON] and reason and len(kept) == end and text == reason[2]:
            covered, end = covered + 1, end + 1
            reason[1] = [REASON, covered]
        elif path == [HEADLINE]:
            kept += [] if has_headline else [effect]
            has_headline = True
        elif (NOTE_FRAME + len(text)) * LONG_NOTES_GO_FIRST > room:
            is_cut = True
        else:
            room -= NOTE_FRAME + len(text)
            kept.append([*effect])
            if path == [REASON]:
                reason, covered, end = kept[-1], 1, len(kept) + 1
    if is_cut:
        mark = f"Some of the explanation is cut, to fit {MAX_ENTRY_NOTES:,} characters."
        kept.append(["note", [], mark, None])
    return kept
