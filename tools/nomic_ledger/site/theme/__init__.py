"""What MkDocs needs: its settings, a hook, and the frame that Material draws around each page."""
