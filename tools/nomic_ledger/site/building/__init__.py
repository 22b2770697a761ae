"""One build: gather the new entries, write what has changed, and keep the rest."""
