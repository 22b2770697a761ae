"""Views of the ledger, and the generated pages in a game's repository. Nothing here knows MkDocs."""
