# Tests every change, and publishes the playground from main once its tests pass.
# In the repository's settings, set Pages > Source to "GitHub Actions".
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: rustup toolchain install 1.100 --profile minimal --component clippy,rustfmt && rustup default 1.100
      - uses: Swatinem/rust-cache@v2
      # rust-cache deletes these executables from target/ before it saves. Post steps run in reverse
      # order, so this step must follow it.
      - uses: actions/cache@v5
        with:
          path: target/tools
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'crates/xtask/src/**') }}
          restore-keys: tools-${{ runner.os }}-
      # The runner has Chrome, Firefox and their drivers already.
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends tiled poppler-utils
      - run: .ci/run
      - run: cargo xtask build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: test
    if: github.ref == 'refs/heads/main'
    concurrency: pages
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
