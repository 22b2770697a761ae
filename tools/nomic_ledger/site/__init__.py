"""A game's website. Only `theme/` knows MkDocs: the rest turns a ledger into HTML and data files."""
