"""The engine as a web page runs it, under Pyodide. It may import only what site/pages/engine.py packs."""
