"""Playing through pull requests: one port to the forge, git beside it, and the referee on top."""
