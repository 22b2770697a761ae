"""The Markdown pages that a tally generates in a game's repository."""
