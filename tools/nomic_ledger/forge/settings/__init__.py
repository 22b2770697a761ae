"""What a ledger says of its forge, and the move that changes it."""
