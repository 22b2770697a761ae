"""The ways in which a move arrives. Each is one module, and `timeline` lists them."""
