"""What MkDocs needs: its settings, a plugin, and the frame that Material draws around each page."""
