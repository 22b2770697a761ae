"""Taking a game to a forge, and what stands in its way there."""
