"""The ledger: the journal on disk, the state folded from it, and the tally that adds to it."""
