name: Install the engine
description: Installs the game's own copy of the engine, with the dependencies that it pins.

inputs:
  save-cache:
    description: Whether later jobs may reuse what this one downloads.
    default: "false"
  documents:
    description: Whether to add the libraries that an import reads Word files and spreadsheets with.
    default: "false"

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        version: "0.11.12"
        # Of uv-x86_64-unknown-linux-gnu.tar.gz. Given none that it knows, the action checks nothing.
        checksum: 9acdecddacba550ee616c02bb4616d894352022550c5977524556fd5077ce1d4
        python-version: "3.11"
        activate-environment: true
        enable-cache: true
        save-cache: ${{ inputs.save-cache }}
        prune-cache: false
        cache-dependency-glob: tools/requirements.txt
    - shell: bash
      run: |
        uv pip install --no-deps --requirement tools/requirements.txt
        uv pip install --no-deps --no-build-isolation .
    - if: inputs.documents == 'true'
      shell: bash
      run: uv pip install --constraint tools/requirements.txt --requirement pyproject.toml --extra documents
