"""Play Nomic in a git repository. These modules are internal: use the `nomic` command."""
