# Builds the site and publishes it to Pages. The tally starts it, once its commit is pushed.
name: Publish

on:
  workflow_dispatch:
    inputs:
      tallied_at:
        description: The time of the last tally. By default, that of the ledger's last entry.
        type: string
      site_url:
        description: The site's address, for its feed.
        type: string

permissions: {}

concurrency:
  group: publish

jobs:
  build:
    name: Build the site
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      cannot_seal: ${{ steps.build.outputs.cannot_seal }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          sparse-checkout-cone-mode: false
          sparse-checkout: |
            /*
            !/players/
            !/proposals/
            !/rules/
      - uses: ./.github/actions/engine
      # The last site and the compiled templates, so that only what has changed is built again. No tally
      # reads this cache.
      - uses: ./.github/actions/cache
        continue-on-error: true
        timeout-minutes: 5
        with:
          do: restore
          name: site
          path: |
            .nomic
            site
            /tmp/_jinja2-cache-*
      - id: build
        run: nomic build
        env:
          NOMIC_PACKAGES: .nomic/packages # The runtime for the engine in a browser, fetched once with npm.
          NOMIC_SITE_URL: ${{ inputs.site_url }}
          NOMIC_TALLIED_AT: ${{ inputs.tallied_at }}
      # A site whose forms cannot seal a move fails the run, and is still worth publishing.
      - if: ${{ !cancelled() && (steps.build.outcome == 'success' || steps.build.outputs.cannot_seal) }}
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: site
      - uses: ./.github/actions/cache
        continue-on-error: true
        timeout-minutes: 5
        with:
          do: save
          name: site
          path: |
            .nomic
            site
            /tmp/_jinja2-cache-*

  deploy:
    name: Deploy to Pages
    needs: build
    if: ${{ !cancelled() && (needs.build.result == 'success' || needs.build.outputs.cannot_seal) }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      id-token: write # Shows Pages which run the site came from.
      pages: write # The deployment.
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
