# The engine's own checks. A game made by `nomic new` does not get this file.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Lint, test and install
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # zizmor: ignore[unpinned-images] It holds no secret, and can only read.
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 0 # The install test clones this repository.
      - name: Install npm and micromamba
        run: |
          git config --global --add safe.directory '*'
          apt-get update --quiet
          apt-get install --quiet --yes --no-install-recommends npm
          curl --fail --silent --show-error --location --output /usr/local/bin/micromamba \
            https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
          chmod +x /usr/local/bin/micromamba
      - run: bash .ci/run
