"""What pages are made of: players' text, values, rows and diffs, as HTML."""
