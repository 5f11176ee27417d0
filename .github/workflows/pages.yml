# Publishes the browser client. To switch it on, choose "GitHub Actions" as the source under
# Settings > Pages, and run this workflow once. The repository variables PEERCADE_RELAYS and
# PEERCADE_ICE replace the public relays and STUN servers.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo xtask web --small
        env:
          PEERCADE_RELAYS: ${{ vars.PEERCADE_RELAYS }}
          PEERCADE_ICE: ${{ vars.PEERCADE_ICE }}
      # Pages compresses by itself, and would never serve these copies.
      - run: find dist/web \( -name '*.br' -o -name '*.gz' \) -delete
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
