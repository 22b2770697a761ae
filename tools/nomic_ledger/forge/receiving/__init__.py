"""What every source of moves uses: the inbox, the gate, and what the ledger has already."""
