# GitHub has retired commits of actions/cache. A job that names such a commit fails before its first step, even
# with continue-on-error. Named in here, it fails only the step that uses this action, and the job can go on.
name: Restore or save a cache
description: Restores the latest cache of some name, or saves a new one.

inputs:
  do:
    description: Either restore or save.
    required: true
  name:
    description: What its keys start with.
    required: true
  path:
    description: The folders that it holds.
    required: true

runs:
  using: composite
  steps:
    - if: inputs.do == 'restore'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ inputs.path }}
        key: ${{ inputs.name }}-${{ github.run_id }}
        restore-keys: ${{ inputs.name }}-
    - if: inputs.do == 'save'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ inputs.path }}
        key: ${{ inputs.name }}-${{ github.run_id }}
