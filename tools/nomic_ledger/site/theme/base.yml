# Paths are relative to the game's folder.
site_name: Nomic  # the plugin takes the name from the ledger
site_url: !ENV [NOMIC_SITE_URL, ""]
# MkDocs needs a folder that every game has, and rebuilds when it changes. Nothing is copied from this one.
# The plugin adds the pages in docs/.
docs_dir: ledger
plugins: [nomic]
markdown_extensions: [admonition, pymdownx.superfences]
theme:
  name: material
  font: false
  favicon: assets/icon.svg
  palette:
    - media: (prefers-color-scheme)
      primary: custom
      accent: custom
      toggle: {icon: material/brightness-auto, name: Switch to light colours}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to dark colours}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Follow the system's colours}
